import { layerOf, linksFrom } from '../../rules/world.ts';
import type { Desk } from './desk.ts';
import { canStep } from './draft.ts';

export interface Move {
  to: number;
  distance: number;
  open: boolean;
}

/** The edges from the node of the chosen: the highest layer first, then from left to right. */
export function movesOf({ view, chosen }: Desk): Move[] {
  return linksFrom(view, chosen[0]?.node ?? -1)
    .sort((first, second) => layerOf(view, second.to) - layerOf(view, first.to) || first.to - second.to)
    .map((link) => ({ ...link, open: chosen.some((agent) => canStep(view, agent, link.to)) }));
}
