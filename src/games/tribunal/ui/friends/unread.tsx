// The evidence that was never read in court, under a finished trial's results.

import type { JSX } from 'preact';
import type { View } from '../../rules/view.ts';
import { LineCard } from '../lines/line-list.tsx';
import { controlOf, type TrialProps } from './parts.tsx';
import { trialText } from './text.ts';

export function UnreadEvidence({
  view,
  result,
  texts,
  send,
}: TrialProps & { result: View }): JSX.Element | null {
  const cases = view.cases
    .map(({ id, unread }) => ({ id, lines: unread.filter(({ line }) => line) }))
    .filter(({ lines }) => lines.length > 0);
  if (cases.length === 0) return null;
  return (
    <details class="panel unread">
      <summary>
        {trialText('unread')} ({trialText.number(cases.flatMap(({ lines }) => lines).length)})
      </summary>
      {cases.map(({ id, lines }) => (
        <section key={id} class="lines">
          <h3 dir="auto">{texts.text(id)}</h3>
          {lines.map((line) => (
            <LineCard key={line.id} view={result} shown={line} control={controlOf(lines, send)} />
          ))}
        </section>
      ))}
    </details>
  );
}
