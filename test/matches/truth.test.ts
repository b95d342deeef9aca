// What the list says of duels and trials when moves cross, with no page opened.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createRandom } from '../../src/games/kit/random.ts';
import { dueMoves, move, OPEN, playDue, RESIGN, START } from '../support/match-moves.ts';
import { type Friend, meet, memoryPeer, startFriend, startFriends } from '../support/network.ts';
import { parsePage } from '../support/page.ts';

const DAY_MS = 86_400_000;
const turnsOf = (friends: Friend[], id: string) =>
  Promise.all(friends.map(async (friend) => (await friend.match(id)).yourTurn));
const badgeOf = async (friend: Friend, id: string) =>
  (await friend.page('/games/with-friends')).texts(`#match-${id} .og-badge`).join();
const recordOf = async (friend: Friend) =>
  /won \d+, lost \d+, drawn \d+/.exec(await friend.text('/games/with-friends'))?.[0];
const leave = (friend: Friend, id: string, more = {}) =>
  friend.post('/games/leave-match', { match: id, ...more });
const noticesOf = ({ peer }: Friend) => peer.privateOf().filter(({ type }) => type === 'post');

async function invited(game: string, count: number) {
  const friends = await startFriends(count);
  const id = await friends[0].newMatch(game, ...friends.slice(1));
  meet(...friends);
  return { friends, id };
}

/** Both have moved, and it is the creator's turn in neither game. */
async function duelUnderWay() {
  const { friends, id } = await invited('ghostgrid', 2);
  await move(friends[0], id, START);
  meet(...friends);
  await playDue(friends[1], id);
  meet(...friends);
  return { friends, id };
}

async function openTrial(count: number) {
  const { friends, id } = await invited('tribunal', count);
  await move(friends[0], id, { ...OPEN, cases: 3 });
  meet(...friends);
  return { friends, id };
}

/** A ballot that accuses one player in every case. */
const accusing = (accused: string, prediction = accused) => ({
  type: 'caseVoting',
  answers: [0, 1, 2].map((index) => ({ case: index, accused: [accused], prediction, evidence: [] })),
});

function travel(milliseconds: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + milliseconds });
  onTestFinished(() => void vi.useRealTimers());
}

describe('whose turn it is', () => {
  test.each(['ghostgrid', 'tribunal'])(
    "a %s that is not set up is its creator's turn, and new to the friend",
    async (game) => {
      const { friends, id } = await invited(game, 2);
      expect(await turnsOf(friends, id)).toEqual([true, false]);
      expect([(await friends[1].match(id)).unseen, await badgeOf(friends[1], id)]).toEqual([true, 'New']);
      await friends[1].get(`/games/${game}?match=${id}`);
      expect([(await friends[1].match(id)).unseen, await badgeOf(friends[1], id)]).toEqual([false, '']);
    },
  );

  test('after two ballots cross, it is the turn of only those who have not voted', async () => {
    const { friends, id } = await openTrial(4);
    for (const friend of friends.slice(1, 3)) await move(friend, id, accusing('0'));
    meet(...friends);
    expect(await turnsOf(friends, id)).toEqual([true, false, false, true]);
  });

  test.each(['votes', 'leaves', 'is closed out'])(
    'the accused has the turn when the last voter %s',
    async (last) => {
      const { friends, id } = await openTrial(4);
      const [ana, ben, cai, dee] = friends;
      await move(ben, id, accusing('0'));
      for (const friend of [ana, cai]) await move(friend, id, accusing('1'));
      if (last === 'votes') await move(dee, id, accusing('1'));
      if (last === 'leaves') await leave(dee, id);
      meet(ana, ben, cai);
      if (last === 'is closed out') await move(ana, id, (await ana.view(id)).view.close);
      meet(...friends);
      expect(await turnsOf(friends, id)).toEqual([false, true, false, false]);
    },
  );

  test("a summary is in its reader's language, and the update still tells an earlier release what it needs", async () => {
    const { friends } = await duelUnderWay();
    const summaryIn = async (language) =>
      (await (await friends[0].get('/games/matches.json', { cookie: `language=${language}` })).json())[0]
        .summary;
    expect(await summaryIn('en')).toBe('Small map · round 1 of 30');
    expect(await summaryIn('es')).toMatch(/^Mapa.* 1 de 30$/);
    expect(friends[1].peer.privateOf().at(-1).update).toMatchObject({
      summary: 'Small map · round 1 of 30',
      notify: { [friends[0].id]: '' },
      keepsTurn: true,
    });
  });
});

describe('how it ended', () => {
  test('when both resign while apart nobody has won, and no record has it', async () => {
    const { friends, id } = await duelUnderWay();
    for (const friend of friends) await move(friend, id, RESIGN);
    expect(await recordOf(friends[0])).toBe('won 0, lost 1, drawn 0');
    meet(...friends);
    for (const friend of friends) {
      expect(await friend.match(id)).toMatchObject({ finished: true, winners: [] });
      expect([await badgeOf(friend, id), await recordOf(friend)]).toEqual(['Called off', undefined]);
    }
  });

  test('a friend who leaves in mid-game loses, whatever result they sent', async () => {
    const { friends, id } = await duelUnderWay();
    const [ana, ben] = friends;
    const update = { payload: null, result: { winners: [ben.id] } };
    ben.peer.tell([ana.id, ben.id], { kind: 'update', match: id, id: 'claim', update });
    meet(ana, ben);
    expect([(await ana.match(id)).finished, await recordOf(ana)]).toEqual([false, undefined]);
    await leave(ben, id);
    meet(ana, ben);
    expect([await badgeOf(ana, id), await recordOf(ana)]).toEqual(['You won', 'won 1, lost 0, drawn 0']);
    expect([await badgeOf(ben, id), await recordOf(ben)]).toEqual(['You lost', 'won 0, lost 1, drawn 0']);
  });

  test.each([
    ['ghostgrid', [], 0, 'Withdrawn'],
    ['ghostgrid', [START], 0, 'Withdrawn'],
    ['ghostgrid', [START, RESIGN], null, 'Withdrawn'],
    ['ghostgrid', [START], 1, 'Declined'],
    ['tribunal', [OPEN], 0, 'Withdrawn'],
    ['tribunal', [], 1, 'Declined'],
  ])('a %s after %j that member %s leaves is %s', async (game, moves, leaver, name) => {
    const { friends, id } = await invited(game, 2);
    await move(friends[0], id, ...moves);
    if (leaver !== null) await leave(friends[leaver], id);
    meet(...friends);
    for (const friend of friends) {
      expect(await friend.match(id)).toMatchObject({ finished: true, yourTurn: false, winners: [] });
      expect([await badgeOf(friend, id), await recordOf(friend)]).toEqual([name, undefined]);
      const frames = (await friend.page(`/games/${game}?match=${id}`)).texts('iframe');
      expect([frames.length, (await friend.move(id, OPEN)).ok]).toEqual([game === 'tribunal' ? 0 : 1, false]);
    }
  });

  test('a bot that wins a trial is named', async () => {
    const { friends, id } = await openTrial(2);
    // Members who accuse only each other, and bet on themselves, seldom outscore both bots.
    const badges = [];
    for (let match = id; badges.length < 20 && !badges.at(-1)?.startsWith('Won by'); ) {
      for (const [at, friend] of friends.entries())
        await move(friend, match, accusing(String(1 - at), String(at)));
      for (meet(...friends); !(await friends[0].match(match)).finished; meet(...friends))
        for (const friend of friends) await playDue(friend, match);
      badges.push(await badgeOf(friends[1], match));
      match = await friends[0].newMatch('tribunal', friends[1]);
      await move(friends[0], match, { ...OPEN, cases: 3 });
      meet(...friends);
    }
    expect(badges.at(-1)).toMatch(/^Won by the bot [A-Z][a-z]+$/);
  });

  test('a Decline from before the first move asks again, and costs nothing', async () => {
    const { friends, id } = await duelUnderWay();
    const [, ben] = friends;
    const asked = (await leave(ben, id, { as: 'decline' })).headers.get('location');
    expect((await ben.match(id)).finished).toBe(false);
    expect((await ben.page(asked)).text).toMatch(/A move has been made since.*may count as lost/);
  });
});

describe('a move is checked before it is published', () => {
  test("of two tabs' moves for one turn the second is refused, and a repeat of the first is not", async () => {
    const { friends, id } = await invited('ghostgrid', 2);
    const [ana] = friends;
    const start = (map, updateId) => ana.move(id, { type: 'start', map }, updateId);
    const answers = await Promise.all([start('small', 'a'), start('large', 'b')]);
    const [taken, refused] = answers[0].ok ? [0, 1] : [1, 0];
    expect([answers[refused].status, await answers[refused].json()]).toEqual([
      409,
      { reason: 'notYourTurn' },
    ]);
    expect((await start('medium', 'ab'[taken])).status).toBe(200);
    expect(ana.peer.privateOf().filter(({ kind }) => kind === 'update')).toHaveLength(1);
  });

  test('a move and Leave at one moment both settle', async () => {
    for (const isLeaveFirst of [true, false]) {
      const { friends, id } = await invited('ghostgrid', 2);
      const calls = [() => leave(friends[0], id), () => friends[0].move(id, START)];
      const answers = await Promise.all((isLeaveFirst ? calls : calls.toReversed()).map((call) => call()));
      expect([
        [200, 302],
        [302, 410],
      ]).toContainEqual(answers.map(({ status }) => status).sort());
    }
  });

  test('a publish that answers late is named as that, and goes once', async () => {
    const { friends, id } = await invited('ghostgrid', 2);
    const [ana] = friends;
    let finishRepair;
    ana.peer.failPublish = () => new Promise((resolve) => (finishRepair = resolve));
    expect(await (await ana.move(id, START, 'a')).json()).toEqual({ reason: 'slow' });
    const again = ana.move(id, START, 'a');
    finishRepair();
    expect([(await again).status, (await ana.match(id)).updates]).toEqual([200, 1]);
  });

  test("a full disk under another program's peer is named", async () => {
    const { friends, id } = await invited('ghostgrid', 2);
    friends[0].peer.failPublish = () => Promise.reject(new Error('ENOSPC: no space left on device, write'));
    expect(await (await friends[0].move(id, START)).json()).toEqual({ reason: 'diskFull' });
  });

  test('an invitation names its rules, and one of later rules asks for an update', async () => {
    const { friends, id } = await invited('ghostgrid', 2);
    const [ana, ben] = friends;
    const members = [ana.id, ben.id];
    expect(ana.peer.privateOf()[0]).toMatchObject({ version: 1, kind: 'invite', rules: 1 });
    ana.peer.tell(members, { kind: 'invite', nonce: 'later', game: 'ghostgrid', members, rules: 2 });
    ana.peer.tell(members, {
      kind: 'update',
      match: id,
      id: 'a',
      update: { payload: { version: 2, move: START } },
    });
    meet(ana, ben);
    const later = (await ben.matches()).find((match) => match.id !== id);
    const shell = await ben.page(`/games/ghostgrid?match=${later.id}`);
    expect([shell.texts('#standing').join(), shell.texts('iframe')]).toEqual([
      expect.stringContaining('Update yours'),
      [],
    ]);
    expect((await ben.move(later.id, RESIGN)).status).toBe(409);
    expect((await ben.view(id)).view.map).toBeNull();
  });
});

describe('a line of rematches has one open match', () => {
  const rematch = async (friend: Friend, id: string) =>
    /match=(\w+)/.exec((await friend.post('/games/rematch', { match: id })).headers.get('location'))[1];
  const openAt = async (friend: Friend) =>
    (await friend.matches()).flatMap(({ id, finished }) => (finished ? [] : id));

  async function crossedRematches() {
    const { friends, id } = await duelUnderWay();
    await move(friends[0], id, RESIGN);
    meet(...friends);
    const [kept, other] = [await rematch(friends[0], id), await rematch(friends[1], id)];
    await move(friends[1], other, START);
    return { friends, id, kept, other };
  }

  test("of two that cross, the first member's is kept, and both leave the other", async () => {
    const { friends, id, kept, other } = await crossedRematches();
    meet(...friends);
    for (const friend of friends) {
      expect((await friend.matches()).map((match) => match.id).sort()).toEqual([id, kept].sort());
      expect((await friend.get(`/games/ghostgrid?match=${other}`)).headers.get('location')).toContain(kept);
      await expect.poll(() => friend.peer.privateOf().at(-1)).toMatchObject({ kind: 'leave', match: other });
    }
    meet(...friends);
    expect((await friends[1].view(kept)).replaces).toEqual([other]);

    await leave(friends[1], kept);
    meet(...friends);
    const next = await rematch(friends[1], id);
    meet(...friends);
    expect([
      await openAt(friends[0]),
      await rematch(friends[0], id),
      await rematch(friends[0], other),
    ]).toEqual([[next], next, next]);
    expect(friends[1].peer.privateOf().findLast(({ kind }) => kind === 'invite').rematchOf).toBe(kept);
    expect(await friends[0].matches()).toHaveLength(3);
  });

  test('one in which two people have moved is not left', async () => {
    const { friends, kept, other } = await crossedRematches();
    const [ana, ben] = friends;
    const split = { type: 'turn', game: 1, round: 1, action: { type: 'split', shares: [100] } };
    ana.peer.tell([ana.id, ben.id], {
      kind: 'update',
      match: other,
      id: 'a',
      update: { payload: { version: 1, move: split } },
    });
    meet(ana, ben);
    for (const friend of friends) expect((await openAt(friend)).sort()).toEqual([kept, other].sort());
  });

  test('the cases that were sent in the one that gave way are offered in the other', async () => {
    const { friends, id } = await invited('tribunal', 2);
    await leave(friends[1], id);
    meet(...friends);
    const [kept, other] = [await rematch(friends[0], id), await rematch(friends[1], id)];
    const own = { text: 'Who hid the remote?', title: 'Keeper' };
    await move(friends[1], other, { type: 'case', ...own }, OPEN);
    meet(...friends);
    expect((await friends[0].view(kept)).view.offered).toEqual([own]);
  });
});

describe('inbox notices', () => {
  async function cutOff(meanwhile: (friends: Friend[], id: string) => unknown = () => {}) {
    const friends = await startFriends(3);
    const [ana] = friends;
    ana.peer.failPublish = ({ type }) => type === 'post' && Promise.reject(new Error('Killed'));
    const id = await ana.newMatch('tribunal', ...friends.slice(1));
    await move(ana, id, OPEN);
    await ana.close();
    meet(...friends);
    await meanwhile(friends, id);
    meet(...friends);
    ana.peer.failPublish = () => {};
    await ana.restart();
    // Its own notice goes after whatever the start found to be owed.
    const other = await ana.newMatch('tribunal', friends[1]);
    const told = () => noticesOf(ana).flatMap(({ to, gameMatch }) => (gameMatch.match === other ? [] : to));
    return { friends, told };
  }

  test('one that a kill cut off goes at the next start, once, and not to a friend who has moved', async () => {
    const { friends, told } = await cutOff((all, id) => playDue(all[1], id));
    await expect.poll(told).toEqual([friends[2].id]);
    await friends[0].restart();
    await friends[0].newMatch('tribunal', friends[1]);
    expect(noticesOf(friends[0])).toHaveLength(3);
  });

  test.each([
    ['a week later', () => travel(8 * DAY_MS)],
    ['for a match that has ended', (all, id) => Promise.all(all.slice(1).map((friend) => leave(friend, id)))],
  ])('it does not go %s', async (_, meanwhile) => {
    expect((await cutOff(meanwhile)).told()).toEqual([]);
  });

  test('all friends share one, and no two have one subject', async () => {
    const { friends, id } = await openTrial(3);
    const [ana, ben, cai] = friends;
    await ana.newMatch('tribunal', ben, cai);
    await move(ana, id, accusing('1'));
    await ana.post('/games/remind', { match: id });
    travel(DAY_MS + 60_000);
    await ana.post('/games/remind', { match: id });
    expect(noticesOf(ana).map(({ to }) => to)).toEqual(Array(4).fill([ben.id, cai.id]));
    expect(new Set(noticesOf(ana).map(({ subject }) => subject)).size).toBe(4);
  });

  test("Remind reaches those whom the rules wait for, never on the user's own turn, and outlasts a fast clock", async () => {
    const { friends, id } = await openTrial(3);
    const [ana, ben, cai] = friends;
    const panel = async () =>
      (await ana.page(`/games/tribunal?match=${id}`)).texts('#buttons button, #buttons ~ .og-footnote');
    await ana.post('/games/remind', { match: id });
    expect([await panel(), noticesOf(ana).length]).toEqual([[], 1]);
    await move(ana, id, accusing('1'));
    await move(ben, id, accusing('0'));
    meet(...friends);
    expect(await panel()).toEqual(['Remind', expect.stringContaining('outside Oasis has no inbox')]);
    travel(30 * DAY_MS);
    await ana.post('/games/remind', { match: id });
    expect([noticesOf(ana).at(-1).to, (await panel())[0]]).toEqual([
      [cai.id],
      expect.stringContaining('was sent'),
    ]);
    vi.useRealTimers();
    expect((await panel())[0]).toBe('Remind');
  });
});

describe('other people', () => {
  test('a block in mid-trial is named to everyone, and the moves of a blocked creator still count', async () => {
    const { friends, id } = await openTrial(3);
    const [ana, ben, cai] = friends;
    await move(ben, id, accusing('0'));
    await ben.post('/games/block-author', { id: ana.id, blocking: 'true' });
    await move(ana, id, ...dueMoves(await ana.view(id), createRandom(1)));
    await move(cai, id, accusing('1'));
    meet(...friends);
    const shells = await Promise.all(friends.map((friend) => friend.page(`/games/tribunal?match=${id}`)));
    expect(shells.map(({ texts }) => texts('#standing .og-problem p')[0].split(/[,.]/)[0])).toEqual([
      'Ben blocks you',
      'You block Ana',
      'Ben blocks Ana',
    ]);
    expect(shells[1].links('#standing .og-notice a')).toEqual([
      `/games/block-author?id=${encodeURIComponent(ana.id)}`,
    ]);
    const [blocker, other] = [await ben.view(id), await cai.view(id)];
    expect([blocker.view.phase, /Line \d/.test(JSON.stringify(blocker))]).toEqual([other.view.phase, false]);
    expect(other.view.phase).not.toBe('caseVoting');
  });

  test('the lobby tells of an invitation from a stranger, and who in common follows them', async () => {
    const [ana, ben] = await startFriends(2);
    const stranger = await startFriend();
    stranger.peer.write({ type: 'about', about: stranger.id, name: 'Zoe' });
    ben.peer.write({ type: 'contact', contact: stranger.id, following: true });
    const id = await stranger.newMatch('ghostgrid', ana);
    meet(ana, ben, stranger);
    await ana.hasMatch(id);
    const lobby = await ana.page('/games');
    expect(lobby.texts('#strangers > *')).toEqual([
      '1 invitation from someone you do not follow',
      'Zoe · Followed by Ben',
    ]);
    expect([lobby.links('#strangers a'), lobby.texts('.og-row')]).toEqual([
      [`/games/with-friends#match-${id}`],
      [],
    ]);
  });

  test.each([
    ['anyone', 3],
    ['following', 2],
    ['mutuals', 1],
  ])('a host that shows invitations from %s shows %i of three', async (allowed, count) => {
    const user = await startFriend(memoryPeer(), { host: { invitationsFrom: () => allowed } });
    for (const follows of [0, 1, 2]) {
      const peer = memoryPeer();
      if (follows > 0) user.peer.write({ type: 'contact', contact: peer.id, following: true });
      if (follows > 1) peer.write({ type: 'contact', contact: user.id, following: true });
      const members = [peer.id, user.id];
      peer.tell(members, { kind: 'invite', nonce: 'n', game: 'ghostgrid', members });
      user.peer.hear(peer);
    }
    expect(await user.matches()).toHaveLength(count);
  });

  test('a page that waits for its match asks for an address that differs by more than #play', async () => {
    const user = await startFriend();
    const path = `/games/ghostgrid?match=${'0'.repeat(32)}`;
    const response = await user.get(`${path}&try=1`);
    expect(response.headers.get('refresh')).toBe(`3; url=${path}&try=2#play`);
    expect(parsePage(await response.text()).text).toContain('has not arrived yet');
  });
});
