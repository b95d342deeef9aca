import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Campaign, gameScores } from '../../campaign/campaign.ts';
import type { Match } from '../../campaign/match.ts';
import { Button } from '../controls.tsx';
import { Points } from '../review/result.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { t } from '../text.ts';
import { Sheet } from './sheet.tsx';
import { Stages, settingsText, stageTitle, Total } from './stages.tsx';

interface ReplayModeProps {
  campaign: Campaign;
  onTry(): void;
  onExit(): void;
}

/** Someone's campaign, game by game. It touches no save. */
export function ReplayMode({ campaign, onTry, onExit }: ReplayModeProps): JSX.Element {
  const [shown, setShown] = useState<number>();
  const scores = gameScores(campaign);
  const watch = (index: number): JSX.Element => (
    <Button primary label={t('replay.watch', { number: index + 1 })} onClick={() => setShown(index)} />
  );
  if (shown === undefined) {
    const actions = (
      <>
        <Button label={t('replay.try')} onClick={onTry} />
        {watch(0)}
      </>
    );
    return (
      <Sheet title={t('replay.title')} actions={actions} onExit={onExit}>
        <p class="hint">{settingsText(campaign)}</p>
        <Stages campaign={campaign} onWatch={setShown} />
        <Total campaign={campaign} />
      </Sheet>
    );
  }
  const score = scores[shown];
  return (
    <ReviewScreen
      key={shown}
      watching
      match={campaign.matches[shown] as Match}
      title={stageTitle(shown + 1)}
      onExit={onExit}
      actions={
        <>
          {shown + 1 < scores.length && watch(shown + 1)}
          <Button label={t('replay.all')} onClick={() => setShown(undefined)} />
        </>
      }
    >
      {score && <Points score={score} />}
    </ReviewScreen>
  );
}
