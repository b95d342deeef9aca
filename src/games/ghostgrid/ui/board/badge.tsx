import type { JSX } from 'preact';
import type { Point } from './layout.ts';

/** A short text on a pill, centred on a point of the board. */
export function Badge({ x, y, kind, text }: Point & { kind: string; text: string | number }): JSX.Element {
  // The gem is about two digits wide.
  const width = 8 + String(text).replace('◆', '..').length * 6.4;
  return (
    <g class={`badge ${kind}`} transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y="-7" width={width} height="14" rx="7" />
      <text>{text}</text>
    </g>
  );
}
