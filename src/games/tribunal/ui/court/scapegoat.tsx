import type { JSX } from 'preact';
import { isPlaying } from '../../rules/view.ts';
import { Remark } from '../art/judge.tsx';
import { Actions, Button, Prompt } from '../screen.tsx';
import { t } from '../text.ts';
import { Jury } from './jury.tsx';
import type { SceneProps } from './scene.ts';

interface ScapegoatProps extends SceneProps {
  player: string;
  /** Empty until someone is picked. */
  target: string;
  /** Null goes back to the choice of defence. */
  onTarget(target: string | null): void;
}

/** The accused picks whom to blame. */
export function Scapegoat({ view, texts, dispatch, player, target, onTarget }: ScapegoatProps): JSX.Element {
  return (
    <>
      <Prompt text={t('deflectPrompt')} />
      <Jury
        view={view}
        texts={texts}
        marked={[target]}
        tag={t('pointing')}
        mood="angry"
        onPick={onTarget}
        without={player}
      />
      <Remark line={t('deflectHint')} />
      <Actions>
        <Button name="back" onClick={() => onTarget(null)}>
          {t('back')}
        </Button>
        <Button
          name="blame"
          primary
          disabled={!isPlaying(view, target)}
          onClick={() => dispatch({ type: 'defend', player, defense: 'deflect', target })}
        >
          {t('defense.deflect')}
        </Button>
      </Actions>
    </>
  );
}
