// Real modules and real rules on a network that does all that Scuttlebutt may do to them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom, type Random } from '../../src/games/kit/random.ts';
import { dueMoves, RESIGN } from '../support/match-moves.ts';
import { truthAt } from '../support/match-truth.ts';
import { type Friend, meet, passDays, startFriends } from '../support/network.ts';

const STEPS = 80;
const EVENTS = {
  move: 14,
  hear: 6,
  meet: 5,
  close: 2,
  forge: 2,
  restart: 1,
  loseCache: 1,
  repair: 1,
  quit: 0.5,
  say: 2,
  wait: 4,
  claim: 4,
  forgeClaim: 1,
};

function pickEvent(random: Random) {
  const tickets = Object.entries(EVENTS).flatMap(([event, weight]) => Array(2 * weight).fill(event));
  return random.pick(tickets);
}

async function simulate(seed: number, game: string, count: number, seen: Set<string>) {
  const random = createRandom(seed, game, count);
  const friends = await startFriends(count);
  const members = friends.map(({ id }) => id);
  for (const friend of friends) passDays(random.int(-30, 30) / 10, friend);
  const id = await friends[0].newMatch(game, ...friends.slice(1));
  const expectTrue = async (friend: Friend) => {
    const truth = truthAt(friend, id);
    if (truth) await expect.poll(() => friend.match(id), { interval: 5 }).toMatchObject(truth.row);
    for (const note of truth?.notes ?? []) seen.add(note);
    return truth;
  };
  const play = async (friend: Friend, movesOf) => {
    if (!(await expectTrue(friend))) return;
    await expect.poll(() => friend.view(id)).toBeDefined();
    for (const move of movesOf(await friend.view(id))) {
      const { status } = await friend.move(id, move);
      expect([200, 409, 410, 429]).toContain(status);
      // A restart is quicker than waiting for the pace.
      if (status === 429) await friend.restart();
    }
  };

  const act = {
    move: (friend) => play(friend, (given) => dueMoves(given, random)),
    close: (friend) => play(friend, ({ view }) => (view.close ? [view.close] : [])),
    hear: (friend, other) => friend.peer.hear(other.peer, random.pick(members)),
    meet: () => meet(...random.shuffle(friends).slice(0, random.int(2, count))),
    restart: (friend) => friend.restart(random.chance(40) ? friend.loseCache : undefined),
    loseCache: (friend) => friend.loseCache(),
    repair: (friend) => (random.chance(50) ? friend.peer.repair() : friend.restart(friend.peer.repair)),
    forge(friend) {
      const claims = [{ result: { winners: [friend.id] } }, { notify: { '*': '' } }, { keepsTurn: true }];
      const payload = random.pick([null, 7, { version: 2, move: RESIGN }]);
      friend.peer.tell(members, {
        kind: 'update',
        match: id,
        id: `f${random.int(0, 1e9)}`,
        update: { payload, ...random.pick(claims) },
      });
    },
    async say(friend) {
      if (await expectTrue(friend)) await friend.say(id, `Line ${random.int(0, 1e9)}`);
    },
    // Each clock also gains a little of its own.
    wait() {
      const days = random.pick([2, 8, 13]);
      for (const friend of friends) passDays(days + random.int(1, 999) / 1003, friend);
    },
    // Whoever can claim does.
    async claim() {
      for (const friend of random.shuffle(friends))
        if ((await expectTrue(friend)) && (await friend.claim(id)).status === 302) return;
    },
    forgeClaim(friend, other) {
      const counts = truthAt(friend, id)?.seen.map((moves) =>
        Math.max(moves + random.pick([0, 0, 0, -1, 1]), 0),
      );
      const at = friend.peer.clock.now() + random.pick([-1e9, 0, 1e9]);
      const claim = { kind: 'claim', match: id, silent: [members.indexOf(other.id)], seen: counts, at };
      if (counts) friend.peer.tell(members, { version: 2, ...claim });
    },
    async quit(friend) {
      if (game === 'ghostgrid' && random.chance(50)) await play(friend, () => [RESIGN]);
      else if (await expectTrue(friend)) await friend.post('/games/leave-match', { match: id });
    },
  };
  for (let step = 0; step < STEPS; step++) {
    const [friend, other] = random.shuffle(friends);
    const event = pickEvent(random);
    await act[event](friend, other);
    seen.add(event);
    await expectTrue(friend);
  }

  // Once every clock has passed every claim and every last chance, no two peers may differ.
  meet(...friends);
  passDays(30, ...friends);
  const shared = [];
  for (const friend of friends) {
    const truth = await expectTrue(friend);
    const { summary, winners, updates, silent } = await friend.match(id);
    const lines = (await friend.shell(id)).split('id="lines"')[1].match(/Line \d+/g) ?? [];
    expect(lines.toSorted()).toEqual(truth.lines.sort());
    shared.push({ summary, winners, updates, silent, lines });
    expect(friend.warnings).toEqual([]);
  }
  expect(shared).toEqual(shared.map(() => shared[0]));
  await Promise.all(friends.map(({ close }) => close()));
}

test('whatever each peer has heard, its list agrees with the rules, and so with every peer that has heard the same', async () => {
  const seen = new Set<string>();
  const tables = [2, 2, 2]
    .map((count) => ['ghostgrid', count])
    .concat([2, 3, 3, 4, 5, 6, 7].map((count) => ['tribunal', count]));
  const seeds = fc.sample(fc.nat(), tables.length);
  for (const [at, [game, count]] of tables.entries()) await simulate(seeds[at], game, count, seen);
  const met = ['tribunal ended', 'upheld claim', 'void claim', 'late move'];
  expect([...seen]).toEqual(expect.arrayContaining([...Object.keys(EVENTS), ...met]));
}, 300_000);
