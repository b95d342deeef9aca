import { opponents } from '../../ai/versions.ts';
import { botAction } from '../../campaign/match.ts';
import { act } from '../../rules/act.ts';
import type { Game } from '../../rules/game.ts';
import type { Action, Refusal } from '../../rules/orders.ts';

/** The two questions that the screen may put to a game that it cannot see. */
export interface Referee {
  /** Why the rules would refuse this, if they would. */
  objection(action: Action): Refusal | undefined;
  /** What the normal opponent would play from the player's own view. */
  advice(): Action;
}

export function refereeOf(game: Game, seed: number): Referee {
  let advice: Action | undefined;
  return {
    objection(action) {
      const acted = act(game, action);
      return acted.ok ? undefined : acted.reason;
    },
    advice() {
      advice ??= botAction(game, opponents.normal, seed);
      return advice;
    },
  };
}
