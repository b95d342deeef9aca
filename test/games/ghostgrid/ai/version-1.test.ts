// Published replays name version 1. If a test here fails, they would be judged false: never update what is
// pinned, but undo the change and make it in a new version.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { ROSTERS } from '../../../../src/games/ghostgrid/ai/versions.ts';
import { MAP_NAMES, type Opponent, simulateGames } from '../../../../src/games/ghostgrid/index.ts';
import { server } from '../../../../src/games/ghostgrid/server.ts';
import golden from './version-1.json';

const { easy, normal, hard } = ROSTERS[1];

/** Splits every way from 1 to 10, and strews its loot. */
const strewer: Opponent = {
  ...easy,
  split: (_, seed) => [100 - 7 * (seed % 10), ...Array(seed % 10).fill(7)],
  ghost: (view, seed) => ({ ...easy.ghost(view, seed), drop: Math.min(view.self.loot, seed % 4, 2) }),
};

test.each(golden)('a replay of version 1 still earns $score', ({ replay, score }) => {
  expect(server.replays.check(replay)).toEqual({ status: 'legal', score });
});

test.each(
  [
    ['easy against easy', easy, easy, 10, '56663edaf248765d'],
    ['normal against normal', normal, normal, 20, '7e577c44daa84ba2'],
    ['hard against hard', hard, hard, 50, 'ce4c91cc4bd0248d'],
    ['strewn loot against normal', strewer, normal, 6, '8ad74801231c482d'],
    ['strewn loot against hard', strewer, hard, 10, '738cc8cb522bff7c'],
  ].map(([name, ghosts, sentinels, games, digest]) => ({ name, ghosts, sentinels, games, digest })),
)('version 1 plays $name move for move as it always did', ({ ghosts, sentinels, games, digest }) => {
  const hash = createHash('sha256');
  for (const map of MAP_NAMES) {
    simulateGames({ seed: 1, map, ghosts, sentinels }, games, ({ world, turns }) => {
      const edges = world.edges.map(({ a, b, distance }) => [a, b, distance]);
      const deeds = turns.map(({ truth }) =>
        truth.events.map(({ type, to, node, amount }) => [type, to ?? node, amount]),
      );
      hash.update(JSON.stringify([edges, deeds]));
    });
  }
  expect(hash.digest('hex').slice(0, 16)).toBe(digest);
});
