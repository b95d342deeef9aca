import type { Roster } from '../levels.ts';
import { easy } from './easy.ts';
import { hard } from './hard.ts';
import { normal } from './normal.ts';

export const roster: Roster = { easy, normal, hard };
