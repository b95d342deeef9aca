import type { JSX } from 'preact';
import type { Score } from '../../hall/score.ts';
import { Points, ScoreDate } from './figures.tsx';
import { useVisit } from './visit.ts';

/** Scores in the order they were made, evenly spaced: an evening's games would otherwise be one dot. */
export function ScoreChart({ scores }: { scores: readonly Score[] }): JSX.Element {
  const { t } = useVisit();
  const highest = Math.max(...scores.map(({ score }) => score));
  // In percentages, so that the chart takes any width and its dots stay round.
  const dots = scores.map(({ key, score }, at) => ({
    key,
    x: `${(2 + 96 * (scores.length > 1 ? at / (scores.length - 1) : 0.5)).toFixed(1)}%`,
    y: `${(94 - (88 * score) / (highest || 1)).toFixed(1)}%`,
    isBest: score === highest,
  }));
  return (
    <figure class="og-chart" dir="ltr">
      <Points value={highest} />
      <svg role="img" aria-label={t('own.chart', { score: highest })}>
        {dots.slice(1).map(({ key, x, y }, at) => (
          <line key={key} x1={dots[at]?.x} y1={dots[at]?.y} x2={x} y2={y} />
        ))}
        {dots.map(({ key, x, y, isBest }) => (
          <circle key={key} cx={x} cy={y} r={isBest ? 6 : 3.5} />
        ))}
      </svg>
      <figcaption>
        {[scores[0], scores.at(-1)].map((score) => score && <ScoreDate key={score.key} score={score} />)}
      </figcaption>
    </figure>
  );
}
