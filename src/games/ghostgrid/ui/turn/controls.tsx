// A turn's buttons: the action bar, and the panel of orders.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button, IconButton } from '../../../kit/buttons.tsx';
import { agentsOf } from '../../rules/views.ts';
import { Figure } from '../art.tsx';
import { BoardInWords, factsAt, hottestText } from '../board/descriptions.tsx';
import { nodeName } from '../board/layout.ts';
import type { Scene } from '../board/scene.ts';
import { onEnter } from '../form-screen.tsx';
import { KeysHelp, RulesHelp } from '../help.tsx';
import { t } from '../text.ts';
import {
  carriedBy,
  drop,
  givePlan,
  givePlanToAll,
  lootToTake,
  movesOf,
  select,
  selectAt,
  selectCount,
  selectedStack,
  sendTo,
  setTakeOrMark,
  spreadOut,
  startPatrol,
  type TurnEditor,
  take,
  undo,
} from './editor.ts';
import { groupText, moveText, planText, stayText } from './prompts.ts';
import { groupsOf, stuckAgents } from './sheet.ts';

export interface PanelProps {
  editor: TurnEditor;
  scene: Scene;
  /** Applies a change, and leaves the panel open. */
  update(editor: TurnEditor): void;
  /** Applies a change, closes the panel and gives the focus back to the board. */
  updateAndClose(editor: TurnEditor): void;
}

interface ActionBarProps extends PanelProps {
  fastForward: FastForward;
  panelOpen: boolean;
  onPanel(): void;
  onSend(): void;
}

/** The selection, and the few controls that most turns need. */
export function ActionBar({
  fastForward,
  panelOpen,
  onPanel,
  onSend,
  ...props
}: ActionBarProps): JSX.Element {
  const { editor, update } = props;
  const { selected, view } = editor;
  const count = (change: number) => (): void => update(selectCount(editor, selected.length + change));
  return (
    <>
      <p class="selection">
        <Figure of={view.side} />
        {selected.length > 0 ? groupText(editor, selected) : t(`side.${view.side}`)}
      </p>
      {editor.doubt === undefined ? (
        <>
          {fastForward.on ? (
            // Not in the place of End turn, where a press that came just too late would spend a turn.
            <Button primary class="stay" onClick={fastForward.toggle}>
              {t('review.pause')}
            </Button>
          ) : selectedStack(editor).length > 1 ? (
            <>
              <IconButton repeatable icon="fewer" label={t('fewer')} onClick={count(-1)} />
              <IconButton repeatable icon="more" label={t('more')} onClick={count(1)} />
            </>
          ) : (
            <StayButton {...props} isFinal />
          )}
          <UndoButton {...props} />
          <SendButton isReady={selected.length === 0} disabled={fastForward.on} onSend={onSend} />
        </>
      ) : (
        <MoveOrSelect {...props} node={editor.doubt} />
      )}
      <IconButton
        icon={panelOpen ? 'close' : 'list'}
        label={t('orders')}
        expanded={panelOpen}
        onClick={onPanel}
      />
    </>
  );
}

export function StayButton({
  editor,
  updateAndClose,
  isFinal,
  children,
}: PanelProps & { isFinal?: boolean; children?: ComponentChildren }): JSX.Element {
  return (
    <Button
      name="stay"
      data-final={isFinal}
      class="stay"
      disabled={editor.selected.length === 0}
      onClick={() => updateAndClose(givePlan(editor, { kind: 'stay' }))}
    >
      {t('order.stay')}
      {children}
    </Button>
  );
}

export function UndoButton({ editor, update }: PanelProps): JSX.Element {
  return (
    <IconButton
      repeatable
      icon="undo"
      label={t('undo')}
      disabled={!editor.previous}
      onClick={() => update(undo(editor))}
    />
  );
}

export function SendButton(props: { isReady: boolean; disabled?: boolean; onSend(): void }): JSX.Element {
  return (
    <Button
      primary
      data-final
      name="send"
      class={props.isReady ? 'send ready' : 'send'}
      disabled={props.disabled}
      onClick={props.onSend}
    >
      {t('endTurn')}
    </Button>
  );
}

/** Settles the editor's doubt about a tap on `node`. */
export function MoveOrSelect({ editor, updateAndClose, node }: PanelProps & { node: number }): JSX.Element {
  const name = nodeName(editor.view, node);
  return (
    <>
      <Button name="join" class="doubt" onClick={() => updateAndClose(sendTo(editor, node))}>
        {t('doubt.move', { node: name })}
      </Button>
      <Button name="select" class="doubt" onClick={() => updateAndClose(selectAt(editor, node))}>
        {t('doubt.select', { node: name })}
      </Button>
    </>
  );
}

interface OrdersPanelProps extends PanelProps {
  news: string[];
  fastForward: FastForward;
  /** Leaves out the controls that the lesson does not need. */
  compact: boolean;
  /** False when the device changes hands after each turn, so that no turn can be skipped. */
  canSkip: boolean;
}

/** The whole turn as plain controls and words, for those who cannot or would rather not use the board. */
export function OrdersPanel({
  news,
  fastForward,
  compact,
  canSkip,
  ...panel
}: OrdersPanelProps): JSX.Element {
  const { editor, scene, updateAndClose } = panel;
  const hasSelection = editor.selected.length > 0;
  const clue = stayText(editor, scene) || hottestText(scene);
  return (
    <>
      {hasSelection && <MoveList {...panel} />}
      {clue && <p class="hint clue-text">{clue}</p>}
      {hasSelection && !compact && <OtherOrders {...panel} />}
      {!compact && (
        <div class="two-columns">
          <Button onClick={() => updateAndClose(givePlanToAll(editor, { kind: 'auto' }))}>
            {t('order.allAuto')}
          </Button>
          {canSkip && (
            <Button aria-pressed={fastForward.on} title={t('skip.help')} onClick={fastForward.toggle}>
              {t('skip')}
            </Button>
          )}
        </div>
      )}
      <GroupList {...panel} />
      {news.length > 0 && <p class="news-text">{news.join(' ')}</p>}
      <BoardInWords scene={scene} />
      <RulesHelp />
      <KeysHelp board="game" />
    </>
  );
}

/** The selected agents' moves, as buttons. */
function MoveList(props: PanelProps): JSX.Element {
  const { editor, scene, updateAndClose } = props;
  return (
    <section>
      {selectedStack(editor).length > 1 && <AgentSelector {...props} />}
      <ol class="moves">
        {movesOf(editor).map((move, index) => (
          <li key={move.to}>
            <Button
              class={move.affordable ? bandOf(scene, move.to) : 'unaffordable'}
              onClick={() => updateAndClose(sendTo(editor, move.to))}
            >
              {index < 9 && <kbd>{index + 1}</kbd>}
              <b>{moveText(scene, move)}</b> <small>{factsAt(scene, move.to).join(' ')}</small>
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function bandOf({ nodeStates }: Scene, node: number): string | undefined {
  return nodeStates[node]?.risk ?? nodeStates[node]?.heat;
}

/**
 * Selects part of a stack. Sentinels are alike, so a slider sets how many. Ghosts differ by their loot, so
 * each has a toggle.
 */
function AgentSelector({ editor, update }: PanelProps): JSX.Element {
  const { selected, view } = editor;
  const stack = selectedStack(editor);
  if (view.side === 'sentinels') {
    return (
      <label class="slider">
        {t('order.count')}
        <input
          type="range"
          min="1"
          max={stack.length}
          value={selected.length}
          onInput={(event) => update(selectCount(editor, event.currentTarget.valueAsNumber))}
        />
      </label>
    );
  }
  return (
    <div class="ghost-toggles">
      {stack
        .sort((first, second) => first.id - second.id)
        .map((ghost) => {
          const others = selected.filter((other) => other !== ghost);
          const isSelected = others.length < selected.length;
          const toggled = isSelected && others.length > 0 ? others : [...others, ghost];
          return (
            <Button
              key={ghost.id}
              data-repeatable
              aria-pressed={isSelected}
              aria-label={groupText(editor, [ghost])}
              onClick={() => update(select(editor, toggled))}
            >
              <Figure of="ghosts" />
              {carriedBy(editor, [ghost])}
            </Button>
          );
        })}
    </div>
  );
}

function GroupList({ editor, updateAndClose }: PanelProps): JSX.Element {
  return (
    <ul class="groups">
      {groupsOf(editor.view, editor.sheet).map((group) => (
        <li key={group[0].id}>
          <Button
            aria-current={editor.selected.includes(group[0])}
            onClick={() => updateAndClose(select(editor, group))}
          >
            {groupText(editor, group)} <small>{planText(editor, group[0])}</small>
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** The orders other than a move. */
function OtherOrders(props: PanelProps): JSX.Element {
  const { editor, updateAndClose } = props;
  const Extras = editor.view.side === 'ghosts' ? LootOrders : TakeAndMark;
  return (
    <section>
      <div class="two-columns">
        <Button onClick={() => updateAndClose(givePlan(editor, { kind: 'stay' }))}>{t('order.stay')}</Button>
        <Button onClick={() => updateAndClose(spreadOut(editor))}>{t('order.spread')}</Button>
        <Button onClick={() => updateAndClose(startPatrol(editor))}>{t('order.patrol')}</Button>
        <Button onClick={() => updateAndClose(givePlan(editor, { kind: 'auto' }))}>{t('order.auto')}</Button>
      </div>
      <Extras {...props} />
    </section>
  );
}

/**
 * The Ghosts' Drop and Take. With the field empty, they move all the loot that there is. Enter takes where loot
 * lay as the turn began and some is left, and otherwise drops.
 */
function LootOrders({ editor, scene, updateAndClose }: PanelProps): JSX.Element {
  const [typed, setTyped] = useState('');
  const lying = scene.nodeStates[editor.selected[0]?.node ?? 0]?.loot ?? 0;
  const left = lootToTake(editor, lying);
  const carried = carriedBy(editor, editor.selected);
  const handle = (move: typeof drop, all: number): void => {
    updateAndClose(move(editor, typed === '' ? all || 1 : Math.abs(Number(typed))));
    setTyped('');
  };
  return (
    <div class="loot-orders">
      <input
        inputMode="numeric"
        autocomplete="off"
        enterKeyHint="done"
        maxLength={3}
        aria-label={t('order.amount')}
        placeholder={t('order.all')}
        value={typed}
        onKeyDown={onEnter(() => (lying > 0 && left > 0 ? handle(take, left) : handle(drop, carried)))}
        onInput={({ currentTarget: field }) => {
          field.value = field.value.replace(/\D/g, '');
          setTyped(field.value);
        }}
      />
      <Button onClick={() => handle(drop, carried)}>{t('order.drop')}</Button>
      <Button onClick={() => handle(take, left)}>{t('order.take')}</Button>
    </div>
  );
}

function TakeAndMark({ editor, update }: PanelProps): JSX.Element {
  return (
    <div class="two-columns">
      {(['take', 'mark'] as const).map((option) => (
        <label key={option} class="check">
          <input
            type="checkbox"
            checked={editor.selected.every(({ id }) => editor.sheet[id]?.[option] !== false)}
            onChange={(event) => update(setTakeOrMark(editor, { [option]: event.currentTarget.checked }))}
          />
          {t(`habit.${option}`)}
        </label>
      ))}
    </div>
  );
}

/** How long each turn shows during a fast-forward. */
const FAST_TURN_MS = 200;

export interface FastForward {
  on: boolean;
  toggle(): void;
}

/**
 * The "Skip ahead" button. While on, it sends turn after turn, until it is `interrupted` or an agent's plan
 * ends or gets stuck.
 */
export function useFastForward(editor: TurnEditor, interrupted: boolean, send: () => void): FastForward {
  const [start, setStart] = useState<TurnEditor>();
  const needsPlayer = start && editor !== start && (interrupted || idleCount(editor) > idleCount(start));
  useEffect(() => {
    if (needsPlayer) setStart(undefined);
    const timer = start && !needsPlayer ? setTimeout(send, FAST_TURN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [start, editor]);
  return { on: start !== undefined, toggle: () => setStart(start ? undefined : editor) };
}

function idleCount({ view, sheet }: TurnEditor): number {
  return agentsOf(view).filter(({ id }) => !sheet[id]?.plan).length + stuckAgents(view, sheet).length;
}
