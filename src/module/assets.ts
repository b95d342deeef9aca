// The built files under /game-assets: each game's page and thumbnail, and the stylesheet and script of our own pages.

import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Context, Middleware } from 'koa';
import mount from 'koa-mount';
import serveFolder from 'koa-static';
import { packageFile } from '../data/package.ts';
import { sendIcon } from './apps/manage.tsx';
import { builtPage, joinPage } from './built-page.ts';
import { type Game, needsMatch } from './catalog.ts';
import { matchPage } from './matches/page-script.ts';
import { keepsSaves, withSaves } from './saves.ts';
import { gamePolicy, IMAGE_POLICY, isSwitchedOn, setSecurityHeaders } from './security.ts';
import { answerRefusals, LIVE_SCRIPT, STYLESHEET } from './send-page.tsx';
import { parameter, type Site } from './site.ts';
import { MATCHES_PATH } from './views/layout.tsx';

const GAME_FILE = /^\/game-assets\/([a-z0-9]+)\/(?:([0-9a-f]{32})\/)?(index\.html|thumbnail\.svg|icon)?$/;

export function serveAssets(site: Site): Middleware {
  const { catalog, party } = site;
  const refusals = answerRefusals(site);
  const gameFiles = mount('/game-assets', serveFolder(packageFile('games')));
  const stylesheet = mount(STYLESHEET, serveFolder(packageFile('dist'), { index: 'module.css' }));
  const script = mount(LIVE_SCRIPT, serveFolder(packageFile('dist'), { index: 'live-page.js' }));
  const connectSources = (ctx: Context, { server, friends }: Game, hasSaves = false): string[] => [
    ...(hasSaves || server.party || server.commentary || friends ? ["'self'"] : []),
    ...(server.party ? party.connectSources(ctx.hostname) : []),
  ];

  const sendGame = async (ctx: Context, game: Game): Promise<void> => {
    const page = keepsSaves(ctx, site) ? await withSaves(ctx, site, game, builtPage(game.id)) : null;
    const policy = gamePolicy(connectSources(ctx, game, page !== null));
    return page ? sendOwnPage(ctx, page, policy) : send(ctx, gameFiles, policy);
  };

  return (ctx, next) => {
    if (ctx.method !== 'GET' && ctx.method !== 'HEAD') return next();
    if (ctx.path === STYLESHEET) return send(ctx, stylesheet, IMAGE_POLICY);
    if (ctx.path === LIVE_SCRIPT) return send(ctx, script, IMAGE_POLICY);
    const [path = '', id = '', match, file] = GAME_FILE.exec(ctx.path.toLowerCase()) ?? [];
    const game = catalog.get(id);
    if (game?.added && file === 'icon') return sendIcon(ctx, site, game.added);
    // No page of an .xdc is ever served at this origin.
    if (!game?.ours || game.added || file === 'icon' || (game.xdc && file !== 'thumbnail.svg')) return next();
    ctx.path = path;
    if (match) ctx.query = { ...ctx.query, match };
    if (file === 'thumbnail.svg') return send(ctx, gameFiles, IMAGE_POLICY);
    if (parameter(ctx, 'match') === '' && !needsMatch(game)) return sendGame(ctx, game);
    const policy = gamePolicy(connectSources(ctx, game));
    return refusals(ctx, () => sendMatchPage(ctx, site, game, policy));
  };
}

async function sendMatchPage(ctx: Context, site: Site, game: Game, policy: string): Promise<void> {
  if (!isSwitchedOn(ctx, site.host)) return ctx.redirect('/modules');
  if (parameter(ctx, 'match') === '') return ctx.redirect(`${MATCHES_PATH}?game=${game.id}`);
  const page = await matchPage(site, game, parameter(ctx, 'match'));
  sendOwnPage(ctx, (await withSaves(ctx, site, game, page)) ?? joinPage(page), policy);
}

/** A page that holds something of the account's. No stored copy may stand in for it, not even for the Back button. */
function sendOwnPage(ctx: Context, page: Buffer, policy: string): void {
  ctx.body = page;
  ctx.type = 'html';
  setSecurityHeaders(ctx, policy);
  ctx.set('Cache-Control', 'no-store');
}

/** The browser asks each time, and gets 304 while the file and its policy are unchanged. */
async function send(ctx: Context, files: Middleware, policy: string): Promise<void> {
  setSecurityHeaders(ctx, policy);
  ctx.set('Cache-Control', 'no-cache');
  await files(ctx, async () => {});
  // A game's policy names the party's port, and a browser may keep the old policy on a 304.
  ctx.etag = createHash('sha256').update(`${ctx.length} ${ctx.lastModified} ${policy}`).digest('base64url');
  if (ctx.fresh) ctx.status = 304;
  // Koa 3 would report each download that a browser cancels as an error of the host's app.
  else if (ctx.body) ctx.body = await buffer(ctx.body as Readable);
}
