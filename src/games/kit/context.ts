// What the page learns from where it was opened: the module's shell, Oasis's own, or a file.
import { words } from '../../generated/words/kit.ts';
import { type Language, pickLanguage } from './languages.ts';
import { pickTheme, type Theme } from './themes.ts';
import { translator } from './words.ts';

export const query: URLSearchParams = new URLSearchParams(location.search);

export const language: Language = pickLanguage([query.get('lang'), languageCookie(), ...navigator.languages]);

export const theme: Theme = pickTheme(query.get('theme') ?? surroundingTheme());

/** True in an .xdc that `export-game` made. It is isolated, and reaches the module only through `window.webxdc`. */
export const isExported: boolean = 'exported' in document.documentElement.dataset;

/** True when our module framed the page. Without it, hide whatever needs our server. */
export const hasServer: boolean = query.has('server') && !isExported;

export const kitText = translator(words, language);

function languageCookie(): string | undefined {
  try {
    return /(?:^|; )language=(\w+)/.exec(document.cookie)?.[1];
  } catch {
    return undefined;
  }
}

/** Oasis's own module passes no query, but its page links the theme's stylesheet. */
function surroundingTheme(): string | undefined {
  try {
    return parent.document.querySelector<HTMLLinkElement>('link[href*="/themes/"]')?.href.split('/').pop();
  } catch {
    return undefined;
  }
}
