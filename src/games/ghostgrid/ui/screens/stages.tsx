import type { JSX } from 'preact';
import { ScoreForm } from '../../../kit/score-form.tsx';
import {
  type Campaign,
  type CampaignSettings,
  campaignScore,
  gameScores,
  STAGES,
} from '../../campaign/campaign.ts';
import { makeReplay } from '../../campaign/replay.ts';
import { IconButton } from '../controls.tsx';
import { Figure } from '../figures.tsx';
import { t } from '../text.ts';

export function settingsText({ seed, difficulty }: CampaignSettings): string {
  return t('campaign.settings', { level: t(`seat.${difficulty}`), seed: `${seed}` });
}

export function stageTitle(number: number): string {
  return t('campaign.game', { number, games: STAGES.length });
}

/** The six games, with the points of those that are finished. */
export function Stages({
  campaign,
  onWatch,
}: {
  campaign?: Campaign;
  onWatch?(index: number): void;
}): JSX.Element {
  const scores = campaign ? gameScores(campaign) : [];
  return (
    <ol class="stages">
      {STAGES.map(({ map, side }, index) => {
        const score = scores[index];
        return (
          <li key={map + side} aria-current={!onWatch && index === scores.length ? 'step' : undefined}>
            <Figure of={side} />
            <small>
              {t(`map.${map}`)}
              <span class="visually-hidden">, {t(`side.${side}`)}</span>
            </small>
            <b>{score ? t.number(score.total) : '–'}</b>
            {score && onWatch && (
              <IconButton
                icon="play"
                label={t('replay.watch', { number: index + 1 })}
                onClick={() => onWatch(index)}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function Total({ campaign }: { campaign: Campaign }): JSX.Element {
  return <p class="total">{t('campaign.total', { score: campaignScore(campaign) })}</p>;
}

/** The form that submits the total. A game must be finished. */
export function Submission({ campaign }: { campaign: Campaign }): JSX.Element {
  return <ScoreForm score={campaignScore(campaign)} replay={makeReplay(campaign)} />;
}
