import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GAMES } from '../../../src/generated/registry.ts';
import { TREE } from '../../../src/hosts/oasis/tree.ts';
import {
  configFile,
  editFile,
  hostGame,
  installStandIn,
  startStandIn,
  writeFiles,
} from '../../support/oasis.ts';
import { otherAuthor } from '../../support/peer.ts';
import { tempDir } from '../../support/serve.ts';

const HALL = '/games?filter=scoring';
const OUR_LINKS = GAMES.map(({ id }) => `/games/${id}#play`);

test("the lobby is drawn in Oasis's frame and under its policy, with its games before ours", async () => {
  const oasis = await startStandIn();
  const lobby = await oasis.page('/games');
  expect(lobby.document.title).toBe('Games | Stand-in');
  expect(lobby.texts('main .og-card h2').slice(0, 3)).toEqual(['Zig Zag', 'Flow', 'Page of lavalamp']);
  expect(lobby.links('.og-card .og-primary').slice(3)).toEqual(OUR_LINKS);
  expect((await oasis.get('/games')).headers.get('content-security-policy')).toMatch(/^default-src 'self'/);
  expect((await oasis.get(lobby.links('main link')[0])).status).toBe(200);

  const frame = (await oasis.page('/games/zigzag')).document.querySelector('iframe.game-iframe-zigzag');
  expect(await oasis.text(frame.getAttribute('src'))).toContain('Page of zigzag');
  const ours = await oasis.get('/game-assets/tribunal/index.html');
  expect(ours.headers.get('content-security-policy')).toContain("frame-ancestors 'self'");

  for (const path of ['/GAMES', '/games/', '/Games/ZigZag/', '/games/unknown']) {
    expect(await oasis.text(path), path).toContain('class="og"');
  }
  expect(await oasis.warnings()).toEqual([]);
});

test("theme, language and AI follow Oasis's settings as they change, and each request keeps its language", async () => {
  const oasis = await startStandIn();
  const frameSource = async () => (await oasis.page('/games/tribunal')).document.querySelector('iframe').src;
  expect(await frameSource()).toMatch(/\?lang=en&theme=dark&server=1$/);

  writeFiles(
    oasis.root,
    configFile({ themes: { current: 'Matrix-SNH' }, language: 'es', modules: { aiMod: 'on' } }),
  );
  expect(await frameSource()).toMatch(/\?lang=es&theme=matrix&server=1&model=1$/);

  const languages = Array.from({ length: 20 }, (_, index) => (index % 2 ? 'en' : 'es'));
  const pages = await Promise.all(
    languages.map((code) => oasis.page('/games', { cookie: `language=${code}` })),
  );
  expect(pages.map((page) => page.texts('#menu, .og-card:first-child h2'))).toEqual(
    languages.map((code) => [code, code === 'en' ? 'Zig Zag' : 'Zigzagueo']),
  );
});

test("scores go to the feed of Oasis's own peer, beside its old ones, and authors link to their profiles", async () => {
  const oasis = await startStandIn();
  const friend = otherAuthor();
  await oasis.peer('add', friend.write({ type: 'about', about: friend.id, name: '<b>Ada</b>' }));
  await oasis.peer('add', friend.score('zigzag', 90));

  expect((await oasis.submit('zigzag', 42)).headers.get('location')).toBe(HALL);
  const { id } = await oasis.status();
  expect((await oasis.peer('getLatest', id)).value.content).toEqual({
    type: 'gameScore',
    game: 'zigzag',
    score: 42,
  });
  await expect.poll(() => oasis.scores('zigzag')).toEqual([90, 42]);

  const hall = await oasis.page(HALL);
  expect(hall.links('table .user-link')).toEqual(
    [friend.id, id].map((feed) => `/author/${encodeURIComponent(feed)}`),
  );
  expect(hall.texts('table .user-link')).toEqual(['@<b>Ada</b>', expect.stringMatching(/^@[^@]+…$/)]);

  expect((await oasis.submit('lavalamp', 1)).status).toBe(400);
  // Oasis ignores the port, so another site on this machine gets past it.
  const neighbour = 'http://127.0.0.1:1';
  expect((await oasis.submit('zigzag', 1, { origin: neighbour, referer: `${neighbour}/` })).status).toBe(403);
});

test('an Oasis from before userLink still links its authors', async () => {
  const root = installStandIn();
  editFile(root, TREE.views, 'exports.userLink', 'exports.unused');
  const oasis = await startStandIn({ root });
  await oasis.submit('zigzag', 42);
  const { id } = await oasis.status();
  expect((await oasis.page(HALL)).links('table .og-author a')).toEqual([`/author/${encodeURIComponent(id)}`]);
});

test("a game of Oasis's with one of our ids is listed once, and the page that is served is ours", async () => {
  const oasis = await startStandIn({ root: installStandIn(hostGame('tribunal')) });
  expect((await oasis.page('/games')).links('.og-card .og-primary').slice(3).sort()).toEqual(
    OUR_LINKS.toSorted(),
  );
  expect(await oasis.text('/game-assets/tribunal/index.html?lang=es')).toContain('Tribunal Social');
  expect((await oasis.get('/game-assets/tribunal/missing.txt')).status).toBe(404);
});

test('off in the configuration outranks the cookie, and otherwise the cookie decides', async () => {
  const oasis = await startStandIn();
  const table = [
    ['on', '', true],
    [undefined, '', true],
    ['on', 'gamesMod=off', false],
    ['on', 'gamesMod=other', false],
    ['off', '', false],
    ['off', 'gamesMod=on', false],
  ] as const;
  for (const [gamesMod, cookie, isOn] of table) {
    writeFiles(oasis.root, configFile({ modules: { gamesMod } }));
    const answers = [await oasis.get('/games', { cookie }), await oasis.submit('zigzag', 1, { cookie })];
    const locations = answers.map(({ headers }) => headers.get('location'));
    expect(locations, `${gamesMod} ${cookie}`).toEqual(isOn ? [null, HALL] : ['/modules', '/modules']);
  }
});

test("Oasis's own reader of its configuration is asked, where it has one", async () => {
  const root = installStandIn({
    [TREE.configReader]: `exports.getConfig = () => ({ language: 'es', themes: 3 });`,
  });
  expect((await (await startStandIn({ root })).page('/games')).texts('#menu')).toEqual(['es']);
});

test('while Oasis indexes, pages wait, but a submitted score is published and a bad one is refused', async () => {
  const oasis = await startStandIn({ root: installStandIn({ indexing: '' }) });
  for (const path of ['/games', HALL, '/games/tribunal'])
    expect(await oasis.text(path)).toContain('Still indexing');
  expect((await oasis.submit('zigzag', 42)).status).toBe(302);
  expect((await oasis.submit('zigzag', -1)).status).toBe(400);
  expect((await oasis.submit('zigzag', 99, { cookie: 'gamesMod=off' })).headers.get('location')).toBe(
    '/modules',
  );
  expect(await oasis.scores('zigzag')).toEqual([42]);
  expect(await (await oasis.postJson('/peer/publish', { type: 'post' })).text()).toContain('Still indexing');

  rmSync(join(oasis.root, 'indexing'));
  expect((await oasis.page(HALL)).scores()).toEqual([42]);
});

test('under --public nothing is published, indexing or not, and only those who agreed are named', async () => {
  const env = { HOME: tempDir() };
  const before = await startStandIn({ env });
  for (const [name, score, publicWebHosting] of [
    ['Shy', 2, false],
    ['Open', 1, true],
  ] as const) {
    const author = otherAuthor();
    await before.peer('add', author.write({ type: 'about', about: author.id, name, publicWebHosting }));
    await before.peer('add', author.score('zigzag', score));
  }
  await expect.poll(() => before.scores('zigzag')).toEqual([2, 1]);
  expect(await before.warnings()).toEqual([]);

  const oasis = await startStandIn({ env, args: ['--', '--public'] });
  await oasis.ready();
  expect((await oasis.page(HALL)).texts('table .user-link')).toEqual([expect.stringMatching(/…$/), '@Open']);
  expect(await oasis.text('/games/hall.json')).not.toContain('Shy');
  expect((await oasis.page('/games/tribunal')).document.querySelector('iframe').src).not.toContain('server');

  expect((await oasis.submit('zigzag', 9)).status).toBe(403);
  writeFiles(oasis.root, { indexing: '' });
  expect((await oasis.submit('zigzag', 9)).status).toBe(403);
  expect(await oasis.scores('zigzag')).toEqual([2, 1]);
});
