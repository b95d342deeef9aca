import { type ComponentChild, type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, IconButton } from './buttons.tsx';
import { hasServer, isExported, kitText, language, query, theme } from './context.ts';
import { element } from './element.ts';
import { directionOf, LANGUAGE_NAMES, LANGUAGES, type Language } from './languages.ts';
import { isSoundOn, setSoundOn } from './sound.ts';
import { installTapGuard } from './tap-guard.ts';

export interface PageOptions {
  /** The language of the game's own text (`t.language`), which is English when the game lacks the player's. */
  language?: Language;
  /** Shows the switch for sounds. */
  sounds?: boolean;
}

/** Applies the player's language and theme to the page, fills the top bar, and renders the game under it. */
export function mountGame(game: ComponentChild, options: PageOptions = {}): void {
  installTapGuard();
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

/**
 * The top bar's controls. When our module frames the page, the host sets the language, so there is no menu
 * for it.
 */
function Tools({ sounds }: { sounds: boolean }): JSX.Element {
  return (
    <>
      {!hasServer && !isExported && <LanguageMenu />}
      {sounds && <SoundSwitch />}
      {document.fullscreenEnabled && (
        <IconButton icon="fullScreen" label={kitText('fullScreen')} onClick={toggleFullScreen} />
      )}
    </>
  );
}

function LanguageMenu(): JSX.Element {
  const choose = (chosen: string): void => {
    query.set('lang', chosen);
    location.search = query.toString();
  };
  return (
    <label title={kitText('language')}>
      <Icon name="language" />
      <select
        aria-label={kitText('language')}
        value={language}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {LANGUAGES.map((code) => (
          <option key={code} value={code} lang={code}>
            {LANGUAGE_NAMES[code]}
          </option>
        ))}
      </select>
    </label>
  );
}

function SoundSwitch(): JSX.Element {
  const [on, setOn] = useState(isSoundOn);
  const toggle = (): void => {
    setSoundOn(!on);
    setOn(!on);
  };
  return (
    <IconButton icon={on ? 'soundOn' : 'soundOff'} label={kitText('sound')} pressed={on} onClick={toggle} />
  );
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  // The browser may refuse, and the game plays the same either way.
  change.catch(() => {});
}
