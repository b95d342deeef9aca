import { openLinks } from '../../rules/energy.ts';
import { layerOf } from '../../rules/world.ts';
import type { Desk } from './desk.ts';
import { canStep } from './draft.ts';

export interface Move {
  to: number;
  distance: number;
  open: boolean;
}

/** The edges that the chosen could take with enough energy: the highest layer first, then from left to right. */
export function movesOf({ view, chosen }: Desk): Move[] {
  return openLinks(view, view.side, { node: chosen[0]?.node ?? -1, energy: Infinity })
    .sort((first, second) => layerOf(view, second.to) - layerOf(view, first.to) || first.to - second.to)
    .map((link) => ({ ...link, open: chosen.some((agent) => canStep(view, agent, link.to)) }));
}
