import { type Edge, layersOf, routeBetween } from '../../rules/world.ts';
import type { SideView } from '../side-view.ts';

/** What an edge in the fog is guessed to cost, and how much more for crossing the whole map sideways. */
const GUESS = { distance: 5, sideways: 20 };

/**
 * The nodes after `from` on the cheapest way to `to`: empty when there, or when there is no way.
 * Beyond the known edges it guesses, but its first step is always along a known one.
 */
export function routeTo(view: SideView, from: number, to: number): number[] {
  return routeBetween({ nodes: view.nodes, edges: [...view.edges, ...guessedEdges(view)] }, from, to) ?? [];
}

function guessedEdges(view: SideView): Edge[] {
  const hidden = layersOf(view)
    .flatMap((ids, layer) => ids.map((id, place) => ({ id, layer, across: (place + 0.5) / ids.length })))
    .filter(({ id }) => !view.visited[id]);
  return hidden.flatMap((low) =>
    hidden
      .filter(({ id, layer }) => layer === low.layer + 1 || (layer === low.layer && id === low.id + 1))
      .map((high) => ({
        a: low.id,
        b: high.id,
        distance: GUESS.distance + Math.round(GUESS.sideways * Math.abs(high.across - low.across)),
      })),
  );
}
