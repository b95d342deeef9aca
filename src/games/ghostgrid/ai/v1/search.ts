import type { Random } from '../../../kit/random.ts';
import { ENERGY_UNIT } from '../../rules/energy.ts';
import { isActive, TOTAL_LOOT } from '../../rules/game.ts';
import type { SentinelsView } from '../../rules/views.ts';
import type { Chart } from './chart.ts';
import type { Planner } from './patrol.ts';

export function lootAtLarge({ totals }: SentinelsView): number {
  return TOTAL_LOOT - totals.delivered - totals.recovered - totals.lost;
}

/** Taking stops a Sentinel for good, so a crumb may be bait. */
export function isWorthTaking(view: SentinelsView, amount: number): boolean {
  const active = view.sentinels.filter(isActive).length;
  return amount > 0 && (amount * active * 2 >= lootAtLarge(view) || view.rounds - view.round < 2);
}

/** Whether a Sentinel has already been stopped by a crumb that it took unseen. */
export function wasBaited({ log }: SentinelsView): boolean {
  return log.some(({ events }) => events.some((event) => event.type === 'seized' && event.amount < 10));
}

/** Returns a planner that sends each Sentinel it is asked about towards another place where loot may lie. */
export function searchPlanner(view: SentinelsView, { ways, depths }: Chart, random: Random): Planner {
  const promise = view.nodes.map(({ id, layer }) => {
    const search = view.searches[id];
    if (search && isWorthTaking(view, search.loot)) return 20;
    const staleness = search ? (view.round - search.round) / view.rounds : 1;
    const depth = depths[id] ?? 0;
    return staleness * (layer === 0 ? 4 : depth > 2 ? 1 : 0.3) * (1 + random.int(0, 20) / 100);
  });

  return ({ node, energy }) => {
    // A search outwards, in which each node remembers the first step towards it.
    const queue = [{ node, first: node, effort: 0 }];
    const reached = new Set([node]);
    let best = { worth: 0, node, first: node };
    for (const from of queue) {
      for (const { to, distance, odds } of ways[from.node] ?? []) {
        const tooFar = from.node === node && distance * ENERGY_UNIT > energy;
        if (reached.has(to) || depths[to] === 0 || odds < 1 || tooFar) continue;
        const step = {
          node: to,
          first: from.node === node ? to : from.first,
          effort: from.effort + 4 + distance,
        };
        const worth = (promise[to] ?? 0) / (step.effort + 8);
        if (worth > best.worth) best = { ...step, worth };
        reached.add(to);
        queue.push(step);
      }
    }
    promise[best.node] = 0;
    promise[best.first] = 0;
    return best.first === node ? undefined : best.first;
  };
}
