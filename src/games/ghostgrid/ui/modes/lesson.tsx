// "Learn to play": runs the steps of lesson-steps.ts on the ordinary turn screen.

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { Button } from '../../../kit/buttons.tsx';
import { useFocusOn } from '../../../kit/focus.ts';
import { playSound } from '../../../kit/sound.ts';
import { type Game, isActive } from '../../rules/game.ts';
import type { Action } from '../../rules/orders.ts';
import { arrangeGame } from '../../rules/setup.ts';
import { type SideView, sideView } from '../../rules/views.ts';
import { ChaseAnimation } from '../art.tsx';
import { Board } from '../board/board.tsx';
import { BoardScreen } from '../board/board-screen.tsx';
import { clueText } from '../board/clue-text.ts';
import { nodeName } from '../board/layout.ts';
import { isLootEvent, sceneOf } from '../board/scene.ts';
import { useViewport } from '../board/viewport.ts';
import { FormScreen } from '../form-screen.tsx';
import { RulesHelp } from '../help.tsx';
import { lessonSave, type SavedLesson } from '../saves.ts';
import { SOUNDS } from '../sounds.ts';
import { t } from '../text.ts';
import { autopilotFor } from '../turn/editor.ts';
import { carryOver, type OrderSheet } from '../turn/sheet.ts';
import { TurnScreen } from '../turn/turn-screen.tsx';
import { isLost, playStep, STEPS, type Step } from './lesson-steps.ts';

interface LessonProps {
  /** The step's index in `STEPS`. */
  index: number;
  onStep(index: number): void;
  onDone(): void;
  onExit(): void;
}

export function lessonTitle(index: number): string {
  return t('lesson.title', { number: index + 1, steps: STEPS.length });
}

export function Lesson({ index, onStep, onDone, onExit }: LessonProps): JSX.Element {
  const step = STEPS[index] as Step;
  const start: SavedLesson = { step: index, actions: [], draft: {} };
  const [lesson, setLesson] = useState(() => {
    const saved = lessonSave.load();
    return saved?.step === index ? saved : start;
  });
  const [isClosing, setClosing] = useState(false);
  useLayoutEffect(() => void lessonSave.store(lesson), [lesson]);

  const { actions, draft } = lesson;
  const game = useMemo(
    () => actions.reduce((before, action) => playStep(step, before, action), arrangeGame(step.position)),
    [actions],
  );
  const view = useMemo(() => sideView(game, step.side), [game]);
  const autopilot = useMemo(() => autopilotFor(game, 0), [game]);
  const shared = { view, title: lessonTitle(index), onExit };

  if (isClosing) return <Closing onDone={onDone} onExit={onExit} />;
  if (step.isWon(game)) {
    const onNext = (): void => (index + 1 === STEPS.length ? setClosing(true) : onStep(index + 1));
    return (
      <StepResult
        {...shared}
        won
        text={t(`lesson.moral.${step.id}`)}
        action={t('continue')}
        onAction={onNext}
      />
    );
  }
  if (isLost(step, game)) {
    return (
      <StepResult
        {...shared}
        text={lossText(game, view)}
        action={t('lesson.retry')}
        onAction={() => setLesson(start)}
      />
    );
  }
  const send = (action: Action, sent: OrderSheet): void => {
    const next = sideView(playStep(step, game, action), step.side);
    setLesson({ step: index, actions: [...actions, action], draft: carryOver(sent, next) });
  };
  return (
    <TurnScreen
      {...shared}
      autopilot={autopilot}
      lessonText={instructionText(step, game)}
      hidesRisk={game.sentinels.length === 0}
      sheet={draft}
      onSheet={(changed) => setLesson({ ...lesson, draft: changed })}
      onSend={send}
    />
  );
}

function instructionText(step: Step, game: Game): string {
  if (!step.isUnderWay(game)) return t(`lesson.task.${step.id}`);
  const text = t(`lesson.then.${step.id}`);
  if (step.id !== 'fifty') return text;
  const isSharingNode = game.sentinels.find(isActive)?.node === game.ghosts.find(isActive)?.node;
  return `${text} ${t(isSharingNode ? 'lesson.stepOff' : 'lesson.enter')}`;
}

/** Why the step was lost: the player's rich Ghost was caught, or else the game ended. */
function lossText({ ghosts, outcome }: Game, view: SideView): string {
  const caught = view.side === 'ghosts' && ghosts[0]?.status === 'captured' && ghosts[0];
  if (caught) return t('lesson.caught', { node: nodeName(view, caught.node) });
  return `${t('lesson.missed')} ${outcome ? t(`ending.${outcome.ending}`) : ''}`;
}

/** The lesson's last screen, which tells how a whole game is won. */
function Closing({ onDone, onExit }: Pick<LessonProps, 'onDone' | 'onExit'>): JSX.Element {
  const finish = (): void => {
    lessonSave.erase();
    onDone();
  };
  const action = (
    <Button primary onClick={finish}>
      {t('lesson.finish')}
    </Button>
  );
  return (
    <FormScreen title={t('lesson.winning')} actions={action} onExit={onExit}>
      <p>
        <b>{t('rules.win')}</b>
      </p>
      <p>{t('rules.goal')}</p>
      <p>{clueText('clues.lesson')}</p>
      <div class="hero">
        <ChaseAnimation />
      </div>
    </FormScreen>
  );
}

interface StepResultProps {
  view: SideView;
  title: string;
  won?: boolean;
  text: string;
  action: string;
  onAction(): void;
  onExit(): void;
}

/** Shows how a step ended: what it taught, or that it must be tried again. */
function StepResult({ view, title, won, text, action, onAction, onExit }: StepResultProps): JSX.Element {
  const scene = sceneOf(view, 1);
  const viewport = useViewport(view, scene.events.findLast(isLootEvent)?.node);
  // Not the button, which a second Enter would press.
  const heading = useFocusOn<HTMLParagraphElement>(view);
  useLayoutEffect(() => {
    announce(text);
    playSound(won ? SOUNDS.delivery : SOUNDS.lost);
  }, []);
  return (
    <BoardScreen
      kind="turn"
      view={view}
      viewport={viewport}
      title={title}
      panelOpen={false}
      onExit={onExit}
      status={<p class={won ? 'lesson-text won' : 'lesson-text'}>{text}</p>}
      board={<Board scene={scene} viewport={viewport} />}
      panel={<RulesHelp />}
      actionBar={
        <>
          <p class="selection" ref={heading} tabIndex={-1}>
            {title}
          </p>
          <Button primary data-final class="send ready onward" onClick={onAction}>
            {action}
          </Button>
        </>
      }
    />
  );
}
