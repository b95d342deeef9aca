// How Oasis tells that a match waits: the link in its top bar, and its own notifications.
import { expect, test } from 'vitest';
import { OASIS_PATHS } from '../../../src/hosts/oasis/paths.ts';
import { move, RESIGN } from '../../support/match-moves.ts';
import { asPlayer } from '../../support/matches.ts';
import { configFile, installStandIn, startStandIn, writeFiles } from '../../support/oasis.ts';
import { tempDir } from '../../support/serve.ts';
import { followedFriend, LAYOUTS } from '../../support/top-bar.ts';

const version = '1.4.0';
const linkOn = async (oasis, path = '/home') =>
  (await oasis.page(path)).texts('.top-bar-left li a[href="/games/with-friends"]').join().replace(/^\W+/, '');

test('the link counts the matches that wait, on any page and in any layout, and only for the user', async () => {
  const [root, env] = [installStandIn({}, version), { HOME: tempDir() }];
  const oasis = await asPlayer(await startStandIn({ root, env }));
  const friend = await followedFriend(oasis);
  const plain = await oasis.text('/home');
  expect(plain).not.toContain('with-friends');

  const first = await friend.challenge('first');
  await expect.poll(async () => (await oasis.get('/notifications')).json()).toHaveLength(1);
  await friend.challenge('second');
  const told = ['Your turn', expect.stringMatching(/^Ghost Grid, with @/)];
  await expect.poll(async () => (await oasis.get('/notifications')).json()).toEqual([told, told]);
  expect((await oasis.text('/home')).replace(/<li id="waiting.*?<\/li>/, '')).toBe(plain);
  for (const current of LAYOUTS[version]) {
    writeFiles(root, configFile({ ux: { current } }, version));
    for (const path of ['/home', '/games', '/games/zigzag'])
      expect(await linkOn(oasis, path), current + path).toBe('Your turn 2');
  }
  expect(await linkOn(oasis, '/c/home')).toBe('');
  await move(oasis, first, RESIGN);
  writeFiles(root, configFile({ language: 'es' }, version));
  expect(await linkOn(oasis)).toBe('Te toca 1');
  writeFiles(root, configFile({ modules: { gamesMod: 'off' } }, version));
  expect(await linkOn(oasis)).toBe('');
  writeFiles(root, configFile({}, version));
  expect((await oasis.close()).stderr).not.toContain('oasis-games');

  const open = await startStandIn({ root, env, args: ['--', '--public'] });
  await open.ready();
  for (const path of ['/home', '/games']) expect(await open.text(path)).not.toMatch(/with-friends|Your turn/);
});

test('without its notifications, one line says so, and the list offers only those of the browser', async () => {
  const oasis = await startStandIn({ root: installStandIn({ [OASIS_PATHS.notifications]: '' }, version) });
  expect((await oasis.page('/games/with-friends')).texts('#notifications button')).toEqual([
    'Notify me in this browser',
  ]);
  expect(await oasis.warnings()).toEqual([expect.stringContaining("Looked for Oasis's notifications")]);
});
