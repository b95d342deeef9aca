// The package as one friend hands it to the next. This needs the npm registry, or a cache that holds its answers.
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { otherPlayer } from '../support/match-messages.ts';
import { asPlayer } from '../support/matches.ts';
import { startFriend, startFriends } from '../support/network.ts';
import { digestsOf, installStandIn, startStandIn, writeFiles } from '../support/oasis.ts';
import { serve, tempDir } from '../support/serve.ts';
import { run } from './install.ts';

/** Saves the file that With friends offers, under its own name. */
async function download(site, folder = tempDir()) {
  const response = await site.get((await site.page('/games/with-friends')).links('#package a')[0]);
  const file = join(folder, /filename="?([^"]+)/.exec(response.headers.get('content-disposition'))[1]);
  writeFileSync(file, Buffer.from(await response.arrayBuffer()));
  return file;
}

/** A built checkout, which is running. */
async function serveCheckout(more: Record<string, string> = {}) {
  const root = tempDir();
  for (const part of [...manifest.files, 'package.json', 'README.md'])
    cpSync(part, join(root, part), { recursive: true });
  writeFiles(root, { 'dist/types/games/more.d.ts': '// Packing adds these.' });
  const files = digestsOf(root);
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  writeFiles(root, more);
  const command = [process.execPath, join(root, 'dist/cli.cjs')];
  return { ...(await serve({ command, dataDir: join(root, 'docs/data') })), root, files };
}

test("the file holds all of the package, and nothing of the user's that lies in its folder", async () => {
  const site = await serveCheckout({
    'docs/diary.md': 'mine',
    'dist/types/notes.txt': 'mine',
    '.env': 'mine',
  });
  const file = await download(site);
  await run(dirname(file), 'tar', 'xzf', file);
  expect(digestsOf(join(dirname(file), 'package'))).toEqual(site.files);
});

test('a public site does not offer it', async () => {
  const site = await startFriend(undefined, { host: { isPublic: true } });
  expect((await site.get('/games/package.tgz')).status).toBe(404);
});

test("the notice's command installs it for good, hands it on unchanged, and updates with all data kept", {
  timeout: 600_000,
}, async () => {
  const [ana, ben] = await startFriends(2);
  await ana.newMatch('ghostgrid', ben);
  const [command] = /^npx .*/m.exec(ana.peer.privateOf().find(({ type }) => type === 'post').text);
  const sender = await serveCheckout();
  expect((await sender.page('/games/with-friends')).texts('#package code')).toEqual([command]);

  const [HOME, downloads, cache] = [tempDir(), tempDir(), tempDir()];
  const root = installStandIn({}, '1.4.0');
  symlinkSync(root, join(HOME, 'oasis'));
  // The friend has a home of their own, and the npm settings and downloads of whoever runs the test.
  const setting = async (name: string) => (await run('.', 'npm', 'config', 'get', name)).trim();
  symlinkSync(join(await setting('cache'), '_cacache'), join(cache, '_cacache'));
  const env = [
    `HOME=${HOME}`,
    `npm_config_cache=${cache}`,
    `npm_config_userconfig=${await setting('userconfig')}`,
  ];
  const installAndStart = async () => {
    const file = await download(sender, downloads);
    const bytes = readFileSync(file);
    const printed = await run(downloads, 'env', ...env, 'sh', '-c', command);
    const launcher = /start it with: (.*)/.exec(printed)[1];
    const oasis = await asPlayer(await startStandIn({ root, command: [launcher], env: { HOME } }));
    expect(readFileSync(await download(oasis)).equals(bytes)).toBe(true);
    return oasis;
  };

  const before = digestsOf(root);
  const first = await installAndStart();
  const friend = otherPlayer(first.id);
  await first.peer('add', friend.invite());
  await first.hasMatch(friend.matchId());
  await first.post('/games/notifications', { notify: 'off' });
  await first.close();

  writeFiles(sender.root, { 'dist/module.css': '/* Later */' });
  const second = await installAndStart();
  for (const folder of [join(cache, '_npx'), downloads]) rmSync(folder, { recursive: true });
  expect(await second.text('/game-assets/oasis-games.css')).toBe('/* Later */');
  await second.hasMatch(friend.matchId());
  expect(await second.text('/games/with-friends')).toContain('Notifications are off');
  expect([digestsOf(root), readdirSync(join(HOME, '.local/lib'))]).toEqual([before, ['oasis-games']]);
});
