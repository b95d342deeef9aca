import * as v from 'valibot';
import { createRandom } from '../../kit/random.ts';
import { MODES, type Mode } from '../cases/deck.ts';
import type { Settings } from './settings.ts';

/** All that the rules know of a case. Its text and its title are looked up by `id`. */
export interface Case {
  id: string;
  mode: Mode;
  category: string;
}

export const CaseSchema: v.GenericSchema<Case> = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  mode: v.picklist(MODES),
  category: v.string(),
});

/**
 * The case of each round: the mode's own, then milder ones, then all of those again. Empty when none fits.
 * Drawing them at the outset keeps a room small, whatever the size of its deck.
 */
export function drawDocket(deck: readonly Case[], { mode, rounds }: Settings, seed: number | string): Case[] {
  const random = createRandom(seed, 'docket');
  const distinct = [...new Map(deck.map((entry) => [entry.id, entry])).values()];
  const fitting = MODES.slice(0, MODES.indexOf(mode) + 1)
    .reverse()
    .flatMap((allowed) => random.shuffle(distinct.filter((entry) => entry.mode === allowed)));

  const docket = [...fitting];
  while (docket.length > 0 && docket.length < rounds) {
    const again = random.shuffle(fitting);
    docket.push(...(again[0] === docket.at(-1) ? again.reverse() : again));
  }
  return docket.slice(0, rounds);
}
