// What one member may know of a duel. The page is given this, and never the games.

import type { LocalGame, LocalGameRecord } from '../campaign/local-game.ts';
import type { GameScore } from '../campaign/score.ts';
import { isActive } from '../rules/game.ts';
import type { MapName } from '../rules/maps.ts';
import type { Action } from '../rules/orders.ts';
import { type SideView, sideView } from '../rules/views.ts';
import { autopilotAction } from './autopilot.ts';
import { type DuelResult, type DuelState, gamesToPlay, hasMoved, MEMBERS, scoreOf, sideOf } from './duel.ts';

export interface DuelGameView {
  view: SideView;
  /** What the autopilot would play from that view. Only while the game waits for the viewer. */
  autopilot?: Action;
  /** The other side had nobody left for its last turn, which the viewer saw pass by itself. */
  isUnopposed: boolean;
  /** Each member's points, once the game is over. */
  scores: (GameScore | null)[];
  /** All of the game, once it or the duel is over and the fog has lifted. */
  record?: LocalGameRecord;
}

export interface DuelView {
  /** Null until the creator has picked it. */
  map: MapName | null;
  games: DuelGameView[];
  /** The numbers of the games that wait for the viewer. */
  due: number[];
  hasMoved: boolean;
  result: DuelResult | null;
  /** The loser did not give up: their time ran out, and the duel was claimed. */
  isClaimed: boolean;
}

/** A move changes one game, and the other's autopilot need not think again. */
const autopilots = new WeakMap<LocalGame, Action>();

function autopilotOf(localGame: LocalGame): Action {
  const { game, record } = localGame;
  const action = autopilots.get(localGame) ?? autopilotAction(game, record);
  autopilots.set(localGame, action);
  return action;
}

export function duelView(duel: DuelState, member: number, outOfTime: readonly number[] = []): DuelView {
  const { games, result } = duel;
  const due = gamesToPlay(duel, member);
  const viewOfGame = (localGame: LocalGame, index: number): DuelGameView => {
    const { game, record, history } = localGame;
    const isDue = due.includes(index);
    const other = sideOf(1 - member, index);
    const before = history.at(-2);
    return {
      view: sideView(game, sideOf(member, index)),
      ...(isDue && { autopilot: autopilotOf(localGame) }),
      isUnopposed: isDue && before?.phase === other && !before[other].some(isActive),
      scores: MEMBERS.map((each) => scoreOf(games, index, each)),
      ...((game.outcome || result) && { record }),
    };
  };
  return {
    map: games[0]?.record.map ?? null,
    games: games.map(viewOfGame),
    due,
    hasMoved: hasMoved(games, member),
    result,
    isClaimed: result?.reason === 'resigned' && duel.quitters.some((each) => outOfTime.includes(each)),
  };
}
