import type { JSX } from 'preact';

/** Filled figures around the origin, about 26 units across. */
export const FIGURES = {
  ghosts:
    'M-11 12V-2a11 11 0 0 1 22 0v14l-3.7-3-3.6 3L0 9l-3.7 3-3.6-3zM-4-6a2 3 0 1 0 .01 0M4-6a2 3 0 1 0 .01 0',
  sentinels: 'M0-13 12-9v9Q12 9 0 14-12 9-12 0v-9zM-8-1Q0 7 8-1 0-9-8-1M0-3.5a2.5 2.5 0 1 0 .01 0',
  loot: 'M0-11 9 0 0 11-9 0z',
};

export function Figure({ of }: { of: keyof typeof FIGURES }): JSX.Element {
  return (
    <svg class={`figure ${of}`} viewBox="-14 -14 28 28" aria-hidden="true">
      <path d={FIGURES[of]} />
    </svg>
  );
}
