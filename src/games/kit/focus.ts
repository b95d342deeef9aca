import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { element } from './element.ts';

/** Gives a ref whose element takes the focus, with the game scrolled to its top, whenever `step` changes. */
export function useFocusOn<Target extends HTMLElement>(step: unknown): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    element('#game').scrollTop = 0;
    target.current?.focus({ preventScroll: true });
  }, [step]);
  return target;
}
