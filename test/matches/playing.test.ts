import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { beginHold } from '../../src/ssb/embedded/hold.ts';
import { peerFolder } from '../../src/ssb/embedded/store.ts';
import { buildWithNotes } from '../support/checkout.ts';
import { listening, publishedIn } from '../support/friends.ts';
import { move, OPEN, playDue } from '../support/match-moves.ts';
import { startPlayer, startPlayers } from '../support/matches.ts';
import { meet, memoryPeer, startFriends } from '../support/network.ts';

// Only in this process: its games export no rules, so their turns and results are what the updates say.
vi.mock('../../src/generated/servers.ts', () => ({ SERVERS: new Map(), RULES_DIGEST: '' }));

const payloadsOf = (updates) => updates.map(({ payload }) => payload);
const sectionsOf = async (player, path = '/games/with-friends') =>
  [...(await player.page(path)).document.querySelectorAll('section:has(.og-row) > h2')].map(
    (title) => title.textContent,
  );

test('a match with its rules in the page goes from its invitation through turns to a result, a record and one rematch', async () => {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  meet(ana, ben);
  await ben.hasMatch(id);
  const row = { id, game: 'ghostgrid', members: [ana.id, ben.id], finished: false, summary: null };
  expect(await ana.matches()).toMatchObject([{ ...row, yourTurn: false }]);
  expect(await ben.matches()).toMatchObject([{ ...row, yourTurn: true }]);
  expect(await sectionsOf(ben, '/games')).toEqual(['Your turn']);
  await ben.get(`/games/ghostgrid?match=${id}`);
  expect(await sectionsOf(ben)).toEqual(['Waiting for others']);

  await ana.send(id, { payload: 1 });
  meet(ana, ben);
  await ben.hasMatch(id, 1);
  expect(await ben.match(id)).toMatchObject({ yourTurn: false, unseen: true });
  expect(await sectionsOf(ben, '/games')).toEqual(['New since you looked']);
  await ana.send(id, { payload: 2, notify: { '*': 'Go' }, summary: 'Round 1' });
  meet(ana, ben);
  await ben.hasMatch(id, 2);
  expect(await ben.match(id)).toMatchObject({ yourTurn: true, summary: 'Round 1' });
  expect((await ana.match(id)).yourTurn).toBe(false);
  await ben.send(id, { payload: 2.5, keepsTurn: true });
  expect((await ben.match(id)).yourTurn).toBe(true);
  await ben.send(id, { payload: 3, notify: { [ana.id]: 'Now you', [ben.id]: 'Done' } });
  meet(ana, ben);
  await ana.hasMatch(id, 4);
  expect([(await ana.match(id)).yourTurn, (await ben.match(id)).yourTurn]).toEqual([true, false]);

  await ana.send(id, { payload: 4, notify: { '*': '' }, result: { winners: [ben.id] } });
  meet(ana, ben);
  await ben.hasMatch(id, 5);
  expect(await ben.match(id)).toMatchObject({ finished: true, yourTurn: false, summary: 'Round 1' });
  expect(await ben.text(`/games/ghostgrid?match=${id}`)).toContain('won 1, lost 0, drawn 0');
  expect(await ana.text(`/games/ghostgrid?match=${id}`)).toContain('won 0, lost 1, drawn 0');

  expect(await ana.text('/games/with-friends')).toContain('won 0, lost 1, drawn 0');

  const offered = (await ben.post('/games/rematch', { match: id })).headers.get('location');
  meet(ana, ben);
  await expect.poll(ana.matches).toHaveLength(2);
  expect((await ana.post('/games/rematch', { match: id })).headers.get('location')).toBe(offered);
  expect((await ana.matches()).map(({ members }) => members[0])).toEqual([ben.id, ana.id]);

  const isOpen = ({ content }) => typeof content !== 'string';
  const publicTypes = ana.peer
    .feedOf(ana.id)
    .map(({ value }) => value)
    .filter(isOpen)
    .map(({ content }) => content.type);
  expect(publicTypes.sort()).toEqual(['about', 'contact']);
});

test('declining ends a match for two, counts as no loss, and stops the sending', async () => {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  meet(ana, ben);
  await ben.hasMatch(id);
  const decline = (await ben.page('/games/with-friends')).document.querySelector(
    'a[href^="/games/leave-match"]',
  );
  expect(decline.textContent).toBe('Decline');
  expect(await ben.text(decline.getAttribute('href'))).toContain('cannot be undone');
  await Promise.all([1, 2].map(() => ben.post('/games/leave-match', { match: id })));
  expect((await ben.send(id, { payload: 1 })).status).toBe(410);

  meet(ana, ben);
  await ana.hasMatch(id, 1);
  await ana.send(id, { payload: null, result: { winners: [ana.id] } });
  expect(await ana.updates(id)).toMatchObject([
    { from: ben.id, left: true, payload: null },
    { from: ana.id },
  ]);
  expect((await ana.page('/games/with-friends')).document.querySelector('.og-badge').textContent).toBe(
    'Declined',
  );
  expect(await ana.text(`/games/ghostgrid?match=${id}`)).not.toContain('Your record');
  expect(ben.peer.privateOf()).toHaveLength(1);
});

test('the page says who cannot hear whom, and Follow mends it', async () => {
  const ana = await startPlayer({ args: await listening() });
  const ben = await startPlayer({ args: ['--peer', (await ana.status()).address] });
  const id = await ana.newMatch('ghostgrid', ben);
  const shell = `/games/ghostgrid?match=${id}`;
  const follow = (await ana.page(shell)).document.querySelector('form[action="/games/follow-member"]');
  expect(follow.textContent).toContain('may never reach you');
  await ana.post('/games/follow-member', { match: id, member: ben.id });
  await expect.poll(async () => (await ana.page(shell)).document.querySelector('.og-problem')).toBeNull();

  await ben.hasMatch(id);
  await ben.post('/peer/block', { peer: ana.id });
  expect(await ben.matches()).toEqual([]);
  const stranger = await startPlayer();
  await ana.post('/peer/follow', { peer: stranger.id });
  const unheard = await ana.text(`/games/ghostgrid?match=${await ana.newMatch('ghostgrid', stranger)}`);
  expect(unheard).toContain('does not follow you, and so cannot hear your moves');
});

test('kill -9 loses no acknowledged update and doubles none, and serials outlast our own files', async () => {
  const [ana, ben] = (await startPlayers(['Ana', 'Ben'], { command: await buildWithNotes() })).players;
  const id = await ana.newMatch('notes', ben);
  await ben.hasMatch(id);
  const sendUntilKilled = async (first: number, killAfter: number) => {
    let next = first;
    const sendNext = () => ben.send(id, { payload: next }, `u${next}`).catch(() => null);
    while (next < first + killAfter && (await sendNext())?.ok) next++;
    const [last] = await Promise.all([
      sendNext(),
      ana.send(id, { payload: 'meanwhile' }).then(() => ben.stop('SIGKILL')),
    ]);
    if (last?.ok) next++;
    return next;
  };

  let acknowledged = 0;
  for (const killAfter of [0, 1, 4, 9]) {
    acknowledged = await sendUntilKilled(acknowledged, killAfter);
    await ben.restart();
    await ben.hasMatch(id);
    const own = payloadsOf(await ben.updates(id)).filter(Number.isInteger);
    expect([acknowledged, acknowledged + 1]).toContain(own.length);
  }
  expect((await ben.send(id, { payload: acknowledged }, `u${acknowledged}`)).status).toBe(200);
  const all = Array.from({ length: acknowledged + 1 }, (_, number) => number);
  for (const player of [ana, ben]) {
    await player.hasMatch(id, all.length + 4);
    expect(payloadsOf(await player.updates(id)).filter(Number.isInteger)).toEqual(all);
  }
  const boxed = publishedIn(ben.dataDir, ben.id).filter(({ content }) => typeof content === 'string');
  expect(boxed).toHaveLength(all.length);

  await ben.get(`/games/notes?match=${id}`);
  const before = await ben.updates(id);
  await ben.stop();
  rmSync(join(ben.dataDir, 'seen-matches.json'));
  rmSync(join(ben.dataDir, 'match-cache'), { recursive: true });
  rmSync(join(ben.dataDir, 'tried-messages.json'), { force: true });
  await ben.restart();
  expect(await ben.updates(id)).toEqual(before);
});

test('four real peers that vote while apart, and come back one by one, each list the true turn', async () => {
  const { players, relay } = await startPlayers(['Ana', 'Ben', 'Cai', 'Dee'], { relay: true });
  const [ana, ben, cai, dee] = players;
  const id = await ana.newMatch('tribunal', ben, cai, dee);
  await move(ana, id, { ...OPEN, cases: 3 });
  for (const player of players) await player.hasMatch(id, 1);
  await relay.stop();
  for (const player of [ana, ben, cai]) await playDue(player, id);
  for (const player of [ana, cai]) await player.stop('SIGKILL');
  await relay.restart();
  await dee.hasMatch(id, 2);
  for (const player of [cai, ana]) await player.restart();
  for (const player of players) await player.hasMatch(id, 4);
  const rows = await Promise.all(players.map((player) => player.match(id)));
  expect(rows.map(({ yourTurn }) => yourTurn)).toEqual([false, false, false, true]);
  expect(new Set(rows.map(({ summary }) => summary))).toEqual(new Set(['Accusations · cases: 3']));
});

test('a hold is named in the shell with its way out, and to the page that sends a move', async () => {
  const ana = await startPlayer();
  const id = await ana.newMatch('tribunal', memoryPeer());
  await ana.stop();
  beginHold(peerFolder(ana.dataDir), 'restored');
  await ana.restart();
  const shell = await ana.page(`/games/tribunal?match=${id}`);
  expect([shell.texts('#standing p')[0], shell.links('#standing .og-notice a')]).toEqual([
    expect.stringContaining('was restored'),
    ['/peer'],
  ]);
  expect(await (await ana.move(id, OPEN)).json()).toEqual({ reason: 'restored' });
  await ana.post('/peer/confirm-feed', {});
  await move(ana, id, OPEN);
});
