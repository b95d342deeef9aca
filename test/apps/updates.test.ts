// What the page of an added game is handed in a match, and in which order.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_UPDATES, UpdateFields } from '../../src/matches/messages.ts';
import { PageOrder } from '../../src/matches/page-order.ts';
import { PartJoiner, splitUpdate } from '../../src/matches/parts.ts';
import { meet, startFriends } from '../support/network.ts';
import { blankGame, giveGame, shellOf } from '../support/sent-games.ts';
import { originIn } from '../support/xdc.ts';

async function startMatch(people: number, manifest?: string) {
  const friends = await startFriends(people);
  const game = await blankGame({ manifest });
  await giveGame(game.file, ...friends);
  const id = await friends[0].newMatch(game.id, ...friends.slice(1));
  meet(...friends);
  const members = friends.map((friend) => friend.id);
  return {
    friends,
    id,
    game: game.id,
    /** Sends as a page that has been handed all that there is. */
    async play(friend, update: object) {
      const response = await friend.send(id, update, undefined, (await friend.read(id)).total);
      expect(response.status).toBe(200);
    },
    tell: (friend, content: object) => friend.peer.tell(members, { match: id, ...content }),
    handed: async (friend) => (await friend.updates(id)).map(({ serial, payload }) => `${serial} ${payload}`),
    notices: async (friend) => (await shellOf(friend, game.id, id)).texts('#late-updates p'),
  };
}

test('an answer waits for what it answers, the shell says for whom, and nobody waits for someone blocked', async () => {
  const { friends, id, play, handed, notices } = await startMatch(4);
  const [ana, ben, cai, dee] = friends;
  await play(ana, { payload: 'question' });
  meet(ana, ben);
  await play(ben, { payload: 'answer' });
  for (const friend of [cai, dee]) friend.peer.hear(ben.peer, ben.id);
  expect(await handed(cai)).toEqual([]);
  expect(await notices(cai)).toEqual([expect.stringContaining('earlier ones of Ana')]);
  meet(ana, cai);
  expect([await handed(cai), await notices(cai)]).toEqual([['1 question', '2 answer'], []]);

  await dee.say(id, 'Taken up, so it stays listed');
  dee.peer.write({ type: 'contact', contact: ana.id, blocking: true });
  expect([await handed(dee), await notices(dee)]).toEqual([['1 answer'], []]);
});

test('serials stay through a repair that reorders the log, a lost cache and a restart', async () => {
  const { friends, play, handed } = await startMatch(2);
  const [ana, ben] = friends;
  await play(ana, { payload: 'a' });
  await play(ben, { payload: 'b' });
  meet(ana, ben);
  expect([await handed(ana), await handed(ben)]).toEqual([
    ['1 a', '2 b'],
    ['1 b', '2 a'],
  ]);
  await ana.restart(() => [ana.peer.repair(), ana.loseCache()]);
  await play(ana, { payload: 'c' });
  expect(await handed(ana)).toEqual(['1 a', '2 b', '3 c']);
});

test('no feed id reaches the page, and its addresses still give turns and winners', async () => {
  const { friends, id, game, play } = await startMatch(2);
  const [ana, ben] = friends;
  await play(ana, { payload: 1, notify: { [`${id}-1`]: 'Go', [ana.id]: 'guessed' } });
  meet(ana, ben);
  await ben.shell(id);
  expect(await ben.match(id)).toMatchObject({ yourTurn: true });
  await play(ben, { payload: 2, result: { winners: [`${id}-1`] } });
  expect(await ben.match(id)).toMatchObject({ finished: true, winners: [ben.id] });
  const updates = await ben.updates(id);
  expect(updates).toMatchObject([
    { from: `${id}-0`, notify: { [`${id}-1`]: 'Go' } },
    { result: { winners: [`${id}-1`] } },
  ]);
  expect(JSON.stringify(updates)).not.toContain('ed25519');

  ana.peer.write({ type: 'about', about: ana.id, name: `Ana ${ana.id.slice(20, 30)}` });
  ben.peer.write({ type: 'about', about: ben.id, name: `Not ${ana.id.slice(1, 9)}` });
  meet(ana, ben);
  const { members } = await (await originIn(ben, `/games/${game}?match=${id}`)).setup();
  expect(members.map(({ name }) => name)).toEqual(['Player 1', 'Player 2']);

  await ben.post('/games/remove-game', { game });
  expect(await ben.updates(id)).toEqual(updates);
  // These peers carry no blobs, so the game can come back only from this machine.
  await ben.post('/games/accept-game', { match: id });
  expect((await shellOf(ben, game, id)).hasFrame).toBe(true);
});

test('a word to everyone calls the user once, and a document is named in the list', async () => {
  const { friends, id, play } = await startMatch(2);
  const [ana, ben] = friends;
  await play(ben, { payload: 1 });
  await play(ana, { payload: 2, notify: { '*': 'Checkmate' }, document: '<i>Final</i>' });
  meet(ana, ben);
  expect([(await ana.match(id)).yourTurn, (await ben.match(id)).yourTurn]).toEqual([false, true]);
  expect((await ben.page('/games/with-friends')).texts('.og-row .og-footnote bdi')).toEqual(['<i>Final</i>']);
  await ben.shell(id);
  expect(await ben.match(id)).toMatchObject({ yourTurn: false, finished: false });
});

test.each([
  ['name = "Plain"', ['1 a']],
  ['[oasis-games]\nleft_updates = true', ['1 a', '2 null']],
])('a member who leaves gives an update only if the manifest asks: %s', async (manifest, expected) => {
  const { friends, id, play, handed } = await startMatch(3, manifest);
  const [ana, ben] = friends;
  await play(ben, { payload: 'a' });
  await ben.post('/games/leave-match', { match: id });
  meet(ana, ben);
  expect(await handed(ana)).toEqual(expected);
});

test('an update of 128,000 bytes goes in parts at the pace, once, through a restart, and one more byte is refused', async () => {
  const { friends, id, notices } = await startMatch(7);
  const [ana, ben] = friends;
  const frame = { payload: '', notify: { [`${id}-1`]: '' } };
  const payload = 'é"'.repeat(30_000).padEnd(128_000 - JSON.stringify(frame).length - 60_000, 'x');
  const update = { ...frame, payload };
  expect(Buffer.byteLength(JSON.stringify(update))).toBe(128_000);
  expect((await ana.send(id, { ...frame, payload: `${payload}x` })).status).toBe(400);

  expect((await ana.send(id, update, 'big')).status).toBe(429);
  meet(ana, ben);
  expect(await ben.updates(id)).toEqual([]);
  expect(await notices(ben)).toEqual([expect.stringMatching(/Ana is on its way: 2\d of 42/)]);
  for (const status of [429, 200, 200]) {
    await ana.restart();
    expect([status, 200]).toContain((await ana.send(id, update, 'big')).status);
  }
  meet(ana, ben);
  expect(await ben.updates(id)).toMatchObject([{ ...update, serial: 1 }]);
  expect(ana.peer.privateOf().filter(({ kind, version }) => kind === 'part' && version === 2)).toHaveLength(
    42,
  );
});

test('parts that never come or do not fit hold nothing up, and the shell says so', async () => {
  const { friends, tell, handed, notices } = await startMatch(2);
  const [ana, ben] = friends;
  const [first, second] = splitUpdate({ payload: 'x'.repeat(5000) });
  const bad = [
    [second],
    [first, { ...second, count: 3 }],
    [first, { ...second, data: 'AAAA' }],
    [{ ...first, count: 1e9 }],
    [{ index: 0, count: 1, data: btoa('{"no":"payload"}') }],
  ];
  for (const [at, parts] of bad.entries()) {
    for (const part of parts) tell(ana, { version: 2, kind: 'part', id: `bad${at}`, part });
    meet(ana, ben);
    expect(await notices(ben)).toEqual([expect.stringContaining('do not fit')]);
  }
  tell(ana, { version: 2, kind: 'part', id: 'cut', part: first });
  tell(ana, { kind: 'update', id: 'later', update: { payload: 'later' }, seen: 'all' });
  meet(ana, ben);
  expect([await handed(ben), await notices(ben)]).toEqual([['1 later'], []]);
});

test('each part counts toward the cap, and an update that would pass it is not begun', async () => {
  const { friends, id, tell } = await startMatch(2);
  const [ana] = friends;
  const part = { index: 0, count: 2, data: '' };
  for (let at = 1; at < MAX_UPDATES; at++) tell(ana, { version: 2, kind: 'part', id: `p${at}`, part });
  await ana.restart();
  const { length } = ana.peer.log();
  await expect.poll(async () => (await ana.send(id, { payload: 'x'.repeat(5000) })).status).toBe(422);
  expect(ana.peer.log()).toHaveLength(length);
  expect((await ana.send(id, { payload: 'small' })).status).toBe(200);
  expect((await ana.send(id, { payload: 'small' })).status).toBe(422);
});

test('any payload comes out of its parts as it went in', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 6000, size: 'max' }), (payload) => {
      const joiner = new PartJoiner(UpdateFields);
      expect(splitUpdate({ payload }).flatMap((part) => joiner.add('u', part) ?? [])).toEqual([{ payload }]);
    }),
  );
});

const newOrder = (me: number) =>
  new PageOrder(4, { folder: undefined, me, isBlocked: () => false, warn() {} });
const member = fc.integer({ min: 0, max: 3 });

test('however feeds cross, every page gets each update once, after all that its sender had been handed', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(member, member), { maxLength: 60, size: 'max' }), (steps) => {
      const feeds = [[], [], [], []];
      const pages = feeds.map((_, me) => ({ order: newOrder(me), copied: [0, 0, 0, 0], got: [] }));
      const copy = (to: number, from: number) => {
        const { order, copied, got } = pages[to];
        for (const update of feeds[from].slice(copied[from])) order.add(from, update);
        copied[from] = feeds[from].length;
        for (const [serial, update] of order.read(got.length, Infinity).updates) {
          expect(update.after.filter((earlier) => !got.includes(earlier))).toEqual([]);
          expect(got.push(update)).toBe(serial);
        }
      };
      for (const [to, from] of steps) {
        const { order, got } = pages[to];
        if (to === from) feeds[to].push({ seen: order.seenAt(got.length), after: [...got] });
        copy(to, from);
      }
      for (const to of feeds.keys()) for (const from of feeds.keys()) copy(to, from);
      for (const { got, order } of pages)
        expect([new Set(got).size, order.awaited()]).toEqual([feeds.flat().length, []]);
    }),
  );
});

test('a false `seen` holds updates up only while the shell can name somebody', () => {
  const seen = fc.array(fc.nat(3), { maxLength: 7 });
  fc.assert(
    fc.property(fc.array(fc.tuple(member, seen)), (updates) => {
      const order = newOrder(0);
      for (const [from, claimed] of updates) order.add(from, { seen: claimed });
      expect(order.awaited().length > 0).toBe(order.read(0, 0).total < updates.length);
    }),
  );
});
