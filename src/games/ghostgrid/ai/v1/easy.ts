import { createRandom } from '../../../kit/random.ts';
import { ENERGY_UNIT, openLinks } from '../../rules/energy.ts';
import { isActive, TOTAL_LOOT } from '../../rules/game.ts';
import type { GhostOrder } from '../../rules/orders.ts';
import type { GhostView } from '../../rules/views.ts';
import { lastLayer, layerOf, linksFrom } from '../../rules/world.ts';
import type { Opponent } from '../opponent.ts';

/** Takes the cheapest way up that the Ghost can see, and rests only when it cannot pay for it. */
export function climb(view: GhostView): GhostOrder {
  const { self } = view;
  const rise = (node: number): number => layerOf(view, node) - layerOf(view, self.node);
  const [way] = linksFrom(view, self.node)
    .filter(({ to }) => rise(to) > 0)
    .sort((first, second) => first.distance / rise(first.to) - second.distance / rise(second.to));
  return { agent: self.id, to: way && way.distance * ENERGY_UNIT <= self.energy ? way.to : undefined };
}

/** Its Ghosts set out one by one. Its Sentinels wander the two layers below the exits. */
export const easy: Opponent = {
  split(_view, seed) {
    const k = createRandom(seed, 'split').int(2, 4);
    return Array.from({ length: k }, (_, index) => Math.floor((TOTAL_LOOT + index) / k));
  },

  ghost: (view) => (view.round > view.self.id ? climb(view) : { agent: view.self.id }),

  sentinels(view, seed) {
    const random = createRandom(seed, 'sentinels', view.round);
    const lowest = lastLayer(view) - 2;
    return view.sentinels.filter(isActive).map((sentinel) => {
      const floor = Math.min(lowest, layerOf(view, sentinel.node) + 1);
      const ways = openLinks(view, 'sentinels', sentinel).filter(({ to }) => layerOf(view, to) >= floor);
      return { agent: sentinel.id, to: ways.length > 0 ? random.pick(ways).to : undefined, take: true };
    });
  },
};
