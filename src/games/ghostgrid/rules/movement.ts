import { ENERGY_UNIT } from './energy.ts';
import type { Ghost, Sentinel } from './game.ts';
import type { Refusal } from './orders.ts';
import type { World } from './world.ts';

/** Moves a draft's agent along one edge and makes it pay, or says why it cannot go. */
export function travel(world: World, agent: Ghost | Sentinel, to: number): Refusal | null {
  const from = agent.node;
  const edge = world.edges.find(({ a, b }) => (a === from && b === to) || (a === to && b === from));
  if (!edge) return 'noSuchEdge';
  if (edge.distance * ENERGY_UNIT > agent.energy) return 'notEnoughEnergy';
  agent.energy -= edge.distance * ENERGY_UNIT;
  agent.node = to;
  return null;
}
