import type { Opponent } from './opponent.ts';

export const LEVELS = ['easy', 'normal', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

export type Roster = Record<Level, Opponent>;
