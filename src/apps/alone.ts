// The updates of an .xdc that is played alone. They are never published: `updates.jsonl` in its folder holds them.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { SentUpdate } from '../games/kit/webxdc.ts';

export const MAX_ALONE_BYTES: number = 16 * 2 ** 20;

const Line = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), id: v.string(), update: v.looseObject({ payload: v.unknown() }) }),
);

export class AloneUpdates {
  readonly #path?: string;
  readonly #updates = new Map<string, SentUpdate>();
  #bytes = 0;

  /** Without a folder they last as long as this object. */
  constructor(folder: string | undefined) {
    this.#path = folder && join(folder, 'updates.jsonl');
    if (!this.#path || !existsSync(this.#path)) return;
    const bytes = readFileSync(this.#path);
    this.#bytes = bytes.length;
    for (const text of bytes.toString().split('\n')) {
      const line = v.safeParse(Line, text);
      if (line.success) this.#updates.set(line.output.id, line.output.update);
    }
  }

  /** An update's serial is its place here, from 1. */
  all(): (SentUpdate & { id: string })[] {
    return [...this.#updates].map(([id, update]) => ({ ...update, id }));
  }

  /** Returns once it is on the disk. One id is taken once. False if there is no room left. */
  add(id: string, update: SentUpdate): boolean {
    if (this.#updates.has(id)) return true;
    // The break comes first, so that a line which a crash cut short spoils no other.
    const line = Buffer.from(`\n${JSON.stringify({ version: 1, id, update })}`);
    if (this.#bytes + line.length > MAX_ALONE_BYTES) return false;
    if (this.#path) appendFileSync(this.#path, line, { mode: 0o600, flush: true });
    this.#bytes += line.length;
    this.#updates.set(id, update);
    return true;
  }
}
