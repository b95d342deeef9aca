import { createRandom } from '../../../kit/random.ts';
import { isActive } from '../../rules/game.ts';
import type { SentinelOrder } from '../../rules/orders.ts';
import type { SentinelsView } from '../../rules/views.ts';
import { chartOf } from './chart.ts';
import { forecast, type Tastes } from './gains.ts';
import { patrolPlanner } from './patrol.ts';
import { isWorthTaking, lootAtLarge, searchPlanner, wasBaited } from './search.ts';
import { type Belief, beliefOf, driftOf } from './tracks.ts';

export interface SentinelStyle extends Tastes {
  /** What a unit of energy is worth, beside a gain, when there is just enough to last. */
  thrift: number;
  /** The share of the Sentinels that search for hidden loot while Ghosts are still expected. */
  scouts: number;
}

export function commandSentinels(view: SentinelsView, seed: number, style: SentinelStyle): SentinelOrder[] {
  const random = createRandom(seed, 'sentinels', view.round);
  const chart = chartOf(view);
  const drift = driftOf(chart);
  const belief = beliefOf(view, drift);
  const company = new Set(
    view.sentinels.filter(({ status }) => status === 'stopped').map(({ node }) => node),
  );
  const gains = forecast(view, chart, belief, drift, style, random);
  const patrol = patrolPlanner(view, chart, gains, company, style.thrift);
  const search = searchPlanner(view, chart, random);
  const guards = view.sentinels.length * (1 - scoutShare(view, belief, style));
  const active = view.sentinels.filter(isActive);
  const baited = wasBaited(view);
  const claimed = new Set<number>();

  return active.map((sentinel) => {
    const { id: agent, node } = sentinel;
    const lootOn = (place: number): number => view.searches[place]?.loot ?? 0;
    if (isWorthTaking(view, lootOn(node)) && !claimed.has(node)) {
      claimed.add(node);
      return { agent, take: true };
    }
    const scouting = agent >= guards;
    const to = (scouting ? search : patrol)(sentinel);
    const end = to ?? node;
    company.add(end);
    // One of a few scouts looks before it takes, and after one crumb they all do.
    const bold = view.round === view.rounds || (!baited && (!scouting || active.length > 5));
    return { agent, to, take: lootOn(end) > 0 ? isWorthTaking(view, lootOn(end)) : bold, mark: scouting };
  });
}

function scoutShare(view: SentinelsView, { unseen, tracks }: Belief, style: SentinelStyle): number {
  if (tracks.length === 0 && unseen.size === 0) return 1;
  // Once something is delivered, only most of the loot wins, and it may never come this way.
  if (tracks.length === 0 && view.totals.delivered > 0 && lootAtLarge(view) > 50) return 0.5;
  // By now a rush would have arrived.
  return view.round > view.rounds * 0.3 ? style.scouts : 0;
}
