import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasServer } from '../../../kit/context.ts';
import { LEVELS, type Level } from '../../ai/levels.ts';
import { type Campaign, type CampaignSettings, gameScores, STAGES } from '../../campaign/campaign.ts';
import { DIFFICULTY_WEIGHTS } from '../../campaign/score.ts';
import { Button } from '../controls.tsx';
import { isSameCampaign } from '../links.ts';
import type { Slot } from '../saves.ts';
import { t } from '../text.ts';
import { Chase } from './chase.tsx';
import { Choice, readSeed, SeedField } from './fields.tsx';
import { ReplaceSheet, Sheet } from './sheet.tsx';
import { Stages, Submission, settingsText, Total } from './stages.tsx';

interface CampaignSheetProps {
  slot: Slot;
  offer?: CampaignSettings;
  saved?: Campaign;
  onStart(settings: CampaignSettings): void;
  onResume(): void;
  onExit(): void;
}

/** Shows the saved campaign, or sets up a new one. A saved one is replaced only after a question. */
export function CampaignSheet({
  slot,
  offer,
  saved,
  onStart,
  onResume,
  onExit,
}: CampaignSheetProps): JSX.Element {
  const [isNew, setNew] = useState(!saved || (offer !== undefined && !isSameCampaign(offer, saved)));
  const [difficulty, setDifficulty] = useState<Level>(saved?.difficulty ?? 'easy');
  const [seedText, setSeedText] = useState('');
  const [asked, setAsked] = useState<CampaignSettings>();
  const finished = saved && gameScores(saved).length === STAGES.length;
  const ranking = slot === 'daily' && hasServer && (
    <a href="/games/ghostgrid/ranking?board=daily" target="_top">
      {t('daily.ranking')}
    </a>
  );

  if (saved && asked) {
    const keep = (): void => {
      setAsked(undefined);
      setNew(false);
    };
    return (
      <ReplaceSheet title={t('replace.title')} onReplace={() => onStart(asked)} onKeep={keep} onExit={onExit}>
        <p>{t('replace.text')}</p>
        <Standing campaign={saved} />
      </ReplaceSheet>
    );
  }
  if (saved && !isNew) {
    const actions = (
      <>
        <Button primary={finished && !hasServer} label={t('campaign.restart')} onClick={() => setNew(true)} />
        {!finished && <Button primary label={t('continue')} onClick={onResume} />}
      </>
    );
    return (
      <Sheet
        key="saved"
        title={finished ? t('campaign.complete') : t(`mode.${slot}`)}
        actions={actions}
        onExit={onExit}
      >
        <Standing campaign={saved} />
        {ranking}
        {finished && (
          <div class="hero">
            <Chase />
          </div>
        )}
      </Sheet>
    );
  }
  const start = (): void => {
    const seed = readSeed(seedText);
    const settings = offer ?? (seed === null ? undefined : { seed, difficulty });
    if (settings) (saved ? setAsked : onStart)(settings);
  };
  return (
    <Sheet
      title={t(`mode.${slot}`)}
      actions={<Button primary label={t('campaign.start')} onClick={start} />}
      onExit={onExit}
    >
      <p>{t(`intro.${slot}`)}</p>
      {offer ? (
        <div class="hero">
          <Chase />
          <p class="total">{settingsText(offer)}</p>
        </div>
      ) : (
        <>
          <Choice
            label={t('campaign.level')}
            options={LEVELS}
            value={difficulty}
            nameOf={(level) => t(`seat.${level}`)}
            onChange={setDifficulty}
          />
          <p class="hint">{t('campaign.weight', { percent: DIFFICULTY_WEIGHTS[difficulty] })}</p>
          <SeedField text={seedText} onChange={setSeedText} />
        </>
      )}
      <Stages />
      {ranking}
    </Sheet>
  );
}

function Standing({ campaign }: { campaign: Campaign }): JSX.Element {
  return (
    <>
      <p class="hint">{settingsText(campaign)}</p>
      <Stages campaign={campaign} />
      {gameScores(campaign).length > 0 && (
        <>
          <Total campaign={campaign} />
          <Submission campaign={campaign} />
        </>
      )}
    </>
  );
}
