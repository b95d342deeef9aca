import type { JSX } from 'preact';
import type { Award } from '../../rules/room.ts';
import { sumPoints } from '../../rules/scoring.ts';
import type { View } from '../../rules/view.ts';
import { Face } from '../art/face.tsx';
import { t } from '../text.ts';

interface ScoreboardProps {
  view: View;
  awards: readonly Award[];
  /** Until it is true, the board stands as it did before this round. */
  counted: boolean;
}

export function Scoreboard({ view, awards, counted }: ScoreboardProps): JSX.Element {
  const rows = view.players.map((player) => {
    const own = awards.filter((award) => award.player === player.id);
    return counted ? { ...player, own } : { ...player, own: [], score: player.score - sumPoints(own) };
  });
  return (
    <ol class={rows.length > 8 ? 'rows scores crowded' : 'rows scores'}>
      {rows
        .sort((a, b) => b.score - a.score)
        .map(({ id, alias, score, own, present }) => (
          <li key={id} class={id === view.viewer ? 'lit' : undefined}>
            <Face alias={alias} mood={own.length > 0 ? 'happy' : 'calm'} />
            <div>
              <bdi>{alias}</bdi>
              <small>
                {!present && <span>{t('away')} </span>}
                {own.map(({ cause, points }) => (
                  <span key={cause} class="award">
                    {t(`award.${cause}`, { points })}{' '}
                  </span>
                ))}
              </small>
            </div>
            <b key={score}>{t.number(score)}</b>
          </li>
        ))}
    </ol>
  );
}
