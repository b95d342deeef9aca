import { DECK } from '../../cases/deck.ts';
import { fitsMode, mixWithBuiltIn } from '../../packs/mix.ts';
import type { PackCase } from '../../packs/pack.ts';
import type { Case } from '../../rules/docket.ts';
import { createRoom, type Room } from '../../rules/room.ts';
import type { Settings } from '../../rules/settings.ts';

/** A group's own cases, played alone unless `mixed`. With none, the built-in deck is played. */
export interface OwnCases {
  cases: readonly PackCase[];
  mixed: boolean;
}

/** An empty lobby. It leaves out what the group has heard, for as long as enough other cases fit the mode. */
export function deal(
  { cases, mixed }: OwnCases,
  settings: Settings,
  seed: string,
  heard: readonly string[],
): Room {
  const own = cases.map(({ id, mode, category }): Case => ({ id, mode, category }));
  const deck = own.length === 0 ? DECK : mixed ? mixWithBuiltIn(own, { ...settings, seed }) : own;
  const stale = new Set(heard);
  const fresh = deck.filter((card) => !stale.has(card.id) && fitsMode(card, settings.mode));
  return createRoom({ ...settings, seed, cases: fresh.length >= settings.rounds ? fresh : deck });
}
