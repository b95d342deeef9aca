import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createGame,
  distancesFrom,
  generateWorld,
  layersOf,
  type MapName,
  routeBetween,
  type World,
} from '../../../../src/games/ghostgrid/index.ts';
import { anyBoard, WORLD } from '../positions.ts';

const SIZES = {
  small: { widths: [4, 5, 5, 6, 6, 6, 4], skips: 2, forward: [3, 6], lateral: [2, 4] },
  medium: { widths: [3, 5, 6, 6, 6, 6, 6, 5, 4], skips: 3, forward: [2, 7], lateral: [1, 3] },
  large: { widths: [4, 5, 6, 7, 7, 7, 6, 5, 5, 5, 3], skips: 4, forward: [2, 7], lateral: [1, 3] },
};

/** Floyd and Warshall's way, which shares nothing with the rules' own. */
function allDistances({ nodes, edges }: World): number[][] {
  const table = nodes.map((from) => nodes.map((to) => (from === to ? 0 : Infinity)));
  for (const { a, b, distance } of edges) table[a][b] = table[b][a] = distance;
  for (const via of table.keys()) {
    for (const row of table) {
      for (const to of table.keys()) row[to] = Math.min(row[to], row[via] + table[via][to]);
    }
  }
  return table;
}

test('every world has the layers, and the kinds of edge, that its map promises', () => {
  fc.assert(
    fc.property(anyBoard, (board) => {
      const world = generateWorld(board);
      const { nodes, edges } = world;
      const { widths, skips, forward, lateral } = SIZES[board.map];
      const n = widths.length - 1;
      expect(nodes.map(({ id }) => id)).toEqual([...nodes.keys()]);
      expect(layersOf(world).map((layer) => layer.length)).toEqual(widths);
      expect(new Set(edges.map(({ a, b }) => [a, b].sort().join())).size).toBe(edges.length);

      const span = ({ a, b }): number => nodes[b].layer - nodes[a].layer;
      const broken = edges.filter((edge) => {
        const { a, b, distance } = edge;
        const within = (min: number, max: number) =>
          Number.isInteger(distance) && distance >= min && distance <= max;
        if (nodes[b].layer === n) return !(span(edge) === 1 && within(3, 7));
        if (span(edge) === 0) return !(b === a + 1 && within(...lateral));
        return !(span(edge) === 1 ? within(...forward) : [2, 3].includes(span(edge)) && within(7, 10));
      });
      expect(broken).toEqual([]);
      expect(edges.filter((edge) => span(edge) > 1)).toHaveLength(skips);
    }),
  );
});

test('every node leads to the nearest in the next layer, is fed from the one before, and has at most 15 edges', () => {
  fc.assert(
    fc.property(anyBoard, (board) => {
      const world = generateWorld(board);
      const layers = layersOf(world);
      const place = (id: number, layer: number[]) => (layer.indexOf(id) + 0.5) / layer.length;
      const faulty = world.nodes.filter(({ id, layer }) => {
        const joined = world.edges.flatMap(({ a, b }) => (a === id ? b : b === id ? a : []));
        const gap = (to: number) => Math.abs(place(to, layers[layer + 1]) - place(id, layers[layer]));
        const nearest = layers[layer + 1]?.reduce((best, to) => (gap(to) < gap(best) - 1e-9 ? to : best));
        const fed = layer === 0 || layers[layer - 1].some((from) => joined.includes(from));
        return joined.length > 15 || !fed || (nearest !== undefined && !joined.includes(nearest));
      });
      expect(faulty).toEqual([]);
    }),
  );
});

test('every world is connected, with layer n and without it', () => {
  fc.assert(
    fc.property(anyBoard, (board) => {
      const world = generateWorld(board);
      const firstExit = layersOf(world).at(-1)[0];
      const below = {
        nodes: world.nodes.slice(0, firstExit),
        edges: world.edges.filter(({ b }) => b < firstExit),
      };
      expect(allDistances(world)[0]).not.toContain(Infinity);
      expect(allDistances(below)[0]).not.toContain(Infinity);
    }),
    { numRuns: 60 },
  );
});

test('E is the mean shortest distance from layer 0 to layer n, rounded up', () => {
  fc.assert(
    fc.property(anyBoard, (board) => {
      const { world, baseEnergy } = createGame(board);
      const table = allDistances(world);
      const layers = layersOf(world);
      const crossings = layers[0].flatMap((start) => layers.at(-1).map((exit) => table[start][exit]));
      expect(baseEnergy).toBe(Math.ceil(crossings.reduce((all, one) => all + one) / crossings.length));
      expect(distancesFrom(world, 7)).toEqual(table[7]);
    }),
    { numRuns: 40 },
  );
});

test('a seed always gives the same world, and the next seed another', () => {
  const world = generateWorld({ seed: -5, map: 'medium' });
  expect(generateWorld({ seed: -5, map: 'medium' })).toEqual(world);
  expect(generateWorld({ seed: -4, map: 'medium' })).not.toEqual(world);
  expect(Object.keys(world)).toEqual(['nodes', 'edges']);
});

test.each([
  [1.5, 'small', /seed must be an integer/],
  [Number.NaN, 'small', /seed must be an integer/],
  [1, 'huge', /small, medium, large/],
  [1, '__proto__', /small, medium, large/],
])('seed %s and map %s are refused by name', (seed, map, message) => {
  expect(() => generateWorld({ seed, map: map as MapName })).toThrow(message);
});

test('a route is the cheapest way, and never passes through layer n', () => {
  expect(routeBetween(WORLD, 0, 4)).toEqual([1, 2, 4]);
  expect(routeBetween(WORLD, 0, 5)).toEqual([1, 3, 5]);
  expect(routeBetween(WORLD, 2, 2)).toEqual([]);
  expect(routeBetween({ ...WORLD, edges: WORLD.edges.filter(({ b }) => b === 5) }, 3, 4)).toBeNull();
});
