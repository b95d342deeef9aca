// What the members of a match have said to each other, in an order that is the same on every peer.
import { ascending, bisector } from 'd3-array';
import type { EntryOf } from './entries.ts';
import { MAX_ORDER } from './messages.ts';

export type TalkLine = EntryOf<'say'>;

const inOrder = bisector<TalkLine, TalkLine>(
  (one, other) =>
    ascending(one.order, other.order) || ascending(one.at, other.at) || one.member - other.member,
);

export class Talk {
  readonly lines: TalkLine[] = [];
  readonly #names = new Set<string>();

  add(line: TalkLine): void {
    if (this.has(line.member, line.id)) return;
    this.#names.add(`${line.member} ${line.id}`);
    this.lines.splice(inOrder.right(this.lines, line), 0, line);
  }

  has(member: number, id: string): boolean {
    return this.#names.has(`${member} ${id}`);
  }

  /** The `order` of a line that is said now. */
  get nextOrder(): number {
    return Math.min((this.lines.at(-1)?.order ?? 0) + 1, MAX_ORDER);
  }
}
