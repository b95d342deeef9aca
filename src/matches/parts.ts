// An update that one private message cannot hold goes as several, each with a piece of its JSON.
import * as v from 'valibot';
import { attempt } from '../games/kit/attempt.ts';
import { MAX_LARGE_UPDATE_BYTES, MAX_UPDATE_BYTES, type SentUpdate } from '../games/kit/webxdc.ts';

/** In base 64, this is as much as a whole update may have. */
const PART_BYTES = (MAX_UPDATE_BYTES / 4) * 3;
/** They leave room for the feed ids that take the place of a page's own addresses. */
const MAX_PARTS = Math.ceil(MAX_LARGE_UPDATE_BYTES / PART_BYTES);

export const Part = v.object({
  /** From 0. */
  index: v.number(),
  count: v.number(),
  data: v.pipe(v.string(), v.maxLength(MAX_UPDATE_BYTES)),
});
export type Part = v.InferOutput<typeof Part>;

/** The same update always gives the same parts, so sending can go on after a restart. */
export function splitUpdate(update: SentUpdate): Part[] {
  const bytes = Buffer.from(JSON.stringify(update));
  const count = Math.ceil(bytes.length / PART_BYTES);
  return Array.from({ length: count }, (_, index) => ({
    index,
    count,
    data: bytes.toString('base64', index * PART_BYTES, (index + 1) * PART_BYTES),
  }));
}

/** No update's own id has a space. */
export function partName(id: string, { index }: Part): string {
  return `${id} ${index}`;
}

/** Joins the parts of one member's updates. Two tabs may send two at once, but each one's come in order. */
export class PartJoiner {
  /** How things stand after the member's latest message, if that was a part and gave no update. */
  latest?: { have: number; count: number } | 'dropped';
  readonly #schema: v.GenericSchema<unknown, SentUpdate>;
  /** Null for an update that is joined or dropped. */
  readonly #begun = new Map<string, Part[] | null>();

  constructor(schema: v.GenericSchema<unknown, SentUpdate>) {
    this.#schema = schema;
  }

  /** The member has sent a whole update. One whose parts never come holds nothing up. */
  interrupt(): void {
    this.latest = undefined;
  }

  /** Gives the update at its last part. */
  add(id: string, part: Part): SentUpdate | undefined {
    const parts = this.#begun.has(id) ? this.#begun.get(id) : [];
    if (!parts) return undefined;
    const { index, count } = part;
    const fits = index === parts.length && count === (parts[0] ?? part).count && count <= MAX_PARTS;
    parts.push(part);
    const isLast = !fits || parts.length >= count;
    this.#begun.set(id, isLast ? null : parts);
    const update = fits && isLast ? this.#join(parts) : undefined;
    this.latest = isLast ? 'dropped' : { have: parts.length, count };
    if (update) this.interrupt();
    return update;
  }

  #join(parts: Part[]): SentUpdate | undefined {
    const text = Buffer.concat(parts.map(({ data }) => Buffer.from(data, 'base64'))).toString();
    return attempt(() => v.parse(this.#schema, JSON.parse(text)));
  }
}
