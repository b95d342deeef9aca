// The board's geometry: where each node lies, and how each edge curves.

import { type Edge, layerOf, layersOf, type World } from '../../rules/world.ts';
import type { Scene, Token } from './scene.ts';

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
const MIN_SPACING = 46;
const MAX_SPACING: Size = { width: 120, height: 110 };
/** How far apart two tokens on one node stand, at their full size. */
const TOKEN_SPACING = 25;

/** How far right of its node's centre the token at `place` among `count` stands, and how large it is drawn. */
export function placeInCrowd(place: number, count: number): { x: number; scale: number } {
  const scale = [1, 1, 0.9, 0.76][count] ?? 0.62;
  return { x: (place - (count - 1) / 2) * TOKEN_SPACING * scale, scale };
}

/** A node is named like a chess square: a letter for its place from the left, then its layer. */
export function nodeName(world: World, node: number): string {
  const layer = world.nodes[node]?.layer ?? 0;
  return String.fromCharCode(65 + node - world.nodes.findIndex((first) => first.layer === layer)) + layer;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/**
 * Spreads the layers over `room`, with the exits on top. The result is larger than `room` if the nodes do not
 * fit.
 */
export function layOut(world: World, room: Size): Layout {
  const layers = layersOf(world);
  const widest = Math.max(...layers.map((layer) => layer.length));
  const width = widest * clamp(room.width / widest, MIN_SPACING, MAX_SPACING.width);
  const row = clamp(room.height / (layers.length + 0.2), MIN_SPACING, MAX_SPACING.height);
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

/** The SVG transform that puts a drawing on this token. */
export function onToken({ tokens }: Scene, layout: Layout, token: Token): string {
  const crowd = tokens.filter(({ node }) => node === token.node);
  const { x, scale } = placeInCrowd(crowd.indexOf(token), crowd.length);
  const centre = layout.at(token.node);
  return `translate(${centre.x + x} ${centre.y}) scale(${scale})`;
}

/** A CSS style that makes an element on node `to` slide in from node `from`. */
export function slideFrom(layout: Layout, from: number, to: number): string {
  const [start, end] = [layout.at(from), layout.at(to)];
  return `--from:${start.x - end.x}px ${start.y - end.y}px`;
}

export function distanceBetween(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** The node that an arrow key leads to: `across` places to the right, or the nearest one `up` layers higher. */
export function nodeBeside(world: World, node: number, across: number, up: number): number {
  const layers = layersOf(world);
  const layer = layerOf(world, node);
  const here = layers[layer] ?? [];
  const there = layers[layer + up] ?? here;
  const place = Math.floor(((here.indexOf(node) + 0.5) / here.length) * there.length);
  return there[place + across] ?? node;
}

/** An edge's start, control point and end. */
type Curve = [Point, Point, Point];

/** The sideways offsets to try for the control point of an edge that skips layers. */
const BENDS = [0, 20, -20, 40, -40, 65, -65, 90, -90];
const NODE_CLEARANCE = 17;
const SAMPLES = Array.from({ length: 29 }, (_, index) => (index + 2) / 32);

/** An edge that skips layers bends away from the nodes that it passes, or it would seem to join them. */
function curveOf(layout: Layout, from: number, to: number): Curve {
  const [start, end] = [layout.at(from), layout.at(to)];
  const length = distanceBetween(start, end) * Math.sign(to - from) || 1;
  const bent = (bend: number): Curve => {
    const x = (start.x + end.x) / 2 + (bend * (start.y - end.y)) / length;
    const y = (start.y + end.y) / 2 + (bend * (end.x - start.x)) / length;
    return [start, { x, y }, end];
  };
  if (Math.abs(start.y - end.y) < layout.row * 1.5) return bent(0);
  const isPassed = (node: Point): boolean =>
    node !== start && node !== end && (node.y - start.y) * (node.y - end.y) <= 0;
  const passed = layout.points.filter(isPassed);
  const clearances = BENDS.map(bent).map((curve) => {
    let gap = Number.POSITIVE_INFINITY;
    for (const share of SAMPLES) {
      const at = pointOnCurve(curve, share);
      gap = Math.min(gap, at.x, layout.width - at.x);
      for (const node of passed)
        if (Math.abs(node.x - at.x) < gap) gap = Math.min(gap, distanceBetween(node, at));
    }
    return Math.round(gap);
  });
  return bent(BENDS[clearances.indexOf(Math.max(...clearances))] ?? 0);
}

function pointOnCurve([start, control, end]: Curve, share: number): Point {
  const on = (axis: keyof Point): number =>
    (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * control[axis] + share ** 2 * end[axis];
  return { x: on('x'), y: on('y') };
}

export function edgePath(layout: Layout, from: number, to: number): string {
  return curveOf(layout, from, to)
    .map(({ x, y }, index) => `${'MQ '[index]}${x} ${y}`)
    .join('');
}

/** Where the tip of an arrow along an edge touches the node `to`, and which way it points. */
export function arrowHead(layout: Layout, from: number, to: number): Point & { degrees: number } {
  const curve = curveOf(layout, from, to);
  const share = 1 - NODE_CLEARANCE / distanceBetween(curve[0], curve[2]);
  const [tip, behind] = [pointOnCurve(curve, share), pointOnCurve(curve, share - 0.05)];
  return { ...tip, degrees: (Math.atan2(tip.y - behind.y, tip.x - behind.x) * 180) / Math.PI };
}

/** Where each edge's distance is written: as near its middle as the nodes and the other labels allow. */
export function labelPoints(layout: Layout, edges: Edge[]): Point[] {
  const labels: Point[] = [];
  const isFree = (point: Point): boolean =>
    layout.points.every((node) => distanceBetween(node, point) > 22) &&
    labels.every((label) => distanceBetween(label, point) > 15);
  for (const { a, b } of edges) {
    const curve = curveOf(layout, a, b);
    const places = [0.5, 0.36, 0.64, 0.27, 0.73].map((share) => pointOnCurve(curve, share));
    labels.push(places.find(isFree) ?? pointOnCurve(curve, 0.5));
  }
  return labels;
}
