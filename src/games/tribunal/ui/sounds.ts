import type { Note } from '../../kit/sound.ts';

export const TICK: Note[] = [{ pitch: 520, to: 760, length: 0.07 }];

export const GASP: Note[] = [
  { pitch: 220, length: 0.2, wave: 'sawtooth' },
  { pitch: 156, at: 0.2, length: 0.6, wave: 'sawtooth' },
];

export const GAVEL: Note[] = [0, 0.16].map((at) => ({
  pitch: 190,
  to: 50,
  at,
  length: 0.14,
  wave: 'square',
}));

export const FANFARE: Note[] = [392, 523, 659, 784].map((pitch, index) => ({
  pitch,
  at: index * 0.11,
  length: index < 3 ? 0.14 : 0.5,
}));
