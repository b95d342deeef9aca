import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasServer, kitText, language, query } from './context.ts';
import { LANGUAGE_NAMES, LANGUAGES } from './languages.ts';
import { isSoundOn, setSoundOn } from './sound.ts';

const SPEAKER = 'M4 9v6h4l5 4V5L8 9z';

/** The top bar's controls. Inside our shell the language is the host's to choose. */
export function Tools({ sounds }: { sounds: boolean }): JSX.Element {
  return (
    <>
      {!hasServer && <LanguageMenu />}
      {sounds && <SoundSwitch />}
      {document.fullscreenEnabled && (
        <button
          type="button"
          aria-label={kitText('fullScreen')}
          title={kitText('fullScreen')}
          onClick={toggleFullScreen}
        >
          <Icon path="M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5" />
        </button>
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
      <Icon path="M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18" />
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
    <button
      type="button"
      aria-pressed={on}
      aria-label={kitText('sound')}
      title={kitText('sound')}
      onClick={toggle}
    >
      <Icon path={on ? `${SPEAKER}M16 9q2 3 0 6M19 6q4 6 0 12` : `${SPEAKER}M17 10l4 4M21 10l-4 4`} />
    </button>
  );
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  // The browser may refuse, and the game plays the same either way.
  change.catch(() => {});
}

function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
