import * as v from 'valibot';
import { randomId } from '../../games/kit/random-id.ts';
import type { SentUpdate } from '../../games/kit/webxdc.ts';

export interface Entry {
  /** The same at every try, so that the module publishes the update once. */
  id: string;
  order: number;
  update: SentUpdate;
  /** The last serial that the page had been handed. */
  handed?: number;
}

const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1),
    data: v.object({
      id: v.string(),
      order: v.number(),
      update: v.looseObject({ payload: v.unknown() }),
      handed: v.optional(v.number()),
    }),
  }),
);

/** Updates that the log does not have yet. Each is stored under a key of its own, so that two tabs lose none. */
export class Outbox {
  entries: readonly Entry[] = [];
  readonly #prefix: string;
  #storage?: Storage;

  constructor(prefix: string) {
    this.#prefix = prefix;
    withoutFailing(() => {
      this.#storage = localStorage;
      this.entries = Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => v.safeParse(Stored, localStorage.getItem(key)))
        .flatMap((stored) => (stored.success ? [stored.output.data] : []))
        .sort((a, b) => a.order - b.order);
    });
  }

  add(update: SentUpdate, handed?: number): void {
    const id = randomId();
    const data = { id, order: (this.entries.at(-1)?.order ?? 0) + 1, update, handed };
    this.entries = [...this.entries, data];
    withoutFailing(() => this.#storage?.setItem(this.#prefix + id, JSON.stringify({ version: 1, data })));
  }

  remove(id: string): void {
    this.entries = this.entries.filter((entry) => entry.id !== id);
    this.#storage?.removeItem(this.#prefix + id);
  }
}

/** With storage off or full, an update is still sent for as long as the page is open. */
function withoutFailing(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.warn(error);
  }
}
