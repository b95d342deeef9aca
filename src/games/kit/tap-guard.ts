// A press acts once, and only on what the player saw. The second half of a double tap, or a held key, would land on
// the screen that the first one brought up, so it is dropped before any game sees it.
//
// A press anywhere else is never delayed. Mark a control that is meant to be pressed again and again, such as a
// stepper, with `data-repeatable`.
//
// A slower second press gets through, and second-press.ts deals with it.
import {
  isSamePlace,
  noteClick,
  noteKey,
  type Point,
  repeatableAt,
  takeHandedOnPress,
} from './second-press.ts';

/** Shorter than anybody needs to read a new screen and choose. */
const DOUBLE_PRESS_MS = 350;
const TEXT_FIELD = 'textarea, input:not([type=checkbox], [type=radio], [type=submit])';
/** Keys that only move or edit, and so may be held. */
const MOVING_KEYS = /^(Arrow\w+|Page\w+|Tab|Home|End|[-+=])$/;

interface Press {
  time: number;
  repeatable: Element | null;
}

export function installTapGuard(): void {
  guardPointer();
  guardKeys();
  // After the guard, so that it hears no press that was dropped.
  addEventListener('click', noteClick, { capture: true });
  listen('keydown', noteKey);
  takeHandedOnPress();
}

function guardPointer(): void {
  let last: (Press & Point) | undefined;
  let isDropping = false;
  const dropRest = (event: Event): void => void (isDropping && event.stopImmediatePropagation());

  listen('pointerdown', (event) => {
    const isNear = isSamePlace(last, { x: event.clientX, y: event.clientY });
    isDropping = event.isPrimary && isNear && isSecondHalf(last, event);
    dropRest(event);
  });
  listen('pointerup', dropRest);
  listen('click', (event) => {
    // A click with no count comes from a key or a screen reader.
    if (event.detail === 0) return;
    if (isDropping) drop(event);
    else last = { ...pressOf(event), x: event.clientX, y: event.clientY };
  });
}

function guardKeys(): void {
  let last: (Press & { key: string }) | undefined;
  let dropsRelease = false;

  listen('keydown', (event) => {
    const { key, repeat, target } = event;
    const isTyping = key !== 'Enter' && target instanceof Element && target.matches(TEXT_FIELD);
    const isAgain =
      repeat || (key === last?.key && (key === 'Enter' || key === ' ') && isSecondHalf(last, event));
    const isDropped = isAgain && !isTyping && !MOVING_KEYS.test(key);
    if (!repeat) dropsRelease = isDropped;
    if (isDropped) drop(event);
    else last = { ...pressOf(event), key };
  });
  // Space presses a button as it is let go.
  listen('keyup', (event) => dropsRelease && event.key === ' ' && drop(event));
}

function isSecondHalf(first: Press | undefined, second: Event): boolean {
  if (!first || Math.abs(second.timeStamp - first.time) > DOUBLE_PRESS_MS) return false;
  return !first.repeatable || first.repeatable !== pressOf(second).repeatable;
}

function pressOf({ timeStamp, target }: Event): Press {
  return { time: timeStamp, repeatable: repeatableAt(target) };
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function listen<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true });
}
