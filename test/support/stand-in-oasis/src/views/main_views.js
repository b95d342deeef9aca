let language = 'en';

const text = (value) => value.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

exports.setLanguage = (chosen) => {
  language = chosen;
};

exports.template = (title, { innerHTML }) =>
  `<!doctype html><html lang="en"><title>${text(title)} | Stand-in</title><link rel="icon" href="/game-assets/zigzag/thumbnail.svg">` +
  `<nav id="menu">${text(language)}</nav><main class="main-column">${innerHTML}</main></html>`;

exports.userLink = (id, name = 'A name from its own cache') => ({
  outerHTML: `<a class="user-link" href="/author/${encodeURIComponent(id)}">@${text(name)}</a>`,
});
