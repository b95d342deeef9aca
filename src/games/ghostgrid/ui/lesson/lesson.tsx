import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { useFocusOn } from '../../../kit/focus.ts';
import { playSound } from '../../../kit/sound.ts';
import { arrangeGame } from '../../rules/arrangement.ts';
import type { Game } from '../../rules/game.ts';
import { Board } from '../board/board.tsx';
import { isBurst, sceneOf } from '../board/scene.ts';
import { useCamera } from '../board/use-camera.ts';
import { carryOver, type Draft } from '../orders/draft.ts';
import { refereeOf } from '../orders/referee.ts';
import { RulesHelp } from '../play/help.tsx';
import { Table } from '../play/table.tsx';
import { TurnScreen } from '../play/turn-screen.tsx';
import { type SideView, sideView } from '../side-view.ts';
import { SOUNDS } from '../sounds.ts';
import { t } from '../text.ts';
import { isLost, playStep, STEPS, type Step } from './steps.ts';

interface LessonProps {
  /** Which of `STEPS`. */
  index: number;
  onStep(index: number): void;
  onDone(): void;
  onExit(): void;
}

export function Lesson({ index, onStep, onDone, onExit }: LessonProps): JSX.Element {
  const step = STEPS[index] as Step;
  const start = (): { game: Game; draft: Draft } => ({
    game: arrangeGame(step.position),
    draft: {},
  });
  const [{ game, draft }, setTurn] = useState(start);
  const view = useMemo(() => sideView(game, step.side), [game]);
  const referee = useMemo(() => refereeOf(game, 0), [game]);
  const title = t('lesson.title', { number: index + 1, steps: STEPS.length });
  const shared = { view, title, onExit };

  if (step.isWon(game)) {
    const isLast = index + 1 === STEPS.length;
    const action = t(isLast ? 'lesson.finish' : 'continue');
    const onNext = isLast ? onDone : (): void => onStep(index + 1);
    return <Moral {...shared} won text={t(`lesson.moral.${step.id}`)} action={action} onAction={onNext} />;
  }
  if (isLost(step, game)) {
    const text = `${t('lesson.missed')} ${t(`lesson.task.${step.id}`)}`;
    return <Moral {...shared} text={text} action={t('lesson.retry')} onAction={() => setTurn(start)} />;
  }
  return (
    <TurnScreen
      {...shared}
      referee={referee}
      coach={step.isUnderWay(game) ? t(`lesson.then.${step.id}`) : t(`lesson.task.${step.id}`)}
      draft={carryOver(draft, view)}
      onSend={(action, sent) => setTurn({ game: playStep(step, game, action), draft: sent })}
    />
  );
}

interface MoralProps {
  view: SideView;
  title: string;
  won?: boolean;
  text: string;
  action: string;
  onAction(): void;
  onExit(): void;
}

/** The last position of a step, and what it has shown. */
function Moral({ view, title, won, text, action, onAction, onExit }: MoralProps): JSX.Element {
  const scene = sceneOf(view, 1);
  const lens = useCamera(view, scene.events.findLast(isBurst)?.node);
  const button = useFocusOn<HTMLButtonElement>(view);
  useLayoutEffect(() => {
    announce(text);
    playSound(won ? SOUNDS.delivery : SOUNDS.lost);
  }, []);
  return (
    <Table
      kind="turn"
      view={view}
      lens={lens}
      title={title}
      panelOpen={false}
      onExit={onExit}
      status={<p class={won ? 'coach won' : 'coach'}>{text}</p>}
      board={<Board scene={scene} lens={lens} />}
      panel={<RulesHelp />}
      dock={
        <button ref={button} type="button" class="primary send ready" onClick={onAction}>
          {action}
        </button>
      }
    />
  );
}
