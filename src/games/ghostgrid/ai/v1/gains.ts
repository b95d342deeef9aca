import type { Random } from '../../../kit/random.ts';
import type { SentinelsView } from '../../rules/views.ts';
import { sum } from '../../rules/world.ts';
import type { Chart } from './chart.ts';
import { type Belief, type Drift, drifted } from './tracks.ts';

/** What the Sentinels value. Lists run downwards from layer n − 1, and deeper layers are worth nothing. */
export interface Tastes {
  /** How many turns ahead they plan. */
  horizon: number;
  /** What meeting unseen Ghosts is worth to the first Sentinel on a node. */
  watch: number[];
  /** The same to those who follow it in, in case the Ghosts travel as one stack. */
  mass: number[];
  /** What the first gains besides, in the layer that Ghosts who never paused would be in. */
  rush: number;
  /** What meeting Ghosts that were found lately is worth. */
  pursuit: number;
  /** From 0 to 1: how far they doubt their guess at the Ghosts' route, and treat a layer's nodes alike. */
  doubt: number;
  /** The most that chance adds to a node's worth, as a share of it, so that a patrol cannot be foreseen. */
  whim: number;
}

/** For each node, what each Sentinel to enter it would gain, the first to enter last in the list. */
export type Gains = number[][];

/** The gains of this turn and of each later one within the horizon. */
export function forecast(
  view: SentinelsView,
  chart: Chart,
  belief: Belief,
  drift: Drift,
  tastes: Tastes,
  random: Random,
): Gains[] {
  const horizon = Math.min(tastes.horizon, view.rounds - view.round + 1);
  let ahead = belief;
  return Array.from({ length: horizon }, (_, turn) => {
    if (turn > 0) {
      ahead = {
        unseen: drifted(ahead.unseen, drift),
        tracks: ahead.tracks.map((track) => drifted(track, drift)),
      };
    }
    const front = chart.widths.length - 1 - view.round - turn;
    const watch = chart.widths.map(
      (_, index) => (tastes.watch[index] ?? 0) + (index + 1 === front ? tastes.rush : 0),
    );
    return gainsOf(view, chart, ahead, { ...tastes, watch }, random);
  });
}

function gainsOf(
  view: SentinelsView,
  chart: Chart,
  { unseen, tracks }: Belief,
  tastes: Tastes,
  random: Random,
): Gains {
  const { depths, widths } = chart;
  const carriers = Math.max(1, unseen.size + sum(tracks.map(({ size }) => size)));
  const inLayer = widths.map(() => 0);
  for (const [node, depth] of depths.entries())
    inLayer[depth] = (inLayer[depth] ?? 0) + (unseen.odds[node] ?? 0);

  return depths.map((depth, node) => {
    if (depth === 0) return [];
    // Ghosts choose when to come, so only how they spread within a layer is trusted, once they can be there.
    const layerOdds = inLayer[depth] ?? 0;
    const odds =
      (1 - tastes.doubt) * (unseen.odds[node] ?? 0) + (tastes.doubt * layerOdds) / (widths[depth] ?? 1);
    const share = ((odds / (layerOdds + 0.003)) * unseen.size) / carriers;
    const whim = 1 + (random.int(0, 100) * tastes.whim) / 100;
    // The slope brings home a Sentinel with nothing in reach, and a new node shows its edges.
    const errand = 0.035 / depth + (view.visited[node] || depth > 3 ? 0 : 0.025);
    const gains: number[] = [];
    for (let before = carriers - 1; before >= 0; before--) {
      let gain =
        before < unseen.size ? share * ((before === 0 ? tastes.watch : tastes.mass)[depth - 1] ?? 0) : 0;
      for (const track of tracks) if (before < track.size) gain += tastes.pursuit * (track.odds[node] ?? 0);
      // The last of a stack is the richest, so finishing one beats starting on another.
      gains.push(gain * whim * (1 + (0.2 * before) / carriers) + (before === 0 ? errand : 0));
    }
    return gains;
  });
}
