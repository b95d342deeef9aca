import { clamp, type Point, type Size } from './layout.ts';

/** The point of the map in the middle of the frame, and how large the map is drawn. */
export interface Camera extends Point {
  zoom: number;
}

const CLOSEST = 2.5;
/** A followed node keeps this far from the frame's edge, so that its neighbours show too. */
const MARGIN = 80;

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

/** Pans as little as it takes to show `point`. */
export function follow(camera: Camera, point: Point, frame: Size): Camera {
  const near = (centre: number, target: number, length: number): number => {
    const slack = Math.max(0, length / camera.zoom / 2 - MARGIN);
    return clamp(centre, target - slack, target + slack);
  };
  return { ...camera, x: near(camera.x, point.x, frame.width), y: near(camera.y, point.y, frame.height) };
}
