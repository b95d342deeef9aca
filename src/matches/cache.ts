// What is kept beside the log, so that a start need not open every message again: each match's standing in one file,
// and its updates in a file of its own. Any of it may be deleted at any time, and the log is then read again.
import * as fs from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Storage } from '../data/feed-notes.ts';
import { makeFolder, replaceFile } from '../data/files.ts';
import { attempt } from '../games/kit/attempt.ts';
import { type Entry, EntrySchema } from './entries.ts';
import { type Match, MatchSchema } from './match.ts';
import { MatchMessage, makeContent } from './messages.ts';

const CACHE_FOLDER = 'match-cache';
const VERSION = 3;
const SNAPSHOT_FILE = 'index.json';
/** A match's new entries are written once they pass this, and else when it is next judged. */
const UNWRITTEN_BYTES = 16 * 1024;

const Ids = v.array(v.string());
const Snapshot = v.object({
  bookmark: v.record(v.string(), v.tuple([v.number(), v.string()])),
  matches: v.array(MatchSchema),
  /** The messages whose invitation has not come, as they were sent. */
  waiting: v.array(
    v.object({ author: v.string(), at: v.number(), arrived: v.number(), content: MatchMessage }),
  ),
  cutInvitations: Ids,
  cutWaiting: Ids,
  wanted: Ids,
});
export type Snapshot = v.InferOutput<typeof Snapshot>;

const Entries = v.array(EntrySchema);

export class MatchCache {
  readonly #folder: string | undefined;
  /** All that the cache must have been made with, to be believed. */
  readonly #origin: { version: number; feed: string; rules: string };
  readonly #warn: (message: string) => void;
  /** For each match, the end of its file that is not on the disk. With no data folder, that is all of it. */
  readonly #unwritten = new Map<Match, { lines: string[]; bytes: number }>();
  #isFailing = false;

  constructor(feed: string, rules: string, { folderOf, warn }: Storage) {
    this.#origin = { version: VERSION, feed, rules };
    this.#warn = warn;
    const folder = this.#warnOnFailure(() => folderOf(feed));
    this.#folder = folder === undefined ? undefined : join(folder, CACHE_FOLDER);
  }

  /** What was last saved, if it is whole and of this account and these rules. */
  read(): Snapshot | undefined {
    const origin = v.object({
      version: v.literal(VERSION),
      feed: v.literal(this.#origin.feed),
      rules: v.literal(this.#origin.rules),
      data: Snapshot,
    });
    return attempt(() => v.parse(origin, JSON.parse(this.#readFile(SNAPSHOT_FILE).toString())).data);
  }

  /** A snapshot is only as good as the files that it names, so those come first. */
  save(data: Snapshot): void {
    const folder = this.#folder;
    if (folder === undefined || ![...this.#unwritten.keys()].every((match) => this.write(match))) return;
    const waiting = data.waiting.map(({ content, ...rest }) => ({ ...rest, content: makeContent(content) }));
    this.#warnOnFailure(() => {
      makeFolder(folder);
      const text = JSON.stringify({ ...this.#origin, data: { ...data, waiting } });
      replaceFile(join(folder, SNAPSHOT_FILE), text, { flush: false });
    });
  }

  clear(): void {
    const folder = this.#folder;
    if (folder !== undefined) this.#warnOnFailure(() => fs.rmSync(folder, { recursive: true, force: true }));
  }

  /** Adds to `match.bytes`. */
  append(match: Match, entry: Entry): void {
    const line = `${match.bytes > 0 ? ',' : ''}${JSON.stringify(entry)}\n`;
    const bytes = Buffer.byteLength(line);
    const unwritten = this.#unwritten.get(match) ?? { lines: [], bytes: 0 };
    this.#unwritten.set(match, unwritten);
    unwritten.lines.push(line);
    unwritten.bytes += bytes;
    match.bytes += bytes;
    if (unwritten.bytes > UNWRITTEN_BYTES && !this.#isFailing) this.write(match);
  }

  /** Undefined if the match's file has gone or is damaged. */
  entriesOf(match: Match): Entry[] | undefined {
    const { lines = [], bytes = 0 } = this.#unwritten.get(match) ?? {};
    const written = match.bytes - bytes;
    return attempt(() => {
      // After a kill the file may be ahead of the snapshot. The log gives those entries again.
      const start = written > 0 ? this.#readFile(`${match.id}.txt`).subarray(0, written) : Buffer.alloc(0);
      return start.length === written
        ? v.parse(Entries, JSON.parse(`[${start}${lines.join('')}]`))
        : undefined;
    });
  }

  /** Moves a match's new entries from memory to its file. False if they stay in memory. */
  write(match: Match): boolean {
    const [folder, unwritten] = [this.#folder, this.#unwritten.get(match)];
    if (!unwritten || folder === undefined) return !unwritten;
    this.#warnOnFailure(() => {
      makeFolder(folder);
      const file = fs.openSync(join(folder, `${match.id}.txt`), 'a', 0o600);
      try {
        fs.ftruncateSync(file, match.bytes - unwritten.bytes);
        fs.writeFileSync(file, unwritten.lines.join(''));
      } finally {
        fs.closeSync(file);
      }
      this.#unwritten.delete(match);
    });
    return !this.#unwritten.has(match);
  }

  #readFile(name: string): Buffer {
    if (this.#folder === undefined) throw new Error('There is no data folder');
    return fs.readFileSync(join(this.#folder, name));
  }

  /** Warns once for each run of failures. Matches go on without the cache. */
  #warnOnFailure<Result>(work: () => Result): Result | undefined {
    try {
      const result = work();
      this.#isFailing = false;
      return result;
    } catch (error) {
      if (!this.#isFailing) this.#warn(`Matches cannot be cached: ${(error as Error).message}`);
      this.#isFailing = true;
      return undefined;
    }
  }
}
