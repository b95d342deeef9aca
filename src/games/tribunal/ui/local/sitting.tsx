import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { people } from '../../bots/people.ts';
import type { CaseTexts } from '../../cases/texts.ts';
import type { Action } from '../../rules/action.ts';
import { viewFor } from '../../rules/view.ts';
import { Face } from '../art/face.tsx';
import { Court, NextCase } from '../court/court.tsx';
import { Button } from '../screen.tsx';
import { aliasOf, t } from '../text.ts';
import { Recess } from './recess.tsx';
import type { SessionProps } from './seating.tsx';
import { hearBots, perform, tick, turnKey, turnOf } from './session.ts';

interface SittingProps extends SessionProps {
  texts: CaseTexts;
  comment: string | null;
}

/** The rounds of a game on one device. Between secret votes it shows only what everyone may see. */
export function Sitting({ session, onSession, texts, comment }: SittingProps): JSX.Element {
  const [takenUp, setTakenUp] = useState('');
  const [recess, setRecess] = useState(false);
  const { room } = session;
  const turn = turnOf(session);
  const seated = people(room);
  const alone = seated.length === 1 ? seated[0] : undefined;
  const covered = turn !== null && !alone && room.phase !== 'defense' && takenUp !== turnKey(session);
  const view = viewFor(room, covered ? null : (turn ?? alone ?? null));
  const dispatch = (action: Action): void => onSession(perform(session, action));

  const secondsLeft = covered || recess ? null : session.secondsLeft;
  // A plain effect is cleaned up a frame late, when a stale tick could undo the action just taken.
  useLayoutEffect(() => {
    const timer =
      secondsLeft === null ? undefined : setInterval(() => document.hidden || onSession(tick(session)), 1000);
    return () => clearInterval(timer);
  }, [session, secondsLeft]);

  if (recess) return <Recess session={session} onSession={onSession} onResume={() => setRecess(false)} />;
  const pause = (): void => {
    setTakenUp('');
    setRecess(true);
  };
  const alias = aliasOf(view, turn);
  return (
    <Court
      view={view}
      texts={texts}
      dispatch={dispatch}
      comment={comment}
      secondsLeft={secondsLeft}
      prompt={covered ? t('passTo', { alias }) : undefined}
      tools={
        <Button name="recess" onClick={pause}>
          {t('recess')}
        </Button>
      }
    >
      {covered ? (
        <Button name="takeUp" primary onClick={() => setTakenUp(turnKey(session))}>
          <Face alias={alias} mood="smug" /> {t('itsMe', { alias })}
        </Button>
      ) : room.phase === 'scoring' ? (
        <NextCase view={view} dispatch={dispatch} />
      ) : (
        <Button name="hear" primary onClick={() => onSession(hearBots(session))}>
          {t(room.phase === 'defense' ? 'hearDefense' : 'hearJury')}
        </Button>
      )}
    </Court>
  );
}
