// Days a move, and going on without a silent member, on peers whose clocks the test moves.
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/games/kit/days.ts';
import { accuseLast, move, OPEN, playDue, START } from '../support/match-moves.ts';
import { type Friend, meet, passDays, startFriends } from '../support/network.ts';

const claimsOf = ({ peer }: Friend) => peer.privateOf().filter(({ kind }) => kind === 'claim');
const isOffered = async (friend: Friend, id: string) => (await friend.shell(id)).includes('/games/claim');

async function playOut(friend: Friend, id: string) {
  while ((await playDue(friend, id)).length > 0);
}

/** Both have moved, and it waits for Ben alone, who has not heard of Ana's latest moves. */
async function duelThatWaits() {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  await move(ana, id, START);
  meet(ana, ben);
  await playOut(ben, id);
  meet(ana, ben);
  await playOut(ana, id);
  const forge = (more = {}, by = ana) => {
    const seen = [ana, ben].map(
      ({ peer }) => peer.privateOf().filter(({ kind }) => kind === 'update').length,
    );
    const claim = {
      version: 2,
      kind: 'claim',
      match: id,
      silent: [1],
      seen,
      at: by.peer.clock.now(),
      ...more,
    };
    by.peer.tell([...new Set([ana.id, ben.id, by.id])], claim);
    return seen;
  };
  return { ana, ben, id, forge };
}

/** All but the last member have voted. */
async function trialThatWaits(count: number) {
  const friends = await startFriends(count);
  const id = await friends[0].newMatch('tribunal', ...friends.slice(1));
  await move(friends[0], id, OPEN);
  meet(...friends);
  for (const friend of friends.slice(0, -1)) await playDue(friend, id);
  meet(...friends);
  return { friends, id };
}

async function playToEnd(friends: Friend[], id: string) {
  for (let visits = 0; visits < 4; visits++) {
    for (const friend of friends) await playDue(friend, id);
    meet(...friends);
  }
}

test('a match has the days that were chosen, which its notice states and its rematch keeps', async () => {
  const [ana, ben] = await startFriends(2);
  const start = (days) => ana.post('/games/new-match', { game: 'ghostgrid', with: ben.id, days });
  for (const days of ['2', '0', 'soon', '7.0']) expect((await start(days)).status).toBe(400);
  const id = /match=(\w+)/.exec((await start('3')).headers.get('location'))[1];
  expect(ana.peer.privateOf().at(-1).text).toContain('3 days a move');
  meet(ana, ben);
  passDays(2, ben);
  expect(await ben.text('/games/with-friends')).toContain('Time runs out in 24 hours');
  await ben.post('/games/leave-match', { match: id });
  await ben.post('/games/rematch', { match: id });
  await ben.newMatch('ghostgrid', ana);
  expect((await ben.matches()).map(({ days }) => days)).toEqual([7, 3, 3]);
});

test('the chance to claim is news until it is seen, and each side is told what it can still do', async () => {
  const { ana, ben, id } = await duelThatWaits();
  meet(ana, ben);
  await ana.shell(id);
  expect(await ana.text('/games')).not.toContain(id);
  passDays(7, ana, ben);
  await expect.poll(async () => (await ana.match(id)).unseen).toBe(true);
  expect(await ana.text('/games')).toContain('Time is up: you can claim');
  expect(await ben.text('/games')).toContain('Time is up, but you can still move');
  await ana.shell(id);
  await ana.restart();
  expect((await ana.match(id)).unseen).toBe(false);
});

test('a trial tells a member who was claimed out from one who left', async () => {
  const { friends, id } = await trialThatWaits(4);
  passDays(7, ...friends);
  await friends[0].claim(id);
  await friends[1].post('/games/leave-match', { match: id });
  meet(...friends);
  const { players } = (await friends[2].view(id)).view;
  expect([players[1].attendance, players[3].attendance]).toEqual(['left', 'outOfTime']);
});

test('a duel is won by a claim once the days have passed, and not before', async () => {
  const { ana, ben, id } = await duelThatWaits();
  meet(ana, ben);
  passDays(5, ana, ben);
  await ben.say(id, 'Soon, I promise');
  meet(ana, ben);
  const early = await ana.claim(id);
  expect([early.status, await isOffered(ana, id)]).toEqual([400, false]);
  expect(await early.text()).toContain('Their time runs out in 2 days');

  passDays(2, ana, ben);
  expect(await ana.shell(id)).toMatch(/id="claim".*last heard from 2 days ago/);
  expect([await isOffered(ben, id), (await ben.claim(id)).status]).toEqual([false, 400]);
  const presses = await Promise.all([0, 1].map(() => ana.claim(id, { member: ben.id })));
  presses.push(await ana.claim(id, { member: ben.id }));
  expect([presses.map(({ status }) => status), claimsOf(ana)]).toMatchObject([
    [302, 302, 302],
    [{ version: 2 }],
  ]);
  const [late] = await Promise.all([ben.view(id), ben.shell(id)]);
  meet(ana, ben);
  for (const friend of [ana, ben])
    expect(await friend.match(id)).toMatchObject({ finished: true, winners: [ana.id], silent: [ben.id] });
  expect((await ben.match(id)).unseen).toBe(true);
  expect(await ben.shell(id)).toContain('Your time ran out');
  expect([late.view.isClaimed, (await ben.view(id)).view.isClaimed]).toEqual([false, true]);

  // Neither a page from before the claim, nor its Leave, undoes it.
  const { view } = late;
  const [game] = view.due;
  const turn = { type: 'turn', game, round: view.games[game].view.round, action: view.games[game].autopilot };
  expect(await (await ben.move(id, turn)).json()).toEqual({ reason: 'outOfTime' });
  await ana.post('/games/leave-match', { match: id });
  await ana.restart(ana.peer.repair);
  expect((await ana.match(id)).winners).toEqual([ana.id]);
});

test('a turn that reached a friend late gives them its days, and their move voids the claim', async () => {
  const { ana, ben, id } = await duelThatWaits();
  passDays(8, ana, ben);
  await ana.claim(id);
  meet(ana, ben);
  expect(await ana.shell(id)).toContain('they may still move');
  passDays(6, ana, ben);
  expect(await ben.match(id)).toMatchObject({ finished: false, yourTurn: true });
  expect(await ben.shell(id)).toMatch(/your turn reached you late.*Time runs out in 24 hours/);
  await playOut(ben, id);
  meet(ana, ben);
  expect(await ana.match(id)).toMatchObject({ finished: false, yourTurn: true, silent: [] });
});

test('those days end by the clock alone, through a restart too', async () => {
  const { ana, ben, id } = await duelThatWaits();
  passDays(8, ana, ben);
  await ana.claim(id);
  meet(ana, ben);
  expect((await ben.match(id)).yourTurn).toBe(true);
  await ben.restart(() => passDays(7, ben));
  expect(await ben.match(id)).toMatchObject({ finished: true, winners: [ana.id] });
});

test('a claim from a fast clock waits for this one, and a move meanwhile voids it', async () => {
  const { ana, ben, id } = await duelThatWaits();
  meet(ana, ben);
  passDays(400, ana);
  await ana.claim(id);
  meet(ana, ben);
  passDays(30, ben);
  expect(await ben.match(id)).toMatchObject({ finished: false, yourTurn: true });
  await playOut(ben, id);
  passDays(400, ben);
  meet(ana, ben);
  for (const friend of [ana, ben]) expect((await friend.match(id)).finished).toBe(false);
});

test('a move from a fast clock is claimed against only when the claim would count', async () => {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  await move(ana, id, START);
  meet(ana, ben);
  passDays(5, ben);
  await playOut(ben, id);
  meet(ana, ben);
  await playOut(ana, id);
  passDays(8, ana);
  expect(await (await ana.claim(id)).text()).toContain('in 4 days');
  passDays(4, ana);
  await ana.claim(id);
  expect((await ana.match(id)).winners).toEqual([ana.id]);
});

test("a claim that is early, forged, malformed or an outsider's changes nothing", async () => {
  const { ana, ben, id, forge } = await duelThatWaits();
  const [cai] = await startFriends(1);
  meet(ana, ben);
  const [mine, theirs] = forge();
  passDays(8, ana, ben, cai);
  forge({}, cai);
  forge({ silent: [0] }, ben);
  const seens = [
    [mine, theirs - 1],
    [mine - 1, theirs],
    [mine, theirs + 1],
    [mine],
    [mine, theirs, 0],
    'all',
  ];
  for (const seen of seens) forge({ seen });
  for (const silent of [[], [0], [0, 1], [1, 1], [5], [-1], [ben.id]]) forge({ silent });
  for (const at of [undefined, 'now', ana.peer.clock.now() - 2 * DAY_MS]) forge({ at });
  forge({ version: 1 });
  meet(ana, ben, cai);
  for (const friend of [ana, ben]) {
    expect(await friend.match(id)).toMatchObject({ finished: false, yourTurn: friend === ben });
    expect(await friend.shell(id)).not.toContain('newer oasis-games');
  }
  forge();
  meet(ana, ben);
  expect((await ben.match(id)).winners).toEqual([ana.id]);
});

test('an invitation that is never answered is called off, and counts for nobody', async () => {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  await move(ana, id, START);
  await playOut(ana, id);
  passDays(7, ana);
  await ana.claim(id);
  expect(await ana.match(id)).toMatchObject({ finished: true, winners: [] });
  expect(await ana.shell(id)).toContain('Called off');
});

test('a trial goes on without one of four, whose late vote does not count', async () => {
  const { friends, id } = await trialThatWaits(4);
  const [ana, ben, cai, dee] = friends;
  passDays(7, ...friends);
  await ben.claim(id);
  await cai.claim(id);
  await playDue(dee, id);
  meet(...friends);
  await playToEnd([ana, ben, cai], id);
  meet(...friends);
  const { winners } = await ana.match(id);
  expect(winners).not.toBeNull();
  for (const friend of friends) expect(await friend.match(id)).toMatchObject({ winners, silent: [dee.id] });
  expect(await dee.shell(id)).toContain('Your time ran out');
});

test('a member who is out of a trial that goes on starts no second one', async () => {
  const { friends, id } = await trialThatWaits(5);
  const [ana, , , leaver, silent] = friends;
  await leaver.post('/games/leave-match', { match: id });
  meet(...friends);
  passDays(7, ...friends);
  await ana.claim(id);
  meet(...friends);
  for (const friend of [leaver, silent]) {
    expect(await friend.match(id)).toMatchObject({ finished: true });
    expect(await friend.shell(id)).not.toContain('/games/rematch');
    expect((await friend.post('/games/rematch', { match: id })).headers.get('location')).toContain(id);
  }
  await playToEnd(friends.slice(0, 3), id);
  meet(...friends);
  expect(await silent.shell(id)).toContain('/games/rematch');
});

test('a claim gives way if the trial is finished without it', async () => {
  const friends = await startFriends(4);
  const [ana, ben, cai, dee] = friends;
  const id = await ana.newMatch('tribunal', ben, cai, dee);
  const denial = await accuseLast(friends, id);
  passDays(7, ...friends);
  await ben.claim(id);
  await move(dee, id, denial);
  const { winners } = await dee.match(id);
  expect([(await ben.match(id)).silent, winners]).toEqual([[dee.id], expect.any(Array)]);
  meet(...friends);
  for (const friend of friends) expect(await friend.match(id)).toMatchObject({ winners, silent: [] });
});

test('someone whose turn comes only by a claim has the days from then', async () => {
  const friends = await startFriends(4);
  const [ana, ben, cai, dee] = friends;
  const id = await ana.newMatch('tribunal', ben, cai, dee);
  meet(...friends);
  passDays(7, ...friends);
  await cai.claim(id);
  meet(...friends);
  expect(await ben.match(id)).toMatchObject({ yourTurn: true, silent: [ana.id] });
  expect(await (await cai.claim(id)).text()).toContain('in 7 days');
  const at = dee.peer.clock.now() + 1;
  dee.peer.tell(
    friends.map(({ id }) => id),
    { version: 2, kind: 'claim', match: id, silent: [1], seen: [0, 0, 0, 0], at },
  );
  passDays(1, ...friends);
  meet(...friends);
  expect((await cai.match(id)).silent).toEqual([ana.id]);
  passDays(6, ...friends);
  await cai.claim(id);
  expect(await cai.match(id)).toMatchObject({ yourTurn: true, silent: [ana.id, ben.id] });
});
