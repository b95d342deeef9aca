import type { JSX } from 'preact';
import { type MatchSettings, playMatch, startMatch } from '../../campaign/match.ts';
import { Button } from '../controls.tsx';
import { MatchScreen } from '../play/match-screen.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { freeSave } from '../saves.ts';
import { t } from '../text.ts';
import { randomSeed } from './fields.tsx';
import { FreeSheet, freeTitle } from './free-sheet.tsx';
import { type ModeProps, useSitting } from './sitting.ts';

export function FreePlay({ playing, onPlaying, onExit }: ModeProps): JSX.Element {
  const [sitting, change] = useSitting(freeSave);
  const start = (settings: MatchSettings): void => {
    change({ played: startMatch(settings), drafts: {} });
    onPlaying(true);
  };
  if (!sitting || !playing) {
    return (
      <FreeSheet saved={sitting?.played} onStart={start} onResume={() => onPlaying(true)} onExit={onExit} />
    );
  }

  const { played: match, drafts } = sitting;
  const { record } = match;
  const title = freeTitle(record);
  if (!match.game.outcome) {
    return (
      <MatchScreen
        match={match}
        drafts={drafts}
        title={title}
        onDrafts={(changed) => change({ drafts: changed })}
        onPlay={(action) => {
          const played = playMatch(match, action);
          if (played.ok) change({ played: played.match });
        }}
        onExit={onExit}
      />
    );
  }
  return (
    <ReviewScreen
      key={record.seed}
      match={match}
      title={title}
      watching={record.ghosts !== 'person' && record.sentinels !== 'person'}
      onExit={onExit}
      actions={
        <>
          <Button primary label={t('free.again')} onClick={() => start({ ...record, seed: randomSeed() })} />
          <Button label={t('free.change')} onClick={() => onPlaying(false)} />
        </>
      }
    />
  );
}
