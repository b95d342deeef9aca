import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { partyText } from '../text.ts';

interface SureButtonProps {
  name: string;
  text: string;
  /** What a screen reader calls it, until it asks. */
  label?: string;
  onSure(): void;
}

/** For what cannot be undone: it asks first, and a double click is not an answer. */
export function SureButton({ name, text, label, onSure }: SureButtonProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const press = ({ detail }: MouseEvent): void => {
    if (detail === 2) return;
    setAsking(!asking);
    if (asking) onSure();
  };
  return (
    <button
      type="button"
      name={name}
      class={asking ? 'asking' : undefined}
      aria-label={asking ? undefined : label}
      aria-live="polite"
      onClick={press}
      onBlur={() => setAsking(false)}
    >
      {asking ? partyText('sure') : text}
    </button>
  );
}
