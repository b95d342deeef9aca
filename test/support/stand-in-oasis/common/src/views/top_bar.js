// The top bar, with the elements and classes that Oasis's stylesheets go by.
const { existsSync, readFileSync } = require('node:fs');

const list = (...names) =>
  `<nav><ul>${names.map((name) => `<li><a href="/${name}">${name}</a></li>`).join('')}</ul></nav>`;
const part = (side, content) => `<div class="top-bar-${side}">${content}</div>`;

/** The configuration is in one place up to 0.9.6, and in another since. */
function readConfig() {
  for (const path of ['../../account-config.json', '../configs/oasis-config.json']) {
    try {
      return JSON.parse(readFileSync(require.resolve(path), 'utf8'));
    } catch {}
  }
  return {};
}

exports.layout = () => readConfig().ux?.current ?? 'blocks';

/** The stand-in has no stylesheets. A test may lend it those of a real Oasis. */
exports.themeLinks = () => {
  const link = (name, media = 'all') => `<link rel="stylesheet" href="/assets/${name}.css" media="${media}">`;
  if (!existsSync('../client/assets/styles')) return '';
  const theme = readConfig().themes.current;
  return link('styles/style') + link(`themes/${theme}`) + link('styles/mobile', '(max-width: 768px)');
};

exports.topBar = () => {
  const layout = exports.layout();
  const logo = '<div class="logo-stack"><a class="logo-icon" href="/">Home</a></div>';
  const more = { blocks: [], ainav: ['settings', 'invites'] }[layout] ?? ['settings'];
  const parts =
    part('left', logo + list('phone', 'inbox', ...more)) + part('right', list('activity', 'search'));
  return `<div class="${layout === 'ainav' ? 'header ainav-only' : 'header'}">${parts}</div>`;
};

/** The home page of the layout "ainav" is not drawn by the template, and has a bar of its own. */
exports.landingBar = () =>
  `<div class="ainav-landing"><div class="ainav-landing-topbar">${part('left', list('inbox', 'settings'))}</div></div>`;
