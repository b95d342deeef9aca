import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Action, act, createGame, REFUSALS } from '../../../../src/games/ghostgrid/index.ts';
import { deepFreeze, ghosts, play, position, sentinels } from '../positions.ts';

const unsplit = createGame({ seed: 1, map: 'small' });
const split = (...shares: number[]): Action => ({ type: 'split', shares });
const ghostsTurn = position({
  ghosts: [
    { node: 3, loot: 10 },
    { node: 0, loot: 85, energy: 5 },
  ],
  caches: [{ node: 0, loot: 5 }],
  sentinels: [{ node: 4 }, { node: 4, energy: 3 }],
});
const sentinelsTurn = play(ghostsTurn, ghosts());
const afterCapture = play(sentinelsTurn, sentinels({ agent: 0, to: 3 }));
const withStopped = play(afterCapture, ghosts());
const withConverted = play(
  position({ sentinels: [{ node: 1 }] }),
  ghosts(),
  sentinels({ agent: 0, to: 0 }),
  ghosts(),
);
const over = play(position({ ghosts: [{ node: 3, loot: 100 }] }), ghosts({ agent: 0, to: 5 }));

const CASES = [
  ['malformed', 'null', ghostsTurn, null],
  ['malformed', 'an unknown type', ghostsTurn, { type: 'teleport', orders: [] }],
  ['malformed', 'no orders', ghostsTurn, { type: 'ghosts' }],
  ['malformed', 'a hole among the orders', ghostsTurn, { type: 'ghosts', orders: Array(1) }],
  ['malformed', 'a misspelt field', ghostsTurn, ghosts({ agent: 0, move: 1 })],
  ['malformed', 'an agent named __proto__', ghostsTurn, ghosts({ agent: '__proto__' })],
  ['malformed', 'a negative drop', ghostsTurn, ghosts({ agent: 0, drop: -1 })],
  ['malformed', 'a fraction of loot', ghostsTurn, ghosts({ agent: 0, drop: 0.5 })],
  ['malformed', "a Sentinel's order for a Ghost", ghostsTurn, ghosts({ agent: 0, take: true })],
  ['malformed', 'a million orders', ghostsTurn, { type: 'ghosts', orders: Array(1e6) }],
  ['gameOver', 'a turn after the end', over, sentinels()],
  ['outOfTurn', 'orders before the split', unsplit, ghosts()],
  ['outOfTurn', 'a second split', ghostsTurn, split(100)],
  ['outOfTurn', "the other side's orders", ghostsTurn, sentinels()],
  ['badGhostCount', 'no Ghost', unsplit, split()],
  ['badGhostCount', 'eleven Ghosts', unsplit, split(100, ...Array(10).fill(0))],
  ['badShares', 'shares of 99', unsplit, split(50, 49)],
  ['badShares', 'a negative share', unsplit, split(101, -1)],
  ['badShares', 'fractional shares', unsplit, split(50.5, 49.5)],
  ['unknownAgent', 'a Ghost that never was', ghostsTurn, ghosts({ agent: 2 }), 2],
  ['repeatedAgent', 'two orders for one agent', ghostsTurn, ghosts({ agent: 1 }, { agent: 1 }), 1],
  ['agentGone', 'a captured Ghost', afterCapture, ghosts({ agent: 0 }), 0],
  ['agentGone', 'a converted Sentinel', withConverted, sentinels({ agent: 0 }), 0],
  ['sentinelStopped', 'a move with loot', withStopped, sentinels({ agent: 0, to: 4 }), 0],
  ['sentinelStopped', 'a second take', withStopped, sentinels({ agent: 0, take: true }), 0],
  ['noSuchEdge', 'a far node', ghostsTurn, ghosts({ agent: 1, to: 4 }), 1],
  ['noSuchEdge', 'its own node', ghostsTurn, ghosts({ agent: 1, to: 0 }), 1],
  ['noSuchEdge', 'a node that does not exist', sentinelsTurn, sentinels({ agent: 0, to: 99 }), 0],
  [
    'notEnoughEnergy',
    'a tired Ghost, after a legal order',
    ghostsTurn,
    ghosts({ agent: 0, to: 5 }, { agent: 1, to: 2 }),
    1,
  ],
  ['notEnoughEnergy', 'a tired Sentinel', sentinelsTurn, sentinels({ agent: 1, to: 2 }), 1],
  ['exitBarred', 'a Sentinel into layer n', sentinelsTurn, sentinels({ agent: 0, to: 5 }), 0],
  ['dropAndTake', 'a drop with a take', ghostsTurn, ghosts({ agent: 1, drop: 1, take: 1 }), 1],
  ['notEnoughCarried', 'a drop of too much', ghostsTurn, ghosts({ agent: 0, drop: 11 }), 0],
  ['notEnoughHere', 'a take of too much', ghostsTurn, ghosts({ agent: 1, take: 6 }), 1],
] as const;

test.each(CASES.map(([reason, what, game, action, agent]) => ({ reason, what, game, action, agent })))(
  '$reason refuses $what, and changes nothing',
  ({ reason, game, action, agent }) => {
    expect(act(deepFreeze(game), action as Action)).toEqual({ ok: false, reason, agent });
  },
);

test('the table covers every refusal', () => {
  expect([...new Set(CASES.map(([reason]) => reason))]).toEqual(REFUSALS);
});

test('any value as an action is played or refused by name, and never throws', () => {
  const field = fc.oneof(fc.nat(6), fc.boolean(), fc.anything());
  const order = fc.dictionary(fc.constantFrom('agent', 'to', 'drop', 'take', 'mark'), field);
  const nearlyRight = fc.oneof(
    fc.record({ type: fc.constantFrom('ghosts', 'sentinels'), orders: fc.array(order, { maxLength: 2 }) }),
    fc.record({ type: fc.constant('split'), shares: fc.array(fc.oneof(fc.double(), field)) }),
  );
  const anyGame = fc.constantFrom(unsplit, ghostsTurn, sentinelsTurn);
  fc.assert(
    fc.property(anyGame, fc.oneof(fc.anything(), nearlyRight), (game, action) => {
      const acted = act(deepFreeze(game), action as Action);
      return acted.ok || REFUSALS.includes(acted.reason);
    }),
    { numRuns: 1500 },
  );
});
