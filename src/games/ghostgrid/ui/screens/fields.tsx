import type { JSX } from 'preact';
import { t } from '../text.ts';

interface ChoiceProps<Value extends string> {
  label: string;
  options: readonly Value[];
  value: Value;
  nameOf(option: Value): string;
  onChange: NoInfer<(value: Value) => void>;
}

/** Radio buttons, drawn as one bar. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      {props.options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={props.label}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {props.nameOf(option)}
        </label>
      ))}
    </fieldset>
  );
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

/** The seed that a field holds: a random one when it is empty, and null when it is not a whole number. */
export function readSeed(text: string): number | null {
  if (text.trim() === '') return randomSeed();
  const seed = Number(text) + 0;
  return /^\s*-?\d+\s*$/.test(text) && Number.isSafeInteger(seed) ? seed : null;
}

export function SeedField({ text, onChange }: { text: string; onChange(text: string): void }): JSX.Element {
  const bad = readSeed(text) === null;
  return (
    <label class="seed">
      {t('seed')}
      <input
        value={text}
        placeholder={t('seed.random')}
        aria-invalid={bad}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <span class="refusal" role="alert">
        {bad && t('seed.bad')}
      </span>
    </label>
  );
}
