import { createRandom } from '../../kit/random.ts';
import { fullEnergy } from './energy.ts';
import {
  type Game,
  type Ghost,
  MAX_GHOSTS,
  ROUNDS_PER_LAYER,
  SENTINELS_PER_GHOST,
  type Sentinel,
  TOTAL_LOOT,
} from './game.ts';
import { generateWorld, type MapName } from './maps.ts';
import { type Refused, refuse } from './orders.ts';
import { lookAround, newMemory, searchOwnNodes } from './perception.ts';
import { baseEnergyOf, lastLayer, layersOf, sum, type World } from './world.ts';

/** A game that waits for the split. Throws on an unknown map, or a seed that is not an integer. */
export function createGame({ seed, map }: { seed: number; map: MapName }): Game {
  const world = generateWorld({ seed, map });
  const layers = layersOf(world);
  const random = createRandom(seed, 'start', map);
  const ghostStart = random.pick(layers[0] as number[]);
  const game = emptyGame(world, random.pick(layers.at(-2) as number[]));
  addGhost(game, ghostStart, TOTAL_LOOT);
  lookAround(game, []);
  return game;
}

export function emptyGame(world: World, sentinelStart: number): Game {
  return {
    world,
    baseEnergy: baseEnergyOf(world),
    phase: 'split',
    round: 1,
    rounds: ROUNDS_PER_LAYER * lastLayer(world),
    k: 0,
    sentinelStart,
    ghosts: [],
    sentinels: [],
    loot: world.nodes.map(() => 0),
    totals: { delivered: 0, recovered: 0, lost: 0 },
    ghostMemories: [],
    sentinelMemory: { searches: world.nodes.map(() => null), marks: world.nodes.map(() => null) },
    turns: [],
    outcome: null,
  };
}

export function addGhost(draft: Game, node: number, loot: number): Ghost {
  const energy = fullEnergy('ghosts', draft.baseEnergy);
  const ghost: Ghost = { id: draft.ghosts.length, node, loot, energy, status: 'active', carried: loot > 0 };
  draft.ghosts.push(ghost);
  draft.ghostMemories.push(newMemory(draft.world, node));
  return ghost;
}

export function addSentinel(draft: Game, node: number): Sentinel {
  const energy = fullEnergy('sentinels', draft.baseEnergy);
  const sentinel: Sentinel = { id: draft.sentinels.length, node, loot: 0, energy, status: 'active' };
  draft.sentinels.push(sentinel);
  return sentinel;
}

/** Replaces the first Ghost with one for each share, and brings on the Sentinels. */
export function split(draft: Game, shares: number[]): Refused | null {
  if (shares.length < 1 || shares.length > MAX_GHOSTS) return refuse('badGhostCount');
  if (shares.some((share) => !Number.isInteger(share) || share < 0) || sum(shares) !== TOTAL_LOOT) {
    return refuse('badShares');
  }
  const { node } = draft.ghosts[0] as Ghost;
  draft.ghosts = [];
  draft.ghostMemories = [];
  draft.k = shares.length;
  // Math.abs turns -0, which JSON cannot hold, into 0.
  for (const share of shares) addGhost(draft, node, Math.abs(share));
  while (draft.sentinels.length < draft.k * SENTINELS_PER_GHOST) addSentinel(draft, draft.sentinelStart);
  draft.phase = 'ghosts';
  lookAround(draft, []);
  searchOwnNodes(draft, []);
  return null;
}
