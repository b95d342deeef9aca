import * as v from 'valibot';
import { act } from '../../rules/act.ts';
import type { Action, Refusal } from '../../rules/action.ts';
import type { Room } from '../../rules/room.ts';
import { RoomSchema } from '../../rules/room-schema.ts';
import { QuoteSchema } from './actions.ts';

const ids = v.array(v.string());

/** A game as the server holds it: the rules' room, and what phones and a clock add to it. */
export const SittingSchema = v.object({
  version: v.literal(1),
  /** Secret. Each game's own seed is made from it. */
  seed: v.string(),
  /** Public, and counted up by `rematches`. */
  name: v.string(),
  rematches: v.number(),
  room: RoomSchema,
  /** The cases of earlier games, oldest first, which a rematch avoids. */
  heard: ids,
  step: v.number(),
  phaseAt: v.number(),
  /** Since when the phase has waited only for phones that are gone. */
  stalledAt: v.nullable(v.number()),
  online: ids,
  ready: ids,
  quote: v.nullable(QuoteSchema),
});
export type Sitting = v.InferOutput<typeof SittingSchema>;

export function gameSeed({ seed, rematches }: Pick<Sitting, 'seed' | 'rematches'>): string {
  return `${seed}/${rematches}`;
}

export function play(room: Room, action: Action): Room | Refusal {
  const result = act(room, action);
  return result.ok ? result.room : result.reason;
}

/** For an action that is only worth a try. */
export function playIfLegal(room: Room, action: Action): Room {
  const result = act(room, action);
  return result.ok ? result.room : room;
}
