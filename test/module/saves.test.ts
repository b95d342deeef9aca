import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { moduleOnPeer } from '../support/module.ts';
import { installStandIn, startStandIn } from '../support/oasis.ts';
import { savesAt, setupIn } from '../support/saves.ts';
import { runCli, serve, tempDir } from '../support/serve.ts';

const PAGE = '/game-assets/tribunal/index.html';
const first = (name: string, text: string | null) => ({ name, base: '', revision: 'a-1', text });
const entriesOf = (folder: string) =>
  readdirSync(folder, { recursive: true }).map((path) => join(folder, path));

async function withFolder(options = {}) {
  const [dataDir, warnings] = [tempDir(), [] as string[]];
  const site = await moduleOnPeer({ dataDir, warn: (message) => warnings.push(message), ...options });
  return { site, dataDir, warnings, saves: await savesAt(site) };
}

test("a page comes with its game's saves as text, none of another match, and never from a cache", async () => {
  const { site, saves } = await withFolder();
  const text = '</script><!--<script>$& \u2028';
  for (const name of ['titles', 'match.one', '../../x']) await saves.send(first(name, text));
  await (await savesAt(site, 'ghostgrid')).send(first('free', '1'));
  const response = await site.get(PAGE, { 'if-none-match': '*', 'cache-control': 'max-age=0' });
  expect([response.status, response.headers.get('cache-control')]).toEqual([200, 'no-store']);
  expect(setupIn(await response.text())).toMatchObject({
    account: saves.self,
    saves: [['titles', { text }]],
  });
  expect(await saves.kept('match.one')).toMatchObject({ text });
});

test('a stale write gets what is kept, and a repeated one changes nothing', async () => {
  const { saves } = await withFolder();
  await saves.send(first('free', 'one'));
  await saves.send({ name: 'free', base: 'a-1', revision: 'b-1', text: 'two' });
  const stale = await saves.send({ name: 'free', base: 'a-1', revision: 'a-2', text: 'three' });
  expect([stale.status, await stale.json()]).toMatchObject([409, { kept: { revision: 'b-1', text: 'two' } }]);
  expect((await saves.send(first('free', 'one'))).status).toBe(200);
  expect(await saves.kept('free')).toMatchObject({ text: 'two' });
});

test('bad input, another site and a save past the limit are refused, and nothing is written', async () => {
  const { saves, dataDir } = await withFolder();
  for (const body of [
    null,
    [],
    first('', 'x'),
    { ...first('a', 'x'), revision: '' },
    { ...first('a', ''), text: 1 },
  ])
    expect((await saves.send(body)).status).toBe(400);
  expect((await saves.send(first('a', 'x'), { origin: 'http://other.test' })).status).toBe(403);
  const large = await saves.send(first('a', `${'é'.repeat(8 * 2 ** 20)}x`));
  expect([large.status, await large.json()]).toEqual([413, { reason: 'saveTooLarge', mostMegabytes: 16 }]);
  expect(existsSync(join(dataDir, 'saves'))).toBe(false);
  expect((await saves.send(first('a', '"'.repeat(16 * 2 ** 20)))).status).toBe(200);
});

test.each([
  ['a public site', { host: { isPublic: true } }, 403],
  ['a module with no data folder', { dataDir: undefined }, 404],
])('%s serves the built page, and neither gives nor takes a save', async (_, options, status) => {
  const { site, saves } = await withFolder(options);
  expect(setupIn(await site.text(PAGE))).toBeNull();
  expect([(await saves.ask('titles')).status, (await saves.send(first('titles', 'x'))).status]).toEqual([
    404,
    status,
  ]);
});

test('a damaged file is kept and told of, and one of a later version is left alone and hides no other', async () => {
  const { site, saves, dataDir, warnings } = await withFolder();
  for (const name of ['titles', 'packs']) await saves.send(first(name, name));
  const file = entriesOf(dataDir).find(
    (path) => /saves.*json$/.test(path) && readFileSync(path).includes('titles'),
  );
  writeFileSync(file, '{"version":2}');
  expect(setupIn(await site.text(PAGE))).toMatchObject({ scopes: [] });
  expect([await saves.kept('packs'), await (await saves.send(first('titles', 'x'))).json()]).toMatchObject([
    { text: 'packs' },
    { reason: 'saveFailed' },
  ]);
  expect(readFileSync(file, 'utf8')).toBe('{"version":2}');

  writeFileSync(file, '{"vers');
  expect(setupIn(await site.text(PAGE))).toMatchObject({ isDamaged: true, saves: [['packs', {}]] });
  expect([readFileSync(`${file}.damaged`, 'utf8'), warnings.at(-1)]).toEqual([
    '{"vers',
    expect.stringContaining(file),
  ]);
});

test("an acknowledged save outlives kill -9, is its owner's alone, and comes back with restore", async () => {
  const site = await serve();
  const saves = await savesAt(site);
  for (const name of ['titles', 'packs', 'match.one']) await saves.store(name, 'old');
  await site.stop('SIGKILL');
  const modes = entriesOf(join(site.dataDir, 'saves')).map((path) => statSync(path).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o700, 0o600]));

  const [backup, dataDir] = [tempDir(), tempDir()];
  cpSync(site.dataDir, backup, { recursive: true });
  expect((await runCli('restore', backup, '--data-dir', dataDir)).stdout).toContain('Saves brought back: 3');
  const restored = await serve({ dataDir });
  const again = await savesAt(restored);
  expect([await again.data('titles'), await again.data('match.one')]).toEqual(['old', 'old']);

  await again.store('titles', 'later');
  await again.send({
    name: 'packs',
    base: (await again.kept('packs')).revision,
    revision: 'z-1',
    text: null,
  });
  await restored.stop();
  expect((await runCli('restore', backup, '--data-dir', dataDir)).stdout).toContain('Saves brought back: 1');
  const last = await savesAt(await serve({ dataDir }));
  expect([await last.data('titles'), await last.data('packs')]).toEqual(['later', 'old']);
});

describe('inside Oasis', () => {
  test("restore brings saves back from a copy of an account's folder", async () => {
    const oasis = await startStandIn({ version: '1.4.0' });
    const { self, store } = await savesAt(oasis);
    await store('titles', 'won in Oasis');
    await oasis.close();
    const [backup, dataDir] = [tempDir(), tempDir()];
    cpSync(join(oasis.home, '.ssb/oasis/profiles/first'), backup, { recursive: true });
    expect((await runCli('restore', backup, '--data-dir', dataDir)).stdout).toContain(
      'Saves brought back: 1',
    );
    const restored = await savesAt(await serve({ dataDir }));
    expect([restored.self, await restored.data('titles')]).toEqual([self, 'won in Oasis']);
  });

  test('saves are answered while it indexes, and never bring an erased account back', async () => {
    const version = '1.4.0';
    const oasis = await startStandIn({ version, root: installStandIn({ indexing: '' }, version) });
    const saves = await savesAt(oasis);
    await saves.store('titles', 1);
    expect(setupIn(await oasis.text(PAGE)).saves).toMatchObject([['titles', {}]]);
    const folder = join(oasis.home, '.ssb/oasis/profiles/first/oasis-games');
    rmSync(folder, { recursive: true });
    expect(await (await saves.store('titles', 2)).json()).toEqual({ reason: 'saveFailed' });
    expect([setupIn(await oasis.text(PAGE)).saves, existsSync(folder)]).toEqual([[], false]);
  });

  test("after a switch of accounts, the first one's page neither reads nor writes", async () => {
    const oasis = await startStandIn({ version: '1.4.0' });
    const { self, store } = await savesAt(oasis);
    await store('titles', 1);
    const second = await oasis.switchAccount('second');
    const oldPage = await savesAt({ origin: second.origin, status: () => ({ id: self }) });
    const refusal = { reason: 'saveOtherAccount' };
    expect([await oldPage.kept('titles'), await (await oldPage.send(first('packs', 'x'))).json()]).toEqual([
      refusal,
      refusal,
    ]);
    expect(setupIn(await second.text(PAGE)).saves).toEqual([]);
  });
});
