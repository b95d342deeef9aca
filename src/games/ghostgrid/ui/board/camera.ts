import { clamp, type Point, type Size } from './layout.ts';

/** The point of the map in the middle of the frame, and how large the map is drawn. */
export interface Camera extends Point {
  zoom: number;
}

const CLOSEST = 2.5;
/** A followed node keeps this far from the frame's edge, so that what lies around it shows too. */
const MARGIN = 80;
/** Half of a node with its ring and its badges. */
const HALF_NODE = 24;

/** Keeps the map in the frame: centred where it fits, and never smaller than the whole of it needs. */
export function confine(camera: Camera, map: Size, frame: Size): Camera {
  const widest = Math.min(1, frame.width / map.width, frame.height / map.height);
  const zoom = clamp(camera.zoom, widest, CLOSEST);
  const within = (centre: number, length: number, shown: number): number =>
    shown >= length ? length / 2 : clamp(centre, shown / 2, length - shown / 2);
  return {
    zoom,
    x: within(camera.x, map.width, frame.width / zoom),
    y: within(camera.y, map.height, frame.height / zoom),
  };
}

/** Pans as little as it takes to show `point`, and as many of `others` as fit with it, the last ones first. */
export function follow(camera: Camera, point: Point, others: Point[], frame: Size): Camera {
  const show = ({ x, y, zoom }: Camera, target: Point, margin: number): Camera => {
    const near = (centre: number, wanted: number, length: number): number => {
      const slack = Math.max(0, length / zoom / 2 - margin);
      return clamp(centre, wanted - slack, wanted + slack);
    };
    return { zoom, x: near(x, target.x, frame.width), y: near(y, target.y, frame.height) };
  };
  return [...others, point].reduce<Camera>(
    (panned, next) => show(panned, next, HALF_NODE),
    show(camera, point, MARGIN),
  );
}
