import type { JSX } from 'preact';
import {
  type CampaignSettings,
  currentMatch,
  gameScores,
  nextGame,
  playCampaign,
  STAGES,
  startCampaign,
} from '../../campaign/campaign.ts';
import { Button } from '../controls.tsx';
import { MatchScreen } from '../play/match-screen.tsx';
import { Points } from '../review/result.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { campaignSaves, type Slot } from '../saves.ts';
import { t } from '../text.ts';
import { CampaignSheet } from './campaign-sheet.tsx';
import { type ModeProps, useSitting } from './sitting.ts';
import { Stages, Submission, stageTitle, Total } from './stages.tsx';

interface CampaignModeProps extends ModeProps {
  slot: Slot;
  /** The campaign that a link or the date proposes. */
  offer?: CampaignSettings;
}

export function CampaignMode({ slot, offer, playing, onPlaying, onExit }: CampaignModeProps): JSX.Element {
  const [sitting, change] = useSitting(campaignSaves[slot]);
  const advance = (): void => {
    const next = sitting && nextGame(sitting.played);
    if (next && next !== sitting.played) change({ played: next, drafts: {} });
    onPlaying(true);
  };
  if (!sitting || !playing) {
    const start = (settings: CampaignSettings): void => {
      change({ played: startCampaign(settings), drafts: {} });
      onPlaying(true);
    };
    return (
      <CampaignSheet
        slot={slot}
        offer={offer}
        saved={sitting?.played}
        onStart={start}
        onResume={advance}
        onExit={onExit}
      />
    );
  }

  const { played: campaign, drafts } = sitting;
  const match = currentMatch(campaign);
  const number = campaign.matches.length;
  const score = gameScores(campaign)[number - 1];
  if (!score) {
    return (
      <MatchScreen
        match={match}
        drafts={drafts}
        title={stageTitle(number)}
        onDrafts={(changed) => change({ drafts: changed })}
        onPlay={(action) => {
          const played = playCampaign(campaign, action);
          if (played.ok) change({ played: played.campaign });
        }}
        onExit={onExit}
      />
    );
  }
  const next = STAGES[number];
  return (
    <ReviewScreen
      match={match}
      title={stageTitle(number)}
      onExit={onExit}
      actions={
        <>
          <Submission campaign={campaign} />
          <Button
            primary
            label={next ? t(`campaign.next.${next.side}`) : t('campaign.done')}
            onClick={next ? advance : () => onPlaying(false)}
          />
        </>
      }
    >
      <Points score={score} />
      <Total campaign={campaign} />
      <Stages campaign={campaign} />
    </ReviewScreen>
  );
}
