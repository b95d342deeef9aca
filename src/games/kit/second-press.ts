// A slow thumb outlasts the tap guard's timer. So the latest press is remembered however long ago it was, and a screen
// either keeps its buttons from under it, or asks for a press that repeats it to be made once more.
import { attempt } from './attempt.ts';

type Area = Pick<DOMRect, 'left' | 'right' | 'top' | 'bottom'>;

export interface Point {
  x: number;
  y: number;
}

/** A screen reader's has neither a point nor a key. */
interface Press {
  point?: Point;
  /** What the next layout keeps clear of. */
  area?: Area;
  key?: string;
  time?: number;
  repeatable?: Element | null;
}

/** How far a finger strays between the two halves of a double tap. */
const SAME_PLACE_PX = 32;
/** Well past the slowest thumb. Whoever presses again after this long has looked at the screen. */
const SLIP_MS = 2000;
/** A control that is this far from a press is safe from the next. */
export const CLEAR_PX = 24;
const REPEATABLE = '[data-repeatable], input, select, textarea, label, summary';
/** The buttons whose press cannot be taken back, or leaves a screen that is to be read. */
const FINAL = '[data-final], [type=submit]';
const HANDED_ON = 'oasis-games.press';

let latest: Press = {};
let earlier: Press = {};

export function noteClick({ target, detail, clientX: x, clientY: y, timeStamp: time }: MouseEvent): void {
  // A click with no count comes from a screen reader, or from the key that has just been noted.
  if (detail === 0) {
    if (!latest.key) note({});
    return;
  }
  // The layout that follows a secret choice must be the same for each of the choices.
  const choices = target instanceof Element && target.closest('[data-secret]')?.parentElement?.children;
  const point = { x, y };
  note({ point, time, area: choices ? areaOf(choices) : areaAt(point), repeatable: repeatableAt(target) });
}

/** For a button that loads another game's page into this frame: that page, too, keeps clear of the press. */
export function handOnPress(): void {
  if (latest.point) handOnPoint(latest.point);
}

/** The same for a press outside the frame, in the frame's coordinates. */
export function handOnPoint({ x, y }: Point): void {
  attempt(() => sessionStorage.setItem(HANDED_ON, `${x} ${y}`));
}

export function takeHandedOnPress(): void {
  attempt(() => {
    const [x, y] = sessionStorage.getItem(HANDED_ON)?.split(' ').map(Number) ?? [];
    sessionStorage.removeItem(HANDED_ON);
    if (x && y) note({ area: areaAt({ x, y }) });
  });
}

export function noteKey({ key, timeStamp }: KeyboardEvent): void {
  note({ key, time: timeStamp });
}

function note(press: Press): void {
  [earlier, latest] = [latest, press];
}

/** Whether the press that is being handled is on the same spot as the one before it, and not on the same stepper. */
export function isPressedAgain(): boolean {
  const isStepping = latest.repeatable && latest.repeatable === earlier.repeatable;
  return !isStepping && isSamePlace(latest.point, earlier.point);
}

/** Whether the key that is being handled was the press before it too. */
export function isKeyPressedAgain(): boolean {
  return latest.key !== undefined && latest.key === earlier.key;
}

/** For a press that a player repeats all the time: whether it came soon enough after the last to be a slip. */
export function isSoonAfter(): boolean {
  return Math.abs((latest.time ?? 0) - (earlier.time ?? 0)) <= SLIP_MS;
}

export function isSamePlace(one: Point | undefined, other: Point | undefined): boolean {
  return Boolean(one && other && Math.hypot(one.x - other.x, one.y - other.y) <= SAME_PLACE_PX);
}

/** The control that is meant to be pressed again and again, if the target is in one. */
export function repeatableAt(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest(REPEATABLE) : null;
}

function areaAt({ x, y }: Point): Area {
  return { left: x, right: x, top: y, bottom: y };
}

export function areaOf(elements: Iterable<Element>): Area {
  const boxes = [...elements].map((each) => each.getBoundingClientRect());
  return {
    left: Math.min(...boxes.map(({ left }) => left)),
    right: Math.max(...boxes.map(({ right }) => right)),
    top: Math.min(...boxes.map(({ top }) => top)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
}

/** Undefined after a press by key or screen reader, which has no place. */
export function pressedArea(): Area | undefined {
  return latest.area;
}

/** From the latest press to the nearest of these controls, up to `CLEAR_PX`. It is negative inside one. */
export function clearance(controls: Iterable<Element>): number {
  const press = latest.area;
  if (!press) return CLEAR_PX;
  const gaps = [...controls]
    .map((control) => control.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ left, right, top, bottom }) =>
      Math.max(left - press.right, press.left - right, top - press.bottom, press.top - bottom),
    );
  return Math.min(CLEAR_PX, ...gaps);
}

/**
 * Call as a row's buttons appear, or come to mean something new. If a final one would lie under the latest press, this
 * sets `data-aside` on the row, for which its styles must give a second layout.
 */
export function keepClear(row: Element | null): void {
  // A stepper stays under the finger that is pressing it.
  if (!row || row.contains(latest.repeatable ?? null)) return;
  const finals = row.querySelectorAll(FINAL);
  row.removeAttribute('data-aside');
  const usual = clearance(finals);
  if (usual === CLEAR_PX) return;
  row.setAttribute('data-aside', '');
  if (clearance(finals) <= usual) row.removeAttribute('data-aside');
}
