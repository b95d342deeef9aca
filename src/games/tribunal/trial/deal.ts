// Setting a trial up: its cases, its bots, and a room of one round for each case.
//
// Every peer works this out for itself, perhaps with another release and a week later. So what a version deals, and
// how its bots play, can never change: test/released/tribunal-trial.test.ts pins both. A change needs a new
// TRIAL_VERSION, with the old behaviour kept for the old one.

import type { MatchLog } from '../../kit/match-rules.ts';
import { createRandom } from '../../kit/random.ts';
import { BOTS } from '../bots/characters.ts';
import { BOT_VERSIONS } from '../bots/versions.ts';
import { caseIdOf } from '../packs/pack.ts';
import { act } from '../rules/act.ts';
import type { Action } from '../rules/actions.ts';
import { type Case, type Mode, NO_CATEGORY } from '../rules/cases.ts';
import type { WrittenCase } from '../rules/lines.ts';
import { createRoom, type Room } from '../rules/room.ts';
import type { Settings } from '../rules/settings.ts';
import { type Move, type MoveOf, movesOfType, type Title } from './moves.ts';

// Listed here, so that the game's deck, cast and defaults can grow without changing a trial that is under way.
const CATEGORIES = 'lateness drama chaos food money screens ego gossip scheming romance'.split(' ');
const CASE_NUMBERS = [1, 2, 3, 4, 5];
const CAST = BOTS.slice(0, 16);
/** How the bots play in each version of the trial. */
const BOT_PLAY: Record<number, (typeof BOT_VERSIONS)[1]> = { 1: BOT_VERSIONS[1] };
const SEATS = 4;
const SETTINGS: Omit<Settings, 'mode'> = {
  rounds: 1,
  maxAccusations: 2,
  defenses: ['admit', 'deny', 'deflect'],
  admitPoints: 0,
  titlePoints: 0,
  timerSeconds: 0,
};

export interface DealtCase extends Case {
  /** The words of a case that a member wrote. */
  own?: WrittenCase;
  /** If they took it from a pack: its id there. */
  packCaseId?: string;
  /** Seeds this case's seats and bots, and nothing of another case. */
  seed: string;
  /** A game of this one case. */
  room: Room;
}

export interface Deal {
  /** The members in order, as "0", "1" and so on, and then the bots. */
  players: string[];
  /** The member who opened the trial, and so wrote its own cases. */
  opener: number;
  cases: DealtCase[];
  /** The titles that each member brings from earlier trials, oldest first. */
  titles: Title[][];
}

/**
 * Null until the trial is opened: by the creator or, if they left without doing so, by the next member. `earlier` is
 * the deal before the last moves came, which nothing but another opener can change.
 */
export function dealTrial({ id, moves, left }: MatchLog<Move>, earlier?: Deal): Deal | null {
  const opener = moves.findIndex((own, member) => !left[member] || movesOfType(own, 'open').length > 0);
  const sent = moves[opener] ?? [];
  const [open] = movesOfType(sent, 'open');
  if (!open) return null;
  if (earlier?.opener === opener) return earlier;
  const setUp = sent.slice(0, sent.indexOf(open));
  const players = playersOf(id, moves.length);
  const carried = movesOfType(setUp, 'titles');
  return {
    players,
    opener,
    cases: drawCases(id, open, movesOfType(setUp, 'case')).map((drawn, index) => {
      const seed = `${id} ${index}`;
      return { ...drawn, seed, room: openRoom(drawn, players, seed) };
    }),
    titles: moves.map((_, member) => carried.find((move) => move.member === member)?.titles ?? []),
  };
}

export function botPlayOf({ version = 1 }: MatchLog<Move>): (typeof BOT_VERSIONS)[1] {
  const play = BOT_PLAY[version];
  if (!play) throw new RangeError(`There is no version ${version} of the trial`);
  return play;
}

/** Bots fill the room to four. */
export function playersOf(matchId: string, memberCount: number): string[] {
  const bots = createRandom(matchId, 'bots').shuffle(CAST);
  return [
    ...Array.from({ length: memberCount }, (_, member) => String(member)),
    ...bots.slice(0, Math.max(SEATS - memberCount, 0)).map(({ id }) => id),
  ];
}

/** The members' own cases, shuffled among built-in ones that the group has not heard. */
function drawCases(
  matchId: string,
  { mode, cases: count, heard }: MoveOf<'open'>,
  written: readonly MoveOf<'case'>[],
): Omit<DealtCase, 'seed' | 'room'>[] {
  const random = createRandom(matchId, 'cases');
  const own = written.map(({ text, title, packText }, index) => ({
    id: `own-${index + 1}`,
    mode,
    category: NO_CATEGORY,
    own: { text: packText ?? text, title },
    ...(packText && { packCaseId: caseIdOf(packText) }),
  }));
  const unheard = random.shuffle(deckOf(mode).filter(({ id }) => !heard.includes(id)));
  // One of each category comes first, so that a short trial is varied.
  const varied = unheard.filter(
    (card) => card === unheard.find(({ category }) => category === card.category),
  );
  return random.shuffle([...new Set([...own, ...varied, ...unheard])].slice(0, count));
}

function deckOf(mode: Mode): Case[] {
  return CATEGORIES.flatMap((category) =>
    CASE_NUMBERS.map((number) => ({ id: `${mode}-${category}-${number}`, mode, category })),
  );
}

/**
 * The earliest seat loses a tie, so each case has its own order of seats. A player's alias is their id, because two
 * peers may know a member by different names.
 */
function openRoom({ id, mode, category }: Case, players: readonly string[], seed: string): Room {
  const lobby = createRoom({ ...SETTINGS, mode, seed, cases: [{ id, mode, category }] });
  const seats = createRandom(seed, 'seats').shuffle(players);
  const joins = seats.map((player): Action => ({ type: 'join', player, alias: player }));
  return actAll(lobby, [...joins, { type: 'start' }]);
}

/** Throws on a refusal, so check a member's action first. */
export function actAll(before: Room, actions: readonly Action[]): Room {
  return actions.reduce((room, action) => {
    const result = act(room, action);
    if (!result.ok) throw new Error(`A trial's ${action.type} was refused: ${result.reason}`);
    return result.room;
  }, before);
}
