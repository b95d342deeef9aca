import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { describe, expect, test } from 'vitest';
import registry from '../../src/games/registry.json';
import { VALID_GAMES } from '../../src/index.ts';
import { moduleOnPeer, mountModule } from '../support/module.ts';
import { otherAuthor, startPeer } from '../support/peer.ts';

const HOSTILE = '<img src=x onerror=alert(1)>"\'&';

test("one list gives the ids, the lobby, the shell and the hall, a host's games included", async () => {
  const theirs = ['RockPaperScissors', 'tribunal'].map((id) => ({
    id,
    title: { en: id },
    description: { en: id },
    scoring: true,
  }));
  const site = await moduleOnPeer({ host: { games: theirs } });
  expect([...VALID_GAMES]).toEqual(registry.map(({ id }) => id));
  expect((await site.page('/games')).texts('h2')).toEqual([
    'RockPaperScissors',
    ...registry.map(({ title }) => title),
  ]);
  for (const { id } of [...theirs, ...registry.filter(({ scoring }) => scoring)]) {
    const frame = (await site.page(`/games/${id}`)).document.querySelector('iframe#play[allowfullscreen]');
    expect(frame.getAttribute('src').split('?')[0]).toBe(`/game-assets/${id}/index.html`);
    await site.submit(id, 3);
    expect(await site.scores(id)).toEqual([3]);
  }
});

test('routes ignore case and a trailing slash, any other filter is the lobby, and an unknown game is a 404', async () => {
  const site = await moduleOnPeer();
  expect((await site.page('/GAMES/Tribunal/')).texts('h1')).toEqual(['Tribunal Social']);
  expect((await site.page('/games/?filter=odd&filter=scoring')).texts('h1')).toEqual(['Games']);
  for (const name of ['chess', 'constructor', '%E0%A4%A', 'chess/ranking'])
    expect((await site.get(`/games/${name}`)).status).toBe(404);
});

test('search reads the translated title and description, whatever the case and accents', async () => {
  const games = [
    { id: 'owl', title: { en: 'Owl', es: 'Búho' }, description: { en: 'Hoots' }, scoring: true },
  ];
  const site = await moduleOnPeer({ host: { games } });
  expect((await site.page('/games?q=+BUHO', { cookie: 'language=es' })).texts('h2')).toEqual(['Búho']);
  expect((await site.page('/games?filter=scoring&q=hoot')).texts('.og-unscored a')).toEqual(['Owl']);
  expect((await site.page('/games?q=buho')).text).toContain('No game matches “buho”');
});

test('names and searches stay text', async () => {
  const site = await moduleOnPeer();
  const other = otherAuthor();
  await site.peer.add(
    other.write({ type: 'about', about: other.id, name: HOSTILE }),
    other.score('tribunal', 1),
  );
  await expect.poll(async () => (await site.hall()).tribunal[0]?.name).toBe(HOSTILE);
  const query = encodeURIComponent(HOSTILE);
  for (const path of ['/games', '/games?filter=scoring', '/games/tribunal/ranking', `/games?q=${query}`]) {
    const { document, text } = await site.page(path);
    expect(text).toContain(HOSTILE);
    expect(document.querySelector('[onerror]')).toBeNull();
  }
  expect((await site.page(`/games/tribunal?seed=${query}`)).document.querySelector('[onerror]')).toBeNull();
});

test("the language is the cookie's, then the host's, then the browser's, for each of many requests at once", async () => {
  const site = await moduleOnPeer({ host: { language: (request) => request.get('x-setting') } });
  const table = [
    [{ cookie: 'language=es', 'x-setting': 'en' }, 'Juegos'],
    [{ cookie: 'language=xx', 'x-setting': 'es', 'accept-language': 'en' }, 'Juegos'],
    [{ 'x-setting': 'en', 'accept-language': 'es' }, 'Games'],
    [{ 'accept-language': 'ja, en;q=0.2, es-MX;q=0.8' }, 'Juegos'],
    [{ 'accept-language': 'ja' }, 'Games'],
  ];
  const requests = [...table, ...table, ...table, ...table];
  const pages = await Promise.all(requests.map(([headers]) => site.page('/games', headers)));
  expect(pages.map(({ texts }) => texts('h1')[0])).toEqual(requests.map(([, title]) => title));
});

test('the shell hands the language, the theme and a challenge to the game', async () => {
  const site = await moduleOnPeer({ host: { theme: () => 'Matrix-SNH' } });
  const { document } = await site.page('/games/ghostgrid?seed=7&model=1', { cookie: 'language=es' });
  expect(document.querySelector('iframe').getAttribute('src')).toBe(
    '/game-assets/ghostgrid/index.html?seed=7&lang=es&theme=matrix&server=1',
  );
});

test('switched off, by the host or the cookie, every route goes to /modules', async () => {
  const site = await moduleOnPeer({ host: { isSwitchedOn: (request) => request.get('x-off') === '' } });
  for (const off of [{ cookie: 'gamesMod=off' }, { 'x-off': '1', cookie: 'gamesMod=on' }]) {
    const responses = await Promise.all([
      ...['/games', '/games/tribunal', '/games/hall.json', '/games/status.json'].map((path) =>
        site.get(path, off),
      ),
      ...['/games/submit-score', '/games/tribunal/rooms'].map((path) =>
        site.post(path, { game: 'tribunal', score: 1 }, off),
      ),
    ]);
    expect(responses.map(({ headers }) => headers.get('location'))).toEqual(Array(6).fill('/modules'));
  }
  expect(await site.peer.published()).toEqual([]);
});

test('while the peer has not answered, the lobby and the games open, and the hall says that it is catching up', async () => {
  const peer = await startPeer();
  await peer.add(otherAuthor().score('tribunal', 4));
  let answer = () => {};
  const answered = new Promise((resolve) => (answer = resolve));
  const site = await mountModule({ cooler: { open: () => answered.then(() => peer.client) } });
  expect((await site.page('/games?filter=scoring')).texts('[role=status]')[0]).toMatch(
    /catching up|catches up/,
  );
  for (const path of ['/games', '/games/tribunal', '/game-assets/tribunal/index.html'])
    expect((await site.get(path)).status).toBe(200);
  answer();
  await site.ready();
  const { texts, scores } = await site.page('/games?filter=scoring');
  expect([texts('[role=status]'), scores()]).toEqual([[], [4]]);
});

describe('headers and files', () => {
  test('pages allow no script but our one file, and no inline style, and have no other', async () => {
    const site = await moduleOnPeer();
    await site.submit('tribunal', 1);
    for (const path of [
      '/games',
      '/games?filter=scoring',
      '/games/tribunal',
      '/games/tribunal/ranking',
      '/games/chess',
    ]) {
      const policy = (await site.get(path)).headers.get('content-security-policy');
      expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
      const { document } = await site.page(path);
      const hash = document
        .querySelector('script[src="/game-assets/oasis-games.js"]')
        ?.getAttribute('integrity');
      expect(policy).not.toContain('unsafe');
      expect(/script-src ([^;]*)/.exec(policy)?.[1]).toBe(hash && `'${hash}'`);
      expect(document.querySelectorAll('script, style, [style]')).toHaveLength(hash ? 1 : 0);
    }
  });

  test("a game's page is the built file, may run its own code, and may reach only the module", async () => {
    const site = await moduleOnPeer();
    const response = await site.get('/game-assets/ghostgrid/index.html?lang=es');
    expect(await response.text()).toBe(readFileSync('games/ghostgrid/index.html', 'utf8'));
    expect(response.headers.get('content-security-policy')).toMatch(
      /default-src 'none'.*script-src 'unsafe-inline';.*connect-src 'self';/,
    );
    expect((await site.get('/game-assets/ghostgrid/thumbnail.svg')).headers.get('content-type')).toContain(
      'image/svg+xml',
    );
  });

  test.each(['oasis-games.css', 'tribunal/index.html', 'GhostGrid/', 'ghostgrid/Thumbnail.svg'])(
    '%s answers 304 with its policy while it is unchanged',
    async (file) => {
      const { origin } = await moduleOnPeer();
      const ask = async (headers = {}) =>
        (await once(get(`${origin}/game-assets/${file}`, { headers }), 'response'))[0].resume();
      const { statusCode, headers } = await ask();
      const again = [
        await ask({ 'if-none-match': headers.etag }),
        await ask({ 'if-modified-since': headers['last-modified'] }),
        await ask({ 'if-none-match': '"older"', 'if-modified-since': headers['last-modified'] }),
      ];
      expect([statusCode, ...again.map((answer) => answer.statusCode)]).toEqual([200, 304, 304, 200]);
      expect(again[0].headers['content-security-policy']).toBe(headers['content-security-policy']);
    },
  );

  test('no path leaves games/', async () => {
    const { port } = new URL((await moduleOnPeer()).origin);
    for (const tail of [
      '../package.json',
      'tribunal/../../package.json',
      '%2e%2e/package.json',
      'tribunal/..%2f..%2fpackage.json',
      'tribunal/index.html%00',
      '/etc/passwd',
      'kit/index.html',
    ]) {
      const response = await new Promise((resolve) =>
        get({ host: '127.0.0.1', port, path: `/game-assets/${tail}` }, resolve),
      );
      expect(response.resume().statusCode, tail).toBe(404);
    }
  });
});
