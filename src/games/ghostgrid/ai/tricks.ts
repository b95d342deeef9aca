import { createRandom } from '../../kit/random.ts';
import { openLinks } from '../rules/energy.ts';
import { isActive } from '../rules/game.ts';
import type { SentinelsView } from '../rules/views.ts';
import { type Link, lastLayer, layerOf } from '../rules/world.ts';
import type { Opponent } from './opponent.ts';
import { climb, easy } from './v1/easy.ts';

/** Splits into `shares`, and takes the cheapest way up without a look at the Sentinels. */
function rush(shares: number[]): Opponent {
  return { ...easy, split: () => shares, ghost: climb };
}

/** Splits into `shares`, leaves all but 1 of each at the start, and rushes. */
function hide(shares: number[]): Opponent {
  return {
    ...rush(shares),
    ghost: (view) => ({ ...climb(view), drop: Math.max(0, view.self.loot - 1) }),
  };
}

/** Each Sentinel takes, at random, one of the edges that `rank` puts highest. */
function roam(rank: (view: SentinelsView, link: Link) => number): Opponent {
  return {
    ...easy,
    sentinels(view, seed) {
      const random = createRandom(seed, view.round);
      return view.sentinels.filter(isActive).map((sentinel) => {
        const links = random.shuffle(openLinks(view, 'sentinels', sentinel));
        const [link] = links.sort((first, second) => rank(view, second) - rank(view, first));
        return { agent: sentinel.id, to: link?.to, take: true };
      });
    },
  };
}

const CONVOY = [91, ...Array<number>(9).fill(1)];

/** Strategies of one line, which a good opponent must answer. Each plays its other side as easy does. */
export const GHOST_TRICKS = {
  'rush, k=1': rush([100]),
  'rush, k=10': rush(Array<number>(10).fill(10)),
  convoy: rush(CONVOY),
  'deliver 1, hide 99': hide([100]),
  'hide 90, k=10': hide(CONVOY),
  'shares of 56 and 44': rush([56, 44]),
} satisfies Record<string, Opponent>;

export const SENTINEL_TRICKS = {
  // Standing still captures nothing, so campers keep stepping along layer n − 1.
  'camp on the exits': roam((view, { to }) => layerOf(view, to) - lastLayer(view)),
  'sweep to layer 0': roam((view, { to }) => -layerOf(view, to)),
} satisfies Record<string, Opponent>;
