import { expect, test } from 'vitest';
import { verdictOf } from '../../../../src/games/ghostgrid/index.ts';
import { ghosts, play, position, sentinels } from '../positions.ts';

test.each([
  [45, 45, 0, 'draw', 'evenSplit'],
  [45, 55, 0, 'draw', 'evenSplit'],
  [23, 27, 50, 'draw', 'evenSplit'],
  [44, 51, 0, 'sentinels', 'majorityRecovered'],
  [22, 26, 50, 'sentinels', 'majorityRecovered'],
  [0, 100, 0, 'sentinels', 'majorityRecovered'],
  [1, 50, 0, 'draw', 'deliveredButClose'],
  [44, 45, 0, 'draw', 'deliveredButClose'],
  [1, 23, 50, 'draw', 'deliveredButClose'],
  [1, 44, 0, 'ghosts', 'delivered'],
  [56, 44, 0, 'ghosts', 'delivered'],
  [1, 22, 50, 'ghosts', 'delivered'],
  [0, 50, 0, 'sentinels', 'nothingDelivered'],
  [0, 0, 0, 'sentinels', 'nothingDelivered'],
])('%i delivered, %i recovered and %i lost: %s, for %s', (delivered, recovered, lost, winner, reason) => {
  expect(verdictOf({ delivered, recovered, lost })).toEqual({ winner, reason });
});

test('the game ends when all the loot is settled, and each Ghost earns what was delivered over k', () => {
  const start = position({ ghosts: [70, 30, 0].map((loot) => ({ node: 3, loot })), phase: 'sentinels' });
  const game = play(start, sentinels({ agent: 0, to: 3 }), ghosts({ agent: 0, to: 5 }));
  expect(game.phase).toBe('over');
  expect(game.outcome).toEqual({
    winner: 'ghosts',
    reason: 'delivered',
    ending: 'lootSettled',
    captures: 1,
    carriers: 2,
    rewards: { ghost: 70 / 3, sentinels: 30 },
  });
});

test("time is up only after the Sentinels' turn of round 5n", () => {
  const lastTurn = play(position({ round: 14 }), ghosts(), sentinels(), ghosts());
  expect(lastTurn).toMatchObject({ round: 15, outcome: null });
  expect(play(lastTurn, sentinels())).toMatchObject({ round: 15, outcome: { ending: 'timeUp' } });
});

test('the game ends when no Ghost is left and nothing was delivered', () => {
  const game = play(position({ ghosts: [{ node: 3, loot: 100 }] }), ghosts({ agent: 0, drop: 100, to: 5 }));
  expect(game.outcome).toMatchObject({ ending: 'noGhostLeft', winner: 'sentinels' });
});

test('after a delivery the game goes on without Ghosts, for the loot left lying', () => {
  const gone = play(position({ ghosts: [{ node: 3, loot: 100 }] }), ghosts({ agent: 0, drop: 99, to: 5 }));
  const game = play(gone, sentinels(), ghosts(), sentinels({ agent: 0, to: 3, take: true }));
  expect(game.outcome).toMatchObject({ winner: 'sentinels', reason: 'majorityRecovered' });
});
