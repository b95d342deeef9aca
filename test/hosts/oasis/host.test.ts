import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAMES } from '../../../src/generated/registry.ts';
import { OASIS_PATHS } from '../../../src/hosts/oasis/paths.ts';
import { otherPlayer } from '../../support/match-messages.ts';
import { START } from '../../support/match-moves.ts';
import { asPlayer } from '../../support/matches.ts';
import {
  anyBriefing,
  configFile,
  editFile,
  hostGame,
  installStandIn,
  PRELOAD,
  startStandIn,
  VERSIONS,
  writeFiles,
} from '../../support/oasis.ts';
import { keyOf, otherAuthor } from '../../support/peer.ts';
import { serve, tempDir } from '../../support/serve.ts';

const HALL = '/games?filter=scoring';
const OUR_LINKS = GAMES.map(({ id }) => `/games/${id}#play`);
const SETTINGS = { themes: { current: 'Matrix-SNH' }, language: 'es', modules: { aiMod: 'on' } };

describe.each(VERSIONS)('in Oasis %s', (version) => {
  test("the lobby is drawn in Oasis's frame and under its policy, with our games before its own", async () => {
    const oasis = await startStandIn({ version });
    const lobby = await oasis.page('/games');
    expect(lobby.document.title).toBe('Games | Stand-in');
    expect(lobby.texts('main .og-card h2').slice(-3)).toEqual(['Zig Zag', 'Flow', 'Page of lavalamp']);
    expect(lobby.links('.og-card .og-primary').slice(0, -3)).toEqual(OUR_LINKS);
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

  test("theme, language and AI follow Oasis's settings as they change", async () => {
    const oasis = await startStandIn({ version });
    const frameSource = async () =>
      (await oasis.page('/games/tribunal')).document.querySelector('iframe').src;
    expect(await frameSource()).toMatch(/\?lang=en&theme=dark&server=1$/);

    writeFiles(
      oasis.root,
      configFile({ themes: { current: 'Matrix-SNH' }, language: 'es', modules: { aiMod: 'on' } }, version),
    );
    expect(await frameSource()).toMatch(/\?lang=es&theme=matrix&server=1&model=1$/);
    rmSync(join(oasis.root, 'src/AI/model.gguf'));
    expect(await frameSource()).toMatch(/&server=1$/);
    expect((await oasis.page('/games')).texts('#menu, .og-card:nth-last-child(3) h2')).toEqual([
      'es',
      'Zigzagueo',
    ]);
  });

  test("scores go to the feed of Oasis's own peer, beside its old ones, and authors link to their profiles", async () => {
    const oasis = await startStandIn({ version });
    const friend = otherAuthor();
    await oasis.peer('add', friend.write({ type: 'about', about: friend.id, name: '<b>Ada</b>' }));
    await oasis.peer('add', friend.score('zigzag', 90));

    expect((await oasis.submit('zigzag', 42)).headers.get('location')).toBe(HALL);
    const { id } = await oasis.status();
    expect(await oasis.published()).toEqual([{ type: 'gameScore', game: 'zigzag', score: 42 }]);
    await expect.poll(() => oasis.scores('zigzag')).toEqual([90, 42]);

    const hall = await oasis.page(HALL);
    expect(hall.links('table .user-link')).toEqual(
      [friend.id, id].map((feed) => `/author/${encodeURIComponent(feed)}`),
    );
    expect(hall.texts('table .user-link')).toEqual(['@<b>Ada</b>', expect.stringMatching(/^@[^@]+…$/)]);

    expect((await oasis.submit('lavalamp', 1)).status).toBe(400);
    // 0.9.6 ignores the port, so another site on this machine gets past its own check.
    const neighbour = 'http://127.0.0.1:1';
    expect((await oasis.submit('zigzag', 1, { origin: neighbour, referer: `${neighbour}/` })).status).toBe(
      version === '0.9.6' ? 403 : 400,
    );
  });

  test("a game of Oasis's with one of our ids is listed once, and the page that is served is ours", async () => {
    const oasis = await startStandIn({ root: installStandIn(hostGame('tribunal'), version) });
    expect((await oasis.page('/games')).links('.og-card .og-primary').slice(0, -3)).toEqual(OUR_LINKS);
    expect(await oasis.text('/game-assets/tribunal/index.html?lang=es')).toContain('Tribunal Social');
    expect((await oasis.get('/game-assets/tribunal/missing.txt')).ok).toBe(false);
  });

  test('while Oasis indexes, pages wait, but a submitted score is published and a bad one is refused', async () => {
    const oasis = await startStandIn({ root: installStandIn({ indexing: '' }, version) });
    for (const path of ['/games', HALL, '/games/tribunal'])
      expect(await oasis.text(path)).toContain('Still indexing');
    expect((await oasis.submit('zigzag', 42)).status).toBe(302);
    expect((await oasis.submit('zigzag', -1)).status).toBe(400);
    writeFiles(oasis.root, configFile({ modules: { gamesMod: 'off' } }, version));
    expect((await oasis.submit('zigzag', 99)).headers.get('location')).toBe('/modules');
    writeFiles(oasis.root, configFile({}, version));
    await oasis.ready();
    expect(await oasis.scores('zigzag')).toEqual([42]);
    expect(await (await oasis.postJson('/peer/publish', [{ type: 'post' }])).text()).toContain(
      'Still indexing',
    );

    rmSync(join(oasis.root, 'indexing'));
    expect((await oasis.page(HALL)).scores()).toEqual([42]);
  });

  test('under --public nothing is published, indexing or not, and only those who agreed are named', async () => {
    const env = { HOME: tempDir() };
    const before = await startStandIn({ version, env });
    for (const [name, score, publicWebHosting] of [
      ['Shy', 2, false],
      ['Open', 1, true],
    ] as const) {
      const author = otherAuthor();
      await before.peer('add', author.write({ type: 'about', about: author.id, name, publicWebHosting }));
      await before.peer('add', author.score('zigzag', score));
    }
    await expect.poll(() => before.scores('zigzag')).toEqual([2, 1]);
    expect((await before.close()).stderr).toBe('');

    const oasis = await startStandIn({ version, env, args: ['--', '--public'] });
    await oasis.ready();
    expect((await oasis.page(HALL)).texts('table .user-link')).toEqual([
      expect.stringMatching(/…$/),
      '@Open',
    ]);
    expect(await oasis.text('/games/hall.json')).not.toContain('Shy');
    expect((await oasis.page('/games/tribunal')).document.querySelector('iframe').src).not.toContain(
      'server',
    );

    expect((await oasis.submit('zigzag', 9)).status).toBe(403);
    expect((await oasis.postJson('/games/tribunal/rooms')).status).toBe(403);
    writeFiles(oasis.root, { indexing: '' });
    expect((await oasis.submit('zigzag', 9)).status).toBe(403);
    expect(await oasis.scores('zigzag')).toEqual([2, 1]);
  });

  test('with more than 1,000 messages of each type, the hall is whole as soon as it says that it is ready', async () => {
    const env = { HOME: tempDir() };
    const before = await startStandIn({ version, env });
    const authors = Array.from({ length: 1100 }, otherAuthor);
    // Each author has a name, a score that is withdrawn, and one that stays. The user blocks the last of them.
    const withdrawn = authors.map((author) => author.score('zigzag', 9999));
    await before.peer('add', ...withdrawn);
    await before.peer('add', ...authors.map((author, at) => author.score('zigzag', at)));
    await before.peer(
      'add',
      ...authors.map(({ write, id }, at) => write({ type: 'about', about: id, name: `P${at}` })),
    );
    await before.peer(
      'add',
      ...authors.map(({ write }, at) => write({ type: 'tombstone', target: keyOf(withdrawn[at]) })),
    );
    await before.peer(
      'publish',
      ...authors.map(({ id }) => ({ type: 'contact', contact: id, following: true })),
    );
    await before.peer('publish', { type: 'contact', contact: authors.at(-1).id, blocking: true });
    await before.close();

    const oasis = await startStandIn({ version, env });
    await expect.poll(async () => (await oasis.status()).ready, { interval: 1 }).toBe(true);
    expect((await oasis.hall()).zigzag.slice(0, 2)).toMatchObject([
      { name: 'P1098', score: 1098 },
      { name: 'P1097', score: 1097 },
    ]);
    expect((await oasis.page('/games/zigzag/ranking?page=999')).scores().at(-1)).toBe(0);
    expect(await oasis.warnings()).toEqual([]);
  });

  test('a room is opened while Oasis indexes, and nothing of the embedded peer is loaded', async () => {
    const oasis = await startStandIn({ root: installStandIn({ indexing: '' }, version) });
    expect((await oasis.postJson('/games/tribunal/rooms')).status).toBe(201);
    rmSync(join(oasis.root, 'indexing'));
    expect((await oasis.submit('tribunal', 1)).status).toBe(302);
    const { loaded } = await (await oasis.get('/process')).json();
    expect(loaded.filter((path) => path.startsWith(resolve('dist')))).toEqual([PRELOAD]);
    expect(readFileSync(PRELOAD, 'utf8')).not.toMatch(/leveldown|chloride|ssb-server|ssb-client/);
  });

  test.each([
    ['its frame', (root) => editFile(root, OASIS_PATHS.views, 'exports.template', 'exports.unused'), 'frame'],
    [
      'room for text in its frame',
      (root) => editFile(root, OASIS_PATHS.views, 'contentOf(content)', '0'),
      'frame',
    ],
    [
      'its way to set the language',
      (root) => editFile(root, OASIS_PATHS.views, 'exports.setLanguage', 'exports.unused'),
      'setLanguage',
    ],
    [
      'its profile links',
      (root) => editFile(root, OASIS_PATHS.views, 'exports.userLink', 'exports.unused'),
      'userLink',
    ],
    ['its top bar', (root) => editFile(root, 'src/views/top_bar.js', 'top-bar-', 'bar-'), 'top bar'],
    ['its theme', (root) => writeFiles(root, configFile({ ...SETTINGS, themes: 3 }, version)), 'theme'],
    [
      'its language',
      (root) => writeFiles(root, configFile({ ...SETTINGS, language: undefined }, version)),
      'language',
    ],
    [
      'its configuration',
      (root) => rmSync(join(root, ...Object.keys(configFile({}, version)))),
      'configuration',
    ],
    ['its games', (root) => rmSync(join(root, OASIS_PATHS.games), { recursive: true }), 'games'],
    [
      'an AI that is safe to ask',
      (root) =>
        version === '0.9.6'
          ? editFile(root, OASIS_PATHS.manifest, '0.9.6', '0.7.3')
          : rmSync(join(root, OASIS_PATHS.aiClient)),
      'AI client',
    ],
  ])('without %s, one line says so, and all else works', async (_, takeAway, lost) => {
    const root = installStandIn(configFile(SETTINGS, version), version);
    takeAway(root);
    const oasis = await startStandIn({ root });
    expect((await oasis.submit('tribunal', 42)).status).toBe(302);
    const [hall, shell] = [await oasis.page(HALL), await oasis.page('/games/tribunal')];
    expect(hall.scores()).toEqual([42]);
    expect(hall.links('table .og-author a')).toEqual([
      `/author/${encodeURIComponent((await oasis.status()).id)}`,
    ]);

    const query = new URL(shell.document.querySelector('iframe').src, oasis.origin).searchParams;
    const present = {
      frame: shell.document.title.endsWith('| Stand-in'),
      'top bar': shell.document.querySelector('#waiting-matches') !== null,
      userLink: hall.links('.user-link').length > 0,
      theme: query.get('theme') === 'matrix',
      language: query.get('lang') === 'es',
      games: (await oasis.get('/games/zigzag')).ok,
      'AI client': query.has('model'),
    };
    const missing = {
      frame: ['frame', 'top bar'],
      configuration: ['theme', 'language', 'AI client'],
      setLanguage: [],
    }[lost] ?? [lost];
    expect(Object.keys(present).filter((extra) => !present[extra])).toEqual(missing);
    expect(await oasis.warnings()).toEqual([
      expect.stringMatching(`^oasis-games: Looked for (Oasis's )?${lost}`),
    ]);
  });
});

describe('in Oasis 0.9.6 alone', () => {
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

  test("each request keeps its cookie's language, though Oasis has it in a global", async () => {
    const oasis = await startStandIn();
    const languages = Array.from({ length: 20 }, (_, index) => (index % 2 ? 'en' : 'es'));
    const pages = await Promise.all(
      languages.map((code) => oasis.page('/games', { cookie: `language=${code}` })),
    );
    expect(pages.map((page) => page.texts('#menu, .og-card:nth-last-child(3) h2'))).toEqual(
      languages.map((code) => [code, code === 'en' ? 'Zig Zag' : 'Zigzagueo']),
    );
  });

  test("Oasis's own reader of its configuration is asked, where it has one", async () => {
    const root = installStandIn({
      [OASIS_PATHS.configReader]: `exports.getConfig = () => ({ language: 'es', themes: 3 });`,
    });
    expect((await (await startStandIn({ root })).page('/games')).texts('#menu')).toEqual(['es']);
  });
});

describe('in Oasis 1.x alone', () => {
  const version = '1.4.0';

  test('cookies that an older version left do not count', async () => {
    const oasis = await startStandIn({
      root: installStandIn(configFile({ language: 'gl' }, version), version),
    });
    const lobby = await oasis.page('/games', { cookie: 'language=de; gamesMod=off' });
    expect([lobby.document.querySelector('.og').lang, lobby.texts('#menu')]).toEqual(['gl', ['gl']]);
  });

  test('a shell may frame its game however its path is spelled', async () => {
    const { headers } = await (await startStandIn({ version })).get('/Games/Tribunal/?seed=A');
    expect(headers.get('content-security-policy')).toContain("frame-src 'self'");
  });

  test('while its log is migrated pages answer, and a score that is sent again afterwards is published once', async () => {
    const oasis = await startStandIn({ root: installStandIn({ migrating: '' }, version) });
    expect(await oasis.text('/games')).toContain('Tribunal Social');
    expect((await oasis.submit('tribunal', 5)).status).toBe(503);
    expect((await oasis.status()).ready).toBe(false);
    rmSync(join(oasis.root, 'migrating'));
    await oasis.ready();
    expect((await oasis.submit('tribunal', 5)).status).toBe(302);
    expect(await oasis.published()).toMatchObject([{ score: 5 }]);
  });

  test('a score that waits for a repair is published once, and the repair neither doubles nor revives a score', async () => {
    const oasis = await startStandIn({ version });
    const withdrawals = async () =>
      [...(await oasis.page('/games/tribunal/ranking')).document.querySelectorAll('input[name=key]')].map(
        ({ value }) => value,
      );
    const withdraw = (key) => oasis.post('/games/withdraw-score', { key });
    for (const score of [1, 9]) await oasis.submit('tribunal', score);
    await withdraw((await withdrawals())[0]);
    const [oldKey] = await withdrawals();

    writeFiles(oasis.root, { repairing: '' });
    expect((await oasis.submit('tribunal', 5)).status).toBe(503);
    await oasis.postJson('/repair');
    rmSync(join(oasis.root, 'repairing'));
    await expect.poll(() => oasis.scores('tribunal')).toEqual([5]);
    expect((await oasis.submit('tribunal', 5)).status).toBe(302);
    expect((await oasis.published()).flatMap(({ score }) => score ?? [])).toEqual([1, 9, 5]);

    await expect.poll(withdrawals).toEqual([expect.any(String), expect.not.stringContaining(oldKey)]);
    for (const key of await withdrawals()) await withdraw(key);
    expect(await oasis.scores('tribunal')).toEqual([]);
  });

  test('a feed keeps its order through a repair, though its messages are signed in one millisecond', async () => {
    const oasis = await startStandIn({ version });
    const posts = Array.from({ length: 200 }, (_, index) => ({ type: 'post', index }));
    await oasis.peer('publish', ...posts);
    expect(await oasis.published()).toEqual(posts);
    await oasis.postJson('/repair');
    expect(await oasis.published()).toEqual(posts);
  });

  test('its own scoring games may send a form, under the rest of its policy', async () => {
    const oasis = await startStandIn({ version });
    const policyOf = async (id) =>
      (await oasis.get(`/game-assets/${id}/index.html`)).headers.get('content-security-policy');
    await oasis.ready();
    const its = await policyOf('lavalamp');
    expect([its.includes("form-action 'none'"), await policyOf('zigzag')]).toEqual([
      true,
      its.replace("form-action 'none'", "form-action 'self'"),
    ]);
  });

  test("its media player's refresh is kept off a page with a game", async () => {
    const oasis = await startStandIn({ version });
    writeFiles(oasis.root, { playing: '' });
    const refreshes = async (path) => (await oasis.text(path)).includes('http-equiv="refresh"');
    expect([
      await refreshes('/games'),
      await refreshes('/games/tribunal'),
      await refreshes('/games/zigzag'),
    ]).toEqual([true, false, false]);
  });

  test('two invitations are two threads in its inbox, and a move that it answers late goes once', async () => {
    const oasis = await asPlayer(await startStandIn({ version }));
    const friend = otherAuthor();
    const ids = [await oasis.newMatch('ghostgrid', friend), await oasis.newMatch('ghostgrid', friend)];
    expect((await (await oasis.get('/inbox')).json()).sort()).toEqual(
      ids.map((id) => `/games/ghostgrid?match=${id}#play`).sort(),
    );

    writeFiles(oasis.root, { verifying: '' });
    expect(await (await oasis.move(ids[0], START, 'a')).json()).toEqual({ reason: 'slow' });
    rmSync(join(oasis.root, 'verifying'));
    expect([(await oasis.move(ids[0], START, 'a')).status, (await oasis.published()).length]).toEqual([
      200, 5,
    ]);
  });

  test('with private messages from mutual follows only, so are invitations', async () => {
    const oasis = await asPlayer(await startStandIn({ version }));
    const friend = otherPlayer(oasis.id);
    await oasis.peer('publish', { type: 'contact', contact: friend.id, following: true });
    await oasis.peer('add', friend.invite());
    await oasis.hasMatch(friend.matchId());
    writeFiles(oasis.root, configFile({ pmVisibility: 'mutuals' }, version));
    expect(await oasis.matches()).toEqual([]);
    await oasis.peer('add', friend.write({ type: 'contact', contact: oasis.id, following: true }));
    await oasis.hasMatch(friend.matchId());
  });

  test('a private block hides its author', async () => {
    const oasis = await startStandIn({ version });
    const other = otherAuthor();
    await oasis.peer('add', other.score('zigzag', 3));
    await expect.poll(() => oasis.scores('zigzag')).toEqual([3]);
    const { id } = await oasis.status();
    await oasis.peer('publish', { type: 'contact', contact: other.id, blocking: true, recps: [id] });
    expect(await oasis.published()).toEqual([expect.stringMatching(/\.box$/)]);
    await expect.poll(() => oasis.scores('zigzag')).toEqual([]);
  });

  test("its AI is asked in the process, one question at a time, and none waits at Oasis's gate for POSTs", async () => {
    const oasis = await startStandIn({ root: installStandIn(configFile(SETTINGS, version), version) });
    const ask = async () => (await oasis.postJson('/games/tribunal/commentary', anyBriefing())).json();
    expect(await Promise.all([ask(), ask(), ask()])).toEqual(Array(3).fill({ line: 'Order in the court.' }));
    const asked = readFileSync(join(oasis.root, 'asked.jsonl'), 'utf8').trim().split('\n');
    expect(asked.map((line) => JSON.parse(line))).toMatchObject(
      Array(3).fill({ atOnce: 1, lang: 'en', system: expect.stringContaining('commentator') }),
    );
    await oasis.postJson('/games/tribunal/rooms');
    await oasis.submit('tribunal', 1);
    expect(await (await oasis.get('/waited-posts')).json()).toEqual(['/games/submit-score']);
  });

  test('each account has its own scores and rooms, and the first keeps the data folder', async () => {
    const dataDir = tempDir();
    const first = await startStandIn({ version, args: ['--data-dir', dataDir] });
    await first.submit('tribunal', 1);
    const { code } = await (await first.postJson('/games/tribunal/rooms')).json();

    const second = await first.switchAccount('second');
    await second.submit('tribunal', 2);
    const { code: secondCode, joinUrl } = await (await second.postJson('/games/tribunal/rooms')).json();
    expect(await second.scores('tribunal')).toEqual([2]);
    expect(joinUrl).toContain(secondCode);
    const rooms = () =>
      readdirSync(dataDir, { recursive: true })
        .filter((path) => /rooms.\w+\.jsonl$/.test(path))
        .sort();
    await expect
      .poll(rooms)
      .toEqual([expect.stringMatching(`^accounts/\\w+/rooms/${secondCode}`), `rooms/${code}.jsonl`]);

    const back = await first.switchAccount('first');
    await back.ready();
    expect(await back.scores('tribunal')).toEqual([1]);
    expect(await first.warnings()).toEqual([]);
  });

  test('--attach on its top folder finds the running account, follows a switch, or says where the accounts are', async () => {
    const oasis = await startStandIn({ version });
    await oasis.submit('tribunal', 1);
    const args = ['--attach', join(oasis.home, '.ssb')];
    const site = await serve({ args });
    expect([await site.scores('tribunal'), (await site.status()).id]).toEqual([
      [1],
      (await oasis.status()).id,
    ]);

    const second = await oasis.switchAccount('second');
    await second.submit('tribunal', 2);
    await expect.poll(() => site.scores('tribunal')).toEqual([2]);
    await oasis.warnings();
    await expect(serve({ args })).rejects.toThrow(
      /none of its accounts is running.*profiles.first.*profiles.second/,
    );
  });
});
