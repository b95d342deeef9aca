// All that an .xdc's own origin answers: that game's files, and its updates and storage in that one match.
import type { Context } from 'koa';
import * as v from 'valibot';
import { AppFiles, SCRIPT_PATH } from '../../apps/files.ts';
import type { Tenant } from '../../apps/listener.ts';
import type { MatchSetup, UpdatesResponse } from '../../matches/page/wire.ts';
import { readJson } from '../body.ts';
import { findMatch, gameOfMatch, readyToShow } from '../matches/access.ts';
import { markSeen, pageScript, sendUpdate, showUpdates } from '../matches/page-script.ts';
import { keptStorage, storeStorage } from '../matches/page-storage.ts';
import { addressOf, PageSent, SENT_BYTES, UPDATES_A_RESPONSE } from '../matches/page-updates.ts';
import { Refusal } from '../refusal.ts';
import { NO_REQUEST } from '../security.ts';
import { sendJson } from '../send-page.tsx';
import { parameter, type Site } from '../site.ts';
import { appsText } from './words.ts';

/** No game is likely to have a folder of this name. */
const ROUTES = '/.webxdc/';
/** So many characters of a feed id would be enough to find it by. */
const ID_PART = 6;

export class AppOrigins {
  readonly #site: () => Site;
  readonly #files = new AppFiles();

  constructor(site: () => Site) {
    this.#site = site;
  }

  async answer(ctx: Context, tenant: Tenant): Promise<void> {
    try {
      await this.#answer(ctx, this.#site(), tenant);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sendJson(ctx, error.status, { reason: error.reason });
    }
  }

  close(): void {
    this.#files.close();
  }

  async #answer(ctx: Context, site: Site, tenant: Tenant): Promise<void> {
    const { feed, game, match } = tenant;
    // A cookie at this origin is the game's, so the host alone says whether Games is switched off.
    const isOff = site.host.isSwitchedOn?.(NO_REQUEST) === false;
    if (isOff || (await site.peer.whoami()) !== feed) throw new Refusal(503, 'unreachable');
    const xdc = site.catalog.get(game)?.xdc;
    if (!xdc) throw new Refusal(404, 'unknownGame');

    const method = ctx.method === 'HEAD' ? 'GET' : ctx.method;
    if (method === 'GET' && ctx.path === SCRIPT_PATH) {
      ctx.type = 'js';
      ctx.body = pageScript(await setupOf(site, tenant));
      return;
    }
    if (!ctx.path.startsWith(ROUTES)) return method === 'GET' ? this.#files.send(ctx, xdc.path) : undefined;

    // Whose match is meant follows from the origin, never from what the page says.
    ctx.query = { ...ctx.query, match, self: feed };
    ctx.params = { name: game };
    switch (`${method} ${ctx.path.slice(ROUTES.length)}`) {
      case 'GET updates':
        return match ? showUpdates(ctx, site) : showAlone(ctx, site, game);
      case 'POST updates':
        return match ? sendUpdate(ctx, site, tenant.language) : sendAlone(ctx, site, game);
      case 'POST seen':
        return match ? markSeen(ctx, site) : sendJson(ctx, 200, {});
      case 'POST storage':
        return storeStorage(ctx, site, game, match);
    }
  }
}

function showAlone(ctx: Context, site: Site, game: string): void {
  const all = site.apps.aloneUpdates(game).all();
  const after = Math.max(Number(parameter(ctx, 'after')) || 0, 0);
  const updates = all
    .slice(after, after + UPDATES_A_RESPONSE)
    .map((update, at) => ({ ...update, from: addressOf('', 0), serial: after + at + 1 }));
  const answer: UpdatesResponse = { reading: '', updates, total: all.length };
  sendJson(ctx, 200, answer);
}

async function sendAlone(ctx: Context, site: Site, game: string): Promise<void> {
  const body = v.safeParse(PageSent, await readJson(ctx, SENT_BYTES));
  if (!body.success) throw new Refusal(400, 'unreadable');
  const isKept = site.apps.aloneUpdates(game).add(body.output.id, body.output.update);
  sendJson(ctx, isKept ? 200 : 422, {});
  site.matchChanges.tell(game);
}

function holdsPartOf(name: string, id: string): boolean {
  return [...id.slice(ID_PART - 1)].some((_, at) => name.includes(id.slice(at, at + ID_PART)));
}

/** No part of a feed id is in it. */
async function setupOf(site: Site, { feed, game, match: id, language }: Tenant): Promise<MatchSetup> {
  if (id) await readyToShow(site);
  const match = id ? findMatch(site, id) : undefined;
  if (match && gameOfMatch(site, match)?.id !== game) throw new Refusal(404, 'unknownMatch');
  const feeds = match?.members ?? [feed];
  const { people } = site.peer;
  const members = feeds.map((member, place) => {
    const name = people.nameOf(member) ?? '';
    const isOwn =
      name !== '' && !people.hasAmbiguousName(member) && !feeds.some((id) => holdsPartOf(name, id));
    return {
      addr: addressOf(id, place),
      name: isOwn ? name : appsText(language)('apps.player', { number: place + 1 }),
    };
  });
  return {
    routes: ROUTES,
    matchId: id,
    members,
    me: feeds.indexOf(feed),
    isIsolated: true,
    storage: keptStorage(site, game, id),
  };
}
