import { SENTINELS_PER_GHOST } from '../../rules/game.ts';
import type { GhostView } from '../../rules/views.ts';
import type { Chart } from './chart.ts';

/** What a Ghost supposes about the Sentinels. Lists run downwards from layer n − 1, and their last entry repeats. */
export interface Wariness {
  /** The share of the Sentinels in each layer. */
  presence: number[];
  /** How strongly each layer draws them. */
  pull: number[];
  /** The harm of being found at all, beside that of losing escorts. */
  glimpse: number;
  /** How much the Sentinels in sight count, beside those that are only supposed. */
  sight: number;
  /** How much more the way up is feared once Sentinels are on the Ghost's own node. */
  alarm: number;
}

/** For each node, roughly the chance of losing the loot by ending a turn there. */
export interface Danger {
  /** On this turn, given the Sentinels in sight. */
  now: number[];
  /** On some later turn. */
  usual: number[];
}

/** Only entering captures, so the danger on a node comes from its neighbours and not from who stands on it. */
export function dangerOf(view: GhostView, chart: Chart, teamSize: number, wariness: Wariness): Danger {
  const { sightings, round, k, self } = view;
  const { ways, depths, widths } = chart;
  const inSight = sightings.reduce((total, seen) => total + (seen?.round === round ? seen.sentinels : 0), 0);
  const hidden = 1 - inSight / Math.max(inSight, SENTINELS_PER_GHOST * k);
  const pulls = depths.map((depth) => atDepth(wariness.pull, depth));
  const now = depths.map(() => 0);
  const usual = depths.map(() => 0);

  for (const [from, out] of ways.entries()) {
    const depth = depths[from] ?? 0;
    const expected = (SENTINELS_PER_GHOST * atDepth(wariness.presence, depth)) / (widths[depth] ?? 1);
    const seen = sightings[from];
    const harm = seen?.sentinels
      ? wariness.sight * Math.min(1, wariness.glimpse + seen.sentinels / teamSize)
      : 0;
    const age = seen ? round - seen.round : Infinity;
    // Sentinels start in layer n − 1, and need a round for each layer that they descend.
    const present = age === 0 ? harm : depth > round ? 0 : expected * hidden;
    const lately = expected + (harm - expected) / (2 * age + 4);
    let total = 0.01;
    for (const { to, distance, odds } of out) total += (odds * (pulls[to] ?? 0)) / (distance + 4);
    for (const { to, distance, odds } of out) {
      const share = (odds * (pulls[to] ?? 0)) / (distance + 4) / total;
      now[to] = (now[to] ?? 0) + share * present;
      usual[to] = (usual[to] ?? 0) + share * lately;
    }
  }
  if (sightings[self.node]?.sentinels) {
    for (const { to } of ways[self.node] ?? []) {
      if ((depths[to] ?? 0) < (depths[self.node] ?? 0)) now[to] = (now[to] ?? 0) * (1 + wariness.alarm);
    }
  }
  return { now, usual };
}

function atDepth(byDepth: number[], depth: number): number {
  return depth === 0 ? 0 : (byDepth[Math.min(depth, byDepth.length) - 1] ?? 0);
}
