import { createRandom } from '../../../kit/random.ts';
import { TOTAL_LOOT } from '../../rules/game.ts';
import { sum } from '../../rules/world.ts';

/** How the Ghosts mean to play one game. Each works it out from the seed, so they need not confer. */
export interface Plan {
  shares: number[];
  /** The most of the game, in per cent, that a team lets pass before it makes for the exits. */
  patience: number;
  /** How many of the last Ghosts go alone and at once, to draw the Sentinels off. */
  decoys?: number;
  /** The first Ghost leaves all but 1 of its loot in layer 1. */
  hoard?: boolean;
}

/** Plans, each with its number of chances of being drawn. */
export type Playbook = [number, Plan][];

export function drawPlan(playbook: Playbook, seed: number): Plan {
  return createRandom(seed, 'plan').pick(
    playbook.flatMap(([chances, plan]) => Array<Plan>(chances).fill(plan)),
  );
}

/** One rich Ghost among escorts with 1 each. Sentinels must capture the escorts first. */
export function convoy(k: number, ...others: number[]): number[] {
  const rest = [...others, ...Array<number>(k - 1 - others.length).fill(1)];
  return [TOTAL_LOOT - sum(rest), ...rest];
}

/**
 * Two teams, either of which wins by getting through: the lesser carries too little to draw with,
 * and capturing the greater destroys nearly all that it carries.
 */
export function pincer(k: number): number[] {
  return convoy(k, 46 - k);
}
