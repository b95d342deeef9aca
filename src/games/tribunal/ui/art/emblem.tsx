import type { JSX } from 'preact';
import type { Category } from '../../cases/deck.ts';

const EMBLEMS: Record<Category, [hue: number, path: string]> = {
  lateness: [200, 'M12 3a9 9 0 1 0 .01 0M12 7v5l4 2'],
  drama: [275, 'M5 4q7 3 14 0v9a7 8 0 0 1-14 0zM9 10v1M15 10v1M9 16q3-3 6 0'],
  chaos: [55, 'M13 2 5 14h6l-1 8 9-13h-6z'],
  food: [25, 'M3 7q9-6 18 0l-9 15zM10 9v.1M14 10v.1M12 14v.1'],
  money: [115, 'M17 7C15 4 7 4 7 8s10 3 10 8c0 4-9 4-11 1M12 2v20'],
  screens: [170, 'M7 3h10v18H7zM11 17h2'],
  ego: [42, 'M4 18 3 6l5 5 4-7 4 7 5-5-1 12z'],
  gossip: [235, 'M3 5h18v12H11l-5 4v-4H3zM8 11h.1M12 11h.1M16 11h.1'],
  scheming: [80, 'M2 12q10-13 20 0-10 13-20 0M12 10v4'],
  romance: [345, 'M12 21C-4 10 6-1 12 8c6-9 16 2 0 13'],
};
const STAR = 'M12 3l3 6 6 1-4 5 1 6-6-3-6 3 1-6-4-5 6-1z';

/** The sign of a category. One that a pack made up gets a star. */
export function Emblem({ category }: { category: string }): JSX.Element {
  const [hue, path] = Object.hasOwn(EMBLEMS, category) ? EMBLEMS[category as Category] : [10, STAR];
  return (
    <svg
      class="emblem"
      viewBox="-4 -4 32 32"
      aria-hidden="true"
      style={{ background: `hsl(${hue} 85% 76%)` }}
    >
      <path d={path} />
    </svg>
  );
}
