import { useRef } from 'preact/hooks';

/**
 * The items, and those that have gone since the list was last empty, each in its place. A row that is drawn for each
 * never slides under the finger that has just answered the one above it.
 */
export function useSteadyList<Item>(items: readonly Item[]): Item[] {
  const shown = useRef<Item[]>([]);
  shown.current = items.length > 0 ? [...new Set([...shown.current, ...items])] : [];
  return shown.current;
}
