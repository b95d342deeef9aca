import type { IncomingMessage, Server } from 'node:http';
import type { Context } from 'koa';
import { GAMES } from '../../generated/registry.ts';
import type { ModuleParts } from '../../module/assemble.ts';
import type { Places } from './hook.ts';

const DETOUR = '/oasis-games';
const OUR_GAME_FILES = new RegExp(`^/game-assets/(${GAMES.map(({ id }) => id).join('|')})/`, 'i');

/** Files go first, and pages behind Oasis's gates: its public mode, and its wait while it indexes. */
export function placeModule({ assets, pages }: ModuleParts): Places {
  const passedGates = new WeakSet<Context>();
  return {
    first(ctx, next) {
      if (ctx.url.startsWith(`${DETOUR}/game-assets/`)) ctx.url = ctx.url.slice(DETOUR.length);
      return assets(ctx, async () => {
        await next();
        // Only the waiting page is a 200 from a gate. It would swallow a score, and is no use to a script.
        const isWaitingPage = !passedGates.has(ctx) && ctx.status === 200;
        if (isWaitingPage && (ctx.method === 'POST' || /\.json\/?$/i.test(ctx.path)))
          await pages(ctx, async () => {});
      });
    },
    beforeRouter(ctx, next) {
      passedGates.add(ctx);
      return pages(ctx, next);
    },
  };
}

/**
 * Oasis serves its games folder ahead of all middleware, so a game there with one of our ids would hide ours.
 * Requests for ours get past it under a prefix, which `first` takes off. Returns what ends this.
 */
export function detourGameFiles(server: Server): () => void {
  const detour = (request: IncomingMessage): void => {
    if (OUR_GAME_FILES.test(request.url ?? '')) request.url = DETOUR + request.url;
  };
  server.prependListener('request', detour);
  return () => server.off('request', detour);
}
