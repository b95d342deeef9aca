import type { JSX } from 'preact';
import { FIGURES } from '../figures.tsx';

const RUN = 'M20 95 90 60 160 100 235 45 305 85 380 55';
const WEB =
  'M20 30 90 60 165 20 235 45 300 15 380 55M20 95 85 125 160 100 240 120 305 85 375 120M165 20 160 100M235 45 240 120M300 15 305 85';

/** A Ghost runs through a small network, past two Sentinels. */
export function Chase(): JSX.Element {
  return (
    <svg viewBox="0 0 400 140" aria-hidden="true">
      <path class="edge" d={RUN + WEB} />
      <path class="beam" d={RUN} pathLength={1} />
      <path class="dots" d={(RUN + WEB).replace(/M?(\d+ \d+) ?/g, 'M$1h0')} />
      <g class="token sentinels">
        <path d={FIGURES.sentinels} transform="translate(240 118)" />
        <path d={FIGURES.sentinels} transform="translate(300 17)" />
      </g>
      <g class="token ghosts runner" style={`offset-path:path("${RUN}")`}>
        <path d={FIGURES.ghosts} transform="scale(1.3)" />
        <path class="gem" d={FIGURES.loot} transform="translate(15 9) scale(.7)" />
      </g>
    </svg>
  );
}
