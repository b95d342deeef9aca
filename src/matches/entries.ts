// What the members have added to a match, as it is kept: each entry is one message that counts.
import * as v from 'valibot';
import type { SentUpdate } from '../games/kit/webxdc.ts';
import { Part } from './parts.ts';

const Members = v.array(v.number());

const Seen = v.optional(v.array(v.number()));

const common = {
  /** Its author's place among the members. */
  member: v.number(),
  /** Its date, by its author's clock. */
  at: v.number(),
  /** When it reached this peer. */
  arrived: v.number(),
};

export const EntrySchema = v.variant('kind', [
  v.object({
    kind: v.literal('update'),
    ...common,
    id: v.string(),
    update: v.custom<SentUpdate>((update) => v.is(v.object({}), update)),
    seen: Seen,
  }),
  v.object({ kind: v.literal('part'), ...common, id: v.string(), part: Part, seen: Seen }),
  v.object({ kind: v.literal('leave'), ...common }),
  v.object({ kind: v.literal('say'), ...common, id: v.string(), text: v.string(), order: v.number() }),
  v.object({ kind: v.literal('claim'), ...common, silent: Members, seen: v.array(v.number()) }),
]);
export type Entry = v.InferOutput<typeof EntrySchema>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export type Dated = Pick<Entry, 'at' | 'arrived'>;
