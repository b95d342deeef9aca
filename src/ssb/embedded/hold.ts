import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { type JsonFile, jsonFile } from '../../data/json-file.ts';

const Hold = v.object({
  reason: v.picklist(['damagedLog', 'restored']),
  /** The length of the feed when the hold began; noted at the first start after it. */
  sequence: v.optional(v.number()),
});

/** Stands while friends may hold more of this feed than we do. Publishing then would fork it for good. */
export type Hold = v.InferOutput<typeof Hold>;

const FILE = 'hold.json';

export function holdFile(folder: string): JsonFile<Hold> {
  return jsonFile(join(folder, FILE), 1, Hold);
}

export function liftHold(folder: string): void {
  rmSync(join(folder, FILE), { force: true });
}
