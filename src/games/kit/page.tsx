import { type ComponentChild, render } from 'preact';
import { kitText, language, theme } from './context.ts';
import { element } from './element.ts';
import { directionOf, type Language } from './languages.ts';
import { Tools } from './tools.tsx';

export interface PageOptions {
  /** The language that the game really speaks, `t.language`, when it lacks some. */
  language?: Language;
  /** Shows the switch for sounds. */
  sounds?: boolean;
}

/** Dresses the page in the player's language and theme, and draws the game under the top bar. */
export function mountGame(game: ComponentChild, options: PageOptions = {}): void {
  const root = document.documentElement;
  root.lang = options.language ?? language;
  root.dir = directionOf(options.language ?? language);
  root.dataset.theme = theme;

  element('#topbar').lang = kitText.language;
  const back = document.querySelector('#topbar a');
  if (back) back.textContent = `${root.dir === 'rtl' ? '→' : '←'} ${kitText('back')}`;
  render(<Tools sounds={options.sounds ?? false} />, element('#tools'));
  render(game, element('#game'));
}
