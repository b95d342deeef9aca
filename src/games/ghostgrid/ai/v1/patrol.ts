import { ENERGY_UNIT, regain } from '../../rules/energy.ts';
import type { Sentinel } from '../../rules/game.ts';
import type { SentinelsView } from '../../rules/views.ts';
import type { Chart } from './chart.ts';
import type { Gains } from './gains.ts';

/** Asked for each Sentinel in turn, gives the node that it should move to. */
export type Planner = (sentinel: Sentinel) => number | undefined;

/** What a gain is worth for each turn that it lies ahead. */
const DISCOUNT = 0.66;

/**
 * Tries every short path for one Sentinel, and takes what the best one gains out of `gains` before the next.
 * `company` holds the nodes where a Sentinel will end this turn, and `thrift` prices a unit of scarce energy.
 */
export function patrolPlanner(
  view: SentinelsView,
  { ways, depths }: Chart,
  gains: Gains[],
  company: Set<number>,
  thrift: number,
): Planner {
  const recharge = regain('sentinels', view.baseEnergy, 0) / ENERGY_UNIT;
  const turnsLeft = view.rounds - view.round + 1;

  return (sentinel) => {
    const energy = sentinel.energy / ENERGY_UNIT;
    const scarcity = Math.min(3, (2 * turnsLeft + 4) / (energy + 1));
    const price = thrift * scarcity * scarcity;
    const path: number[] = [];
    let best = { worth: -Infinity, path };

    const explore = (node: number, turn: number, left: number, worth: number, weight: number): void => {
      const table = gains[turn];
      if (!table) {
        if (worth > best.worth) best = { worth, path: [...path] };
        return;
      }
      const rested = turn === 0 && company.has(node) ? recharge : 0;
      path[turn] = node;
      explore(node, turn + 1, left + rested, worth + price * rested, weight * DISCOUNT);
      for (const { to, distance, odds } of ways[node] ?? []) {
        if (distance > left || depths[to] === 0) continue;
        const spent = distance - (turn === 0 && company.has(to) ? recharge : 0);
        const gain = (table[to]?.at(-1) ?? 0) * odds - price * spent;
        path[turn] = to;
        explore(to, turn + 1, left - spent, worth + weight * gain, weight * DISCOUNT);
      }
    };
    explore(sentinel.node, 0, energy, 0, 1);

    for (const [turn, node] of best.path.entries()) {
      if (node !== (best.path[turn - 1] ?? sentinel.node)) gains[turn]?.[node]?.pop();
    }
    return best.path[0] === sentinel.node ? undefined : best.path[0];
  };
}
