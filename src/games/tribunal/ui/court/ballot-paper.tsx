import type { JSX } from 'preact';
import { playSound } from '../../../kit/sound.ts';
import { botOf } from '../../bots/cast.ts';
import { isPlaying } from '../../rules/view.ts';
import { Remark } from '../art/judge.tsx';
import { Actions, Button, Prompt } from '../screen.tsx';
import { TICK } from '../sounds.ts';
import { t } from '../text.ts';
import { useDraft } from './draft.ts';
import { Jury } from './jury.tsx';
import type { SceneProps } from './scene.ts';

/** Two steps: whom the player accuses, and then whom they bet on. */
export function BallotPaper({ player, ...scene }: SceneProps & { player: string }): JSX.Element {
  const { view, round, texts, comment, dispatch } = scene;
  const [draft, amend] = useDraft(scene);
  const { maxAccusations } = view.settings;
  // Whoever was picked may have left since.
  const accused = draft.accused.filter((id) => isPlaying(view, id));
  const prediction = [draft.named, ...accused].find((id) => isPlaying(view, id));

  if (draft.named !== null && accused.length > 0 && prediction) {
    return (
      <>
        <Prompt text={t('predictPrompt')} />
        <Jury
          view={view}
          texts={texts}
          marked={[prediction]}
          tag={t('myBet')}
          mood="smug"
          onPick={(named) => amend({ named })}
        />
        <Remark line={t('predictHint')} />
        <Actions>
          <Button name="back" onClick={() => amend({ named: null })}>
            {t('back')}
          </Button>
          <Button name="vote" primary onClick={() => dispatch({ type: 'vote', player, accused, prediction })}>
            {t('sealVote')}
          </Button>
        </Actions>
      </>
    );
  }

  const toggle = (id: string): void => {
    playSound(TICK);
    const others = accused.filter((other) => other !== id);
    amend({ accused: accused.includes(id) ? others : [...others, id].slice(-maxAccusations) });
  };
  const prompt = t(maxAccusations > 1 ? 'accuseTwo' : 'accuseOne');
  // The bar is in sight in any frame, and has nothing else to offer until a suspect is picked.
  const teaching = !prediction && round.number === 1 && view.players.some(({ id }) => botOf(id));
  return (
    <>
      <Prompt text={prompt} spoken={`${texts.text(round.caseId)} ${prompt}`} />
      <Jury
        view={view}
        texts={texts}
        marked={accused}
        tag={t('pointing')}
        mood="worried"
        onPick={toggle}
        without={player}
      />
      <Remark line={comment} />
      <Actions>
        {teaching ? (
          <small class="tip">{t('how.bots')}</small>
        ) : (
          <Button name="accuse" primary disabled={!prediction} onClick={() => amend({ named: prediction })}>
            {t('accuse')}
          </Button>
        )}
      </Actions>
    </>
  );
}
