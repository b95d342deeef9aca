import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { koaBody } from 'koa-body';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AppStore } from '../../src/apps/store.ts';
import { VALID_GAMES } from '../../src/index.ts';
import { moduleOnPeer, mountModule } from '../support/module.ts';
import { startFriend } from '../support/network.ts';
import { installStandIn, startStandIn } from '../support/oasis.ts';
import { runCli, serve, tempDir } from '../support/serve.ts';
import { addGame, documentAt, originIn, PNG, upload, xdc } from '../support/xdc.ts';

const game = (name: string, more = {}) =>
  xdc({ 'index.html': '<!DOCTYPE html><p>Hello', 'manifest.toml': `name = '${name}'`, ...more });
const titles = async (site, query = '') =>
  [...(await documentAt(site, `/games${query}`)).querySelectorAll('.og-card h2')].map(
    (title) => title.textContent,
  );

test('a game is added, found, saved as a file, removed and brought back', async () => {
  const site = await moduleOnPeer({ dataDir: tempDir() });
  const name = '<b>Échecs</b> "/';
  const bytes = await game(name, { 'icon.png': PNG });
  const id = await addGame(site, bytes);
  expect(id).toBe(`xdc${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}`);
  expect(await addGame(site, bytes)).toBe(id);
  expect((await titles(site)).slice(VALID_GAMES.size)).toEqual([name]);
  expect(await titles(site, '?q=echecs')).toEqual([name]);

  const card = (await documentAt(site, '/games')).querySelector('.og-card:last-child');
  expect(card.querySelector('.og-badge').textContent).toBe('Added');
  const icon = await site.get(card.querySelector('img').getAttribute('src'));
  expect([icon.headers.get('content-type'), Buffer.from(await icon.arrayBuffer())]).toEqual([
    'image/png',
    PNG,
  ]);
  const file = await site.get(card.querySelector('[download]').getAttribute('href'));
  expect(file.headers.get('content-disposition')).toMatch(/^attachment.*\.xdc/);
  expect(Buffer.from(await file.arrayBuffer())).toEqual(bytes);
  for (const path of ['', 'index.html', `${'0'.repeat(32)}/index.html`])
    expect((await site.get(`/game-assets/${id}/${path}`)).status).toBe(404);

  const frame = await originIn(site, `/games/${id}`);
  await frame.store([['level', '3', 1]]);
  const remove = () => site.post('/games/remove-game', { game: id });
  await remove();
  const after = await documentAt(site, (await remove()).headers.get('location'));
  expect(await titles(site)).not.toContain(name);
  expect([(await site.get(`/games/${id}`)).status, (await frame.ask('/')).status]).toEqual([404, 404]);
  await site.post(after.querySelector('form.og-notice').getAttribute('action'), { game: id });
  expect(await titles(site)).toContain(name);
  expect((await frame.setup()).storage).toEqual([['level', '3', 1]]);
});

test('a refusal names its cause, and stores nothing', async () => {
  const dataDir = tempDir();
  const site = await moduleOnPeer({ dataDir });
  const refusal = async (answer: Response) => [
    answer.status,
    /role="alert">([^<]*)/.exec(await answer.text())[1],
  ];
  const cases: [Promise<Response>, number, string][] = [
    [upload(site, Buffer.from('text')), 400, 'is a zip'],
    [upload(site, await xdc({ 'a.html': '' })), 400, 'index.html'],
    [upload(site, Buffer.alloc(20 * 2 ** 20 + 1)), 413, '20 MB'],
    [upload(site, Buffer.alloc(21 * 2 ** 20)), 413, '20 MB'],
    [site.post('/games/add-game', { file: 'x' }), 400, 'No file'],
  ];
  for (const [answer, status, cause] of cases)
    expect(await refusal(await answer)).toEqual([status, expect.stringContaining(cause)]);
  expect((await site.post('/games/add-game', {}, { origin: 'http://other.test' })).status).toBe(403);
  expect(existsSync(join(dataDir, 'apps'))).toBe(false);

  const { cooler } = site.peer;
  const without = await mountModule({ cooler });
  expect(await refusal(await upload(without, await game('A')))).toEqual([
    503,
    expect.stringContaining('data folder'),
  ]);
  expect(await without.text('/games')).not.toContain('add-game');

  const parsing = await mountModule({
    cooler,
    dataDir,
    before: koaBody({ multipart: true, formidable: { uploadDir: tempDir() } }),
  });
  const id = await addGame(parsing, await game('Hidden'));
  const open = await mountModule({ cooler, dataDir, host: { isPublic: true } });
  await open.ready();
  expect(await titles(open)).not.toContain('Hidden');
  for (const path of [`/games/${id}`, `/games/${id}/file`, `/game-assets/${id}/icon`])
    expect((await open.get(path)).status).toBe(404);
});

test('senders who stall or leave, in their turn or before it, hold up no later file', async () => {
  let arrived = 0;
  const site = await moduleOnPeer({ dataDir: tempDir(), before: (_, next) => ++arrived && next() } as object);
  const { host, port } = new URL(site.origin);
  const head = `POST /games/add-game HTTP/1.1\r\nHost: ${host}\r\nOrigin: ${site.origin}\r\nContent-Length: 999\r\nContent-Type: multipart/form-data; boundary=a\r\n\r\n--a`;
  const senders = [];
  for (let count = 0; count < 5; count++) {
    const before = arrived;
    senders.push(connect(Number(port), '127.0.0.1').on('error', () => {}));
    senders.at(-1).write(head);
    await expect.poll(() => arrived).toBeGreaterThan(before);
  }
  for (const sender of senders.slice(1).reverse()) await once(sender.destroy(), 'close');
  await addGame(site, await game('Later'));
});

test('with Games switched off, a game that is still open gets no answer', async () => {
  let isOn = true;
  const site = await moduleOnPeer({ dataDir: tempDir(), host: { isSwitchedOn: () => isOn } });
  const { ask, store } = await originIn(site, `/games/${await addGame(site, await game('Go'))}`);
  const statuses = async () => [(await ask('/index.html')).status, await store([])];
  isOn = false;
  expect(await statuses()).toEqual([503, 503]);
  isOn = true;
  expect(await statuses()).toEqual([200, 200]);
});

test('the start, the lobby, the form for a match and the hall open no zip, and show a few games at a time', async () => {
  const dataDir = tempDir();
  const store = new AppStore(expect.unreachable);
  await store.open(dataDir);
  for (let number = 1; number <= 30; number++)
    rmSync(store.pathOf((await store.add(await game(`Game ${number}`))).id));
  const site = await startFriend(undefined, { dataDir, warn: expect.unreachable });
  const [first, second] = [await titles(site), await titles(site, '?page=2')];
  expect([first.length, new Set([...first, ...second]).size]).toEqual([24, 30 + VALID_GAMES.size]);
  expect((await documentAt(site, '/games?q=game')).querySelector('.og-pager a').getAttribute('href')).toBe(
    '/games?q=game&page=2',
  );

  const namesAt = async (path: string, selector: string) => (await site.page(path)).texts(selector);
  const offered = (query: string) => namesAt(`/games/with-friends?${query}`, 'label:has([name=game]) bdi');
  const oldest = store.all().at(-1).id;
  expect(await offered('')).toHaveLength(6);
  expect(await offered(`game=${oldest}`)).toEqual(['Game 1', ...(await offered(''))]);
  expect(await offered('find=game+17')).toEqual(['Game 17']);
  expect(await namesAt('/games/with-friends?find=nothing', '#new > .og-empty')).toHaveLength(1);

  for (const { id } of store.all()) await site.submit(id, 1);
  const boards = (page: number) => namesAt(`/games?filter=scoring&page=${page}`, '.og-game h2');
  const [front, rest] = [await boards(1), await boards(2)];
  expect([front[0], front.length, new Set([...front, ...rest]).size]).toEqual(['Game 1', 24, 30]);
});

test('a damaged list is made again, a later one is left alone, and a removed file goes after a day', async () => {
  const folder = tempDir();
  const opened = async () => {
    const store = new AppStore(() => {});
    await store.open(folder);
    return store;
  };
  const { id } = await (await opened()).add(await game('Go'));
  const list = join(folder, 'apps/list.json');
  writeFileSync(list, '{"version":1,"da');
  const store = await opened();
  expect(store.all()).toMatchObject([{ id, name: 'Go' }]);
  await expect(store.add(await game('Not Go'), { id })).rejects.toMatchObject({ fault: 'appNotNamed' });

  store.remove(id);
  expect((await opened()).findRemoved(id)).toBeDefined();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect([(await opened()).findRemoved(id), existsSync(store.pathOf(id))]).toEqual([undefined, false]);

  writeFileSync(list, '{"version":2}');
  await expect((await opened()).add(await game('Go'))).rejects.toMatchObject({ fault: 'appNoFolder' });
});

test("a game's origin answers for that game alone, and only inside its shell", async () => {
  const site = await moduleOnPeer({ dataDir: tempDir() });
  const id = await addGame(site, await game('A', { 'a b/é.wasm': '0123456789', 'webxdc.js': 'simulator' }));
  const [frame, other] = [
    await originIn(site, `/games/${id}`),
    await originIn(site, `/games/${await addGame(site, await game('B'))}`),
  ];
  expect(frame.origin).toMatch(/^http:\/\/[0-9a-f]{32}\.localhost:\d+$/);
  expect((await site.get(`/games/${id}`)).headers.get('content-security-policy')).toContain(
    `frame-src ${frame.origin};`,
  );

  const page = await frame.ask('/', { 'sec-fetch-dest': 'iframe', 'sec-fetch-site': 'cross-site' });
  expect(page.text).toBe('<!DOCTYPE html><script src="/webxdc.js"></script><p>Hello');
  expect(page.headers['content-security-policy']).toContain(`frame-ancestors 'self' ${site.origin}`);
  const file = encodeURI('/a b/é.wasm');
  const part = await frame.ask(file, { range: 'bytes=2-4' });
  expect(part).toMatchObject({ status: 206, text: '234', headers: { 'content-type': 'application/wasm' } });
  expect((await frame.ask(file, { 'if-none-match': part.headers.etag })).status).toBe(304);
  expect((await frame.ask('/webxdc.js')).text).not.toContain((await site.status()).id.slice(1, 7));

  const refused: [number, Parameters<typeof frame.ask>][] = [
    [403, ['/', { 'sec-fetch-dest': 'document' }]],
    [403, ['/', { 'upgrade-insecure-requests': '1' }]],
    [403, ['/webxdc.js', { 'service-worker': 'script' }]],
    [403, ['/webxdc.js', { 'sec-fetch-dest': 'script', 'sec-fetch-site': 'same-site' }]],
    [403, ['/.webxdc/storage', { origin: other.origin }, []]],
    [404, ['/', { host: `${'0'.repeat(32)}.localhost:1` }]],
    [404, ['/', { host: '127.0.0.1' }]],
    ...['/games/matches.json', '/../list.json', '/%2e%2e/list.json', '/%'].map((path) => [404, [path]]),
    [400, ['/.webxdc/storage', {}, [['key', 5, 1]]]],
  ];
  for (const [status, request] of refused)
    expect(await frame.ask(...request), request[0]).toMatchObject({
      status,
      headers: { 'connection-allowlist': expect.any(String) },
    });
  expect((await other.ask(file)).status).toBe(404);

  // The later change holds, whichever comes first, and one past the limit changes nothing.
  await frame.store([
    ['a', 'new', 5],
    ['b', null, 5],
  ]);
  await frame.store([
    ['a', 'old', 4],
    ['b', 'old', 4],
  ]);
  expect(
    await frame.store([
      ['a', 'lost', 6],
      ['c', 'x'.repeat(5 * 2 ** 20), 6],
    ]),
  ).toBe(413);
  expect((await frame.setup()).storage).toEqual([
    ['a', 'new', 5],
    ['b', null, 5],
  ]);
  expect((await other.setup()).storage).toEqual([]);
});

test('a game, its origin and what it kept outlive kill -9, and restore brings them back', async () => {
  const site = await serve();
  const bytes = await game('Go');
  const shell = `/games/${await addGame(site, bytes)}`;
  const frame = await originIn(site, shell);
  await frame.store([['level', '3', 1]]);
  for (const id of ['one', 'one', 'two'])
    await frame.ask('/.webxdc/updates', {}, { id, update: { payload: id } });
  const kept = async ({ setup, ask }) => [
    (await setup()).storage,
    JSON.parse((await ask('/.webxdc/updates')).text).updates,
  ];
  const all = [
    [['level', '3', 1]],
    [
      { payload: 'one', serial: 1 },
      { payload: 'two', serial: 2 },
    ],
  ];
  await site.stop('SIGKILL');
  const apps = join(site.dataDir, 'apps');
  const modes = readdirSync(apps, { recursive: true }).map((path) => statSync(join(apps, path)).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o700, 0o600]));

  // An open page goes on, though no shell has been asked for.
  const again = await serve({ dataDir: site.dataDir });
  expect(await kept(frame)).toMatchObject(all);
  expect((await originIn(again, shell)).origin).toBe(frame.origin);
  await again.stop();

  const squatter = createServer().listen(Number(new URL(frame.origin).port), '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const [backup, dataDir] = [tempDir(), tempDir()];
  cpSync(site.dataDir, backup, { recursive: true });
  expect(await kept(await originIn(await serve({ dataDir: site.dataDir }), shell))).toMatchObject(all);

  expect((await runCli('restore', backup, '--data-dir', dataDir)).stdout).toContain(
    'Added games brought back: 1',
  );
  expect(await kept(await originIn(await serve({ dataDir }), shell))).toMatchObject(all);
});

test('inside Oasis a game is added while it indexes, and belongs to one account', async () => {
  const version = '1.4.0';
  const bytes = await game('Go');
  await addGame(await startStandIn({ version, root: installStandIn({ indexing: '' }, version) }), bytes);

  const oasis = await startStandIn({ version });
  const shell = `/games/${await addGame(oasis, bytes)}`;
  const { origin } = await originIn(oasis, shell);
  expect((await oasis.get(shell)).headers.get('content-security-policy')).toContain(`frame-src ${origin}`);
  const second = await oasis.switchAccount('second');
  expect((await second.get(shell)).status).toBe(404);
  await addGame(second, bytes);
  expect(new URL((await originIn(second, shell)).origin).hostname).not.toBe(new URL(origin).hostname);
});
