import * as v from 'valibot';
import {
  type AccountSaves,
  type Join,
  openAccountSaves,
  SaveTooLarge,
  showSaveFault,
} from './account-saves.ts';
import { kitText } from './context.ts';
import { showNotice, yieldToOtherTab } from './notices.tsx';
import { askWhichSave } from './saves-question.tsx';
import { UNREADABLE } from './saves-wire.ts';

export interface SaveFormat<Data> {
  /** Unique within the game. One of many alike has a dot, as in `match.<id>`, and costs nothing until it is loaded. */
  name: string;
  version: number;
  schema: v.GenericSchema<unknown, Data>;
  /** Turns the data of an earlier version into this one's. */
  migrate?(data: unknown, version: number): unknown;
  /** For a game in progress: once another tab has changed it, this page stops instead of overwriting that. */
  oneTab?: boolean;
  /**
   * Joins this page's data with what was stored elsewhere meanwhile. `base` is what both came from, or null if that is
   * not known. Without it, the player chooses between the saves of two browsers or tabs.
   */
  merge?(mine: Data, theirs: Data, base: Data | null): Data;
}

/**
 * Never throws. When storage is off or full the player is told, and the data lasts as long as the page:
 * `load` gives what was last stored on it.
 */
export interface Save<Data> {
  load(): Data | null;
  /** False when the data did not reach storage, and so will not survive a reload. */
  store(data: Data): boolean;
  erase(): void;
}

const Envelope = v.object({ version: v.number(), data: v.unknown() });

type SaveStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Null where saves stay in the browser. */
let account: AccountSaves | null | undefined;

/** What this page last read or wrote under each key. */
const lastSeen = new Map<string, string | null>();

/** The latest write to each key, if storage refused it or it waits for the player's choice. Null stands for an erasure. */
const unsaved = new Map<string, string | null>();

/** The keys about which the player is being asked. */
const inQuestion = new Set<string>();

export function openSave<Data>(format: SaveFormat<Data>): Save<Data> {
  const { game = '' } = document.documentElement.dataset;
  const prefix = `oasis-games.${game}.`;
  const key = prefix + format.name;
  const join = joinOf(format);
  if (account === undefined) account = openAccountSaves(game, prefix);
  account?.setJoin(key, join);

  const see = (text: string | null): void => void lastSeen.set(key, text);
  const write = (storage: SaveStorage, text: string | null): void => {
    if (text === null) storage.removeItem(key);
    else storage.setItem(key, text);
    see(text);
  };
  const isCurrent = (storage: SaveStorage): boolean => {
    const changedElsewhere = format.oneTab && lastSeen.has(key) && lastSeen.get(key) !== storage.getItem(key);
    if (changedElsewhere) yieldToOtherTab();
    return !changedElsewhere;
  };
  /** What to write, given that the game made this text from what it last saw. */
  const withNews = (storage: SaveStorage, text: string | null): string | null => {
    const seen = lastSeen.get(key);
    if (!join || text === null || seen === undefined) return text;
    const stored = storage.getItem(key);
    return stored === null || stored === seen ? text : (join(text, stored, seen) ?? text);
  };
  /** Whether this text would replace something that this page has not seen, and cannot join it with. */
  const isStale = (storage: SaveStorage, text: string | null): boolean =>
    !join && lastSeen.has(key) && ![null, text, lastSeen.get(key)].includes(storage.getItem(key));
  const askAboutOtherTab = async (): Promise<void> => {
    if (inQuestion.has(key)) return;
    inQuestion.add(key);
    // This may be called while the game is rendering.
    const choice = await Promise.resolve('tab' as const).then(askWhichSave);
    inQuestion.delete(key);
    const own = unsaved.get(key);
    if (choice === 'other') location.reload();
    if (choice !== 'here' || own === undefined) return;
    lastSeen.delete(key);
    replace(own);
  };
  const loadStored = (storage: SaveStorage): Data | null => {
    const text = storage.getItem(key);
    see(text);
    if (text === null) return null;
    const read = parseSave(text, format);
    if (read.ok) return read.data;
    showNotice(kitText(read.reason));
    // The next store would overwrite it, and a later release or a person may still read it.
    storage.setItem(key + UNREADABLE, text);
    write(storage, null);
    return null;
  };
  const loadUnsaved = (): Data | null => {
    const text = unsaved.get(key);
    const read = text ? parseSave(text, format) : null;
    return read?.ok ? read.data : null;
  };
  const replace = (text: string | null): boolean => {
    const written = withStorage((storage) => {
      // A page that the Back button revives has missed the storage events, so each write checks too.
      if (!isCurrent(storage)) return false;
      if (isStale(storage, text)) {
        // An erasure is only left out, since this page has nothing to lose by that.
        if (text === null) return false;
        void askAboutOtherTab();
        return null;
      }
      write(storage, withNews(storage, text));
      see(text);
      if (text === null) storage.removeItem(key + UNREADABLE);
      return true;
    });
    if (written === null) unsaved.set(key, text);
    else unsaved.delete(key);
    if (written && text !== null && !account) askForLastingStorage();
    return written ?? false;
  };

  if (format.oneTab) addEventListener('storage', () => withStorage(isCurrent));
  return {
    load: () => (unsaved.has(key) ? loadUnsaved() : withStorage(loadStored)),
    store: (data) => replace(JSON.stringify({ version: format.version, data })),
    erase: () => void replace(null),
  };
}

function joinOf<Data>(format: SaveFormat<Data>): Join | null {
  const { merge } = format;
  if (!merge) return null;
  return (...texts) => {
    const [mine, theirs, base] = texts.map((text) => (text === null ? null : parseSave(text, format)));
    if (!mine?.ok || !theirs?.ok) return null;
    const data = merge(mine.data, theirs.data, base?.ok ? base.data : null);
    return JSON.stringify({ version: format.version, data });
  };
}

let hasAskedToLast = false;

/** A browser may clear a site's storage when space is short, and Safari does after seven days without a visit. */
function askForLastingStorage(): void {
  if (hasAskedToLast) return;
  hasAskedToLast = true;
  // Plain HTTP has no `navigator.storage`, except on loopback. A refusal changes nothing for the game.
  navigator.storage?.persist?.().catch(() => {});
}

function parseSave<Data>(
  text: string,
  { version, schema, migrate }: SaveFormat<Data>,
): { ok: true; data: Data } | { ok: false; reason: 'saveDamaged' | 'saveNewer' } {
  try {
    const saved = v.parse(Envelope, JSON.parse(text));
    if (saved.version > version) return { ok: false, reason: 'saveNewer' };
    const data = saved.version < version ? migrate?.(saved.data, saved.version) : saved.data;
    return { ok: true, data: v.parse(schema, data) };
  } catch {
    return { ok: false, reason: 'saveDamaged' };
  }
}

/** Null, after a notice to the player, when storage is off or full, or the save is too large. */
function withStorage<Result>(use: (storage: SaveStorage) => Result): Result | null {
  try {
    return use(account ?? localStorage);
  } catch (error) {
    if (error instanceof SaveTooLarge) showSaveFault('saveTooLarge');
    else showNotice(kitText((error as Error).name === 'QuotaExceededError' ? 'storageFull' : 'storageOff'));
    return null;
  }
}
