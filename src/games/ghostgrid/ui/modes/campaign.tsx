// The campaign and the daily one, "World campaign" on screen: setting one up, playing its games, and submitting its score.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, IconButton } from '../../../kit/buttons.tsx';
import { hasServer } from '../../../kit/context.ts';
import { today } from '../../../kit/days.ts';
import { deriveSeed } from '../../../kit/random.ts';
import { isSubmitted, mayLeaveScore, ScoreForm } from '../../../kit/score-form.tsx';
import { LEVELS } from '../../ai/opponent.ts';
import {
  type Campaign,
  type CampaignSettings,
  campaignScore,
  currentLocalGame,
  dailyCampaign,
  gameScores,
  isSameCampaign,
  nextGame,
  playCampaign,
  STAGES,
  startCampaign,
} from '../../campaign/campaign.ts';
import { makeReplay } from '../../campaign/replay.ts';
import { DIFFICULTY_WEIGHTS } from '../../campaign/score.ts';
import { ChaseAnimation, Figure } from '../art.tsx';
import { ConfirmReplace, FormScreen, RadioGroup, SeedField, takeSeed } from '../form-screen.tsx';
import { Points, playerOf, ReviewScreen } from '../review-screen.tsx';
import { type CampaignSlot, campaignStores, useSavedForm, useSavedGame } from '../saves.ts';
import { t } from '../text.ts';
import { PlayScreen } from '../turn/play-screen.tsx';

export interface ModeProps {
  /** True shows the game, and false the screen that sets it up or resumes it. */
  playing: boolean;
  onPlaying(playing: boolean): void;
  onExit(): void;
}

interface CampaignModeProps extends ModeProps {
  slot: CampaignSlot;
  /** The campaign that a link or the day offers. */
  offer?: CampaignSettings;
  /** Opens on the form for a new campaign, and not on the saved one. */
  startsNew?: boolean;
}

export function CampaignMode({
  slot,
  offer,
  startsNew,
  playing,
  onPlaying,
  onExit,
}: CampaignModeProps): JSX.Element {
  const [saved, change] = useSavedGame(campaignStores[slot]);
  const advance = (): void => {
    const next = saved && nextGame(saved.played);
    if (next && next !== saved.played) change({ played: next, drafts: {} });
    onPlaying(true);
  };
  if (!saved || !playing) {
    const start = (settings: CampaignSettings): void => {
      change({ played: startCampaign(settings), drafts: {} });
      onPlaying(true);
    };
    return (
      <CampaignSetup
        key={offer?.seed}
        slot={slot}
        offer={offer}
        startsNew={startsNew}
        saved={saved?.played}
        onStart={start}
        onResume={advance}
        onExit={onExit}
      />
    );
  }

  const { played: campaign, drafts } = saved;
  const localGame = currentLocalGame(campaign);
  const number = campaign.localGames.length;
  const score = gameScores(campaign)[number - 1];
  if (!score) {
    return (
      <PlayScreen
        localGame={localGame}
        sheets={drafts}
        title={stageTitle(number)}
        onSheets={(changed) => change({ drafts: changed })}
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
      history={localGame.history}
      player={playerOf(localGame)}
      title={stageTitle(number)}
      onExit={() => leaveScore(campaign, onExit)}
      actions={
        <>
          <SubmitScore campaign={campaign} />
          <Button primary data-final onClick={next ? advance : () => onPlaying(false)}>
            {next ? t(`campaign.next.${next.side}`) : t('campaign.done')}
          </Button>
        </>
      }
    >
      <Points score={score} />
      <Total campaign={campaign} />
      <Stages campaign={campaign} />
    </ReviewScreen>
  );
}

interface CampaignSetupProps {
  slot: CampaignSlot;
  offer?: CampaignSettings;
  startsNew?: boolean;
  saved?: Campaign;
  onStart(settings: CampaignSettings): void;
  onResume(): void;
  onExit(): void;
}

/** Shows the saved campaign, or sets up a new one. A saved one is replaced only after a question, unless it is
 * finished and published. */
function CampaignSetup({
  slot,
  offer,
  startsNew,
  saved,
  onStart,
  onResume,
  onExit,
}: CampaignSetupProps): JSX.Element {
  const [isNew, setNew] = useState(
    startsNew || !saved || (offer !== undefined && !isSameCampaign(offer, saved)),
  );
  const [form, setForm] = useSavedForm('campaign');
  const fields = form ?? { difficulty: saved?.difficulty ?? 'easy', seedText: '' };
  const { difficulty, seedText } = fields;
  const [pending, setPending] = useState<CampaignSettings>();
  const finished = saved && isFinished(saved);
  const published = saved && isPublished(saved);
  const scoreForm = saved && hasScore(saved) && <SubmitScore campaign={saved} />;
  const begin = (settings: CampaignSettings): void => {
    if (!offer) setForm(undefined);
    onStart(settings);
  };
  const ranking = slot === 'daily' && hasServer && (
    <a href="/games/ghostgrid/ranking?board=daily" target="_top">
      {t('daily.ranking')}
    </a>
  );

  if (saved && pending) {
    const keep = (): void => {
      setPending(undefined);
      setNew(false);
    };
    return (
      <ConfirmReplace
        title={t('replace.title')}
        scoreForm={scoreForm}
        onReplace={() => leaveScore(saved, () => begin(pending))}
        onKeep={keep}
        onExit={onExit}
      >
        <p>{t('replace.text')}</p>
        <CampaignSummary campaign={saved} />
      </ConfirmReplace>
    );
  }
  if (saved && !isNew) {
    const actions = (
      <>
        {scoreForm}
        <Button primary={finished && (published || !hasServer)} onClick={() => setNew(true)}>
          {t('campaign.restart')}
        </Button>
        {!finished && (
          <Button primary onClick={onResume}>
            {t('continue')}
          </Button>
        )}
      </>
    );
    return (
      <FormScreen
        key="saved"
        title={finished ? t('campaign.complete') : t(`mode.${slot}`)}
        actions={actions}
        onExit={finished ? () => leaveScore(saved, onExit) : onExit}
      >
        <CampaignSummary campaign={saved} />
        {ranking}
        {finished && (
          <div class="hero">
            <ChaseAnimation />
          </div>
        )}
      </FormScreen>
    );
  }
  const start = (): void => {
    const seed = offer ? offer.seed : takeSeed(seedText);
    if (seed !== null)
      (saved && !(finished && published) ? setPending : begin)(offer ?? { seed, difficulty });
  };
  return (
    <FormScreen
      title={t(`mode.${slot}`)}
      actions={
        <Button primary onClick={start}>
          {t('campaign.start')}
        </Button>
      }
      onExit={onExit}
    >
      <p>{t(`intro.${slot}`)}</p>
      {offer ? (
        <div class="hero">
          <ChaseAnimation />
          <p class="total">{settingsText(offer)}</p>
        </div>
      ) : (
        <>
          <RadioGroup
            label={t('campaign.level')}
            options={LEVELS}
            value={difficulty}
            nameOf={(level) => t(`seat.${level}`)}
            onChange={(level) => setForm({ ...fields, difficulty: level })}
          />
          <p class="hint">{t('campaign.weight', { percent: DIFFICULTY_WEIGHTS[difficulty] })}</p>
          <SeedField
            text={seedText}
            onChange={(text) => setForm({ ...fields, seedText: text })}
            onStart={start}
          />
        </>
      )}
      <Stages />
      {ranking}
    </FormScreen>
  );
}

function CampaignSummary({ campaign }: { campaign: Campaign }): JSX.Element {
  return (
    <>
      <p class="hint">{settingsText(campaign)}</p>
      <Stages campaign={campaign} />
      {hasScore(campaign) && <Total campaign={campaign} />}
    </>
  );
}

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

/** The form that submits the campaign's total. At least one game must be finished. */
function SubmitScore({ campaign }: { campaign: Campaign }): JSX.Element {
  return (
    <ScoreForm
      score={campaignScore(campaign)}
      replay={makeReplay(campaign)}
      gameId={submissionId(campaign)}
    />
  );
}

/** Names the campaign as far as its last finished game, so that each game finished allows one more submission. */
function submissionId(campaign: Campaign): string {
  const { seed, difficulty } = campaign;
  return `${seed} ${difficulty} ${gameScores(campaign).length} ${deriveSeed(seed, makeReplay(campaign))}`;
}

function hasScore(campaign: Campaign): boolean {
  return gameScores(campaign).length > 0;
}

export function isFinished(campaign: Campaign): boolean {
  return gameScores(campaign).length === STAGES.length;
}

/** Whether the module has confirmed the campaign's present total. */
export function isPublished(campaign: Campaign): boolean {
  return hasScore(campaign) && isSubmitted(submissionId(campaign));
}

/** Calls `leave`, after a question if the campaign has a total that could still be submitted. */
async function leaveScore(campaign: Campaign, leave: () => void): Promise<void> {
  if (!hasScore(campaign) || (await mayLeaveScore(submissionId(campaign)))) leave();
}

export function todaysCampaign(): CampaignSettings {
  return dailyCampaign(today());
}
