// A webxdc page's `localStorage`, which is kept with the account for each game and match.
import type { Context } from 'koa';
import * as v from 'valibot';
import { changeStorage, readStorage, StoredItems } from '../../apps/page-storage.ts';
import { MAX_STORAGE_KEYS, MAX_STORAGE_UNITS, type StoredItem } from '../../matches/page/storage-wire.ts';
import { readJson } from '../body.ts';
import { Refusal } from '../refusal.ts';
import { warnOnce } from '../saves.ts';
import { sendJson } from '../send-page.tsx';
import type { Site } from '../site.ts';

/** JSON takes up to six bytes for one unit, and some for each item. */
const BODY_BYTES = 6 * MAX_STORAGE_UNITS + 100 * MAX_STORAGE_KEYS;

/** Null where there is no data folder. */
export function keptStorage({ apps }: Site, game: string, match: string): StoredItem[] | null {
  const folder = apps.dataFolder(game, match);
  return folder === undefined ? null : readStorage(folder);
}

export async function storeStorage(ctx: Context, site: Site, game: string, match: string): Promise<void> {
  const changes = await readJson(ctx, BODY_BYTES);
  if (!v.is(StoredItems, changes)) throw new Refusal(400, 'unreadable');
  try {
    const folder = site.apps.dataFolder(game, match);
    if (folder === undefined) return sendJson(ctx, 503, { reason: 'saveFailed' });
    if (changeStorage(folder, changes)) return sendJson(ctx, 200, {});
    sendJson(ctx, 413, { reason: 'saveTooLarge', mostUnits: MAX_STORAGE_UNITS, mostKeys: MAX_STORAGE_KEYS });
  } catch (error) {
    warnOnce(site, `Saves cannot be kept: ${(error as Error).message}`);
    sendJson(ctx, 503, { reason: 'saveFailed' });
  }
}
