import type { JSX } from 'preact';
import { ScoreForm } from '../../../kit/score-form.tsx';
import { botOf } from '../../bots/cast.ts';
import { hallScore } from '../../rules/scoring.ts';
import type { View } from '../../rules/view.ts';
import { t } from '../text.ts';

interface HallEntryProps {
  view: View;
  /** The seat that the host has marked as their own. A person who played alone need mark none. */
  seat: string | null;
  onSeat(id: string): void;
}

/** The host's score for the Hall of Fame. Not for a phone's page, which has no score form. */
export function HallEntry({ view, seat, onSeat }: HallEntryProps): JSX.Element | null {
  const people = view.players.filter(({ id }) => !botOf(id));
  if (people.length === 0 || view.history.length === 0) return null;
  const own = people.length === 1 ? people[0] : people.find(({ id }) => id === seat);
  const score = own && hallScore(own, view.history.length);
  return (
    <div class="hall panel">
      {people.length > 1 && (
        <label class="field">
          {t('ownSeat')}
          <select name="seat" value={own?.id ?? ''} onChange={(event) => onSeat(event.currentTarget.value)}>
            <option value="">—</option>
            {people.map(({ id, alias }) => (
              <option key={id} value={id}>
                {alias}
              </option>
            ))}
          </select>
        </label>
      )}
      {score !== undefined && (
        <>
          <b>{t('hallScore', { score })}</b>
          <ScoreForm score={score} />
        </>
      )}
    </div>
  );
}
