// One day's puzzle on the game's board: the goal, what to do next, the buttons, and the rules or the result.

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { Button } from '../../../kit/buttons.tsx';
import { playSound } from '../../../kit/sound.ts';
import { difficultyOf } from '../../puzzle/calendar.ts';
import type { Puzzle } from '../../puzzle/puzzle.ts';
import { Figure } from '../art.tsx';
import { BoardLayout } from '../board/board-screen.tsx';
import { BoardInWords } from '../board/descriptions.tsx';
import { puzzleScene, type Scene } from '../board/scene.ts';
import { KeysHelp } from '../help.tsx';
import { playTurnSound, SOUNDS } from '../sounds.ts';
import { t as gameText } from '../text.ts';
import { editorText, turnAnnouncement } from '../turn/prompts.ts';
import { useTurnBoard } from '../turn/turn-board.tsx';
import { type Attempt, useAttempt } from './attempt-state.ts';
import { OrderControls, RefutationControls } from './controls.tsx';
import { goalText, promptText, rulesOf, turnCount } from './narration.ts';
import { changeDay, loadDays } from './progress.ts';
import { Result, ResultActions } from './result.tsx';
import { statusOf } from './status.ts';
import { dayName, t } from './text.ts';

interface PuzzleScreenProps {
  day: string;
  onArchive(): void;
  onExit(): void;
}

export function PuzzleScreen({ day, onArchive, onExit }: PuzzleScreenProps): JSX.Element {
  // On a narrow frame the rules cover the board, so they open by themselves only for the first puzzle.
  const [isHelpOpen, setHelpOpen] = useState(() => Object.keys(loadDays()).length === 0);
  const attempt = useAttempt(day);
  const { puzzle, stage, game, editor, hint } = attempt;
  const scene = useMemo(() => puzzleScene(game, puzzle.side), [game]);
  const { viewport, board, onKeyDown, backToBoard, send, ...changes } = useTurnBoard({
    scene,
    editor,
    isLocked: stage !== 'ordering',
    firstZoom: 0,
    panelOpen: isHelpOpen,
    closePanel() {
      changeDay(day, () => ({}));
      setHelpOpen(false);
    },
    promptOf: promptText,
    onChange: attempt.edit,
    onSend: attempt.endTurn,
  });
  const { before = '', kind, lead, text } = statusOf(day, attempt);

  useLayoutEffect(() => {
    if (game.turns.length === 0) return;
    if (stage === 'solved') playSound(SOUNDS.won);
    else playTurnSound(scene.events);
  }, [game.turns.length]);

  // The board announces the player's own orders. This says all else: a turn that was played, and a hint.
  const announceStatus = (): void => {
    const goal = game.turns.length === 0 && !hint ? `${goalText(puzzle)}.` : '';
    const news = [goal, before, lead, text].filter(Boolean).join(' ');
    announce(stage === 'ordering' ? `${news} ${turnAnnouncement(editor, scene, [], '')}` : news);
  };
  useLayoutEffect(announceStatus, [game.turns.length, stage]);
  useLayoutEffect(() => hint && announceStatus(), [hint, editor]);

  const isSolved = stage === 'solved';
  return (
    <BoardLayout
      kind={`puzzle-screen ${stage}`}
      viewport={viewport}
      board={board}
      panelOpen={isHelpOpen || isSolved}
      onKeyDown={onKeyDown}
      onExit={onExit}
      header={<Goal day={day} attempt={attempt} />}
      status={
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls when it is long, so keys must reach it.
        <p class="puzzle-status" tabIndex={0}>
          {editorText(editor) ? (
            <span class={editor.refusal && 'refusal'}>{editorText(editor)}</span>
          ) : (
            <>
              {before} <strong class={kind}>{lead}</strong> {text}
            </>
          )}
        </p>
      }
      barState={stage === 'refuted' ? stage : editor.doubt === undefined ? 'orders' : 'doubt'}
      actionBar={
        stage === 'refuted' ? (
          <RefutationControls {...attempt} />
        ) : (
          !isSolved && <OrderControls {...changes} {...{ attempt, editor, scene }} onSend={send} />
        )
      }
      panel={isSolved ? <Result day={day} attempt={attempt} /> : <Help puzzle={puzzle} scene={scene} />}
      actions={
        isSolved ? (
          <ResultActions day={day} attempt={attempt} onArchive={onArchive} />
        ) : (
          <Button name="close" primary onClick={backToBoard}>
            {t('help.close')}
          </Button>
        )
      }
      tools={
        !isSolved && (
          <>
            <Button name="archive" onClick={onArchive}>
              {t('archive')}
            </Button>
            <Button
              class="icon help"
              aria-label={gameText('rules')}
              aria-expanded={isHelpOpen}
              onClick={isHelpOpen ? backToBoard : () => setHelpOpen(true)}
            >
              ?
            </Button>
          </>
        )
      }
    />
  );
}

function Goal({ day, attempt: { puzzle, game, stage } }: { day: string; attempt: Attempt }): JSX.Element {
  const turns = turnCount(puzzle);
  const turn = Math.min(turns, Math.ceil((game.turns.length + (stage === 'ordering' ? 1 : 0)) / 2));
  return (
    <header class={puzzle.side}>
      <Figure of={puzzle.side} />
      <h2>{goalText(puzzle)}</h2>
      <small>
        <span>{dayName(day)} · </span>
        <span class="level">{t(`level.${difficultyOf(day)}`)} · </span>
        <b>{t('turn', { turn, turns })}</b>
      </small>
    </header>
  );
}

function Help({ puzzle, scene }: { puzzle: Puzzle; scene: Scene }): JSX.Element {
  const { special, usual } = rulesOf(puzzle);
  return (
    <>
      <ul class="puzzle-help" aria-label={gameText('rules')}>
        {[...special, ...usual].map((rule) => (
          <li key={rule} class={special.some((one) => one === rule) ? 'special' : undefined}>
            {t(`rule.${rule}`)}
          </li>
        ))}
      </ul>
      <BoardInWords scene={scene} />
      <KeysHelp board={`${puzzle.side}Puzzle`} />
    </>
  );
}
