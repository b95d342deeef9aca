import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { layersOf, type World } from '../../rules/world.ts';
import { type Camera, confine, follow } from './camera.ts';
import { type Gestures, useGestures } from './gestures.ts';
import { clamp, type Layout, layOut, type Size } from './layout.ts';

export interface Lens {
  frame: RefObject<HTMLDivElement | null>;
  layout: Layout;
  viewBox: string;
  zoom: number;
  gestures: Gestures;
  zoomBy(scale: number): void;
}

/** Where each node has more room than this, the whole drawing grows, and not only the gaps in it. */
const ROOMY: Size = { width: 76, height: 60 };
const MOST_GROWTH = 1.8;

/**
 * Fits the map to the element that takes `frame`, and keeps the node `followed` in sight, with what fits of
 * those `beside` it. A `firstZoom` under 1 shows more of a map that overflows.
 */
export function useCamera(
  world: World,
  followed: number | undefined,
  beside: number[] = [],
  firstZoom = 1,
): Lens {
  const frame = useRef<HTMLDivElement>(null);
  const [pixels, setPixels] = useState<Size>({ width: 500, height: 500 });
  const [wanted, setWanted] = useState<Camera>({ x: 0, y: 0, zoom: firstZoom });

  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = frame.current ?? {};
      if (width && height) setPixels({ width, height });
    };
    measure();
    if (typeof ResizeObserver === 'undefined' || !frame.current) return undefined;
    const observer = new ResizeObserver(measure);
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const layers = layersOf(world);
  const across = pixels.width / Math.max(...layers.map(({ length }) => length)) / ROOMY.width;
  const growth = clamp(Math.min(across, pixels.height / layers.length / ROOMY.height), 1, MOST_GROWTH);
  const size = { width: pixels.width / growth, height: pixels.height / growth };
  const layout = useMemo(() => layOut(world, size), [world.nodes, size.width, size.height]);
  const steer = (change: (camera: Camera) => Camera): void =>
    setWanted((camera) => confine(change(confine(camera, layout, size)), layout, size));

  useLayoutEffect(() => {
    if (followed === undefined) return;
    const [point, others] = [layout.at(followed), beside.map(layout.at)];
    setWanted((camera) => ({
      ...follow(confine(camera, layout, size), point, others, size),
      zoom: camera.zoom,
    }));
  }, [followed, `${beside}`, size.width, size.height]);

  const gestures = useGestures((shift, scale) =>
    steer(({ x, y, zoom }) => ({
      x: x - shift.x / zoom / growth,
      y: y - shift.y / zoom / growth,
      zoom: zoom * scale,
    })),
  );
  const { x, y, zoom } = confine(wanted, layout, size);
  const [width, height] = [size.width / zoom, size.height / zoom];
  return {
    frame,
    layout,
    zoom,
    gestures,
    viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}`,
    zoomBy: (scale) => steer((camera) => ({ ...camera, zoom: camera.zoom * scale })),
  };
}
