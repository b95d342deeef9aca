// What a webxdc page keeps in `localStorage`, as `storage.json` in the folder of its game and match.
import { join } from 'node:path';
import * as v from 'valibot';
import { jsonFile } from '../data/files.ts';
import { fitsStorage, latestItems, type StoredItem, unitsOf } from '../matches/page/storage-wire.ts';

/** Removals are remembered, so that a browser which missed an acknowledgement brings nothing back. */
const REMOVALS_KEPT = 1000;
const REMOVED_KEY_UNITS = 1000;

export const StoredItems: v.GenericSchema<StoredItem[]> = v.array(
  v.strictTuple([v.string(), v.nullable(v.string()), v.pipe(v.number(), v.safeInteger())]),
);

const fileIn = (folder: string) => jsonFile(join(folder, 'storage.json'), 1, StoredItems);

/** Throws if the disk does, or if the file comes from a later version. */
export function readStorage(folder: string): StoredItem[] {
  return fileIn(folder).read([]) ?? [];
}

/** Returns once the changes are on the disk. False, with nothing changed, if they would pass the limit. */
export function changeStorage(folder: string, changes: StoredItem[]): boolean {
  const items = latestItems([...readStorage(folder), ...changes]);
  const kept = items.filter(([, value]) => value !== null);
  const units = kept.reduce((sum, [key, value]) => sum + unitsOf(key, value), 0);
  if (!fitsStorage(units, kept.length)) return false;
  const removals = items
    .filter(([key, value]) => value === null && key.length <= REMOVED_KEY_UNITS)
    .sort((a, b) => b[2] - a[2]);
  fileIn(folder).write([...kept, ...removals.slice(0, REMOVALS_KEPT)]);
  return true;
}
