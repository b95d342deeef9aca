import './model-switch.css';
import type { JSX } from 'preact';
import * as v from 'valibot';
import { words } from '../../../generated/words/tribunal-commentary.ts';
import { language, query } from '../../kit/context.ts';
import { openSave } from '../../kit/saves.ts';
import { translator } from '../../kit/words.ts';

const t = translator(words, language);
const consent = openSave({ name: 'model', version: 1, schema: v.boolean() });
let optedIn: boolean | undefined;

/** True when the server has a language model and the host has agreed to use it. */
export function isModelOn(): boolean {
  if (!query.has('model')) return false;
  optedIn ??= consent.load() ?? false;
  return optedIn;
}

/** The host's opt-in, kept on this device. Draws nothing when the server has no model. */
export function ModelSwitch(): JSX.Element | null {
  if (!query.has('model')) return null;
  const choose = (wanted: boolean): void => {
    optedIn = wanted;
    consent.store(wanted);
  };
  return (
    <label class="model-switch">
      <input
        type="checkbox"
        defaultChecked={isModelOn()}
        onChange={(event) => choose(event.currentTarget.checked)}
      />
      <span>
        <strong>{t('model.switch')}</strong> <small>{t('model.notice')}</small>
      </span>
    </label>
  );
}
