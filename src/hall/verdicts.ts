import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { VERSION } from '../data/package.ts';

/** What playing a replay through gave: its total, or why it has none. */
export type Verdict = number | 'false' | 'unknownVersion';

/** A line holds a replay's digest, its verdict, and the release that gave it. */
const Line = v.tuple([
  v.string(),
  v.union([v.number(), v.picklist(['false', 'unknownVersion'])]),
  v.string(),
]);

/** Every verdict so far, by digest. The file only saves work: a line that cannot be read is checked again. */
export class Verdicts {
  readonly #known = new Map<string, Verdict>();
  readonly #path?: string;

  constructor(dataDir?: string) {
    if (dataDir === undefined) return;
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    this.#path = join(dataDir, 'checked-replays.v1.jsonl');
    if (existsSync(this.#path))
      for (const line of readFileSync(this.#path, 'utf8').split('\n')) this.#readLine(line);
  }

  get(digest: string): Verdict | undefined {
    return this.#known.get(digest);
  }

  /** Known until the process ends, for an outcome that another try might change. */
  assume(digest: string, verdict: Verdict): void {
    this.#known.set(digest, verdict);
  }

  record(digest: string, verdict: Verdict): void {
    if (this.#known.get(digest) === verdict) return;
    this.assume(digest, verdict);
    try {
      // The break comes first, so that a line cut short by a crash does not spoil the next.
      if (this.#path) appendFileSync(this.#path, `\n${JSON.stringify([digest, verdict, VERSION])}`);
    } catch {
      // On a full disk the verdict still holds for this run.
    }
  }

  #readLine(line: string): void {
    try {
      const [digest, verdict, release] = v.parse(Line, JSON.parse(line));
      // Another release may know that version.
      if (verdict !== 'unknownVersion' || release === VERSION) this.#known.set(digest, verdict);
    } catch {
      // Checked again when it is needed.
    }
  }
}
