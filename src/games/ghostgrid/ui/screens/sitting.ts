import { useRef, useState } from 'preact/hooks';
import type { GameSave, Sitting } from '../saves.ts';

export interface ModeProps {
  /** Whether the game is on screen, or the sheet that leads to it. */
  playing: boolean;
  onPlaying(playing: boolean): void;
  onExit(): void;
}

/** The game in a save, and a way to change it that saves at once. */
export function useSitting<Played>(
  save: GameSave<unknown, Played>,
): [Sitting<Played> | null, (change: Partial<Sitting<Played>>) => void] {
  const [sitting, setSitting] = useState(save.load);
  const latest = useRef(sitting);
  const change = (changed: Partial<Sitting<Played>>): void => {
    latest.current = { ...latest.current, ...changed } as Sitting<Played>;
    save.store(latest.current);
    setSitting(latest.current);
  };
  return [sitting, change];
}
