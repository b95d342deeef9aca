import type { Edge } from '../../rules/world.ts';
import { apart, type Layout, type Point } from './layout.ts';

/** An edge's start, control point and end. */
type Curve = [Point, Point, Point];

/** How far to one side the control point of a long edge may lie. */
const BOWS = [0, 20, -20, 40, -40, 65, -65, 90, -90];
const SAMPLES = Array.from({ length: 29 }, (_, index) => (index + 2) / 32);

/** An edge that skips layers bows away from the nodes that it passes, or it would seem to join them. */
function curveOf(layout: Layout, from: number, to: number): Curve {
  const [start, end] = [layout.at(from), layout.at(to)];
  const length = apart(start, end) * Math.sign(to - from) || 1;
  const bowed = (bow: number): Curve => {
    const x = (start.x + end.x) / 2 + (bow * (start.y - end.y)) / length;
    const y = (start.y + end.y) / 2 + (bow * (end.x - start.x)) / length;
    return [start, { x, y }, end];
  };
  if (Math.abs(start.y - end.y) < layout.row * 1.5) return bowed(0);
  const others = layout.points.filter((point) => point !== start && point !== end);
  const clearances = BOWS.map((bow) => {
    const passed = SAMPLES.map((share) => along(bowed(bow), share));
    const gaps = passed.flatMap((at) => [
      at.x,
      layout.width - at.x,
      ...others.map((node) => apart(node, at)),
    ]);
    return Math.round(Math.min(...gaps));
  });
  return bowed(BOWS[clearances.indexOf(Math.max(...clearances))] ?? 0);
}

function along([start, control, end]: Curve, share: number): Point {
  const on = (axis: keyof Point): number =>
    (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * control[axis] + share ** 2 * end[axis];
  return { x: on('x'), y: on('y') };
}

export function edgePath(layout: Layout, from: number, to: number): string {
  return curveOf(layout, from, to)
    .map(({ x, y }, index) => `${'MQ '[index]}${x} ${y}`)
    .join('');
}

/** Where each edge's distance is written: as near its middle as the nodes and the other labels allow. */
export function labelPoints(layout: Layout, edges: Edge[]): Point[] {
  const labels: Point[] = [];
  const isFree = (point: Point): boolean =>
    layout.points.every((node) => apart(node, point) > 22) &&
    labels.every((label) => apart(label, point) > 15);
  for (const { a, b } of edges) {
    const curve = curveOf(layout, a, b);
    const places = [0.5, 0.36, 0.64, 0.27, 0.73].map((share) => along(curve, share));
    labels.push(places.find(isFree) ?? along(curve, 0.5));
  }
  return labels;
}
