import { createRandom } from '../../../kit/random.ts';
import type { View } from '../../rules/views.ts';
import { lastLayer } from '../../rules/world.ts';
import type { Opponent } from '../opponent.ts';
import { type GhostStyle, steerGhost } from './ghosts.ts';
import { convoy, drawPlan, type Plan, type Playbook, pincer } from './plans.ts';
import { commandSentinels, type SentinelStyle } from './sentinels.ts';

/** A short map has nowhere safe to wait. */
const SHORT_MAP: Playbook = [
  [3, { shares: convoy(1), patience: 10 }],
  [5, { shares: convoy(3), patience: 10 }],
  [4, { shares: convoy(4), patience: 0 }],
  [3, { shares: convoy(5), patience: 0 }],
  [3, { shares: convoy(6), patience: 0 }],
  [2, { shares: convoy(8), patience: 0 }],
];

const LONG_MAP: Playbook = [
  [8, { shares: convoy(1), patience: 30 }],
  [6, { shares: convoy(2), patience: 25 }],
  [2, { shares: pincer(2), patience: 25 }],
  [14, { shares: convoy(3), patience: 25 }],
  [4, { shares: convoy(4), patience: 20 }],
  [1, { shares: convoy(4), patience: 25, decoys: 1 }],
  [1, { shares: pincer(4), patience: 15 }],
  [3, { shares: convoy(5), patience: 0 }],
  [1, { shares: convoy(7), patience: 0 }],
  [1, { shares: convoy(10), patience: 0 }],
];

/** Against a few Sentinels the danger lies in the last two layers, and it pays to pick the moment. */
const STEALTHY: GhostStyle = {
  presence: [1.4, 1, 0.3, 0.15, 0.1],
  pull: [2, 1],
  glimpse: 0.09,
  sight: 0.6,
  alarm: 0.1,
  turn: 0.025,
  guess: 0.4,
  stretch: [0.8, 1.25],
  whim: 0.1,
  hurry: 3,
  harried: 0.08,
};

/** Against more, it starts well below, and a convoy that has been found must not linger. */
const BOLD: GhostStyle = {
  presence: [0.7, 0.95, 0.75, 0.5, 0.045],
  pull: [1.5, 1],
  glimpse: 0.12,
  sight: 0.95,
  alarm: 0.1,
  turn: 0.025,
  guess: 0.15,
  stretch: [0.83, 1.3],
  whim: 0.14,
  hurry: 5,
  harried: 0.14,
};

/** Three Sentinels can do no more than meet a rush and guard the last layer well. */
const FEW: SentinelStyle = {
  horizon: 3,
  watch: [5.8, 1.6, 0.4, 0.2],
  mass: [],
  rush: 4,
  pursuit: 6,
  doubt: 0.2,
  whim: 0.6,
  thrift: 0.012,
  scouts: 0,
};

/** More can string a tripwire further down, and close in on whatever touches it. */
const TRIPWIRE: SentinelStyle = {
  horizon: 3,
  watch: [2.7, 1.2, 1.5, 1],
  mass: [0.5, 0.22, 0.14],
  rush: 1,
  pursuit: 2.8,
  doubt: 0.15,
  whim: 0.9,
  thrift: 0.003,
  scouts: 0.17,
};

/** Or most of them raid the layer where Ghosts like to rest, and the others mass below the exits. */
const RAID: SentinelStyle = {
  ...TRIPWIRE,
  watch: [1.4, 0.6, 0.8, 6, 0.35, 0.15],
  mass: [1.3, 0.12, 0.07, 0.04],
  pursuit: 4.8,
  thrift: 0.0015,
};

function isShort(view: View): boolean {
  return lastLayer(view) < 8;
}

/** On a short map the tripwire already lies where Ghosts rest. On the others, they cannot know which to expect. */
function postureFor(view: View, seed: number): SentinelStyle {
  if (view.k === 1) return FEW;
  return !isShort(view) && createRandom(seed, 'posture').chance(35) ? RAID : TRIPWIRE;
}

function planFor(view: View, seed: number): Plan {
  return drawPlan(isShort(view) ? SHORT_MAP : LONG_MAP, seed);
}

export const hard: Opponent = {
  split: (view, seed) => [...planFor(view, seed).shares],
  ghost: (view, seed) => steerGhost(view, seed, planFor(view, seed), view.k < 3 ? STEALTHY : BOLD),
  sentinels: (view, seed) => commandSentinels(view, seed, postureFor(view, seed)),
};
