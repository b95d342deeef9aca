// Open challenges: who is shown one, for how long, and the match that accepting it starts.
import { expect, test } from 'vitest';
import { type Friend, meet, passDays, startFriends } from '../support/network.ts';

const GAME = { game: 'ghostgrid' };
const challengesOf = ({ peer }: Friend) =>
  peer.feedOf(peer.id).filter(({ value }) => value.content.type === 'gameChallenge');
const offersAt = async (friend: Friend) =>
  (await friend.text('/games')).split('/games/accept-challenge').length - 1;
const accept = (friend: Friend, { id }: { id: string }, more = GAME) =>
  friend.post('/games/accept-challenge', { author: id, ...more });

test('any number of followers may accept, and a second press leads to the same match', async () => {
  const friends = await startFriends(3);
  const [ana, ben, cai] = friends;
  await Promise.all([0, 1].map(() => ana.post('/games/open-challenge', { ...GAME, days: '3' })));
  await ana.post('/games/open-challenge', GAME);
  expect(challengesOf(ana)).toHaveLength(1);
  meet(...friends);
  expect(await Promise.all(friends.map(offersAt))).toEqual([0, 1, 1]);

  const linkFor = async (friend: Friend) => (await accept(friend, ana)).headers.get('location');
  const [first, second, other] = await Promise.all([ben, ben, cai].map(linkFor));
  expect([first, first === other]).toEqual([second, false]);
  await ana.post('/games/withdraw-challenge', GAME);
  await ana.restart(ana.peer.repair);
  meet(...friends);
  expect([await offersAt(ben), await linkFor(ben)]).toEqual([0, first]);
  expect(await ana.matches()).toMatchObject([0, 1].map(() => ({ game: 'ghostgrid', days: 3 })));

  await ana.post('/games/open-challenge', GAME);
  meet(...friends);
  expect(await linkFor(ben)).not.toBe(first);
});

test('it stands for a week, however it is dated, and only for those who follow its author', async () => {
  const friends = await startFriends(3);
  const [ana, ben, cai] = friends;
  cai.peer.write({ type: 'contact', contact: ana.id, following: false });
  passDays(300, ana);
  await ana.post('/games/open-challenge', GAME);
  meet(...friends);
  passDays(6.9, ben);
  expect([await offersAt(ben), await offersAt(cai)]).toEqual([1, 0]);
  passDays(0.2, ben);
  expect([await offersAt(ben), (await accept(ben, ana)).status, await ben.matches()]).toEqual([0, 400, []]);
});

test('a challenge for an unknown game, a malformed one and one that was never made lead nowhere', async () => {
  const [ana, ben] = await startFriends(2);
  const good = { type: 'gameChallenge', version: 1, ...GAME, open: true, at: Date.now() };
  for (const odd of [
    { game: 'chess' },
    { game: '__proto__' },
    { game: 7 },
    { at: 'now' },
    { open: 1 },
    { version: 2 },
  ])
    ana.peer.write({ ...good, ...odd });
  meet(ana, ben);
  expect(await offersAt(ben)).toBe(0);
  const refused = [
    accept(ben, ana),
    accept(ben, ana, { game: 'chess' }),
    accept(ben, { id: 'nobody' }),
    ben.post('/games/open-challenge', { game: 'chess' }),
    ben.post('/games/open-challenge', { ...GAME, days: '2' }),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual(refused.map(() => 400));
  ana.peer.write(good);
  meet(ana, ben);
  expect([await offersAt(ben), challengesOf(ben)]).toEqual([1, []]);
});

test.each(['say', 'claim', 'open-challenge', 'withdraw-challenge', 'accept-challenge'])(
  'another site cannot send %s',
  async (route) => {
    const [ana] = await startFriends(1);
    const request = {
      method: 'POST',
      headers: { origin: 'http://elsewhere.example' },
      body: new URLSearchParams(GAME),
    };
    expect((await fetch(`${ana.origin}/games/${route}`, request)).status).toBe(403);
  },
);
