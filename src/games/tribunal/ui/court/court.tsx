import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { MIN_TO_CONTINUE } from '../../rules/room.ts';
import { Emblem } from '../art/emblem.tsx';
import { Face } from '../art/face.tsx';
import { Button, Screen } from '../screen.tsx';
import { aliasOf, t } from '../text.ts';
import { Ballot } from './ballot.tsx';
import { Dock } from './dock.tsx';
import { Objection } from './objection.tsx';
import type { SceneProps } from './scene.ts';
import { Verdict } from './verdict.tsx';

const SCENES = { caseVoting: Ballot, defense: Dock, defenseVoting: Objection, scoring: Verdict };
const HURRY_SECONDS = 5;

export interface CourtProps extends Omit<SceneProps, 'round'> {
  secondsLeft?: number | null;
  /** Stands at the end of the top strip, such as a menu button. */
  tools?: ComponentChildren;
}

/** A round in any phase, as `view.viewer` sees it. Draws nothing in the lobby or after the end. */
export function Court({ secondsLeft = null, tools, ...scene }: CourtProps): JSX.Element | null {
  const { phase, currentRound: round, settings, viewer } = scene.view;
  if (!round || phase === 'lobby' || phase === 'finished') return null;
  const alias = aliasOf(scene.view, viewer);
  const Scene = SCENES[phase];
  return (
    <Screen name={phase}>
      <div class="strip">
        <span>{t('caseNumber', { number: round.number, total: settings.rounds })}</span>
        {viewer !== null && (
          <span class="viewer">
            <Face alias={alias} />
            <bdi>{alias}</bdi>
          </span>
        )}
        {secondsLeft !== null && <Clock seconds={secondsLeft} />}
        {tools}
      </div>
      <div class="case paper" key={round.number}>
        <span class="tab">
          <Emblem category={round.category} />
          {scene.texts.category(round.category)}
        </span>
        <p dir="auto">{scene.texts.text(round.caseId)}</p>
      </div>
      <Scene key={`scene ${round.number}`} round={round} {...scene} />
    </Screen>
  );
}

function Clock({ seconds }: { seconds: number }): JSX.Element {
  const time = t.number(seconds, { style: 'unit', unit: 'second', unitDisplay: 'narrow' });
  useEffect(() => {
    if (seconds === HURRY_SECONDS) announce(t('hurry'));
  }, [seconds]);
  return (
    <b role="timer" class={seconds <= HURRY_SECONDS ? 'clock urgent' : 'clock'}>
      {time}
    </b>
  );
}

/** For whoever leads the game: what follows a verdict. Draws nothing in any other phase. */
export function NextCase({ view, dispatch }: Pick<SceneProps, 'view' | 'dispatch'>): JSX.Element | null {
  if (view.phase !== 'scoring') return null;
  const last = view.history.length >= view.settings.rounds;
  const stalled = !last && view.players.filter(({ present }) => present).length < MIN_TO_CONTINUE;
  return (
    <>
      {stalled && <p>{t('tooFewPresent')}</p>}
      <Button name="next" primary={!stalled} onClick={() => dispatch({ type: stalled ? 'finish' : 'next' })}>
        {t(stalled ? 'endGame' : last ? 'seeResults' : 'nextCase')}
      </Button>
    </>
  );
}
