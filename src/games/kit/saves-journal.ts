// What a browser holds of one account's saves in one game: the changes that the module has not acknowledged, the texts
// that they may have been made from, and a note of the last revision that the module has, by which other tabs and a page
// in mid-reload learn that they are behind.
import * as v from 'valibot';
import { attempt } from './attempt.ts';
import { runOf, type SaveChange } from './saves-wire.ts';

const NOTE_MS = 24 * 3600_000;
/** There may be a note for each of hundreds of matches, so they are looked through once the game has opened. */
const TIDY_MS = 5000;

const Header = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), data: v.object({ base: v.string(), revision: v.string() }) }),
);
const BaseHeader = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), data: v.object({ run: v.string() }) }),
);
const Note = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), data: v.object({ revision: v.string(), time: v.number() }) }),
);

export class SavesJournal {
  readonly #unsent: string;
  readonly #base: string;
  readonly #unanswered: string;
  readonly #sent: string;
  /** Changes that storage refused. They last as long as the page. */
  readonly #unstored = new Map<string, SaveChange>();

  constructor(account: string, game: string) {
    this.#unsent = `oasis-games.${account}.${game}.unsent.`;
    this.#base = `oasis-games.${account}.${game}.base.`;
    this.#unanswered = `oasis-games.${account}.${game}.unanswered.`;
    this.#sent = `oasis-games.${account}.${game}.sent.`;
    setTimeout(() => this.#dropOldNotes(), TIDY_MS);
  }

  get isAllStored(): boolean {
    return this.#unstored.size === 0;
  }

  unsentNames(): string[] {
    return namesUnder(this.#unsent);
  }

  unsent(name: string): SaveChange | undefined {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    return readEntry(this.#unsent + name, Header);
  }

  /** False if storage refused it. */
  keep(name: string, change: SaveChange): boolean {
    const write = (): boolean => writeEntry(this.#unsent + name, change);
    // A change matters more than its bases, and may need the room.
    const isStored = write() || (this.#dropBases(name) && write());
    if (isStored) this.#unstored.delete(name);
    else this.#unstored.set(name, change);
    return isStored;
  }

  /** What the account had when this run's unsent change was made, so that a later page can still tell what it changed. */
  base(name: string, run: string): string | null {
    const entry = readEntry(this.#base + name, BaseHeader);
    return entry?.run === run ? entry.text : null;
  }

  keepBase(name: string, run: string, text: string | null): void {
    this.#dropBases(name);
    if (text !== null) writeEntry(this.#base + name, { run, text });
  }

  /** The change of this run that was sent and got no answer. If it arrived, it is the base of the later ones. */
  unanswered(name: string, run: string): SaveChange | undefined {
    const change = readEntry(this.#unanswered + name, Header);
    return change && runOf(change.revision) === run ? change : undefined;
  }

  keepUnanswered(name: string, change: SaveChange): void {
    writeEntry(this.#unanswered + name, change);
  }

  dropUnanswered(name: string): void {
    attempt(() => localStorage.removeItem(this.#unanswered + name));
  }

  /** False if storage is off. */
  #dropBases(name: string): boolean {
    this.dropUnanswered(name);
    return succeeds(() => localStorage.removeItem(this.#base + name));
  }

  /** Empty if there is no note. */
  sentRevision(name: string): string {
    return this.#note(name)?.revision ?? '';
  }

  /** Drops the unsent change, because the account is at this revision. */
  settle(name: string, revision: string): void {
    const note = JSON.stringify({ version: 1, data: { revision, time: Date.now() } });
    this.#unstored.delete(name);
    attempt(() => localStorage.setItem(this.#sent + name, note));
    attempt(() => localStorage.removeItem(this.#unsent + name));
    this.#dropBases(name);
  }

  #dropOldNotes(): void {
    for (const name of namesUnder(this.#sent))
      if (Date.now() - (this.#note(name)?.time ?? 0) > NOTE_MS) localStorage.removeItem(this.#sent + name);
  }

  #note(name: string): { revision: string; time: number } | undefined {
    const text = attempt(() => localStorage.getItem(this.#sent + name));
    const note = v.safeParse(Note, text);
    return note.success ? note.output.data : undefined;
  }
}

function readEntry<Data>(
  key: string,
  schema: v.GenericSchema<string, { data: Data }>,
): (Data & { text: string | null }) | undefined {
  const entry = attempt(() => localStorage.getItem(key));
  if (!entry) return undefined;
  const end = entry.indexOf('\n');
  const header = v.safeParse(schema, end < 0 ? entry : entry.slice(0, end));
  return header.success ? { ...header.output.data, text: end < 0 ? null : entry.slice(end + 1) } : undefined;
}

/** False if storage refused it. The text follows the header as it is, since quoting it would cost time and room. */
function writeEntry<Entry extends { text: string | null }>(key: string, { text, ...data }: Entry): boolean {
  const entry = JSON.stringify({ version: 1, data }) + (text === null ? '' : `\n${text}`);
  return succeeds(() => localStorage.setItem(key, entry));
}

function succeeds(use: () => void): boolean {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

/** The rest of each key of `localStorage` that starts so. */
export function namesUnder(prefix: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}
