// Phase `caseVoting`.

import type { JSX } from 'preact';
import { playSound } from '../../../kit/sound.ts';
import { botOf } from '../../bots/characters.ts';
import { lineToSend } from '../../rules/lines.ts';
import { readyEvidence } from '../../rules/ready-lines.ts';
import { isPlaying } from '../../rules/view.ts';
import { LineField, writingText } from '../lines/line-field.tsx';
import { BestLines } from '../lines/line-list.tsx';
import { Face, OwlSays } from '../shared/art.tsx';
import { TICK } from '../shared/effects.tsx';
import { Actions, Button, Prompt } from '../shared/layout.tsx';
import { aliasOf, t } from '../shared/text.ts';
import { type KeptDraft, lineAbout, useDraft, withLine } from './draft.ts';
import { type PhaseProps, PlayerGrid, useLastSecond, Waiting } from './parts.tsx';

/** The form, for a viewer who has yet to vote. Anyone else sees who has voted. */
export function VotingPhase(props: PhaseProps): JSX.Element {
  const { view, round, texts, comment, dispatch, writing } = props;
  const sealed = round.ownVote && {
    ...round.ownVote,
    type: 'vote' as const,
    evidence: writing?.hand?.evidence,
  };
  const kept = useDraft(view, sealed ?? props.earlier);
  const [{ step }, updateDraft] = kept;
  const voter = isPlaying(view, view.viewer) ? view.viewer : undefined;

  if (voter && (step !== 'closed' || !round.ownVote)) {
    const submit: PhaseProps['dispatch'] = (vote) => {
      // The draft stays, for the vote may be refused.
      updateDraft({ step: 'closed' });
      dispatch(vote);
    };
    return <VoteForm {...props} player={voter} kept={kept} dispatch={submit} />;
  }
  const prompt = props.prompt ?? t(round.ownVote ? 'voteSealed' : 'juryVotes');
  return (
    <>
      <Prompt text={prompt} spoken={round.ownVote ? prompt : `${texts.text(round.caseId)} ${prompt}`} />
      {writing && writing.lines.length > 0 && (
        <BestLines
          view={view}
          lines={writing.lines}
          label={writingText('lastBest')}
          control={writing.control}
        />
      )}
      <PlayerGrid view={view} texts={texts} marked={round.voted} tag={t('voted')} mood="smug" />
      <OwlSays line={comment} />
      <Waiting {...props} onChange={voter ? () => updateDraft({ step: 'choosing' }) : undefined} />
    </>
  );
}

/** Two steps: whom the player accuses, and then whom they bet on. Whoever wants to goes on to write evidence. */
function VoteForm({ player, kept, ...props }: PhaseProps & { player: string; kept: KeptDraft }): JSX.Element {
  const { view, round, texts, comment, dispatch, writing } = props;
  const [draft, updateDraft] = kept;
  const { maxAccusations } = view.settings;
  // Whoever was picked may have left since.
  const accused = draft.accused.filter((id) => isPlaying(view, id));
  const prediction = [draft.named, ...accused].find((id) => isPlaying(view, id));
  const evidence = accused.flatMap((about) => {
    const line = lineToSend(lineAbout(draft, about));
    return line ? [{ about, line }] : [];
  });
  const carried = evidence.length > 0 && { evidence };
  const seal =
    accused.length > 0 && prediction
      ? () => dispatch({ type: 'vote', player, accused, prediction, ...carried })
      : null;
  const isBetting = draft.step === 'naming' || draft.step === 'writing';
  // A vote that is already sealed gives way only to a change that got as far as the bet.
  useLastSecond(props.secondsLeft, isBetting || !round.ownVote ? seal : null);

  const sealButton = seal && (
    <Button name="vote" primary onClick={seal}>
      {t('sealVote')}
    </Button>
  );

  if (writing && draft.step === 'writing' && seal) {
    return (
      <>
        <Prompt text={writingText('evidencePrompt')} />
        {writing.evidenceNote && <small class="hint">{writing.evidenceNote}</small>}
        {accused.map((id) => (
          <LineField
            key={id}
            name="evidence"
            label={
              <>
                <Face alias={aliasOf(view, id)} mood="worried" />
                {writingText('evidenceAgainst', { alias: aliasOf(view, id) })}
              </>
            }
            value={lineAbout(draft, id)}
            ready={readyEvidence(round.category)}
            onChange={(line) => updateDraft(withLine(draft, id, line))}
          />
        ))}
        <OwlSays line={writingText('evidenceHint')} />
        <Actions>
          <Button name="back" onClick={() => updateDraft({ step: 'naming' })}>
            {t('back')}
          </Button>
          {sealButton}
        </Actions>
      </>
    );
  }

  if (isBetting && seal && prediction) {
    return (
      <>
        <Prompt text={t('predictPrompt')} />
        <PlayerGrid
          view={view}
          texts={texts}
          marked={[prediction]}
          tag={t('myBet')}
          mood="smug"
          onPick={(named) => updateDraft({ named })}
        />
        <OwlSays line={t('predictHint')} />
        <Actions>
          <Button name="back" onClick={() => updateDraft({ step: 'choosing' })}>
            {t('back')}
          </Button>
          {writing && (
            <Button name="addEvidence" primary onClick={() => updateDraft({ step: 'writing' })}>
              {writingText('addEvidence')}
            </Button>
          )}
          {sealButton}
        </Actions>
      </>
    );
  }

  const toggle = (id: string): void => {
    playSound(TICK);
    const others = accused.filter((other) => other !== id);
    const picked = accused.includes(id) ? others : [...others, id].slice(-maxAccusations);
    updateDraft({ accused: picked, step: 'choosing' });
  };
  const prompt = t(maxAccusations > 1 ? 'accuseTwo' : 'accuseOne');
  // The tip goes in the action bar, which is always in sight and is unused until someone is picked.
  const showsTip =
    !prediction && round.number === 1 && !props.isSideBySide && view.players.some(({ id }) => botOf(id));
  return (
    <>
      <Prompt text={prompt} spoken={`${texts.text(round.caseId)} ${prompt}`} />
      <PlayerGrid
        view={view}
        texts={texts}
        marked={accused}
        tag={t('pointing')}
        mood="worried"
        onPick={toggle}
        without={player}
      />
      <OwlSays line={comment} />
      <Actions>
        {showsTip ? (
          <small class="tip">{t('how.bots')}</small>
        ) : (
          <Button
            name="accuse"
            primary
            disabled={!prediction}
            onClick={() => updateDraft({ step: 'naming' })}
          >
            {t('accuse')}
          </Button>
        )}
      </Actions>
    </>
  );
}
