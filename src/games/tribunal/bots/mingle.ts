import { createRandom } from '../../kit/random.ts';
import type { Room } from '../rules/room.ts';
import { botOf } from './cast.ts';

/**
 * A lobby with its bots spread among the people, who keep their order. A tie falls on the earliest seat,
 * and bots arrive last: left there, they would never lose one to a person.
 */
export function mingle(lobby: Room, seed: number | string): Room {
  if (lobby.phase !== 'lobby') return lobby;
  const people = lobby.players.filter(({ id }) => !botOf(id));
  const bots = lobby.players.filter(({ id }) => botOf(id));
  const players = createRandom(seed, 'seats')
    .shuffle([...people, ...bots])
    .flatMap(({ id }) => (botOf(id) ? bots : people).splice(0, 1));
  return { ...lobby, players };
}
