import type { Context, Middleware } from 'koa';
import Router from 'koa-router';
import { isSwitchedOn, refuseForeignPost } from '../guard.ts';
import { answerRefusals } from '../respond.tsx';
import type { Site } from '../site.ts';
import { showHallJson, showStatusJson } from './data.ts';
import { showLobbyOrHall, showRanking, showShell } from './pages.tsx';
import { submitScore, withdrawScore } from './scores.ts';
import { comment, openRoom } from './services.ts';

type Route = (ctx: Context, site: Site) => void | Promise<void>;

/** The /games routes. Any other request goes on untouched. */
export function servePages(site: Site): Middleware {
  const refusals = answerRefusals(site);
  const guarded =
    (route: Route): Middleware =>
    (ctx) =>
      refusals(ctx, async () => {
        if (!isSwitchedOn(ctx, site.host)) return ctx.redirect('/modules');
        if (ctx.method === 'POST') refuseForeignPost(ctx, site.host);
        await route(ctx, site);
      });

  const routes = new Router()
    .get('/games', guarded(showLobbyOrHall))
    .get('/games/hall.json', guarded(showHallJson))
    .get('/games/status.json', guarded(showStatusJson))
    .get('/games/:name', guarded(showShell))
    .get('/games/:name/ranking', guarded(showRanking))
    .post('/games/submit-score', guarded(submitScore))
    .post('/games/withdraw-score', guarded(withdrawScore))
    .post('/games/:name/rooms', guarded(openRoom))
    .post('/games/:name/commentary', guarded(comment))
    .routes() as unknown as Middleware;
  return (ctx, next) => (/^\/games(\/|$)/i.test(ctx.path) ? routes(ctx, next) : next());
}
