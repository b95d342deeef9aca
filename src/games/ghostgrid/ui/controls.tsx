import type { JSX } from 'preact';

const STROKES = {
  home: 'M4 11l8-7 8 7M6 10v10h12V10',
  zoomIn: 'M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6M10 7v6',
  zoomOut: 'M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6',
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1',
  close: 'M6 6l12 12M18 6 6 18',
  fewer: 'M6 12h12',
  more: 'M6 12h12M12 6v12',
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  play: 'M7 4v16l13-8z',
  pause: 'M8 5v14M16 5v14',
};

interface ButtonProps {
  label: string;
  primary?: boolean;
  onClick(): void;
}

export function Button({ label, primary, onClick }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={primary ? 'primary' : undefined} onClick={onClick}>
      {label}
    </button>
  );
}

interface IconButtonProps {
  icon: keyof typeof STROKES;
  label: string;
  onClick(): void;
  /** Looks and reads as disabled, but keeps the focus. */
  off?: boolean;
  expanded?: boolean;
}

export function IconButton({ icon, label, onClick, off, expanded }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon ${icon}`}
      aria-label={label}
      aria-disabled={off}
      aria-expanded={expanded}
      title={label}
      onClick={off ? undefined : onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={STROKES[icon]} />
      </svg>
    </button>
  );
}
