import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keepClear } from '../../kit/second-press.ts';

/** The ref of a row whose final buttons never appear under a finger. Its buttons are new whenever `shown` changes. */
export function useClearRow<Row extends Element>(shown: unknown): RefObject<Row | null> {
  const row = useRef<Row>(null);
  useLayoutEffect(() => keepClear(row.current), [shown]);
  return row;
}
