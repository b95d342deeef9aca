// Builds the module on the Oasis of this process, and decides which requests it answers where.
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Context, Middleware } from 'koa';
import onHeaders from 'on-headers';
import { load, VERSION } from '../../data/package.ts';
import { attempt } from '../../games/kit/attempt.ts';
import { GAMES } from '../../generated/registry.ts';
import { assembleModule, type ModuleParts, warnOnStandardError as warn } from '../../module/assemble.ts';
import type { Host } from '../../module/options.ts';
import { isLiveRequest } from '../../module/send-page.tsx';
import type { Cooler, SsbHandle } from '../../ssb/handle.ts';
import { openDataFolder } from './data-folder.ts';
import type { MiddlewareSlots } from './hook.ts';
import { makeHost } from './host.tsx';
import { notFound, OASIS_PATHS } from './paths.ts';
import { isPublicMode } from './public-mode.ts';
import type { Settings } from './settings.ts';
import { addTopBarLink } from './top-bar.tsx';

interface Oasis {
  root: string;
  args: string[];
  server: Server | undefined;
}

const PEER_METHODS = ['whoami', 'publish', 'createLogStream', 'createUserStream'] as const;
const OUR_FILES_PREFIX = '/oasis-games';
const OUR_GAME_FILES = new RegExp(`^/game-assets/(${GAMES.map(({ id }) => id).join('|')})/`, 'i');
/** What scripts ask for, as opposed to pages and forms. */
const SCRIPT_ROUTES =
  /^\/games\/([\w-]+\.json|match-changes|say|\w+\/(rooms|commentary|updates|seen|saves|storage))\/?$/i;

/** Throws, with nothing left running, when an essential part of Oasis is missing. */
export function joinOasis({ root, args, server }: Oasis, settings: Settings): MiddlewareSlots {
  const peerPath = join(root, OASIS_PATHS.peer);
  const itsCooler = findPeer(peerPath);
  let handle: SsbHandle & { config?: { path?: string } };
  const cooler: Cooler = { open: async () => (handle = await itsCooler.open()) };
  const host = makeHost(root, isPublicMode(args));
  const { dataDir, ...options } = settings;
  const { folderOf, release } = openDataFolder(dataDir, {
    path: peerPath,
    folder: () => handle.config?.path,
  });
  try {
    const games = assembleModule({ ...options, cooler, host }, { accountFolder: folderOf });
    server?.prependListener('request', rewriteUrl);
    if (!host.isPublic) server?.prependListener('request', allowScoreForms(host));
    // The module's timers must not keep a process alive that Oasis means to end.
    server?.once('close', () =>
      games
        .close()
        .finally(release)
        .catch((error: Error) => warn(error.message)),
    );
    console.log(`oasis-games ${VERSION} has joined Oasis, under Games in its menu`);
    return fillSlots(games);
  } catch (error) {
    release();
    throw error;
  }
}

/** In 1.x `server` is missing until `open()` has finished. Up to 0.9.5, `open()` would build a second peer. */
function findPeer(path: string): Cooler {
  const peer: { server?: SsbHandle; open?(): Promise<SsbHandle> } = attempt(() => load(path)) ?? {};
  const server = attempt(() => peer.server);
  if (server && PEER_METHODS.every((name) => typeof server[name] === 'function'))
    return { open: async () => server };
  const open = peer.open?.bind(peer);
  if (server || !open) throw notFound('the Scuttlebutt peer, server or open(),', path);

  let opening: Promise<SsbHandle> | undefined;
  return {
    async open() {
      if (peer.server) return peer.server;
      opening ??= Promise.resolve(open()).catch((error: Error) => {
        opening = undefined;
        throw error;
      });
      const opened = await opening;
      return peer.server ?? opened;
    },
  };
}

/** Oasis 1.x forbids forms in the games that it serves, though they score by one. The rest of its policy stays. */
function allowScoreForms({ games = [] }: Host): (request: IncomingMessage, response: ServerResponse) => void {
  const scoring = new Set(games.filter((game) => game.scoring).map(({ id }) => id));
  return ({ url = '' }, response) => {
    if (!scoring.has(/^\/game-assets\/([\w-]+)\//.exec(url)?.[1] ?? '')) return;
    onHeaders(response, () => {
      const policy = response.getHeader('Content-Security-Policy');
      if (typeof policy === 'string')
        response.setHeader(
          'Content-Security-Policy',
          policy.replace("form-action 'none'", "form-action 'self'"),
        );
    });
  };
}

/**
 * Pages and forms go behind Oasis's gates. Files and a script's requests go ahead of them, because a POST that gets
 * that far clears Oasis's caches and waits for its index. Its checks of host and origin come before either slot.
 */
function fillSlots({ site, assets, pages }: ModuleParts): MiddlewareSlots {
  const passedGates = new WeakSet<Context>();
  const answer: Middleware = (ctx, next) => {
    if (ctx.url.startsWith(`${OUR_FILES_PREFIX}/game-assets/`))
      ctx.url = ctx.url.slice(OUR_FILES_PREFIX.length);
    if (SCRIPT_ROUTES.test(ctx.path) || (isLiveRequest(ctx) && /^\/games(\/|$)/i.test(ctx.path)))
      return pages(ctx, next);
    return assets(ctx, async () => {
      await next();
      // A 200 from a gate is the page that Oasis shows while it indexes. It would swallow a score.
      if (!passedGates.has(ctx) && ctx.status === 200 && ctx.method === 'POST')
        await pages(ctx, async () => {});
    });
  };
  return {
    async first(ctx, next) {
      await answer(ctx, next);
      addTopBarLink(ctx, site);
    },
    beforeRouter(ctx, next) {
      passedGates.add(ctx);
      return pages(ctx, next);
    },
  };
}

/** Runs before any of Oasis's code sees the request. */
function rewriteUrl(request: IncomingMessage): void {
  const { url = '' } = request;
  // Oasis serves its games folder ahead of all middleware, so a game there with one of our ids would hide ours.
  if (OUR_GAME_FILES.test(url)) request.url = OUR_FILES_PREFIX + url;
  // Its policy allows a frame only where the path is in lower case.
  else request.url = url.replace(/^\/games\/\w+/i, (path) => path.toLowerCase());
}
