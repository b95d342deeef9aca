import { ENERGY_UNIT } from './energy.ts';
import { type Game, MAX_GHOSTS, SENTINELS_PER_GHOST, type Side, TOTAL_LOOT, type Totals } from './game.ts';
import { lookAround, searchOwnNodes } from './perception.ts';
import { addGhost, addSentinel, emptyGame } from './setup.ts';
import { lastLayer, sum, type World } from './world.ts';

/** A position of the caller's own. Energies are in whole units of distance, and full unless given. */
export interface Arrangement {
  world: World;
  ghosts: { node: number; loot: number; energy?: number }[];
  sentinels: { node: number; energy?: number }[];
  /** Loot on the ground. With the Ghosts' and the totals it must make 100. */
  caches?: { node: number; loot: number }[];
  totals?: Partial<Totals>;
  phase?: Side;
  round?: number;
  /** 5n unless given. */
  rounds?: number;
  /** E, which is the world's own unless given. */
  baseEnergy?: number;
  /** Both sides know every edge from the start. */
  charted?: boolean;
}

/** Starts from a position of your own, for a lesson or a test. Throws on one that cannot be played. */
export function arrangeGame(arrangement: Arrangement): Game {
  const { world, ghosts, sentinels, caches = [], totals, phase = 'ghosts', round = 1 } = arrangement;
  checkPlaces(arrangement);
  const game = emptyGame(world, sentinels[0]?.node ?? 0);
  const { baseEnergy = game.baseEnergy, rounds = game.rounds } = arrangement;
  Object.assign(game, { phase, round, rounds, baseEnergy, k: ghosts.length });
  Object.assign(game.totals, totals);
  demand(Number.isInteger(baseEnergy) && round <= rounds, 'needs a way to layer n, and a round to play');

  const charge = (agent: { energy: number }, units: number | undefined): void => {
    if (units !== undefined) agent.energy = Math.min(agent.energy, Math.max(0, units * ENERGY_UNIT));
  };
  for (const { node, loot, energy } of ghosts) charge(addGhost(game, node, loot), energy);
  for (const { node, energy } of sentinels) charge(addSentinel(game, node), energy);
  for (const { node, loot } of caches) game.loot[node] = (game.loot[node] as number) + loot;
  const amounts = [...ghosts.map(({ loot }) => loot), ...game.loot, ...Object.values(game.totals)];
  demand(
    sum(amounts) === TOTAL_LOOT && amounts.every((amount) => Number.isInteger(amount) && amount >= 0),
    'needs 100 loot in all, in whole units',
  );

  if (arrangement.charted) {
    for (const memory of game.ghostMemories) memory.visited.fill(true);
    game.sentinelMemory.searches.fill({ round: 0, loot: 0 });
  }
  lookAround(game, []);
  searchOwnNodes(game, []);
  return game;
}

function checkPlaces({ world, ghosts, sentinels, caches = [] }: Arrangement): void {
  const { nodes, edges } = world;
  demand(
    nodes.every(({ id }, index) => id === index) && edges.every(({ a, b }) => nodes[a] && nodes[b]),
    'needs nodes numbered from 0, and edges between them',
  );
  demand(
    ghosts.length > 0 && ghosts.length <= MAX_GHOSTS && sentinels.length <= MAX_GHOSTS * SENTINELS_PER_GHOST,
    'needs 1 to 10 Ghosts, and at most 30 Sentinels',
  );
  demand(
    [...ghosts, ...sentinels, ...caches].every(
      ({ node }) => (nodes[node]?.layer ?? Infinity) < lastLayer(world),
    ),
    'needs every agent and cache on a node below layer n',
  );
}

function demand(holds: boolean, need: string): void {
  if (!holds) throw new RangeError(`An arrangement ${need}`);
}
