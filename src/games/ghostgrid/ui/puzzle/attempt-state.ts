// The state of one day's puzzle on the page: the turns played, the refutation on show, hints, and what is saved.

import { useEffect, useMemo, useState } from 'preact/hooks';
import { gamesAfter, replyTo } from '../../puzzle/attempt.ts';
import { dailyPuzzle } from '../../puzzle/book.ts';
import { type Position, positionOf, winnerOf } from '../../puzzle/position.ts';
import type { Puzzle } from '../../puzzle/puzzle.ts';
import { bestTurn, createSolver } from '../../puzzle/search.ts';
import type { Game } from '../../rules/game.ts';
import type { Action } from '../../rules/orders.ts';
import { sideView } from '../../rules/views.ts';
import { openByPiece, withOrders } from '../turn/by-piece.ts';
import type { TurnEditor } from '../turn/editor.ts';
import { beginDay, changeDay, type DayProgress } from './progress.ts';
import { withSlip } from './slips.ts';

/** How long a turn stays on show before the next is played. A refutation is slower, because it has to be read. */
const REPLY_MS = 700;
const REFUTATION_MS = 1700;

/** `replying`: the player's turn is on show, and the defence is about to reply. */
export type Stage = 'ordering' | 'replying' | 'refuted' | 'solved';

export interface Attempt {
  puzzle: Puzzle;
  progress: DayProgress;
  stage: Stage;
  /** The game on show, which is behind the latest while turns are being played out. */
  game: Game;
  /** The games one and two turns before it, as far as there are any. */
  earlier: Game[];
  position: Position;
  editor: TurnEditor;
  /** Which hint the last press gave, until the player does something else. */
  hint?: 'idea' | 'order';
  /** While `refuted`: the turn on show, where 1 is the wrong turn, and how many there are. */
  step: { number: number; count: number };
  edit(editor: TurnEditor): void;
  endTurn(action: Action): void;
  askForHint(): void;
  showStep(number: number): void;
  tryAgain(): void;
  /** Plays a solved puzzle from the start. Its result stays as it is. */
  restart(): void;
}

interface State {
  actions: Action[];
  /** The player's wrong turn and its refutation, which follow `actions`. */
  refutation: Action[];
  /** How many of both lists are on the board. */
  shown: number;
  /** The player has stepped through the refutation, so it no longer plays by itself. */
  isPaused?: boolean;
  /** This turn's orders, once the player has touched them. */
  edited?: TurnEditor;
  /** How many of this turn's orders hints have given. */
  hintedOrders: number;
  hint?: Attempt['hint'];
}

function stateAfter(actions: Action[]): State {
  return { actions, refutation: [], shown: actions.length, hintedOrders: 0 };
}

export function useAttempt(day: string): Attempt {
  const [{ puzzle, solve }] = useState(() => ({ puzzle: dailyPuzzle(day), solve: createSolver() }));
  const [progress, setProgress] = useState(() => beginDay(day));
  const [isIdeaTold, setIdeaTold] = useState(false);
  const [state, setState] = useState(() => {
    const isLegal = gamesAfter(puzzle.game, progress.actions).length === progress.actions.length;
    return stateAfter(isLegal ? progress.actions : []);
  });
  const { actions, refutation, shown, hintedOrders } = state;
  const games = useMemo(
    () => [puzzle.game, ...gamesAfter(puzzle.game, [...actions, ...refutation])],
    [actions, refutation],
  );
  const game = games[shown] as Game;
  const position = useMemo(() => positionOf(game, puzzle.loot), [game]);
  const untouched = useMemo(() => openByPiece(sideView(game, puzzle.side)), [game]);
  const editor = state.edited ?? untouched;
  const isBehind = shown < games.length - 1;

  useEffect(() => {
    if (!isBehind || state.isPaused) return undefined;
    const timer = setTimeout(
      () => setState((now) => ({ ...now, shown: shown + 1 })),
      refutation.length > 0 ? REFUTATION_MS : REPLY_MS,
    );
    return () => clearTimeout(timer);
  }, [state]);

  /** Once a puzzle is solved, playing it again changes nothing that is saved. */
  const record = (change: (before: DayProgress) => Partial<DayProgress>): void =>
    setProgress(changeDay(day, (before) => (before.solved ? {} : change(before))));

  const endTurn = (action: Action): void => {
    const reply = replyTo(puzzle, game, action, solve);
    if (!reply.keepsWin) {
      record((before) => withSlip(before, 'wrongTurns'));
      setState({ ...state, refutation: reply.actions, shown: shown + 1, edited: undefined, hint: undefined });
      return;
    }
    const played = [...actions, ...reply.actions];
    const isSolved = winnerOf(positionOf(gamesAfter(game, reply.actions).at(-1) as Game, puzzle.loot));
    const timing = progress.isBegunOnTime ? 'onTime' : 'late';
    record(() => ({ actions: played, hintedOrders: undefined, solved: isSolved ? timing : undefined }));
    setState({ ...stateAfter(played), shown: shown + 1 });
  };

  // The first hint names the idea. Each later one gives one more order of a winning turn. After a reload they
  // come again in the same order, and only a new one counts.
  const askForHint = (): void => {
    if (!isIdeaTold && !progress.solved && shown === 0) {
      record((before) => (before.hints === 0 ? withSlip(before, 'hints') : {}));
      setIdeaTold(true);
      setState({ ...state, hint: 'idea' });
      return;
    }
    const count = Math.min(hintedOrders + 1, position[puzzle.side].length);
    record((before) =>
      count > (before.hintedOrders ?? 0) ? { ...withSlip(before, 'hints'), hintedOrders: count } : {},
    );
    const hinted = withOrders(editor, bestTurn(position, solve).orders.slice(0, count));
    setState({ ...state, edited: hinted, hintedOrders: count, hint: 'order' });
  };

  const playing = isBehind ? 'replying' : winnerOf(position) ? 'solved' : 'ordering';
  return {
    puzzle,
    progress,
    stage: refutation.length > 0 ? 'refuted' : playing,
    game,
    earlier: games.slice(0, shown).slice(-2).reverse(),
    position,
    editor,
    hint: state.hint,
    step: { number: shown - actions.length, count: refutation.length },
    edit: (edited) => setState({ ...state, edited, hint: undefined }),
    endTurn,
    askForHint,
    showStep: (number) => setState({ ...state, shown: actions.length + number, isPaused: true }),
    tryAgain: () => setState({ ...stateAfter(actions), hintedOrders }),
    restart: () => setState(stateAfter([])),
  };
}
