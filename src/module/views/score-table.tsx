import type { JSX } from 'preact';
import type { Score } from '../../hall/score.ts';
import { viewerOf } from '../boards.ts';
import type { Game } from '../catalog.ts';
import { Author } from './author.tsx';
import { Points, ScoreDate } from './figures.tsx';
import { playLink } from './links.ts';
import { useVisit } from './visit.ts';

export interface ScoreTableProps {
  game: Game;
  board: readonly Score[];
  /** The places to show, counted from 0. The user's own is shown wherever it is. */
  from: number;
  count: number;
}

export function ScoreTable({ game, board, from, count }: ScoreTableProps): JSX.Element {
  const visit = useVisit();
  const { t } = visit;
  if (board.length === 0) return <p class="og-empty">{t('noScores')}</p>;

  const viewer = viewerOf(visit);
  const rows = board
    .map((score, place) => ({ score, place }))
    .filter(({ score, place }) => (place >= from && place < from + count) || score.author === viewer);
  return (
    <table class="og-scores">
      <thead>
        <tr>
          <th scope="col">
            <abbr title={t('column.position')}>#</abbr>
          </th>
          <th scope="col">{t('column.player')}</th>
          <th scope="col">{t('column.score')}</th>
          <th scope="col">{t('column.date')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ score, place }) => (
          <tr key={score.key} class={score.author === viewer ? 'og-own' : undefined}>
            <td>
              <span class={place < 3 ? `og-medal og-medal-${place + 1}` : undefined}>
                {t.number(place + 1)}
              </span>
            </td>
            <td>
              <Author id={score.author} /> {score.author === viewer && <span class="og-you">{t('you')}</span>}
              {game.server.replays && <Proof score={score} />}
            </td>
            <td>
              <Points value={score.score} />
            </td>
            <td>
              <ScoreDate score={score} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Proof({ score }: { score: Score }): JSX.Element {
  const { t, hall } = useVisit();
  const standing = hall.index.standingOf(score);
  const isVerified = standing === 'verified';
  return (
    <div class="og-proof">
      {standing !== 'false' && <span class={`og-${standing}`}>{t(`standing.${standing}`)}</span>}
      {hall.index.sharesReplay(score) && <span class="og-shared">{t('sharedReplay')}</span>}
      {isVerified && (
        <a href={playLink(score.game, `watch=${encodeURIComponent(score.key)}`)}>{t('watch')}</a>
      )}
      {isVerified && score.challenge && <a href={playLink(score.game, score.challenge)}>{t('playSeed')}</a>}
    </div>
  );
}
