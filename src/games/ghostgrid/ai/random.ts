import { createRandom } from '../../kit/random.ts';
import { openLinks } from '../rules/energy.ts';
import { isActive, MAX_GHOSTS, TOTAL_LOOT } from '../rules/game.ts';
import type { Opponent } from './opponent.ts';

/** Gives any legal order. A baseline, which players are not offered. */
export const randomOpponent: Opponent = {
  split(_view, seed) {
    const random = createRandom(seed, 'split');
    const cuts = Array.from({ length: random.int(0, MAX_GHOSTS - 1) }, () => random.int(0, TOTAL_LOOT));
    const bounds = [0, ...cuts.sort((low, high) => low - high), TOTAL_LOOT];
    return bounds.slice(1).map((bound, index) => bound - (bounds[index] as number));
  },

  ghost(view, seed) {
    const { self, party, round, sightings } = view;
    const random = createRandom(seed, 'ghost', round, self.id);
    const to = random.pick([undefined, ...openLinks(view, 'ghosts', self).map((link) => link.to)]);
    // Only the first of a party can be sure that the loot is still there when it acts.
    const lying = party[0]?.id === self.id ? (sightings[self.node]?.loot ?? 0) : 0;
    const handling = random.pick([{}, { drop: random.int(0, self.loot) }, { take: random.int(0, lying) }]);
    return { agent: self.id, to, ...handling };
  },

  sentinels(view, seed) {
    const random = createRandom(seed, 'sentinels', view.round);
    return view.sentinels.filter(isActive).map((sentinel) => ({
      agent: sentinel.id,
      to: random.pick([undefined, ...openLinks(view, 'sentinels', sentinel).map((link) => link.to)]),
      take: random.chance(50),
      mark: random.chance(50),
    }));
  },
};
