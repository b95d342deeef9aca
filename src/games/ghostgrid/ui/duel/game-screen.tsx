// One of a duel's two games, under the tabs that switch between them: its turn, its board or its review.

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { Button, IconButton } from '../../../kit/buttons.tsx';
import { useFocusOn } from '../../../kit/focus.ts';
import { type LocalGame, resumeLocalGame } from '../../campaign/local-game.ts';
import { autopilotTurns } from '../../duel/autopilot.ts';
import { seedOf, sideOf } from '../../duel/duel.ts';
import type { DuelGameView } from '../../duel/view.ts';
import type { Action } from '../../rules/orders.ts';
import { agentsOf, type SideView } from '../../rules/views.ts';
import { Figure } from '../art.tsx';
import { Board } from '../board/board.tsx';
import { BoardScreen, Caption } from '../board/board-screen.tsx';
import { BoardInWords, newsOf } from '../board/descriptions.tsx';
import { isLootEvent, type Scene, sceneOf } from '../board/scene.ts';
import { useViewport } from '../board/viewport.ts';
import { RulesHelp } from '../help.tsx';
import { Points, ReviewScreen } from '../review-screen.tsx';
import { playTurnSound } from '../sounds.ts';
import { t } from '../text.ts';
import { SideScreen } from '../turn/play-screen.tsx';
import type { Sheets } from '../turn/sheet.ts';
import { AutopilotRounds } from './autopilot-rounds.tsx';
import {
  gameOrder,
  gameStatus,
  gameTitle,
  isMyTurnIn,
  type Place,
  type PlayerDuel,
  placeOfGame,
  resultReason,
  waitingText,
} from './progress.ts';
import { duelText } from './text.ts';

interface GameScreenProps {
  duel: PlayerDuel;
  place: Place & { index: number };
  sheets: Sheets;
  onSheets(sheets: Sheets): void;
  onPlay(action: Action): void;
  /** With no place, goes on to whatever is next. */
  onGo(place?: Place): void;
}

export function GameScreen({ duel, place, onGo, ...turn }: GameScreenProps): JSX.Element {
  const { index, screen } = place;
  const { me, result } = duel;
  const { view, autopilot, isUnopposed, scores, revealed } = useGame(duel, index);
  const title = gameTitle(duel, index);
  const shared = { title, onExit: () => onGo({ screen: 'overview' }) };
  const score = scores[me];
  const piloted = useMemo(() => (revealed ? autopilotTurns(revealed) : []), [revealed]);
  const noteOf = (frame: number): string =>
    piloted.some((one) => one.frame === frame) ? duelText('autopilot.turn') : '';
  const onward = (
    <Button
      primary
      data-final
      class="onward"
      onClick={() => onGo(isMyTurnIn(duel, index) ? { screen: 'turn', index } : undefined)}
    >
      {result ? duelText('toResult') : duel.due.length > 0 ? duelText('play') : t('continue')}
    </Button>
  );
  useLayoutEffect(() => announce(`${title}.`), [index]);

  return (
    <div class="duel-game">
      <GameTabs duel={duel} shown={index} onGo={onGo} />
      <div key={index}>
        {screen === 'turn' && autopilot ? (
          <SideScreen
            {...shared}
            {...turn}
            view={view}
            autopilot={() => autopilot}
            seed={seedOf(duel.id, index)}
            isShared={!isUnopposed}
          />
        ) : revealed && view.phase !== 'split' ? (
          <ReviewScreen
            {...shared}
            history={revealed.history}
            player={sideOf(me, index)}
            noteOf={noteOf}
            actions={onward}
          >
            {score && <Points score={score} />}
            <AutopilotRounds duel={duel} index={index} turns={piloted} />
            {!result && <p class="total">{duelText('goesOn')}</p>}
            {result && !score && <p>{resultReason(duel, result)}</p>}
          </ReviewScreen>
        ) : (
          <WaitingBoard {...shared} view={view} duel={duel} index={index} onward={onward} />
        )}
      </div>
    </div>
  );
}

function GameTabs({
  duel,
  shown,
  onGo,
}: {
  duel: PlayerDuel;
  shown: number;
  onGo(place: Place): void;
}): JSX.Element {
  return (
    <nav class="duel-tabs" aria-label={duelText('games')}>
      {gameOrder(duel).map((index) => (
        <Button
          key={index}
          class={`${sideOf(duel.me, index)} ${isMyTurnIn(duel, index) ? 'due' : ''}`}
          aria-current={index === shown}
          onClick={() => onGo(placeOfGame(duel, index))}
        >
          <Figure of={sideOf(duel.me, index)} />
          <b>{gameTitle(duel, index)}</b> <small>{gameStatus(duel, index)}</small>
        </Button>
      ))}
    </nav>
  );
}

/**
 * One game, and all of it once its fog has lifted. Each answer of the peer makes new objects of both games. Keeping the
 * unchanged view keeps the selection and the undo history.
 */
export function useGame({ games }: PlayerDuel, index: number): DuelGameView & { revealed?: LocalGame } {
  const latest = games[index] as DuelGameView;
  const { record } = latest;
  const view = useMemo(() => latest.view, [index, latest.view.phase, latest.view.log.length]);
  const resumed = useMemo(() => record && resumeLocalGame(record), [view, Boolean(record)]);
  return { ...latest, view, revealed: resumed?.ok ? resumed.localGame : undefined };
}

/** The player's own view of a game, with the events since their last turn began. */
export function playerScene(view: SideView): Scene {
  return sceneOf(view, view.log.at(-1)?.side === view.side ? 1 : 2);
}

interface WaitingBoardProps {
  duel: PlayerDuel;
  index: number;
  view: SideView;
  title: string;
  onward: JSX.Element;
  onExit(): void;
}

/**
 * A board that takes no orders. It stays when the friend's move arrives, so that a press which was meant for its
 * button cannot land on End turn.
 */
function WaitingBoard({ duel, index, view, title, onward, onExit }: WaitingBoardProps): JSX.Element {
  const scene = useMemo(() => playerScene(view), [view]);
  const own = agentsOf(view);
  const viewport = useViewport(scene.view, (scene.events.findLast(isLootEvent) ?? own[0])?.node);
  const [panelOpen, setPanelOpen] = useState(false);
  const status = useFocusOn<HTMLParagraphElement>(view);
  const news = newsOf(scene).join(' ');
  const isWaiting = !duel.result && !isMyTurnIn(duel, index);
  const state = isWaiting ? waitingText(duel) : gameStatus(duel, index);
  useLayoutEffect(() => {
    playTurnSound(scene.events);
    if (news) announce(news);
  }, [scene]);
  return (
    <BoardScreen
      kind="turn"
      view={scene.view}
      viewport={viewport}
      title={title}
      panelOpen={panelOpen}
      onExit={onExit}
      status={<Caption lead={news} text={state} />}
      board={<Board scene={scene} viewport={viewport} />}
      actionBar={
        <>
          <p class="selection" ref={status} tabIndex={-1}>
            {title}
            <span class="visually-hidden">. {state}</span>
          </p>
          {onward}
          <IconButton
            icon={panelOpen ? 'close' : 'list'}
            label={t('words.title')}
            expanded={panelOpen}
            onClick={() => setPanelOpen(!panelOpen)}
          />
        </>
      }
      panel={
        <>
          <BoardInWords scene={scene} />
          <RulesHelp />
        </>
      }
    />
  );
}
