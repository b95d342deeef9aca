import type { JSX } from 'preact';
import { t } from '../text.ts';

const STEPS = ['accuse', 'defend', 'score', 'bots'] as const;

export function HowToPlay(): JSX.Element {
  return (
    <details class="panel">
      <summary>{t('howToPlay')}</summary>
      {STEPS.map((step) => (
        <p key={step}>{t(`how.${step}`)}</p>
      ))}
    </details>
  );
}
