import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  act,
  decide,
  type Game,
  ghostReach,
  isActive,
  lastLayer,
  layerOf,
  sentinelsView,
} from '../../../../src/games/ghostgrid/index.ts';
import {
  anySetting,
  deepFreeze,
  erratic,
  ghosts,
  play,
  position,
  sentinels,
  statesOf,
} from '../positions.ts';

const total = (amounts: number[]): number => amounts.reduce((all, amount) => all + amount, 0);
const isWhole = (amount: number, most: number) => Number.isInteger(amount) && amount >= 0 && amount <= most;

const INVARIANTS: Record<string, (game: Game) => boolean> = {
  'loot sums to 100, in whole units': ({ ghosts, loot, totals }) => {
    const amounts = [...ghosts.map((ghost) => ghost.loot), ...loot, ...Object.values(totals)];
    return total(amounts) === 100 && amounts.every((amount) => isWhole(amount, 100));
  },
  'the Sentinels hold what was recovered, and those that hold any are stopped': ({ sentinels, totals }) =>
    total(sentinels.map(({ loot }) => loot)) === totals.recovered &&
    sentinels.every(({ loot, status }) => loot > 0 === (status === 'stopped')),
  'energy is whole, and between 0 and what the agent started with': ({ ghosts, sentinels, baseEnergy }) =>
    ghosts.every(({ energy }) => isWhole(energy, 20 * baseEnergy)) &&
    sentinels.every(({ energy }) => isWhole(energy, 60 * baseEnergy)),
  'no Sentinel, and no Ghost still playing, is in layer n': ({ world, ghosts, sentinels }) =>
    [...sentinels, ...ghosts.filter(isActive)].every(({ node }) => layerOf(world, node) < lastLayer(world)),
  'at most k Ghosts are on the board, converted ones included': ({ ghosts, k }) =>
    ghosts.filter(isActive).length <= Math.max(1, k),
  'no game outlasts 5n rounds': ({ world, round }) => round <= 5 * lastLayer(world),
};

test.each(Object.entries(INVARIANTS))('in every state of a game, %s', (_, holds) => {
  fc.assert(
    fc.property(anySetting, (setting) => statesOf(setting).every(holds)),
    { numRuns: 60 },
  );
});

test('a state is plain JSON, and a turn never changes it', () => {
  fc.assert(
    fc.property(anySetting, fc.nat(), (setting, pick) => {
      const states = statesOf(setting);
      const game = deepFreeze(states[pick % (states.length - 1)]);
      const copy = JSON.parse(JSON.stringify(game));
      expect(copy).toEqual(game);
      expect(act(copy, decide(erratic, copy, 1))).toEqual(act(game, decide(erratic, game, 1)));
    }),
    { numRuns: 25 },
  );
});

test("no Ghost is ever where the Sentinels' shading says that none can be", () => {
  fc.assert(
    fc.property(anySetting, (setting) =>
      statesOf(setting)
        .slice(0, 30)
        .every((game) => {
          const reach = ghostReach(sentinelsView(game));
          return game.ghosts.filter(isActive).every(({ node }) => reach[node] !== 'none');
        }),
    ),
    { numRuns: 50 },
  );
});

test('the shading spreads by the turns played, and clears where a Sentinel entered', () => {
  const reachAfter = (...actions) => ghostReach(sentinelsView(play(position(), ...actions))).join(' ');
  expect(reachAfter()).toBe('possible none none none none none');
  expect(reachAfter(ghosts())).toBe('possible possible possible shortcut none none');
  expect(reachAfter(ghosts(), sentinels({ agent: 0, to: 2 }))).toBe(
    'possible possible none shortcut none none',
  );
});

test('once the only Ghost left is a converted Sentinel, the shading spreads from it as it rests', () => {
  const start = position({ sentinels: [{ node: 1 }, { node: 1 }] });
  const converted = play(start, ghosts(), sentinels({ agent: 0, to: 0 }, { agent: 1, to: 0 }));
  const reachAfter = (rounds: number) => {
    const game = play(converted, ...Array(rounds).fill([ghosts(), sentinels()]).flat());
    return ghostReach(sentinelsView(game)).join(' ');
  };
  expect(reachAfter(4)).toBe('possible none none none none none');
  expect(reachAfter(5)).toBe('possible possible none none none none');
});
