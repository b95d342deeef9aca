// A webxdc page's `localStorage` and `sessionStorage`. Each game in each match has its own, and the first is kept with the
// account. A change waits in the browser's own storage, where there is any, until the module has it on disk.
import { attempt } from '../../games/kit/attempt.ts';
import { oneAtATime, RETRY_MS, sleep } from './changes.ts';
import { fitsStorage, latestItems, type StoredItem, unitsOf } from './storage-wire.ts';
import { setTrouble } from './to-shell.ts';

/** A game that saves at every frame costs a few requests a second. */
const PAUSE_MS = 250;

/** Resolves to the answer's status. */
type Send = (changes: StoredItem[]) => Promise<number | undefined>;

/** `scope` begins this page's keys in the browser. `kept` is null with no data folder: changes then wait for good. */
export function replaceStorage(scope: string, kept: StoredItem[] | null, send: Send): void {
  const local = withAccount(scope, kept, send);
  const session = forThisTab(`${scope}session`);
  Object.defineProperty(window, 'localStorage', { get: () => local });
  Object.defineProperty(window, 'sessionStorage', { get: () => session });
}

function withAccount(scope: string, kept: StoredItem[] | null, send: Send): Storage {
  // It may be full or off, as Firefox's is in a frame when it blocks third-party cookies.
  const browser = attempt(() => localStorage);
  const waitingKey = (key: string): string => `${scope}unsaved.${key}`;
  const unsaved = new Map(waitingIn(browser, scope).map((item) => [item[0], item]));
  const items = latestItems([...(kept ?? []), ...unsaved.values()]);
  let clock = items.reduce((latest, [, , time]) => Math.max(latest, time), 0);

  const sendUnsaved = async (): Promise<boolean> => {
    const changes = [...unsaved.values()];
    if (!kept || changes.length === 0) return true;
    const status = await send(changes);
    setTrouble('saves', status === 413 ? 'storageFull' : status === 503 ? 'saveFailed' : undefined);
    // Two tabs together can pass the limit. What does not fit waits for a change that makes room.
    if (status !== 200) return status === 413;
    for (const [key, , time] of changes) {
      if (unsaved.get(key)?.[2] === time) unsaved.delete(key);
      for (const name of [waitingKey(key), `${scope}page.${key}`]) {
        const waiting = browser && itemAt(browser, scope, name);
        if (waiting && waiting[2] <= time) browser.removeItem(name);
      }
    }
    return true;
  };
  const save = oneAtATime(async () => {
    while (!(await sendUnsaved())) await sleep(RETRY_MS);
    await sleep(PAUSE_MS);
  });
  // A page that is leaving runs no timer any more, and many save only then.
  let isLeaving = false;
  addEventListener('pagehide', () => {
    isLeaving = true;
    void sendUnsaved();
  });
  addEventListener('pageshow', () => (isLeaving = false));
  if (unsaved.size > 0) void save();

  const values = items.flatMap(([key, value]): [string, string][] => (value === null ? [] : [[key, value]]));
  return asStorage(new Map(values), (key, value) => {
    clock = Math.max(clock + 1, Date.now());
    const item: StoredItem = [key, value, clock];
    unsaved.set(key, item);
    attempt(() => browser?.setItem(waitingKey(key), JSON.stringify({ version: 1, data: item })));
    if (isLeaving && kept) void send([item]);
    else void save();
  });
}

function waitingIn(browser: Storage | undefined, scope: string): StoredItem[] {
  if (!browser) return [];
  const items = Object.keys(browser).map((name) => itemAt(browser, scope, name));
  return latestItems(items.filter((item) => item !== undefined));
}

function itemAt(browser: Storage, scope: string, name: string): StoredItem | undefined {
  const text = name.startsWith(scope) ? browser.getItem(name) : null;
  if (text === null) return undefined;
  // What 0.1.0 kept in the browser alone is older than anything that the account has.
  if (name.startsWith(`${scope}page.`)) return [name.slice(`${scope}page.`.length), text, 0];
  return name.startsWith(`${scope}unsaved.`) ? attempt(() => JSON.parse(text).data) : undefined;
}

function forThisTab(name: string): Storage {
  const browser = attempt(() => sessionStorage);
  const values =
    attempt(() => new Map<string, string>(JSON.parse(browser?.getItem(name) ?? '[]'))) ?? new Map();
  return asStorage(values, () => attempt(() => browser?.setItem(name, JSON.stringify([...values]))));
}

function asStorage(
  values: Map<string, string>,
  onChange: (key: string, value: string | null) => void,
): Storage {
  let units = [...values].reduce((sum, [key, value]) => sum + unitsOf(key, value), 0);
  const change = (key: string, value: string | null): void => {
    const before = values.get(key) ?? null;
    if (value === before) return;
    const after = units - unitsOf(key, before) + unitsOf(key, value);
    if (after > units && !fitsStorage(after, values.size + (before === null ? 1 : 0))) {
      setTrouble('saves', 'storageFull');
      throw new DOMException('The storage of this game is full', 'QuotaExceededError');
    }
    units = after;
    if (value === null) values.delete(key);
    else values.set(key, value);
    onChange(key, value);
  };
  const storage: Storage = {
    get length() {
      return values.size;
    },
    key: (index) => [...values.keys()][index] ?? null,
    getItem: (key) => values.get(String(key)) ?? null,
    setItem: (key, value) => change(String(key), String(value)),
    removeItem: (key) => change(String(key), null),
    clear() {
      for (const key of [...values.keys()]) change(key, null);
    },
  };

  // Items can also be read, written, deleted and listed as properties.
  return new Proxy(Object.create(storage), {
    get: (_, key) => (key in storage ? Reflect.get(storage, key) : values.get(String(key))),
    has: (_, key) => key in storage || values.has(String(key)),
    set(_, key, value) {
      storage.setItem(String(key), value);
      return true;
    },
    deleteProperty(_, key) {
      storage.removeItem(String(key));
      return true;
    },
    ownKeys: () => [...values.keys()],
    getOwnPropertyDescriptor(_, key) {
      const value = values.get(String(key));
      return value === undefined
        ? undefined
        : { value, writable: true, enumerable: true, configurable: true };
    },
    getPrototypeOf: () => Storage.prototype,
  });
}
