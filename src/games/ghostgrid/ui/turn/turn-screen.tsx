// The screen of one turn of a game. It holds the editor, and sends the finished action.

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import type { Action } from '../../rules/orders.ts';
import type { SideView } from '../../rules/views.ts';
import { BoardScreen, Caption } from '../board/board-screen.tsx';
import { hottestText, newsOf } from '../board/descriptions.tsx';
import { type Scene, sceneOf } from '../board/scene.ts';
import { playTurnSound } from '../sounds.ts';
import { t } from '../text.ts';
import { ActionBar, OrdersPanel, useFastForward } from './controls.tsx';
import { type Autopilot, openEditor, type TurnEditor } from './editor.ts';
import { editorText, promptText, stuckNews, turnAnnouncement } from './prompts.ts';
import type { OrderSheet } from './sheet.ts';
import { useTurnBoard } from './turn-board.tsx';

interface TurnScreenProps {
  view: SideView;
  autopilot: Autopilot;
  title: string;
  /** The lesson's instruction, shown in place of the prompt. */
  lessonText?: string;
  /** For a lesson that has no Sentinels, where the bands would warn of nothing. */
  hidesRisk?: boolean;
  /** Two people take turns on this device. */
  isShared?: boolean;
  /** The orders that already apply as the turn begins. */
  sheet: OrderSheet;
  onSheet?(sheet: OrderSheet): void;
  onSend(action: Action, sheet: OrderSheet): void;
  onExit(): void;
}

/** One side's turn: the board, the orders so far, and every way to give more. */
export function TurnScreen(props: TurnScreenProps): JSX.Element {
  const { view, autopilot, lessonText } = props;
  const scene = useMemo(() => sceneOf(view, 2, props.hidesRisk), [view]);
  const initial = useMemo(() => openEditor(view, autopilot, props.sheet), [view]);
  const [latest, setLatest] = useState(initial);
  const editor = latest.view === view ? latest : initial;
  const [panelOpen, setPanelOpen] = useState(false);
  const { viewport, board, onKeyDown, update, updateAndClose, send } = useTurnBoard({
    scene,
    editor,
    isFresh: editor === initial,
    panelOpen,
    closePanel: () => setPanelOpen(false),
    promptOf: promptText,
    onChange(next) {
      setLatest(next);
      if (next.sheet !== editor.sheet) props.onSheet?.(next.sheet);
    },
    onSend: (action) => props.onSend(action, editor.sheet),
  });
  const events = newsOf(scene);
  const news = [...events, ...stuckNews(editor)];

  useLayoutEffect(() => {
    const { round, rounds } = view;
    playTurnSound(scene.events);
    announce(
      [
        `${t('round', { round, rounds })}.`,
        ...news,
        hottestText(scene),
        lessonText ?? '',
        turnAnnouncement(editor, scene, [], promptText(editor, scene)),
      ].join(' '),
    );
  }, [view]);

  const fastForward = useFastForward(editor, events.length > 0 || editor !== initial, send);

  const panel = { editor, scene, update, updateAndClose };
  return (
    <BoardScreen
      kind="turn"
      view={view}
      viewport={viewport}
      title={props.title}
      panelOpen={panelOpen}
      onExit={props.onExit}
      onKeyDown={onKeyDown}
      status={<Status editor={editor} scene={scene} news={news} lessonText={lessonText} />}
      board={board}
      barState={editor}
      actionBar={
        <ActionBar
          {...panel}
          fastForward={fastForward}
          panelOpen={panelOpen}
          onPanel={() => setPanelOpen(!panelOpen)}
          onSend={send}
        />
      }
      panel={
        <OrdersPanel
          {...panel}
          news={news}
          fastForward={fastForward}
          compact={lessonText !== undefined}
          canSkip={!props.isShared}
        />
      }
    />
  );
}

interface StatusProps {
  editor: TurnEditor;
  scene: Scene;
  news: string[];
  lessonText?: string;
}

/** The words above the board: why an order was refused, or what has happened and what to do next. */
function Status({ editor, scene, news, lessonText }: StatusProps): JSX.Element {
  // What a second press brings up must not hide what the first one led to.
  if (editor.again !== undefined) return <Caption lead={news.join(' ')} text={editorText(editor)} />;
  if (editorText(editor)) return <p class={editor.refusal && 'refusal'}>{editorText(editor)}</p>;
  if (lessonText && !editor.pickingPatrolEnd) return <p class="lesson-text">{lessonText}</p>;
  return <Caption lead={editor.pickingPatrolEnd ? '' : news.join(' ')} text={promptText(editor, scene)} />;
}
