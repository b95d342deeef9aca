import type { Side } from './game.ts';
import { type Link, lastLayer, layerOf, linksFrom, type World } from './world.ts';

/** Energy is counted in twentieths of a unit of distance, so that 5% of a full tank is whole. */
export const ENERGY_UNIT = 20;

export function fullEnergy(side: Side, baseEnergy: number): number {
  return (side === 'ghosts' ? 1 : 3) * baseEnergy * ENERGY_UNIT;
}

/** The energy after a Ghost's rest or a Sentinel's recharge. */
export function regain(side: Side, baseEnergy: number, energy: number): number {
  const full = fullEnergy(side, baseEnergy);
  return Math.min(full, energy + full / 20);
}

/** The edges that an agent may take now. `world` may be a view. A Ghost with none is trapped. */
export function openLinks(world: World, side: Side, agent: { node: number; energy: number }): Link[] {
  const barred = side === 'sentinels' ? lastLayer(world) : -1;
  return linksFrom(world, agent.node).filter(
    ({ to, distance }) => distance * ENERGY_UNIT <= agent.energy && layerOf(world, to) !== barred,
  );
}
