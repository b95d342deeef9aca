import { byNearness } from '../../rules/maps.ts';
import type { View } from '../../rules/views.ts';
import { type Link, layersOf, type WorldNode } from '../../rules/world.ts';

export interface Way extends Link {
  /** The chance that the edge exists. */
  odds: number;
  known: boolean;
}

/** A view's edges, with a guess at those it has not seen. */
export interface Chart {
  /** The edges of each node. */
  ways: Way[][];
  /** How many layers lie between a node and the exits: 0 in layer n. */
  depths: number[];
  /** How many nodes there are at each depth. */
  widths: number[];
}

export const FORWARD_DISTANCE = 4.5;

interface Guess extends Link {
  odds: number;
  from: number;
}

/** The guesses depend on the layout alone, and are asked for on every turn. */
const guessed = new WeakMap<WorldNode[], Guess[]>();

export function chartOf(view: View): Chart {
  const { nodes, edges, visited } = view;
  const ways: Way[][] = nodes.map(() => []);
  const join = (a: number, b: number, distance: number, odds: number, known: boolean): void => {
    ways[a]?.push({ to: b, distance, odds, known });
    ways[b]?.push({ to: a, distance, odds, known });
  };
  for (const { a, b, distance } of edges) join(a, b, distance, 1, true);
  const layers = layersOf(view);
  const guesses = guessed.get(nodes) ?? guessEdges(layers);
  guessed.set(nodes, guesses);
  for (const { from, to, distance, odds } of guesses) {
    if (!visited[from] && !visited[to]) join(from, to, distance, odds, false);
  }
  const widths = layers.map((layer) => layer.length).reverse();
  return { ways, widths, depths: nodes.map(({ layer }) => layers.length - 1 - layer) };
}

/** The edges that the published way of drawing a world makes likely, at their mean distance. */
function guessEdges(layers: number[][]): Guess[] {
  return layers.slice(1).flatMap((upper, layer) => {
    const lower = layers[layer] ?? [];
    const exits = layer === layers.length - 2;
    const feeders = upper.map((_, index) => byNearness(index, upper.length, lower)[0]);
    return lower.flatMap((from, index) => {
      const forward = byNearness(index, lower.length, upper).map((to, rank) => {
        const certain = rank === 0 || feeders[upper.indexOf(to)] === from;
        return {
          from,
          to,
          distance: exits ? 5 : FORWARD_DISTANCE,
          odds: certain ? 1 : rank === 1 && !exits ? 0.5 : 0,
        };
      });
      const lateral = { from, to: lower[index + 1] ?? from, distance: 2, odds: exits ? 0.8 : 0.5 };
      return [...forward, lateral].filter(({ to, odds }) => odds > 0 && to !== from);
    });
  });
}
