import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isPlaying } from '../../rules/view.ts';
import { Remark } from '../art/judge.tsx';
import { Prompt } from '../screen.tsx';
import { t } from '../text.ts';
import { BallotPaper } from './ballot-paper.tsx';
import { dropDraft } from './draft.ts';
import { Jury } from './jury.tsx';
import type { SceneProps } from './scene.ts';
import { Waiting } from './waiting.tsx';

/** The secret vote: a ballot for a viewer who owes one, and who has voted for anyone else. */
export function Ballot(props: SceneProps): JSX.Element {
  const { view, round, texts, comment, dispatch } = props;
  const [changing, setChanging] = useState(false);
  const voter = isPlaying(view, view.viewer) ? view.viewer : undefined;

  if (voter && (changing || !round.ownVote)) {
    const cast: SceneProps['dispatch'] = (vote) => {
      setChanging(false);
      dropDraft();
      dispatch(vote);
    };
    return <BallotPaper {...props} player={voter} dispatch={cast} />;
  }
  const prompt = props.prompt ?? t(round.ownVote ? 'voteSealed' : 'juryVotes');
  return (
    <>
      <Prompt text={prompt} spoken={round.ownVote ? prompt : `${texts.text(round.caseId)} ${prompt}`} />
      <Jury view={view} texts={texts} marked={round.voted} tag={t('voted')} mood="smug" />
      <Remark line={comment} />
      <Waiting {...props} onChange={voter ? () => setChanging(true) : undefined} />
    </>
  );
}
