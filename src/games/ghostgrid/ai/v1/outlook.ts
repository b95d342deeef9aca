import type { Chart, Way } from './chart.ts';

/** What a Ghost would risk, as a chance of losing the loot, to save a turn or to avoid an edge that may not exist. */
export interface Prices {
  turn: number;
  guess: number;
  /** The shortest and the longest that it expects an unseen edge to be, as shares of the mean. */
  stretch: [number, number];
}

/** A full Ghost holds this many rests' worth of energy. */
export const FULL = 20;
const LEVELS = FULL + 1;
const HOPELESS = 1000;

/** The least risk still to run, on the way out from a node with so many rests' worth of energy. */
export type Outlook = (node: number, energy: number) => number;

/** `rest` is the distance that one rest pays for. Nodes deeper than `deepest` are not considered. */
export function outlookOf(
  chart: Chart,
  danger: number[],
  rest: number,
  deepest: number,
  prices: Prices,
): Outlook {
  const { ways, depths } = chart;
  const risks = new Float64Array(depths.length * LEVELS).fill(HOPELESS);
  const outlook: Outlook = (node, energy) => {
    if (depths[node] === 0 && energy >= 0) return 0;
    const level = Math.max(0, Math.min(FULL - 1, Math.floor(energy)));
    const low = risks[node * LEVELS + level] as number;
    return energy < 0
      ? HOPELESS
      : low + ((risks[node * LEVELS + level + 1] as number) - low) * (energy - level);
  };

  const consider = (node: number, { to, distance, odds, known }: Way): void => {
    const toll = (danger[to] ?? 0) + prices.turn + prices.guess * (1 - odds);
    const waiting = (danger[node] ?? 0) + prices.turn;
    const short = (distance / rest) * (known ? 1 : prices.stretch[0]);
    const long = (distance / rest) * (known ? 1 : prices.stretch[1]);
    // What it lacks for the edge, it must first regain here.
    const after = (left: number): number => (left < 0 ? outlook(to, 0) - left * waiting : outlook(to, left));
    for (let level = FULL; level >= 0; level--) {
      const index = node * LEVELS + level;
      const going = toll + (known ? after(level - short) : (after(level - short) + after(level - long)) / 2);
      const resting = level < FULL ? waiting + (risks[index + 1] as number) : HOPELESS;
      risks[index] = Math.min(risks[index] as number, going, resting);
    }
  };

  for (let depth = 1; depth <= deepest; depth++) {
    const layer = [...depths.keys()].filter((node) => depths[node] === depth);
    for (const sideways of [false, true]) {
      for (const node of layer) {
        for (const way of ways[node] ?? []) {
          const beyond = depths[way.to] ?? 0;
          if (sideways ? beyond === depth : beyond < depth) consider(node, way);
        }
      }
    }
  }
  return outlook;
}
