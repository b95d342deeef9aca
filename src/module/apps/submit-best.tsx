// An .xdc reports a score as `payload.score`. Nothing is published unasked: the shell offers Submit for the user's best.
import type { JSX } from 'preact';
import * as v from 'valibot';
import type { SentUpdate } from '../../games/kit/webxdc.ts';
import { MAX_SCORE } from '../../hall/score.ts';
import type { Game } from '../catalog.ts';
import { HiddenFields, useVisit } from '../views/layout.tsx';

const Reported = v.object({ score: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SCORE)) });

/** `updates` are the user's own. It belongs in a line that is there already, so that it never moves a running game. */
export function SubmitBest({
  game,
  updates,
}: {
  game: Game;
  updates: readonly SentUpdate[];
}): JSX.Element | null {
  const { t, hall } = useVisit();
  const best = updates.reduce(
    (most, { payload }) => (v.is(Reported, payload) ? Math.max(most, Math.round(payload.score)) : most),
    0,
  );
  const isPublished = hall.index.ownScores(game.id).some(({ score }) => score >= best);
  if (!game.scoring || best === 0 || isPublished) return null;
  return (
    <form method="POST" action="/games/submit-score" class="og-best" id="best">
      <HiddenFields fields={{ game: game.id, score: String(best) }} />
      <button type="submit">
        <span>{t('best.score', { score: best })}</span> {t('best.submit')}
      </button>
    </form>
  );
}
