import { groupBy } from '../../../kit/group-by.ts';

/** The items grouped by a key, the largest group first. Among equals, the group added to last comes first. */
export function mostRepeated<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): [Item, ...Item[]][] {
  return groupBy([...items].reverse(), keyOf).sort((a, b) => b.length - a.length);
}
