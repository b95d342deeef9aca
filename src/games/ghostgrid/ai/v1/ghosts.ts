import { createRandom } from '../../../kit/random.ts';
import { ENERGY_UNIT, regain } from '../../rules/energy.ts';
import type { Ghost } from '../../rules/game.ts';
import type { GhostOrder } from '../../rules/orders.ts';
import type { GhostView } from '../../rules/views.ts';
import { layerOf } from '../../rules/world.ts';
import { chartOf, FORWARD_DISTANCE, type Way } from './chart.ts';
import { dangerOf, type Wariness } from './danger.ts';
import { FULL, outlookOf, type Prices } from './outlook.ts';
import type { Plan } from './plans.ts';

/** Every number is a risk, in the unit of `Danger`. */
export interface GhostStyle extends Wariness, Prices {
  /** The most that chance adds to a choice, so that it cannot be foreseen. */
  whim: number;
  /** Added to the price of a turn while Sentinels are on the Ghost's node. */
  harried: number;
  /** Added to the price of a turn, over the square of the turns to spare. */
  hurry: number;
}

/** A Ghost with this much leads a team of its own. */
const RICH = 15;
/** A team that bides its time keeps at least this far from the exits. */
const LURKING_DEPTH = 5;

export function steerGhost(view: GhostView, seed: number, drawn: Plan, style: GhostStyle): GhostOrder {
  const { self, party, sightings, k } = view;
  // A person may have made the split, and then the plan is not theirs.
  const plan = drawn.shares.length === k ? drawn : { shares: [], patience: 0 };
  const isDecoy = ({ id, loot }: Ghost): boolean => loot === 0 || (id < k && id >= k - (plan.decoys ?? 0));
  const team = isDecoy(self)
    ? [self]
    : teamOf(
        self,
        party.filter((ghost) => !isDecoy(ghost)),
      );
  const way = teamWay(view, team, seed, isDecoy(self) ? 0 : plan.patience, style);
  const order = { agent: self.id, to: way && way.distance * ENERGY_UNIT <= self.energy ? way.to : undefined };

  if (plan.hoard) {
    const hides = self.loot === plan.shares[0] && layerOf(view, self.node) > 0;
    return hides ? { ...order, drop: self.loot - 1 } : order;
  }
  return party[0]?.id === self.id ? { ...order, take: sightings[self.node]?.loot } : order;
}

/** Each rich Ghost on a node leads a team, and the poor ones are dealt out among them as escorts. */
function teamOf(self: Ghost, party: Ghost[]): Ghost[] {
  const richest = party.reduce((most, ghost) => (ghost.loot > most.loot ? ghost : most));
  const leaders = party.filter((ghost) => ghost === richest || ghost.loot >= RICH);
  const ranked = [...leaders, ...party.filter((ghost) => !leaders.includes(ghost))];
  const place = ranked.findIndex(({ id }) => id === self.id) % leaders.length;
  return ranked.filter((_, index) => index % leaders.length === place);
}

/** The latest choice made from each set of sightings, which the Ghosts on one node share for one turn. */
const chosen = new WeakMap<
  GhostView['sightings'],
  { question: string; style: GhostStyle; way: Way | null }
>();

/** Every member of a team knows the same and draws the same numbers, so the choice is worked out once. */
function teamWay(
  view: GhostView,
  team: Ghost[],
  seed: number,
  patience: number,
  style: GhostStyle,
): Way | null {
  const question = JSON.stringify([team, seed, patience, view.round]);
  const known = chosen.get(view.sightings);
  if (known?.question === question && known.style === style) return known.way;
  const way = chooseWay(view, team, seed, patience, style);
  chosen.set(view.sightings, { question, style, way });
  return way;
}

function chooseWay(
  view: GhostView,
  team: Ghost[],
  seed: number,
  patience: number,
  style: GhostStyle,
): Way | null {
  const { self, round, rounds, baseEnergy, sightings } = view;
  const leader = team[0] as Ghost;
  const chart = chartOf(view);
  const depth = chart.depths[self.node] ?? 0;
  const rest = regain('ghosts', baseEnergy, 0);
  const energy = leader.energy / rest;

  const restsNeeded = Math.max(0, ((depth + 1) * FORWARD_DISTANCE * ENERGY_UNIT) / rest - energy);
  const spare = Math.max(0.5, rounds - round - depth - restsNeeded);
  const harried = (sightings[self.node]?.sentinels ?? 0) > 0;
  const turn = style.turn + (harried ? style.harried : 0) + style.hurry / (spare * spare);
  const danger = dangerOf(view, chart, team.length, style);
  const outlook = outlookOf(chart, danger.usual, rest / ENERGY_UNIT, depth + 1, { ...style, turn });

  const dash = (rounds * createRandom(seed, 'dash', leader.id).int(0, patience)) / 100;
  const disturbed = sightings.some(
    (seen, node) => seen?.sentinels && (chart.depths[node] ?? 0) >= LURKING_DEPTH - 1,
  );
  const lurking = round < dash && !disturbed;
  const random = createRandom(seed, 'way', round, leader.id);
  const riskOf = (node: number, left: number): number => {
    const beyond = chart.depths[node] ?? 0;
    if (beyond === 0) return -1;
    const whim = ((random.int(0, 100) * style.whim) / 100) * (beyond < 4 ? 1 : 0.2);
    const early = lurking ? Math.max(0, LURKING_DEPTH - beyond) : 0;
    return (danger.now[node] ?? 0) + outlook(node, left) + whim + early;
  };

  let best: { risk: number; way: Way | null } = {
    risk: riskOf(self.node, Math.min(FULL, energy + 1)),
    way: null,
  };
  for (const way of chart.ways[self.node] ?? []) {
    const left = (leader.energy - way.distance * ENERGY_UNIT) / rest;
    const risk = left < 0 ? Infinity : riskOf(way.to, left);
    if (risk < best.risk) best = { risk, way };
  }
  return best.way;
}
