const { existsSync } = require('node:fs');
const { contentOf, escapeText } = require('./elements');
const { landingBar, layout, themeLinks, topBar } = require('./top_bar');

let language = 'en';

exports.setLanguage = (chosen) => {
  language = chosen;
};

exports.template = (title, content) =>
  `<!doctype html><html lang="en"><title>${escapeText(title)} | Stand-in</title><link rel="icon" href="/game-assets/zigzag/thumbnail.svg">` +
  (existsSync('../../playing') ? '<meta http-equiv="refresh" content="5">' : '') +
  `<meta name="viewport" content="width=device-width">${themeLinks()}${topBar()}` +
  `<nav id="menu">${escapeText(language)}</nav><main class="main-column">${contentOf(content)}</main></html>`;

exports.homePage = (kilobytes) =>
  layout() === 'ainav'
    ? `<!doctype html><html lang="en"><title>Home</title>${themeLinks()}${landingBar()}</html>`
    : exports.template('Home', 'Its own page') + `<p>☂${'A post. '.repeat(124)}</p>`.repeat(kilobytes);

exports.userLink = (id, name = 'A name from its own cache') => ({
  outerHTML: `<a class="user-link" href="/author/${encodeURIComponent(id)}">@${escapeText(name)}</a>`,
});
