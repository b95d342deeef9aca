import * as v from 'valibot';
import { kitText } from './context.ts';
import { showNotice } from './notices.ts';
import { yieldToOtherTab } from './other-tab.tsx';

export interface SaveFormat<Data> {
  /** Unique within the game. */
  name: string;
  version: number;
  schema: v.GenericSchema<unknown, Data>;
  /** Turns the data of an earlier version into this one's. */
  migrate?(data: unknown, version: number): unknown;
  /** For a game in progress: once another tab has changed it, this page stops instead of overwriting that. */
  oneTab?: boolean;
}

/** Never throws: when storage fails the player is told, and the game goes on. */
export interface Save<Data> {
  load(): Data | null;
  /** False when the data could not be kept. */
  store(data: Data): boolean;
  erase(): void;
}

const Envelope = v.object({ version: v.number(), data: v.unknown() });

/** What this page last read or wrote under the key of each `oneTab` save. */
const lastSeen = new Map<string, string | null>();

export function openSave<Data>(format: SaveFormat<Data>): Save<Data> {
  const key = `oasis-games.${document.documentElement.dataset.game}.${format.name}`;

  const write = (storage: Storage, text: string | null): void => {
    if (text === null) storage.removeItem(key);
    else storage.setItem(key, text);
    if (format.oneTab) lastSeen.set(key, text);
  };
  const isCurrent = (storage: Storage): boolean => {
    const overtaken = lastSeen.has(key) && lastSeen.get(key) !== storage.getItem(key);
    if (overtaken) yieldToOtherTab();
    return !overtaken;
  };
  const load = (storage: Storage): Data | null => {
    const text = storage.getItem(key);
    if (format.oneTab) lastSeen.set(key, text);
    if (text === null) return null;
    const read = parseSave(text, format);
    if (read.ok) return read.data;
    showNotice(kitText(read.reason));
    // The next store would overwrite it, and a later release or a person may still read it.
    storage.setItem(`${key}.unreadable`, text);
    write(storage, null);
    return null;
  };
  // A page that the Back button revives has missed the events, so each write checks too.
  const store = (storage: Storage, data: Data): boolean => {
    if (!isCurrent(storage)) return false;
    write(storage, JSON.stringify({ version: format.version, data }));
    return true;
  };
  const erase = (storage: Storage): void => {
    if (!isCurrent(storage)) return;
    write(storage, null);
    storage.removeItem(`${key}.unreadable`);
  };
  if (format.oneTab) addEventListener('storage', () => withStorage(isCurrent));
  return {
    load: () => withStorage(load),
    store: (data) => withStorage((storage) => store(storage, data)) ?? false,
    erase: () => void withStorage(erase),
  };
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

function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(localStorage);
  } catch (error) {
    showNotice(kitText((error as Error).name === 'QuotaExceededError' ? 'storageFull' : 'storageOff'));
    return null;
  }
}
