import type { Player } from '../rules/room.ts';
import { botOf } from './cast.ts';

/** The people who are at the table: no bots, and nobody who has left. */
export function people({ players }: { players: readonly Player[] }): string[] {
  return players.filter(({ id, present }) => present && !botOf(id)).map(({ id }) => id);
}
