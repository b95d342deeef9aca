import { expect, test } from 'vitest';
import { type Game, scoreGame, verdictOf } from '../../../../src/games/ghostgrid/index.ts';
import { position } from '../positions.ts';

function ended([delivered, recovered, lost]: number[], [captures, carriers]: number[], round: number): Game {
  const totals = { delivered, recovered, lost };
  return {
    ...position(),
    totals,
    round,
    rounds: 30,
    outcome: { ...verdictOf(totals), captures, carriers },
  } as Game;
}

test.each([
  ['ghosts', 'hard', 'everything delivered in round 6 of 30', ended([100, 0, 0], [0, 1], 6), 9900],
  ['ghosts', 'normal', 'the same', ended([100, 0, 0], [0, 1], 6), 6930],
  ['ghosts', 'easy', 'the same', ended([100, 0, 0], [0, 1], 6), 3465],
  ['ghosts', 'hard', 'a win with 1, at the last round', ended([1, 0, 0], [0, 1], 30), 2570],
  ['ghosts', 'hard', 'a draw, which earns nothing for time', ended([50, 50, 0], [1, 2], 6), 4750],
  ['ghosts', 'hard', 'a loss with 30 delivered', ended([30, 70, 0], [2, 3], 6), 2100],
  ['sentinels', 'hard', 'the whole pool after a conversion', ended([0, 50, 50], [2, 2], 10), 9833],
  ['sentinels', 'hard', '70 recovered from two carriers of three', ended([30, 70, 0], [2, 3], 6), 6166],
  ['sentinels', 'hard', 'a cache taken with no capture', ended([1, 99, 0], [0, 1], 30), 2500],
  ['sentinels', 'hard', 'nothing', ended([100, 0, 0], [0, 1], 6), 0],
] as const)('as %s at %s, %s earns its points', (side, difficulty, _, game, total) => {
  expect(scoreGame(game, side, difficulty).total).toBe(total);
});

test('an unfinished game has no score', () => {
  expect(() => scoreGame(position(), 'ghosts', 'hard')).toThrow('not over');
});
