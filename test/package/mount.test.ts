import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import Koa3, { type Middleware } from 'koa';
import { koaBody } from 'koa-body';
import Koa2 from 'koa2';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createGamesModule } from '../../src/index.ts';
import { moduleOnPeer } from '../support/module.ts';
import { startPeer } from '../support/peer.ts';
import { clientOf } from '../support/serve.ts';

/** A host's own routes: they answer with the body that reached them. */
const echo: Middleware = async (ctx) => {
  ctx.set('X-Host', 'mine');
  ctx.body = { path: ctx.path, body: ctx.request.body ?? (await text(ctx.req)) };
};

describe.each([
  ['Koa 2', Koa2],
  ['Koa 3', Koa3],
])('in %s', (_, Koa) => {
  async function listen(...middleware: Middleware[]) {
    const app = new Koa();
    for (const entry of middleware) app.use(entry);
    const server = app.listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return clientOf(`http://127.0.0.1:${server.address().port}`);
  }

  async function newModule() {
    const games = createGamesModule({
      cooler: (await startPeer()).cooler,
      partyListen: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(games.close);
    return games.middleware;
  }

  test("the host's routes answer exactly as they do without the module", async () => {
    const sites = [await listen(await newModule(), echo), await listen(echo)];
    expect(await sites[0].text('/games')).toContain('Tribunal Social');
    for (const path of ['/', '/modules', '/gamesroom', '/games/a/b/c', '/game-assets/mine/index.html']) {
      const answers = sites.flatMap((site) => [
        site.get(path),
        site.post(path, { big: 'x'.repeat(100_000) }),
      ]);
      const [get, post, ...without] = await Promise.all(
        answers.map(async (pending) => {
          const answer = await pending;
          return [
            answer.status,
            [...answer.headers].filter(([name]) => name !== 'date'),
            await answer.text(),
          ];
        }),
      );
      expect([get, post], path).toEqual(without);
    }
  });

  test.each(['before', 'after'])(
    "with the host's body parser %s the module, both read their bodies",
    async (place) => {
      const pair = [koaBody({ multipart: true }), await newModule()];
      const site = await listen(...(place === 'before' ? pair : pair.toReversed()), echo);
      const multipart = new FormData();
      multipart.set('game', 'tribunal');
      multipart.set('score', '3');
      const bodies = [
        new URLSearchParams({ game: 'tribunal', score: '1' }),
        new Blob([JSON.stringify({ game: 'tribunal', score: 2 })], { type: 'application/json' }),
        multipart,
      ];
      for (const [index, body] of bodies.entries()) {
        const request = {
          method: 'POST',
          body,
          headers: { origin: site.origin },
          redirect: 'manual',
        } as const;
        expect((await fetch(`${site.origin}/games/submit-score`, request)).status).toBe(302);
        expect(await site.scores('tribunal')).toEqual([index + 1]);
      }
      expect((await site.submit('tribunal', '0x10')).status).toBe(400);
      expect(await (await site.post('/notes', { note: 'hello' })).json()).toEqual({
        path: '/notes',
        body: { note: 'hello' },
      });
    },
  );
});

test('two modules in one process share no score, notice, room or ending', async () => {
  const [one, other] = await Promise.all([moduleOnPeer(), moduleOnPeer()]);
  await one.submit('tribunal', 7);
  expect(await other.scores('tribunal')).toEqual([]);
  expect(await one.text('/games?filter=scoring')).toContain('og-success');
  expect(await other.text('/games?filter=scoring')).not.toContain('og-success');

  // The same score again would count as a double click, if they shared what was just published.
  await other.submit('tribunal', 7);
  expect(await other.peer.published()).toHaveLength(1);

  const openRoom = async ({ origin }: typeof one) =>
    (await fetch(`${origin}/games/tribunal/rooms`, { method: 'POST', headers: { origin } })).json();
  const rooms = [await openRoom(one), await openRoom(other)];
  expect(rooms[0].port).not.toBe(rooms[1].port);

  await one.close();
  expect((await fetch(rooms[1].joinUrl)).status).toBe(200);
  await other.submit('tribunal', 8);
  expect(await other.scores('tribunal')).toEqual([8]);
});
