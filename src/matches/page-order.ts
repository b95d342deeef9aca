// The order in which a page is handed a match's updates. Each comes after those that its sender's page had been handed,
// so that no answer comes before what it answers. A page stores the last serial that it saw, so the order is stored too,
// as a list of members: the log's own order changes when Oasis repairs a feed, and each member's does not.
import { join } from 'node:path';
import * as v from 'valibot';
import { type JsonFile, jsonFile } from '../data/files.ts';

/** What the order needs to know of an update. */
export interface Ordered {
  /** For each member, how many of their updates the sender's page had been handed. */
  seen?: number[];
  /** It only says that its member has left. */
  left?: true;
}

export interface OrderOptions {
  /** Where the page's own storage is, so that neither outlives the other. */
  folder: string | undefined;
  me: number;
  isBlocked(member: number): boolean;
  warn(message: string): void;
}

interface Queued<Update> {
  update: Update;
  /** Its place in the log. */
  arrival: number;
}

export class PageOrder<Update extends Ordered> {
  readonly #options: OrderOptions;
  readonly #file?: JsonFile<string>;
  /** Each member's updates, in the order of their feed. */
  readonly #queues: Queued<Update>[][];
  /** The member of each serial, and which of their updates it is. */
  readonly #serials: [member: number, nth: number][] = [];
  /** How many of each member's have a serial. */
  readonly #counts: number[];
  readonly #left = new Set<number>();
  #arrivals = 0;
  #stored = 0;

  constructor(memberCount: number, options: OrderOptions) {
    const { folder } = options;
    this.#options = options;
    this.#queues = Array.from({ length: memberCount }, () => []);
    this.#counts = this.#queues.map(() => 0);
    const Members = v.pipe(v.string(), v.regex(new RegExp(`^[0-${memberCount - 1}]*$`)));
    this.#file = folder === undefined ? undefined : jsonFile(join(folder, 'order.json'), 1, Members);
    for (const member of this.#file?.read('') ?? '') this.#giveSerial(Number(member));
    this.#stored = this.#serials.length;
  }

  /** One that is not for the page gets no serial. It must be its member's last. */
  add(member: number, update: Update, isForPage = true): void {
    if (update.left) this.#left.add(member);
    if (isForPage) this.#queues[member]?.push({ update, arrival: this.#arrivals++ });
  }

  /**
   * The updates after a serial that can be handed over now, at most `limit` of them, and the last serial of all that
   * can. What this peer no longer has of someone blocked leaves a gap.
   */
  read(after: number, limit: number): { updates: [serial: number, Update][]; total: number } {
    this.#extend();
    this.#store();
    const updates: [number, Update][] = [];
    let total = 0;
    for (const [at, [member, nth]] of this.#serials.entries()) {
      const queued = this.#queues[member]?.[nth];
      if (!queued && !this.#options.isBlocked(member)) break;
      if (!queued) continue;
      total = at + 1;
      if (total > after && updates.length < limit) updates.push([total, queued.update]);
    }
    return { updates, total };
  }

  /** The `seen` of an update that a page sent when it had been handed those up to this serial. */
  seenAt(serial: number): number[] {
    const seen = this.#queues.map(() => 0);
    for (const [member, nth] of this.#serials.slice(0, serial))
      if (this.#queues[member]?.[nth]?.update.left !== true) seen[member] = nth + 1;
    return seen;
  }

  /** The members whose updates have not come, and keep others from the page. */
  awaited(): number[] {
    this.#extend();
    const lost = [...this.#queues.keys()].filter((member) => this.#lacks(member, this.#counts[member] ?? 0));
    const needed = this.#waiting().flatMap((member) => this.#absent(member, new Set()));
    return [...new Set([...lost, ...needed])].sort();
  }

  #extend(): void {
    for (let next = this.#next(); next !== undefined; next = this.#next()) this.#giveSerial(next);
  }

  /** An update that waits for nothing absent, and still cannot come, is in a circle that only a false `seen` makes. */
  #next(): number | undefined {
    const waiting = this.#waiting();
    return (
      waiting.find((member) => this.#before(member).length === 0) ??
      waiting.find((member) => this.#before(member).every((other) => !this.#isWaitedFor(other))) ??
      waiting.find((member) => this.#absent(member, new Set()).length === 0)
    );
  }

  /** The members who have an update without a serial, by its arrival. */
  #waiting(): number[] {
    const arrivalOf = (member: number): number => this.#head(member)?.arrival ?? -1;
    return [...this.#queues.keys()]
      .filter((member) => arrivalOf(member) >= 0)
      .sort((a, b) => arrivalOf(a) - arrivalOf(b));
  }

  #head(member: number): Queued<Update> | undefined {
    return this.#queues[member]?.[this.#counts[member] ?? 0];
  }

  /** The members who have updates that come before this member's next one. */
  #before(member: number): number[] {
    const seen = this.#head(member)?.update.seen ?? [];
    return [...this.#queues.keys()].filter(
      (other) => other !== member && (seen[other] ?? 0) > (this.#counts[other] ?? 0),
    );
  }

  /** Whose updates this member's next one needs, itself or through others, and this peer lacks. */
  #absent(member: number, visited: Set<number>): number[] {
    if (visited.has(member)) return [];
    visited.add(member);
    const seen = this.#head(member)?.update.seen ?? [];
    return this.#before(member)
      .filter((other) => !this.#options.isBlocked(other))
      .flatMap((other) => (this.#lacks(other, seen[other] ?? 0) ? other : this.#absent(other, visited)));
  }

  #lacks(member: number, count: number): boolean {
    return (this.#queues[member]?.length ?? 0) < count && this.#isWaitedFor(member);
  }

  /** Nothing more comes of someone who is blocked or has left, and the user's own updates are all here. */
  #isWaitedFor(member: number): boolean {
    const { me, isBlocked } = this.#options;
    return member !== me && !isBlocked(member) && !this.#left.has(member);
  }

  #giveSerial(member: number): void {
    const nth = this.#counts[member] ?? 0;
    this.#serials.push([member, nth]);
    this.#counts[member] = nth + 1;
  }

  /** Play goes on if this fails: without a repair, the same order follows from the log again. */
  #store(): void {
    if (this.#stored === this.#serials.length) return;
    try {
      this.#file?.write(this.#serials.map(([member]) => member).join(''));
      this.#stored = this.#serials.length;
    } catch (error) {
      this.#options.warn(`The order of a match's updates cannot be stored: ${(error as Error).message}`);
    }
  }
}
