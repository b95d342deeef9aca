import * as v from 'valibot';
import { outcomeOf } from './ending.ts';
import { type GameEvent, reportOf } from './events.ts';
import { draftOf, type Game, type Side } from './game.ts';
import { playGhosts } from './ghost-turn.ts';
import { type Action, ActionSchema, type Refused, refuse } from './orders.ts';
import { confer, lookAround, searchOwnNodes } from './perception.ts';
import { playSentinels } from './sentinel-turn.ts';
import { split } from './setup.ts';

export type Acted = { ok: true; game: Game } | Refused;

/** Plays the split or a whole turn. Never changes `game`, and never throws, whatever `action` is. */
export function act(game: Game, action: Action): Acted {
  const parsed = v.safeParse(ActionSchema, action, { abortEarly: true });
  if (!parsed.success) return refuse('malformed');
  const move = parsed.output;
  if (game.phase === 'over') return refuse('gameOver');
  if (move.type !== game.phase) return refuse('outOfTurn');

  const draft = draftOf(game);
  if (move.type === 'split') return split(draft, move.shares) ?? { ok: true, game: draft };
  const events: GameEvent[] = [];
  const refused =
    move.type === 'ghosts'
      ? playGhosts(draft, move.orders, events)
      : playSentinels(draft, move.orders, events);
  if (refused) return refused;

  for (const total of ['delivered', 'recovered', 'lost'] as const) {
    const amount = draft.totals[total] - game.totals[total];
    if (amount > 0) events.push({ type: 'totalGrew', total, amount });
  }
  passTurn(draft, move.type, events);
  draft.turns = [...game.turns, reportOf({ round: game.round, side: move.type, events })];
  return { ok: true, game: draft };
}

function passTurn(draft: Game, played: Side, events: GameEvent[]): void {
  draft.outcome = outcomeOf(draft);
  if (draft.outcome) {
    draft.phase = 'over';
  } else if (played === 'ghosts') {
    draft.phase = 'sentinels';
    confer(draft);
    searchOwnNodes(draft, events);
  } else {
    draft.phase = 'ghosts';
    draft.round++;
    lookAround(draft, events);
  }
}
