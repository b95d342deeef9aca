import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { playSound } from '../../../kit/sound.ts';
import { Remark } from '../art/judge.tsx';
import { Actions, Button, Prompt } from '../screen.tsx';
import { GASP } from '../sounds.ts';
import { aliasOf, t } from '../text.ts';
import { Mugshot } from './mugshot.tsx';
import { pleaOf } from './plea.ts';
import type { SceneProps } from './scene.ts';
import { Waiting } from './waiting.tsx';

/** The accused has pointed at someone else, and the rest decide which of the two it was. */
export function Objection(props: SceneProps): JSX.Element {
  const { view, round, dispatch } = props;
  const [changing, setChanging] = useState(false);
  useEffect(() => playSound(GASP), []);
  const alias = aliasOf(view, round.initialAccused);
  const target = aliasOf(view, round.target);
  const deflects = t('deflects', { alias, target });
  const plea = pleaOf(view, round);
  const juror = view.players.find(
    ({ id, playing }) => playing && id === view.viewer && id !== round.initialAccused,
  );
  const deciding = juror && (changing || !round.ownJudgement);
  const judge = (player: string, accept: boolean): void => {
    setChanging(false);
    dispatch({ type: 'judge', player, accept });
  };
  return (
    <>
      <Prompt
        text={props.prompt ?? deflects}
        spoken={`${deflects} ${props.prompt ?? plea}`}
        step={deciding}
      />
      <div class="duel">
        <p class="bubble plea">{plea}</p>
        <Mugshot alias={alias} mood="smug" />
        <b class="shout">{t('objection')}</b>
        <Mugshot alias={target} mood="angry" />
      </div>
      <Remark line={t('judgeHint', { target })} />
      {deciding ? (
        <Actions>
          <Button name="reject" primary onClick={() => judge(juror.id, false)}>
            {t('itWas', { alias })}
          </Button>
          <Button name="accept" primary onClick={() => judge(juror.id, true)}>
            {t('itWas', { alias: target })}
          </Button>
        </Actions>
      ) : (
        <Waiting {...props} onChange={juror && (() => setChanging(true))} />
      )}
    </>
  );
}
