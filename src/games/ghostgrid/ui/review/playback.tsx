import type { JSX, RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Game } from '../../rules/game.ts';
import { IconButton } from '../controls.tsx';
import { t } from '../text.ts';

const SPEEDS = [1, 2, 4];
/** Milliseconds a turn at the lowest speed. */
const TURN_TIME = 1000;

/** Frames run from 1 to `last`, because a match's first state comes before the split. */
export interface Playback {
  frame: number;
  last: number;
  playing: boolean;
  speed: number;
  seek(frame: number): void;
  /** Pauses or plays. At the end it plays from the start. */
  toggle(): void;
  restart(): void;
  faster(): void;
}

export function usePlayback(last: number, fromStart: boolean): Playback {
  const [frame, setFrame] = useState(fromStart ? 1 : last);
  const [running, setRunning] = useState(fromStart);
  const [speed, setSpeed] = useState(1);
  const playing = running && frame < last;

  const restart = (): void => {
    setFrame(1);
    setRunning(true);
  };

  useEffect(() => {
    const timer = playing ? setTimeout(() => setFrame(frame + 1), TURN_TIME / speed) : undefined;
    return () => clearTimeout(timer);
  }, [playing, frame, speed]);

  return {
    frame,
    last,
    playing,
    speed,
    seek(wanted) {
      setRunning(false);
      setFrame(wanted);
    },
    toggle: () => (frame === last ? restart() : setRunning(!playing)),
    restart,
    faster: () => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1),
  };
}

interface TransportProps {
  playback: Playback;
  game: Game;
  slider: RefObject<HTMLInputElement | null>;
}

export function Transport({ playback, game, slider }: TransportProps): JSX.Element {
  const { frame, last, playing, speed, seek, toggle, faster } = playback;
  return (
    <>
      <input
        ref={slider}
        type="range"
        min="1"
        max={last}
        value={frame}
        aria-label={t('review.turn')}
        aria-valuetext={t('round', { round: game.round, rounds: game.rounds })}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <IconButton icon="back" label={t('review.back')} off={frame === 1} onClick={() => seek(frame - 1)} />
      <IconButton
        icon={playing ? 'pause' : 'play'}
        label={t(playing ? 'review.pause' : 'review.play')}
        onClick={toggle}
      />
      <IconButton
        icon="forward"
        label={t('review.forward')}
        off={frame === last}
        onClick={() => seek(frame + 1)}
      />
      <button type="button" class="icon" aria-label={t('review.speed', { speed })} onClick={faster}>
        ×{speed}
      </button>
    </>
  );
}
