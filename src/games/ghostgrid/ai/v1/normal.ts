import type { Opponent } from '../opponent.ts';
import { type GhostStyle, steerGhost } from './ghosts.ts';
import { convoy, drawPlan, type Playbook } from './plans.ts';
import { commandSentinels, type SentinelStyle } from './sentinels.ts';

const PLAYBOOK: Playbook = [
  [2, { shares: convoy(1), patience: 0 }],
  [3, { shares: convoy(2), patience: 0 }],
  [2, { shares: convoy(3), patience: 0, decoys: 1 }],
  [2, { shares: convoy(4), patience: 0 }],
  [1, { shares: convoy(3), patience: 0, hoard: true }],
];

/** It shuns the Sentinels that it sees, but gives little thought to the others or to its energy. */
const GHOSTS: GhostStyle = {
  presence: [0.4, 0.3, 0.2, 0.1],
  pull: [1],
  glimpse: 0.3,
  sight: 0.5,
  alarm: 0,
  turn: 0.07,
  guess: 0.1,
  stretch: [0.7, 1],
  whim: 0.2,
  hurry: 2,
  harried: 0,
};

/** They patrol the last two layers in groups and look two turns ahead, with no guess at the Ghosts' route. */
const SENTINELS: SentinelStyle = {
  horizon: 2,
  watch: [1, 0.6],
  mass: [0.6, 0.35],
  rush: 0,
  pursuit: 0.6,
  doubt: 1,
  whim: 1.5,
  thrift: 0.02,
  scouts: 0.17,
};

export const normal: Opponent = {
  split: (_view, seed) => [...drawPlan(PLAYBOOK, seed).shares],
  ghost: (view, seed) => steerGhost(view, seed, drawPlan(PLAYBOOK, seed), GHOSTS),
  sentinels: (view, seed) => commandSentinels(view, seed, SENTINELS),
};
