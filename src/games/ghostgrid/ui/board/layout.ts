import { layerOf, layersOf, type World } from '../../rules/world.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  /** The distance between two layers. */
  row: number;
  points: Point[];
  at(node: number): Point;
}

/** Nodes never lie closer than this, so that each is a 44 px target until the player zooms out. */
const TIGHTEST = 46;
const LOOSEST: Size = { width: 120, height: 110 };
/** How far apart two tokens on one node stand. */
export const SHOULDER = 22;

/** A node is named like a chess square: a letter for its place from the left, then its layer. */
export function nodeName(world: World, node: number): string {
  const layer = world.nodes[node]?.layer ?? 0;
  return String.fromCharCode(65 + node - world.nodes.findIndex((first) => first.layer === layer)) + layer;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Spreads the layers over `room`, with the exits on top. A map that needs more room overflows it. */
export function layOut(world: World, room: Size): Layout {
  const layers = layersOf(world);
  const widest = Math.max(...layers.map((layer) => layer.length));
  const width = widest * clamp(room.width / widest, TIGHTEST, LOOSEST.width);
  const row = clamp(room.height / (layers.length + 0.2), TIGHTEST, LOOSEST.height);
  const points: Point[] = [];
  for (const [layer, ids] of layers.entries()) {
    for (const [place, id] of ids.entries()) {
      points[id] = { x: ((place + 0.5) / ids.length) * width, y: (layers.length - layer - 0.4) * row };
    }
  }
  return {
    width,
    height: (layers.length + 0.2) * row,
    row,
    points,
    at: (node) => points[node] ?? { x: 0, y: 0 },
  };
}

/** The style that tells an animation on node `to` where to start. */
export function slideFrom(layout: Layout, from: number, to: number): string {
  const [start, end] = [layout.at(from), layout.at(to)];
  return `--from:${start.x - end.x}px ${start.y - end.y}px`;
}

export function apart(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** The node that an arrow key leads to: `across` within the layer, or the nearest one `up` a layer. */
export function nodeBeside(world: World, node: number, across: number, up: number): number {
  const layers = layersOf(world);
  const layer = layerOf(world, node);
  const here = layers[layer] ?? [];
  const there = layers[layer + up] ?? here;
  const place = Math.floor(((here.indexOf(node) + 0.5) / here.length) * there.length);
  return there[place + across] ?? node;
}
