import * as v from 'valibot';
import { deriveSeed } from '../../kit/random.ts';
import { LEVELS, type Level } from '../ai/levels.ts';
import { decide, type Opponent } from '../ai/opponent.ts';
import { LATEST_VERSION, ROSTERS, type Version } from '../ai/versions.ts';
import { act } from '../rules/act.ts';
import { type Game, isActive, type Side } from '../rules/game.ts';
import { MAP_NAMES, type MapName } from '../rules/maps.ts';
import { type Action, ActionSchema, type Refused } from '../rules/orders.ts';
import { createGame } from '../rules/setup.ts';

export type Seat = 'person' | Level;

export interface MatchSettings extends Record<Side, Seat> {
  seed: number;
  map: MapName;
}

/** All that needs saving: the opponents' turns are computed again. */
export interface MatchRecord extends MatchSettings {
  version: Version;
  /** What people played, in order. */
  actions: Action[];
}

/** A game with someone in each seat. Unless it is over, it waits for a person. */
export interface Match {
  record: MatchRecord;
  game: Game;
  /** Every state from before the split to `game`, one for each turn. */
  history: Game[];
}

export type Played = { ok: true; match: Match } | Refused;

export const SeedSchema = v.pipe(v.number(), v.safeInteger());
export const VersionSchema = v.picklist(Object.keys(ROSTERS).map(Number) as Version[]);
const SeatSchema = v.picklist(['person', ...LEVELS]);

export const MatchRecordSchema: v.GenericSchema<unknown, MatchRecord> = v.object({
  version: VersionSchema,
  seed: SeedSchema,
  map: v.picklist(MAP_NAMES),
  ghosts: SeatSchema,
  sentinels: SeatSchema,
  actions: v.array(ActionSchema),
});

/** With no person in it, the match comes back finished. Throws on a bad setting. */
export function startMatch(settings: MatchSettings, version = LATEST_VERSION): Match {
  const record = v.parse(MatchRecordSchema, { ...settings, version, actions: [] });
  return advance(record, [], createGame(record));
}

/** Plays a person's action, then every turn until a person has something to decide. Never changes `match`. */
export function playMatch({ record, game, history }: Match, action: Action): Played {
  const acted = act(game, action);
  if (!acted.ok) return acted;
  const actions = [...record.actions, v.parse(ActionSchema, action)];
  return { ok: true, match: advance({ ...record, actions }, history, acted.game) };
}

export function resumeMatch(record: MatchRecord): Played {
  let played: Played = { ok: true, match: startMatch(record, record.version) };
  for (const action of record.actions) {
    if (played.ok) played = playMatch(played.match, action);
  }
  return played;
}

/** The side that splits, or whose turn it is. */
export function sideToPlay({ phase }: Game): Side {
  return phase === 'sentinels' ? phase : 'ghosts';
}

/** Plays one turn for a bot in the game made from `seed`. Throws if the bot's orders are refused. */
export function playTurn(game: Game, bot: Opponent, seed: number): Game {
  return mustAct(game, botAction(game, bot, seed));
}

/** The bot never gets the game's own seed, from which it could draw the whole world. */
export function botAction(game: Game, bot: Opponent, seed: number): Action {
  return decide(bot, game, deriveSeed(seed, 'bot', sideToPlay(game)));
}

export function refusalError({ phase, round }: Game, { reason, agent }: Refused): Error {
  const whose = agent === undefined ? '' : ` for agent ${agent}`;
  return new Error(`A bot's ${phase} action in round ${round} was refused${whose}: ${reason}`);
}

function mustAct(game: Game, action: Action): Game {
  const acted = act(game, action);
  if (!acted.ok) throw refusalError(game, acted);
  return acted.game;
}

function advance(record: MatchRecord, before: Game[], start: Game): Match {
  const history = [...before, start];
  let game = start;
  while (game.phase !== 'over') {
    const side = sideToPlay(game);
    const seat = record[side];
    if (!game[side].some(isActive)) game = mustAct(game, { type: side, orders: [] });
    else if (seat === 'person') break;
    else game = playTurn(game, ROSTERS[record.version][seat], record.seed);
    history.push(game);
  }
  return { record, game, history };
}
