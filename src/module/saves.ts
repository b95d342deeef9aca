// The account's saves: putting them into a game's page, and answering that page's requests.
import type { Context } from 'koa';
import * as v from 'valibot';
import {
  isTooLarge,
  MAX_SAVE_MEGABYTES,
  SAVES_ELEMENT,
  type SaveFault,
  type SavesSetup,
} from '../games/kit/saves-wire.ts';
import { SaveStore } from '../saves/store.ts';
import { isNoSpace } from '../ssb/handle.ts';
import { readJson } from './body.ts';
import { type CutPage, joinPage } from './built-page.ts';
import type { Game } from './catalog.ts';
import { Refusal } from './refusal.ts';
import { isSwitchedOn } from './security.ts';
import { sendJson } from './send-page.tsx';
import { parameter, type Site } from './site.ts';

/** Quoting a save's text at most doubles it. */
const BODY_BYTES = (2 * MAX_SAVE_MEGABYTES + 1) * 2 ** 20;

const Name = v.pipe(v.string(), v.nonEmpty(), v.maxLength(500));
const Revision = v.pipe(v.string(), v.regex(/^[a-z0-9]{1,32}-[1-9]\d{0,14}$/));
const Sent = v.object({
  name: Name,
  base: v.union([v.literal(''), Revision]),
  revision: Revision,
  text: v.nullable(v.string()),
});

/** Whether the visitor is the user, and the module has somewhere to keep their saves. */
export function keepsSaves(ctx: Context, { host, folderOf }: Site): boolean {
  return folderOf !== undefined && !host.isPublic && isSwitchedOn(ctx, host);
}

/** The page with the saves that it opens on, ahead of its script. Null if it keeps none, or must do so itself. */
export async function withSaves(ctx: Context, site: Site, game: Game, page: CutPage): Promise<Buffer | null> {
  if (!keepsSaves(ctx, site) || !page.takesSaves) return null;
  const account = await site.peer.whoami();
  const setup: SavesSetup = { account, scopes: [], saves: [], isDamaged: false };
  try {
    const store = account === null ? null : storeOf(site, account, () => (setup.isDamaged = true));
    if (store === undefined) return null;
    const scopes = [...new Set(['', parameter(ctx, 'match')])];
    if (store) Object.assign(setup, { scopes, saves: scopes.flatMap((scope) => store.list(game.id, scope)) });
  } catch (error) {
    // The page then asks for each save by itself, so one bad file hides no other.
    site.warn((error as Error).message);
  }
  const json = JSON.stringify(setup).replaceAll('<', '\\u003c');
  return joinPage(page, `<script type="application/json" id="${SAVES_ELEMENT}">${json}</script>`);
}

export async function showSave(ctx: Context, site: Site, game: Game): Promise<void> {
  await withStore(ctx, site, game, (store) => {
    const name = parameter(ctx, 'name');
    if (!v.is(Name, name)) throw new Refusal(400, 'unreadable');
    sendJson(ctx, 200, store.read(game.id, name));
  });
}

export async function storeSave(ctx: Context, site: Site, game: Game): Promise<void> {
  const body = await readJson(ctx, BODY_BYTES).catch((error: Refusal) => error);
  if (body instanceof Refusal && body.status === 413) return refuse(ctx, 413, 'saveTooLarge');
  if (!v.is(Sent, body)) throw new Refusal(400, 'unreadable');
  if (body.text !== null && isTooLarge(body.text)) return refuse(ctx, 413, 'saveTooLarge');
  await withStore(ctx, site, game, (store) => {
    const outcome = store.write(game.id, body.name, body);
    sendJson(ctx, 'kept' in outcome ? 409 : 200, outcome);
  });
}

/** Oasis may have switched accounts under an open page. That page must neither read nor write as the other one. */
async function withStore(
  ctx: Context,
  site: Site,
  game: Game,
  use: (store: SaveStore) => void,
): Promise<void> {
  if (!keepsSaves(ctx, site) || !game.ours) throw new Refusal(404, 'unknownPage');
  const account = await site.peer.whoami();
  if (account === null) throw new Refusal(503, 'unreachable');
  if (account !== parameter(ctx, 'self')) return refuse(ctx, 503, 'saveOtherAccount');
  try {
    const store = storeOf(site, account);
    if (store) use(store);
    else refuse(ctx, 503, 'saveFailed');
  } catch (error) {
    if (error instanceof Refusal) throw error;
    warnOnce(site, `Saves cannot be kept: ${(error as Error).message}`);
    refuse(ctx, 503, isNoSpace(error) ? 'saveDiskFull' : 'saveFailed');
  }
}

function storeOf({ folderOf, warn }: Site, account: string, onDamaged?: () => void): SaveStore | undefined {
  const folder = folderOf?.(account);
  if (folder === undefined) return undefined;
  return new SaveStore(folder, (warning) => {
    warn(warning);
    onDamaged?.();
  });
}

function refuse(ctx: Context, status: number, reason: SaveFault): void {
  sendJson(ctx, status, {
    reason,
    mostMegabytes: reason === 'saveTooLarge' ? MAX_SAVE_MEGABYTES : undefined,
  });
}

const warned = new WeakMap<Site, Set<string>>();

/** A page tries again every few seconds. */
export function warnOnce(site: Site, message: string): void {
  const said = warned.get(site) ?? new Set();
  if (!said.has(message)) site.warn(message);
  warned.set(site, said.add(message));
}
