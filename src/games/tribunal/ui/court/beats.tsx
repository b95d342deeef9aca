import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Note, playSound } from '../../../kit/sound.ts';
import { Button } from '../screen.tsx';
import { t } from '../text.ts';

/** One step of a reveal: it comes `after` so many milliseconds, with its sound. */
export interface Beat {
  after: number;
  sound?: Note[];
}

export interface Reveal {
  /** How many beats have been played. */
  played: number;
  done: boolean;
  /** A button that skips to the end, until the end. */
  skip: JSX.Element | false;
}

/** Plays a reveal once. For a player who asked for less motion, it is over from the start. */
export function useReveal(beats: readonly Beat[]): Reveal {
  const moves = window.matchMedia?.('(prefers-reduced-motion: no-preference)').matches;
  const [played, setPlayed] = useState(moves ? 0 : beats.length);
  useEffect(() => {
    playSound(beats[played - 1]?.sound ?? []);
    const coming = beats[played];
    const timer = coming && setTimeout(() => setPlayed(played + 1), coming.after);
    return () => clearTimeout(timer);
  }, [played]);

  const done = played >= beats.length;
  const skip = !done && (
    <Button name="skip" onClick={() => setPlayed(beats.length)}>
      {t('skip')}
    </Button>
  );
  return { played, done, skip };
}
