// A duel's autopilot. A move does not say who chose it, so a turn counts as the autopilot's if it did just what the
// autopilot would have done. Both members then get the same answer, for a duel of any release.

import { botAction } from '../ai/opponent.ts';
import { ROSTERS } from '../ai/versions.ts';
import type { LocalGame, LocalGameRecord } from '../campaign/local-game.ts';
import { type Game, isActive, type Side } from '../rules/game.ts';
import type { Action } from '../rules/orders.ts';
import { act } from '../rules/turn.ts';

export function autopilotAction(game: Game, { version, seed }: LocalGameRecord): Action {
  return botAction(game, ROSTERS[version].normal, seed);
}

export interface AutopilotTurn {
  side: Side;
  round: number;
  /** The place in the game's history of the state that it led to. */
  frame: number;
}

/** It needs the whole game, so it is for after the fog has lifted. A side that had nobody left played no turn. */
export function autopilotTurns({ history, record }: LocalGame): AutopilotTurn[] {
  return history.flatMap((before, index) => {
    const [{ phase: side, round }, after] = [before, history[index + 1]];
    if (!after || side === 'split' || side === 'over' || !before[side].some(isActive)) return [];
    const acted = act(before, autopilotAction(before, record));
    const isSame = acted.ok && JSON.stringify(acted.game[side]) === JSON.stringify(after[side]);
    return isSame ? { side, round, frame: index + 1 } : [];
  });
}
