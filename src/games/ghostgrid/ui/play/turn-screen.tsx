import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { useFocusOn } from '../../../kit/focus.ts';
import { playSound } from '../../../kit/sound.ts';
import type { Action } from '../../rules/orders.ts';
import { Board } from '../board/board.tsx';
import { describeNodes } from '../board/in-words.tsx';
import { nodeBeside } from '../board/layout.ts';
import { isBurst, sceneOf } from '../board/scene.ts';
import { useCamera } from '../board/use-camera.ts';
import { type Desk, openDesk, pickNode, turnOf } from '../orders/desk.ts';
import type { Draft } from '../orders/draft.ts';
import { movesOf } from '../orders/moves.ts';
import type { Referee } from '../orders/referee.ts';
import { agentsOf, type SideView } from '../side-view.ts';
import { SOUNDS, soundTurn } from '../sounds.ts';
import { t } from '../text.ts';
import { deskBadges } from './desk-badges.ts';
import { deskSpeech } from './desk-words.ts';
import { Dock } from './dock.tsx';
import { useHurry } from './hurry.ts';
import { ARROWS, keyOf, press } from './keys.ts';
import { newsOf } from './news.ts';
import { OrdersPanel } from './orders-panel.tsx';
import { Routes } from './plans.tsx';
import { Status } from './status.tsx';
import { Table, ZOOM_STEP } from './table.tsx';

export interface TurnScreenProps {
  view: SideView;
  referee: Referee;
  title: string;
  /** The lesson's words, shown above the prompt. */
  coach?: string;
  /** The orders that stand as the turn begins. */
  draft: Draft;
  onDraft?(draft: Draft): void;
  onSend(action: Action, draft: Draft): void;
  onExit(): void;
}

/** One side's turn: the board, the orders so far, and every way to give more. */
export function TurnScreen(props: TurnScreenProps): JSX.Element {
  const { view, referee, coach } = props;
  const scene = useMemo(() => sceneOf(view, 2), [view]);
  const opening = useMemo(() => openDesk(view, referee, props.draft), [view]);
  const [latest, setLatest] = useState(opening);
  const desk = latest.view === view ? latest : opening;
  const [cursor, setCursor] = useState<number>();
  const [panelOpen, setPanelOpen] = useState(false);
  const board = useFocusOn<HTMLDivElement>(view);
  const home = desk.chosen[0]?.node ?? scene.events.findLast(isBurst)?.node ?? agentsOf(view)[0]?.node ?? 0;
  const bursts = desk === opening ? scene.events.filter(isBurst).map(({ node }) => node) : [];
  const beside =
    cursor === undefined
      ? [
          ...bursts,
          ...movesOf(desk)
            .map(({ to }) => to)
            .reverse(),
        ]
      : [];
  const lens = useCamera(view, cursor ?? (desk.chosen[0] || desk === opening ? home : undefined), beside);
  const news = newsOf(scene);

  const adjust = (next: Desk): void => {
    const ordered = agentsOf(view).filter(({ id }) => next.draft[id]?.plan !== desk.draft[id]?.plan);
    setLatest(next);
    if (next.chosen[0]?.node !== desk.chosen[0]?.node) setCursor(undefined);
    announce(deskSpeech(next, scene, ordered));
    if (next.refusal) playSound(SOUNDS.refused);
    if (next.draft === desk.draft) return;
    playSound(SOUNDS.order);
    props.onDraft?.(next.draft);
  };
  const backToBoard = (): void => {
    setPanelOpen(false);
    board.current?.focus({ preventScroll: true });
  };
  const finish = (next: Desk): void => {
    adjust(next);
    backToBoard();
  };
  const send = (): void => {
    const action = turnOf(desk);
    const refusal = referee.objection(action);
    backToBoard();
    setCursor(undefined);
    if (refusal) adjust({ ...desk, refusal });
    else props.onSend(action, desk.draft);
  };

  useLayoutEffect(() => {
    const { round, rounds } = view;
    soundTurn(scene.events);
    announce(
      [`${t('round', { round, rounds })}.`, ...news, coach ?? '', deskSpeech(desk, scene, [])].join(' '),
    );
  }, [view]);

  const hurry = useHurry(desk, news.length > 0 || desk !== opening, send);

  const onKeyDown = (event: KeyboardEvent): void => {
    const key = keyOf(event);
    const onBoard = event.target === board.current;
    const [arrow, next] = [ARROWS[key], press(desk, key)];
    if (key === 'escape' && panelOpen) backToBoard();
    else if (next) finish(next);
    else if (key === 'z' || key === 'x') lens.zoomBy(key === 'z' ? ZOOM_STEP : 1 / ZOOM_STEP);
    // A held key must not throw away turns that cannot be taken back.
    else if (onBoard && key === 'enter' && !event.repeat) send();
    else if (onBoard && key === ' ') adjust(pickNode(desk, cursor ?? home));
    else if (onBoard && arrow) {
      const node = nodeBeside(view, cursor ?? home, ...arrow);
      setCursor(node);
      announce(describeNodes(scene, [node]));
    } else return;
    event.preventDefault();
  };

  const panel = { desk, scene, adjust, finish };
  const at = cursor === undefined ? undefined : lens.layout.at(cursor);
  return (
    <Table
      kind="turn"
      view={view}
      lens={lens}
      title={props.title}
      panelOpen={panelOpen}
      onExit={props.onExit}
      onKeyDown={onKeyDown}
      status={<Status desk={desk} scene={scene} news={news} coach={coach} />}
      board={
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it takes the focus.
        <div ref={board} role="application" tabIndex={0} aria-label={t('board')}>
          <Board
            scene={scene}
            lens={lens}
            under={<Routes desk={desk} layout={lens.layout} />}
            over={at && <rect class="cursor" x={at.x - 22} y={at.y - 22} width="44" height="44" rx="8" />}
            badges={deskBadges(desk, scene)}
            onPick={(node) => finish(pickNode(desk, node))}
          />
        </div>
      }
      dock={
        <Dock
          {...panel}
          hurry={hurry}
          panelOpen={panelOpen}
          onPanel={() => setPanelOpen(!panelOpen)}
          onSend={send}
        />
      }
      panel={<OrdersPanel {...panel} news={news} hurry={hurry} brief={coach !== undefined} />}
    />
  );
}
