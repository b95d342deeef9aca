// The board while orders are given, in a game or a puzzle: it passes taps and keys to the editor, and says what they did.

import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { useFocusOn } from '../../../kit/focus.ts';
import { isKeyPressedAgain, isPressedAgain, isSoonAfter } from '../../../kit/second-press.ts';
import { playSound } from '../../../kit/sound.ts';
import type { Action } from '../../rules/orders.ts';
import { agentsOf } from '../../rules/views.ts';
import { Board } from '../board/board.tsx';
import { ZOOM_STEP } from '../board/board-screen.tsx';
import { describeNodes } from '../board/descriptions.tsx';
import { nodeBeside } from '../board/layout.ts';
import { isLootEvent, type Scene } from '../board/scene.ts';
import { useViewport, type Viewport } from '../board/viewport.ts';
import { SOUNDS } from '../sounds.ts';
import { t } from '../text.ts';
import { editedAction, movesOf, pickNode, type TurnEditor, turnRefusal } from './editor.ts';
import { OrderLines, OrderMarks, orderedSteps, turnBadges } from './overlay.tsx';
import { turnAnnouncement } from './prompts.ts';
import { ARROWS, applyShortcut, shortcutOf } from './shortcuts.ts';

interface TurnBoardOptions {
  scene: Scene;
  editor: TurnEditor;
  /** The board only shows a turn that was played. It can still be explored. */
  isLocked?: boolean;
  /** Nothing has been pressed yet in this turn, so the view shows where loot has just changed hands. */
  isFresh?: boolean;
  /** 0 starts with the whole map in sight. */
  firstZoom?: number;
  panelOpen: boolean;
  closePanel(): void;
  /** What a screen reader is told to do next. */
  promptOf(editor: TurnEditor, scene: Scene): string;
  onChange(editor: TurnEditor): void;
  onSend(action: Action): void;
}

export interface TurnBoard {
  viewport: Viewport;
  board: JSX.Element;
  onKeyDown(event: KeyboardEvent): void;
  update(editor: TurnEditor): void;
  updateAndClose(editor: TurnEditor): void;
  backToBoard(): void;
  send(): void;
}

const isSecondTap = (): boolean => isPressedAgain() && isSoonAfter();

export function useTurnBoard({ scene, editor, isLocked, isFresh, ...options }: TurnBoardOptions): TurnBoard {
  const { view, selected } = editor;
  const [cursor, setCursor] = useState<number>();
  const focus = useFocusOn<HTMLDivElement>(isLocked || view);
  const lootNodes = scene.events.filter(isLootEvent).map(({ node }) => node);
  const activeNode = selected[0]?.node ?? lootNodes.at(-1) ?? agentsOf(view)[0]?.node ?? 0;
  const moves = movesOf(editor).map(({ to }) => to);
  const viewport = useViewport(
    scene.view,
    cursor ?? (selected[0] || isFresh ? activeNode : undefined),
    cursor === undefined ? [...(isFresh ? lootNodes : []), ...moves.reverse()] : [],
    options.firstZoom,
  );

  const update = (next: TurnEditor): void => {
    if (isLocked) return;
    const ordered = agentsOf(view).filter(({ id }) => next.sheet[id]?.plan !== editor.sheet[id]?.plan);
    if (next.selected[0]?.node !== selected[0]?.node) setCursor(undefined);
    announce(turnAnnouncement(next, scene, ordered, options.promptOf(next, scene)));
    if (next.refusal) playSound(SOUNDS.refused);
    if (next.sheet !== editor.sheet) playSound(SOUNDS.order);
    options.onChange(next);
  };
  const backToBoard = (): void => {
    if (options.panelOpen) options.closePanel();
    focus.current?.focus({ preventScroll: true });
  };
  // After an order the next group is selected, the map may pan and the panel may close. So a second tap would order
  // that group too, whatever it lands on, and an order soon after, from the same spot, has to be confirmed.
  const updateAndClose = (
    next: TurnEditor,
    isSecond = isSecondTap(),
    again: TurnEditor['again'] = 'press',
  ): void => {
    const isOrder = next.sheet !== editor.sheet;
    update(
      isOrder && isSecond && editor.again === undefined ? { ...editor, again, refusal: undefined } : next,
    );
    backToBoard();
  };
  const lastPick = useRef<{ node: number; isOrder: boolean; result: TurnEditor }>(undefined);
  const pick = (node: number): void => {
    const result = pickNode(editor, node);
    const last = lastPick.current?.result === editor ? lastPick.current : undefined;
    lastPick.current = { node, isOrder: result.sheet !== editor.sheet, result };
    // A pick that only selected may well be followed by one close to it.
    updateAndClose(
      result,
      last ? last.isOrder && (last.node === node || isSecondTap()) : isSecondTap(),
      node,
    );
  };
  const send = (): void => {
    if (isLocked) return;
    const refusal = turnRefusal(editor);
    backToBoard();
    setCursor(undefined);
    if (refusal) update({ ...editor, refusal });
    else options.onSend(editedAction(editor));
  };
  // End turn moves from under a finger, but a key cannot. So an Enter that closely follows one asks, unless Shift is held.
  const sendByKey = ({ shiftKey }: KeyboardEvent): void => {
    const isSecond =
      isKeyPressedAgain() && isSoonAfter() && !shiftKey && editor.again === undefined && !turnRefusal(editor);
    if (isSecond) update({ ...editor, again: 'enter', refusal: undefined });
    else send();
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    // These presses are meant for the browser, or for a text field.
    if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches('[inputmode]'))
      return;
    const key = shortcutOf(event);
    const onBoard = event.target === focus.current;
    const [arrow, next] = [ARROWS[key], !isLocked && applyShortcut(editor, key)];
    if (key === 'escape' && options.panelOpen) backToBoard();
    else if (next) updateAndClose(next);
    else if (key === 'z' || key === 'x') viewport.zoomBy(key === 'z' ? ZOOM_STEP : 1 / ZOOM_STEP);
    else if (onBoard && key === 'enter') sendByKey(event);
    else if (onBoard && key === ' ') update(pickNode(editor, cursor ?? activeNode));
    else if (onBoard && arrow) {
      const node = nodeBeside(view, cursor ?? activeNode, ...arrow);
      setCursor(node);
      announce(describeNodes(scene, [node]));
    } else return;
    event.preventDefault();
  };

  const parts = { editor, scene, layout: viewport.layout };
  const at = cursor === undefined ? undefined : viewport.layout.at(cursor);
  const cursorMark = at && <rect class="cursor" x={at.x - 22} y={at.y - 22} width="44" height="44" rx="8" />;
  const orders = !isLocked && {
    under: <OrderLines {...parts} />,
    over: (
      <>
        <OrderMarks {...parts} />
        {cursorMark}
      </>
    ),
    steps: orderedSteps(editor),
    badges: turnBadges(editor, scene),
    onPick: pick,
  };
  const board = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it takes the focus.
    <div ref={focus} role="application" tabIndex={0} aria-label={t('board')}>
      <Board scene={scene} viewport={viewport} over={cursorMark} {...orders} />
    </div>
  );
  return { viewport, board, onKeyDown, update, updateAndClose, backToBoard, send };
}
