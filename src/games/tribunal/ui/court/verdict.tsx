import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Defense } from '../../rules/settings.ts';
import type { RoundView, View } from '../../rules/view.ts';
import type { Mood } from '../art/face.tsx';
import { Remark } from '../art/judge.tsx';
import { Actions, Prompt } from '../screen.tsx';
import { FANFARE, GAVEL } from '../sounds.ts';
import { aliasOf, t } from '../text.ts';
import { useReveal } from './beats.tsx';
import { dropDraft } from './draft.ts';
import { Mugshot } from './mugshot.tsx';
import { pleaOf } from './plea.ts';
import type { SceneProps } from './scene.ts';
import { Scoreboard } from './scoreboard.tsx';
import { Waiting } from './waiting.tsx';

const PLEADING: Record<Defense, Mood> = { admit: 'happy', deny: 'angry', deflect: 'smug' };

/** The plea, the stamp, the title, and then the points. */
export function Verdict(props: SceneProps): JSX.Element {
  const { view, round, texts, comment } = props;
  const { finalAccused, initialAccused, defense } = round;
  const { played, done, skip } = useReveal(
    finalAccused === null
      ? []
      : [{ after: 1700, sound: GAVEL }, { after: 900, sound: FANFARE }, { after: 900 }],
  );
  // A rematch may draw the same case for the same round.
  useEffect(dropDraft, []);
  const stamped = played > 0;
  const alias = aliasOf(view, stamped ? finalAccused : initialAccused);
  const title = texts.title(round.caseId);
  const verdict = defense ? t('verdict', { alias }) : t('dismissed');
  const prompt = stamped || done ? verdict : t('verdictComing');

  return (
    <>
      <Prompt text={prompt} spoken={stamped ? `${verdict} ${t('knownAs')} ${title}` : prompt} step={done} />
      {skip}
      <div class={stamped ? 'stage stamped' : 'stage'}>
        {defense && (
          <div class="sentence">
            <p class="bubble plea">
              {stamped && defense === 'deflect' ? rulingOf(view, round) : pleaOf(view, round)}
            </p>
            <Mugshot alias={alias} mood={stamped && defense === 'deflect' ? 'worried' : PLEADING[defense]}>
              {stamped && <strong class="stamp">{t('guilty')}</strong>}
            </Mugshot>
            {played > 1 && (
              <p class="ribbon">
                <small>{t('knownAs')}</small> <bdi>{title}</bdi>
              </p>
            )}
          </div>
        )}
        <Scoreboard view={view} awards={round.awards} counted={done} />
      </div>
      <Remark line={done ? comment : null} />
      {done ? <Waiting {...props} /> : <Actions />}
    </>
  );
}

function rulingOf(view: View, { target, finalAccused, judgements }: RoundView): string {
  const gone = view.players.find(({ id, present }) => id === target && !present);
  if (gone && judgements.length === 0) return t('targetLeft', { alias: gone.alias });
  const accepts = judgements.filter(({ accept }) => accept).length;
  return t(finalAccused === target ? 'sustained' : 'overruled', {
    accepts,
    rejects: judgements.length - accepts,
  });
}
