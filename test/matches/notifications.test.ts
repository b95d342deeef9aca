// A turn calls the user back: once, with no secret, and only if they want it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { move, playDue, RESIGN } from '../support/match-moves.ts';
import { meet, memoryPeer, passDays, startFriend, startFriends } from '../support/network.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true }));
afterEach(() => void vi.useRealTimers());

/** Ben's host notifies into `shown`. */
async function startPair(host = {}) {
  const shown = [];
  const [ana] = await startFriends(1);
  const peer = memoryPeer();
  for (const [one, other] of [
    [ana.peer, peer],
    [peer, ana.peer],
  ])
    one.write({ type: 'contact', contact: other.id, following: true });
  const ben = await startFriend(peer, { host: { notify: (one) => shown.push(one), ...host } });
  /** Ben takes in all that Ana has sent, and this much time passes. */
  const settle = async (milliseconds = 10_000) => {
    meet(ana, ben);
    await Promise.all([ana.matches(), ben.matches()]);
    await peer.clock.run(() => vi.advanceTimersByTimeAsync(milliseconds));
    await Promise.all([ana.matches(), ben.matches()]);
  };
  const playAll = async (player, match: string) => {
    while ((await playDue(player, match)).length > 0);
  };
  /** A duel that waits for Ben, who has not yet heard of it. */
  const challenge = async () => {
    const match = await ana.newMatch('ghostgrid', ben);
    await playAll(ana, match);
    return match;
  };
  /** Ben moves, and then Ana, unheard as yet. */
  const nextTurn = async (match: string) => {
    await playAll(ben, match);
    meet(ana, ben);
    await playAll(ana, match);
  };
  const choose = (fields) => ben.post('/games/notifications', fields);
  const take = async () => (await (await ben.post('/games/notification.json', {})).json()).notification;
  return { ana, ben, shown, settle, challenge, nextTurn, choose, take };
}

test('each turn is told once, by its game and friend, and not again after a repair, a restart or talk', async () => {
  const { ana, ben, shown, settle, challenge, nextTurn } = await startPair();
  const match = await challenge();
  await settle();
  const told = {
    title: 'Your turn',
    text: 'Ghost Grid, with Ana',
    link: `/games/ghostgrid?match=${match}#play`,
  };
  expect(shown).toEqual([told]);
  await nextTurn(match);
  await settle();
  expect(shown).toEqual([told, told]);

  const { reading } = await ben.read(match);
  ben.peer.repair();
  await expect.poll(async () => (await ben.read(match)).reading ?? reading).not.toBe(reading);
  await settle();
  for (const meanwhile of [() => {}, ben.loseCache]) {
    await ben.restart(meanwhile);
    await settle();
  }
  expect((await ana.post('/games/say', { match, text: 'Go on' })).status).toBe(302);
  await settle();
  expect([shown.length, (await ben.match(match)).yourTurn]).toEqual([2, true]);

  await nextTurn(match);
  await settle();
  expect(shown).toHaveLength(3);
});

test('turns that were in the log at the start are old, and those that come together are told together', async () => {
  const { ana, ben, shown, settle, challenge } = await startPair({ language: () => 'es' });
  await challenge();
  await ben.restart(() => meet(ana, ben));
  await settle();
  expect(shown).toEqual([]);
  await challenge();
  await challenge();
  await settle();
  expect(shown).toEqual([
    { title: 'Te toca', text: 'Partidas que te esperan: 2', link: '/games/with-friends' },
  ]);
});

test.each([
  ['is fetched just after the start', 3, 0, 0],
  ['comes later in a match that is long out of time', 30, 0.1, 0],
  ['the network held up', 3, 0.1, 1],
  ['was played last night', 0.5, 0, 1],
])('a turn from before the start that %s', async (_, daysBefore, daysAfter, told) => {
  const { ana, ben, shown, settle, challenge } = await startPair();
  const match = await challenge();
  await ben.restart(() => passDays(daysBefore, ana, ben));
  await ben.matches();
  passDays(daysAfter, ana, ben);
  await settle();
  expect([shown.length, (await ben.match(match)).yourTurn]).toEqual([told, true]);
});

test("nothing is told of the user's own new match, a turn that they see come, one that is over, or a stranger", async () => {
  const { ana, ben, shown, settle, challenge } = await startPair();
  await ben.newMatch('ghostgrid', ana);
  const [seen, over] = [await challenge(), await challenge()];
  await settle(0);
  await ben.get(`/games/ghostgrid?match=${seen}`);
  await move(ana, over, RESIGN);
  await settle();

  const stranger = await startFriend();
  await playDue(stranger, await stranger.newMatch('ghostgrid', ben));
  meet(stranger, ben);
  await settle();
  ben.peer.write({ type: 'contact', contact: stranger.id, following: true });
  await settle();
  expect((await ben.matches()).filter(({ yourTurn }) => yourTurn)).toHaveLength(3);
  expect(shown).toEqual([]);
});

test.each([{ isPublic: true }, { isSwitchedOn: (request) => request.get('Host') !== '' }])(
  'nor is anything with the host %o',
  async (host) => {
    const { shown, settle, challenge, ben } = await startPair(host);
    ben.matches = async () => ben.status();
    await challenge();
    await settle();
    expect(shown).toEqual([]);
  },
);

test('a mute and the switch for all are plain forms, and outlast a restart', async () => {
  const { ben, shown, settle, challenge, nextTurn, choose } = await startPair();
  const [muted, other] = [await challenge(), await challenge()];
  await settle();
  const toldOfNextTurns = async () => {
    shown.length = 0;
    for (const match of [muted, other]) await nextTurn(match);
    await settle();
    return shown.map(({ link }) => link);
  };
  const button = async () => (await ben.page(`/games/ghostgrid?match=${muted}`)).texts('#mute button');
  expect(await button()).toEqual(['Mute']);
  expect((await choose({ match: muted, notify: 'off' })).headers.get('location')).toContain(muted);
  await ben.restart();
  expect(await button()).toEqual(['Unmute']);
  expect(await toldOfNextTurns()).toEqual([expect.stringContaining(other)]);

  await choose({ notify: 'off' });
  await choose({ match: muted, notify: 'on' });
  await ben.restart();
  expect((await ben.page('/games/with-friends')).texts('#notifications button')).toEqual(['Switch on']);
  expect(await toldOfNextTurns()).toEqual([]);
  await choose({ notify: 'on' });
  await settle();
  expect(shown).toEqual([]);
  expect(await toldOfNextTurns()).toEqual(['/games/with-friends']);

  const refused = [
    {},
    { notify: 'loud' },
    { match: muted, notify: 'browser' },
    { match: 'x', notify: 'off' },
  ];
  expect(await Promise.all(refused.map(async (fields) => (await choose(fields)).status))).toEqual([
    400, 400, 400, 404,
  ]);
  expect((await ben.post('/games/notifications', { notify: 'off' }, { origin: 'null' })).status).toBe(403);
});

test('once the user has asked, one page may take a notification, and the host shows it only if none does', async () => {
  const { shown, settle, challenge, nextTurn, choose, take } = await startPair();
  const match = await challenge();
  await settle(2000);
  expect([await take(), shown.length]).toEqual([null, 1]);

  await choose({ notify: 'browser' });
  await nextTurn(match);
  await settle(2000);
  expect([await take(), await take()]).toEqual([shown[0], null]);
  await settle();
  expect(shown).toHaveLength(1);

  await nextTurn(match);
  await settle();
  expect([await take(), shown.length]).toEqual([null, 2]);
});

test('the title counts the matches that wait, and a shell leads to the one that has waited longest', async () => {
  const { ben, settle, challenge } = await startPair();
  const [first, second, third] = [await challenge(), await challenge(), await challenge()];
  await settle();
  const shell = async (match: string) => {
    const { document, links } = await ben.page(`/games/ghostgrid?match=${match}`);
    return [document.title, ...links('.og-next')];
  };
  expect((await ben.page('/games/with-friends')).document.title).toBe('(3) Your turn · With friends');
  expect(await shell(second)).toEqual(['(3) Your turn · Ghost Grid']);
  await move(ben, second, RESIGN);
  expect(await shell(second)).toEqual(['(2) Ghost Grid', `/games/ghostgrid?match=${first}#play`]);
  for (const match of [first, third]) await move(ben, match, RESIGN);
  expect(await shell(second)).toEqual(['Ghost Grid']);
});

test('the choices that were stored as version 1 still hold', async () => {
  const { ben, challenge, settle, choose } = await startPair();
  const match = await challenge();
  await settle();
  const sample = readFileSync('test/released/version-1/notifications.json', 'utf8');
  const own = sample.replace(/@.*ed25519/, ben.id).replace(/[0-9a-f]{32}/, match);
  await ben.restart(() => writeFileSync(join(ben.dataDir, 'notifications.json'), own));
  const buttons = async (path: string) => (await ben.page(path)).texts(':is(#notifications, #mute) button');
  expect(await buttons('/games/with-friends')).toEqual(['Switch on']);
  await choose({ notify: 'on' });
  expect(await ben.text('/games/with-friends')).toContain('data-asked="true"');
  expect(await buttons(`/games/ghostgrid?match=${match}`)).toEqual(['Unmute']);
});
