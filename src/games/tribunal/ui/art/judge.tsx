import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';

const CURLS =
  'M12 20v.1M9 29v.1M9 38v.1M11 47v.1M52 20v.1M55 29v.1M55 38v.1M53 47v.1M19 12v.1M28 8v.1M36 8v.1M45 12v.1';

/** The owl who presides, and who speaks the commentator's lines. */
export function Judge(): JSX.Element {
  return (
    <svg class="face judge" viewBox="-14 0 92 66" aria-hidden="true">
      <path d="M6 67q2-22 26-22t26 22" fill="#8f2438" />
      <path d="M28 48l-2 14h12l-2-14M32 50v12" fill="#fff" />
      <ellipse cx="32" cy="31" rx="21" ry="20" fill="#b07a45" />
      <path d={CURLS} stroke-width="14" />
      <path d={CURLS} stroke-width="11" stroke="#f6f1e7" />
      <path d="M15 30a8.5 8.5 0 1 1 0 .1M32 30a8.5 8.5 0 1 1 0 .1" fill="#fff3c9" />
      <path d="M24 31v1M40 31v1" stroke-width="6" />
      <path d="M15 27q8-12 17 1 9-13 17-1l-17 2z" fill="#7d5029" />
      <path d="M28 37l4-3 4 3-4 8z" fill="#ffb52e" />
      <g class="gavel" fill="#c98a4b">
        <path d="M65 66V44h4v22z" />
        <rect x="58" y="35" width="18" height="11" rx="2" />
        <path d="M62 35v11M72 35v11" />
      </g>
    </svg>
  );
}

export function Remark({ line }: { line?: string | null }): JSX.Element {
  useEffect(() => {
    if (line) announce(line);
  }, [line]);
  return (
    <div class="remark">
      <Judge />
      {line && (
        <p key={line} class="bubble">
          {line}
        </p>
      )}
    </div>
  );
}
