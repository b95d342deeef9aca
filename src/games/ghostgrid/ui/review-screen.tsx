// The screen after a game: its result, and a playback of its turns.

import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { announce } from '../../kit/announce.ts';
import { Button, IconButton } from '../../kit/buttons.tsx';
import { useFocusOn } from '../../kit/focus.ts';
import { playSound } from '../../kit/sound.ts';
import type { LocalGame } from '../campaign/local-game.ts';
import type { GameScore } from '../campaign/score.ts';
import type { Game, Outcome, Side, Totals } from '../rules/game.ts';
import { sideView } from '../rules/views.ts';
import { Figure } from './art.tsx';
import { Board } from './board/board.tsx';
import { BoardScreen, Caption } from './board/board-screen.tsx';
import { clueText } from './board/clue-text.ts';
import { BoardInWords, newsOf } from './board/descriptions.tsx';
import { isLootEvent, revealedScene, sceneOf } from './board/scene.ts';
import { useViewport } from './board/viewport.ts';
import { DecisionButton, DecisionMarks, decisionOf } from './decision.tsx';
import { PlaybackControls, usePlayback } from './playback.tsx';
import { playTurnSound, SOUNDS } from './sounds.ts';
import { t } from './text.ts';

interface ReviewScreenProps {
  /** Every state of a game: the one before the split, and then one for each action. */
  history: Game[];
  /** The side that the person at this screen played, if they played just one. */
  player?: Side;
  title: string;
  /** Plays the game from its start, and hides the result until the end. */
  watching?: boolean;
  /** More to say of the turn that led to this place in `history`, or nothing. */
  noteOf?(frame: number): string;
  /** Shown under the result. */
  children?: ComponentChildren;
  /** The buttons that lead to the next screen. */
  actions: ComponentChildren;
  onExit(): void;
}

/** Nobody needs to tap a node in a review, so the board may start zoomed out. */
const OVERVIEW_ZOOM = 0.58;
const PERSPECTIVES = ['truth', 'ghosts', 'sentinels'] as const;

/** A finished game: its result, and each of its turns as either side saw it or with the fog lifted. */
export function ReviewScreen({
  history,
  player,
  title,
  watching = false,
  ...props
}: ReviewScreenProps): JSX.Element {
  const playback = usePlayback(history.length - 1, watching);
  const { frame, last, playing } = playback;
  const [perspective, setPerspective] = useState<(typeof PERSPECTIVES)[number]>('truth');
  const [panelOpen, setPanelOpen] = useState(!watching);
  const [fresh, setFresh] = useState(true);
  const [ended, setEnded] = useState(!watching);

  const game = history[frame] as Game;
  const { side: played, round = game.round } = game.turns.at(-1)?.truth ?? {};
  const decision = useMemo(() => decisionOf(history, player), [history, player]);
  // The last frame first shows the ending, so it is the deciding turn only once the player has moved in the game.
  const decided = ended && frame === decision?.frame && playback.hasMoved ? decision : undefined;
  // If the other side's turn ended the game, the last frame also shows the player's own last turn, which they
  // have not seen yet.
  const turns = decided || (player && frame === last && played !== player) ? 2 : 1;
  const scene = useMemo(
    () =>
      perspective === 'truth' ? revealedScene(game, turns) : sceneOf(sideView(game, perspective), turns),
    [game, perspective, turns],
  );
  const activeToken = scene.tokens.findLast(({ state }) => state === 'active');
  const viewport = useViewport(
    scene.view,
    decided?.nodes[0] ?? (scene.events.findLast(isLootEvent) ?? activeToken)?.node,
    [],
    OVERVIEW_ZOOM,
  );
  const heading = useFocusOn<HTMLHeadingElement>(ended);
  const slider = useRef<HTMLInputElement>(null);
  const news = [played ? t(`review.${played}`) : t('review.start'), props.noteOf?.(frame), ...newsOf(scene)]
    .filter(Boolean)
    .join(' ');
  const caption = decided ? `${decided.heading}: ${decided.text}` : news;
  const { outcome, totals } = history[last] as Game;

  const rewind = (): void => {
    playback.restart();
    setPanelOpen(false);
  };
  const showTurn = (wanted: number): void => {
    playback.seek(wanted);
    setPerspective('truth');
    setPanelOpen(false);
  };

  useLayoutEffect(() => {
    if (frame === last) setEnded(true);
    if (playing) playTurnSound(scene.events);
  }, [frame]);

  useLayoutEffect(() => {
    if (!panelOpen) slider.current?.focus({ preventScroll: true });
    else if (!fresh) heading.current?.focus();
  }, [panelOpen]);

  useLayoutEffect(() => {
    if (!playing || scene.events.some(isLootEvent)) announce(caption);
  }, [scene, decided]);

  useLayoutEffect(() => {
    if (!ended || !outcome) return;
    setPanelOpen(true);
    const decider = decision ? `${decision.heading}.` : clueText('decided.none');
    announce(`${headlineOf(outcome, player)} ${reasonOf(outcome, totals)} ${decider}`);
    playSound(player && outcome.winner !== player ? SOUNDS.lost : SOUNDS.won);
  }, [ended]);

  return (
    <BoardScreen
      kind={fresh ? 'review fresh' : 'review'}
      view={{ ...scene.view, round }}
      viewport={viewport}
      title={title}
      panelOpen={panelOpen}
      onExit={props.onExit}
      actions={props.actions}
      status={
        <Caption lead={`${decided?.heading ?? t(`side.${perspective}`)}:`} text={decided?.text ?? news} />
      }
      board={
        <Board
          scene={scene}
          viewport={viewport}
          over={decided && <DecisionMarks nodes={decided.nodes} layout={viewport.layout} />}
        />
      }
      actionBar={
        <>
          <PlaybackControls
            playback={playback}
            roundText={t('round', { round, rounds: game.rounds })}
            slider={slider}
          />
          <Button
            class="icon perspective"
            data-repeatable
            aria-label={`${t('review.eyes')}: ${t(`side.${perspective}`)}`}
            onClick={() => setPerspective(PERSPECTIVES[PERSPECTIVES.indexOf(perspective) + 1] ?? 'truth')}
          >
            {perspective !== 'sentinels' && <Figure of="ghosts" />}
            {perspective !== 'ghosts' && <Figure of="sentinels" />}
            <span>{t(`side.${perspective}`)}</span>
          </Button>
          <IconButton
            icon="list"
            label={t('review.panel')}
            expanded={panelOpen}
            onClick={() => {
              setFresh(false);
              setPanelOpen(!panelOpen);
            }}
          />
        </>
      }
      panel={
        <>
          <h3
            ref={heading}
            tabIndex={-1}
            class={ended ? `headline ${outcome?.winner === player ? 'won' : ''}` : undefined}
          >
            {ended && outcome ? headlineOf(outcome, player) : title}
          </h3>
          {ended && outcome && <Result outcome={outcome} totals={totals} />}
          {ended && outcome && <DecisionButton decision={decision} onShow={showTurn} />}
          {ended && props.children}
          <Button class="rewind" onClick={rewind}>
            {t('review.watch')}
          </Button>
          <BoardInWords scene={scene} />
        </>
      }
    />
  );
}

/** The side of a game on this device that a person played, if the other was a bot's. */
export function playerOf({ record }: LocalGame): Side | undefined {
  const people = (['ghosts', 'sentinels'] as const).filter((side) => record[side] === 'person');
  return people.length === 1 ? people[0] : undefined;
}

/** "You won" or "You lost" when just one person played, as `player`. Otherwise it names the winner. */
function headlineOf({ winner }: Outcome, player: Side | undefined): string {
  if (winner === 'draw' || !player) return t(`result.${winner}`);
  return t(winner === player ? 'result.won' : 'result.lost');
}

function reasonOf(outcome: Outcome, totals: Totals): string {
  return `${t(`ending.${outcome.ending}`)} ${t(`verdict.${outcome.reason}`, { ...totals })}`;
}

/** Why the game ended as it did, and what each side earned. */
function Result({ outcome, totals }: { outcome: Outcome; totals: Totals }): JSX.Element {
  const { rewards, captures } = outcome;
  return (
    <>
      <p>
        {reasonOf(outcome, totals)} {totals.lost > 0 && t('verdict.lost', { ...totals })}
      </p>
      <ul class="rewards">
        <li>
          <Figure of="ghosts" />
          {t('reward.ghosts', { reward: t.number(rewards.ghost, { maximumFractionDigits: 1 }) })}
        </li>
        <li>
          <Figure of="sentinels" />
          {t('reward.sentinels', { reward: rewards.sentinels, recovered: totals.recovered, count: captures })}
        </li>
      </ul>
    </>
  );
}

export function Points({ score }: { score: GameScore }): JSX.Element {
  // The parts are each rounded down. The last one earned is adjusted here, so that they add up to the total.
  const { total, loot, result, time } = score;
  const parts = {
    loot,
    result,
    time,
    ...(time > 0 ? { time: total - loot - result } : { result: total - loot }),
  };
  return (
    <p class="points">
      <b>{t('points', { count: total })}</b> <small>{t('points.parts', parts)}</small>
    </p>
  );
}
