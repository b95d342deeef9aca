import { useRef } from 'preact/hooks';
import { apart, type Point } from './layout.ts';

/** A finger wobbles this far, in pixels, and still means a tap. */
const TAP_SLACK = 8;

export interface Gestures {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onPointerUp(event: PointerEvent): void;
  onPointerLeave(event: PointerEvent): void;
  onPointerCancel(event: PointerEvent): void;
  onClickCapture(event: MouseEvent): void;
  onWheel(event: WheelEvent): void;
}

/** Turns dragging, pinching and the wheel into pans and zooms. A drag does not end in a click. */
export function useGestures(move: (shift: Point, scale: number) => void): Gestures {
  const touch = useRef({ fingers: new Map<number, Point>(), dragging: false }).current;
  const release = (event: PointerEvent): void => void touch.fingers.delete(event.pointerId);
  return {
    onPointerDown(event) {
      touch.dragging = touch.fingers.size > 0;
      touch.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    },
    onPointerMove(event) {
      const before = touch.fingers.get(event.pointerId);
      if (!before) return;
      const now = { x: event.clientX, y: event.clientY };
      touch.dragging ||= apart(before, now) > TAP_SLACK;
      if (!touch.dragging) return;
      const other = [...touch.fingers.values()].find((finger) => finger !== before);
      const { size } = touch.fingers.set(event.pointerId, now);
      const shift = { x: (now.x - before.x) / size, y: (now.y - before.y) / size };
      move(shift, other ? apart(now, other) / (apart(before, other) || 1) : 1);
    },
    onPointerUp: release,
    onPointerLeave: release,
    onPointerCancel: release,
    onClickCapture(event) {
      if (touch.dragging) event.stopPropagation();
    },
    // A plain wheel is left to the page around the frame. A touchpad's pinch arrives with Ctrl.
    onWheel(event) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      move({ x: 0, y: 0 }, event.deltaY < 0 ? 1.1 : 1 / 1.1);
    },
  };
}
