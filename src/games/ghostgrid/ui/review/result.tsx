import type { JSX } from 'preact';
import type { GameScore } from '../../campaign/score.ts';
import type { Outcome } from '../../rules/ending.ts';
import type { Side, Totals } from '../../rules/game.ts';
import { Figure } from '../figures.tsx';
import { t } from '../text.ts';

/** `player` is the side of the one person in the game, if there is just one. */
export function headlineOf({ winner }: Outcome, player: Side | undefined): string {
  if (winner === 'draw' || !player) return t(`result.${winner}`);
  return t(winner === player ? 'result.won' : 'result.lost');
}

export function reasonOf(outcome: Outcome, totals: Totals): string {
  return `${t(`ending.${outcome.ending}`)} ${t(`verdict.${outcome.reason}`, { ...totals })}`;
}

/** Why the game ended as it did, and what each side earned. */
export function Result({ outcome, totals }: { outcome: Outcome; totals: Totals }): JSX.Element {
  const { rewards, captures } = outcome;
  return (
    <>
      <p>
        {reasonOf(outcome, totals)} {totals.lost > 0 && t('verdict.lost', { ...totals })}
      </p>
      <ul class="rewards">
        <li>
          <Figure of="ghosts" />
          {t('reward.ghosts', { reward: t.number(rewards.ghost, { maximumFractionDigits: 1 }) })}
        </li>
        <li>
          <Figure of="sentinels" />
          {t('reward.sentinels', { reward: rewards.sentinels, recovered: totals.recovered, count: captures })}
        </li>
      </ul>
    </>
  );
}

export function Points({ score }: { score: GameScore }): JSX.Element {
  // Each part is rounded down, so the last one earned takes what they would lack of the total.
  const { total, loot, result, time } = score;
  const parts = {
    loot,
    result,
    time,
    ...(time > 0 ? { time: total - loot - result } : { result: total - loot }),
  };
  return (
    <p class="points">
      <b>{t('points', { count: total })}</b> <small>{t('points.parts', parts)}</small>
    </p>
  );
}
