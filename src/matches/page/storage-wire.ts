// A webxdc page's `localStorage`, as the page and the module pass it to each other, and the rules that both apply.

/** In UTF-16 units of its keys and values, as browsers count their own. */
export const MAX_STORAGE_UNITS: number = 5 * 2 ** 20;
export const MAX_STORAGE_KEYS = 20_000;

/** Of two items with one key the later holds, whichever arrives first. Null stands for a removal. */
export type StoredItem = [key: string, value: string | null, time: number];

export function unitsOf(key: string, value: string | null | undefined): number {
  return typeof value === 'string' ? key.length + value.length : 0;
}

export function fitsStorage(units: number, keys: number): boolean {
  return units <= MAX_STORAGE_UNITS && keys <= MAX_STORAGE_KEYS;
}

/** The latest item of each key. */
export function latestItems(items: readonly StoredItem[]): StoredItem[] {
  const latest = new Map<string, StoredItem>();
  for (const item of items) if (item[2] > (latest.get(item[0])?.[2] ?? -1)) latest.set(item[0], item);
  return [...latest.values()];
}
