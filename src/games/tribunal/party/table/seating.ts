import { botOf, nextBot } from '../../bots/cast.ts';
import type { Refusal } from '../../rules/action.ts';
import { aliasFault, aliasKey } from '../../rules/alias.ts';
import { MAX_PLAYERS, type Room } from '../../rules/room.ts';
import type { Settings } from '../../rules/settings.ts';
import { deal, type OwnCases } from './deal.ts';
import { gameSeed, play, playIfLegal, type Sitting } from './sitting.ts';

/** How many earlier cases a rematch remembers: ten games of the longest kind. */
const HEARD_LIMIT = 300;

/** `roomFull` makes a watcher of the newcomer, so their alias is judged first, while they can still change it. */
export function seatPerson(room: Room, player: string, alias: string): Room | Refusal {
  const join = { type: 'join', player, alias } as const;
  const seated = play(room, join);
  if (seated !== 'roomFull' && seated !== 'wrongPhase') return seated;

  const bot = room.phase === 'lobby' && room.players.findLast(({ id }) => botOf(id));
  if (bot) return play(playIfLegal(room, { type: 'leave', player: bot.id }), join);
  const key = aliasKey(alias);
  const taken = room.players.some((other) => other.present && aliasKey(other.alias) === key);
  return aliasFault(alias.trim()) ?? (taken ? 'aliasTaken' : 'roomFull');
}

export function seatBot(sitting: Sitting): Room | Refusal {
  const { room } = sitting;
  const bot = room.players.length < MAX_PLAYERS ? nextBot(room.players, gameSeed(sitting)) : undefined;
  return bot ? play(room, { type: 'join', player: bot.id, alias: bot.alias }) : 'roomFull';
}

/** A new lobby, with everyone who is still here in the order that they sat. */
export function reseat(sitting: Sitting, own: OwnCases, settings: Settings): Room {
  return sitting.room.players
    .filter(({ present }) => present)
    .reduce(
      (room, { id, alias }) => playIfLegal(room, { type: 'join', player: id, alias }),
      deal(own, settings, gameSeed(sitting), sitting.heard),
    );
}

export function rematch(sitting: Sitting, own: OwnCases): Sitting {
  const { history, settings } = sitting.room;
  const heard = [...sitting.heard, ...history.map(({ caseId }) => caseId)].slice(-HEARD_LIMIT);
  const next = { ...sitting, heard, rematches: sitting.rematches + 1 };
  return { ...next, room: reseat(next, own, settings) };
}
