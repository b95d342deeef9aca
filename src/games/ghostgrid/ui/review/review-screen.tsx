import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { useFocusOn } from '../../../kit/focus.ts';
import { playSound } from '../../../kit/sound.ts';
import type { Match } from '../../campaign/match.ts';
import type { Game, Side } from '../../rules/game.ts';
import { Board } from '../board/board.tsx';
import { BoardInWords } from '../board/in-words.tsx';
import { isBurst, sceneOf, trueScene } from '../board/scene.ts';
import { useCamera } from '../board/use-camera.ts';
import { IconButton } from '../controls.tsx';
import { Figure } from '../figures.tsx';
import { newsOf } from '../play/news.ts';
import { Caption } from '../play/status.tsx';
import { Table } from '../play/table.tsx';
import { sideView } from '../side-view.ts';
import { SOUNDS, soundTurn } from '../sounds.ts';
import { t } from '../text.ts';
import { Transport, usePlayback } from './playback.tsx';
import { headlineOf, Result, reasonOf } from './result.tsx';

export interface ReviewScreenProps {
  /** A finished one. */
  match: Match;
  title: string;
  /** Plays it from the start, and keeps the result back until the end. */
  watching?: boolean;
  /** Shown under the result. */
  children?: ComponentChildren;
  /** The buttons that lead on. */
  actions: ComponentChildren;
  onExit(): void;
}

/** Nothing on this board is a target, so it may be drawn smaller. */
const OVERVIEW = 0.58;
const EYES = ['truth', 'ghosts', 'sentinels'] as const;

/** A finished game: its result, and every turn of it through either side's eyes or with the fog lifted. */
export function ReviewScreen({ match, title, watching = false, ...props }: ReviewScreenProps): JSX.Element {
  const { history, record } = match;
  const playback = usePlayback(history.length - 1, watching);
  const { frame, last, playing } = playback;
  const [eyes, setEyes] = useState<(typeof EYES)[number]>('truth');
  const [panelOpen, setPanelOpen] = useState(!watching);
  const [fresh, setFresh] = useState(true);
  const [ended, setEnded] = useState(!watching);

  const game = history[frame] as Game;
  const people = (['ghosts', 'sentinels'] as Side[]).filter((side) => record[side] === 'person');
  const player = people.length === 1 && !watching ? people[0] : undefined;
  const played = game.turns.at(-1)?.truth.side;
  // When the other side ends the game, the player has not yet seen what came of their own last turn.
  const turns = player && frame === last && played !== player ? 2 : 1;
  const scene = useMemo(
    () => (eyes === 'truth' ? trueScene(game, turns) : sceneOf(sideView(game, eyes), turns)),
    [game, eyes],
  );
  const runner = scene.tokens.findLast(({ state }) => state === 'active');
  const lens = useCamera(scene.view, (scene.events.findLast(isBurst) ?? runner)?.node, [], OVERVIEW);
  const heading = useFocusOn<HTMLHeadingElement>(ended);
  const slider = useRef<HTMLInputElement>(null);
  const caption = [played ? t(`review.${played}`) : t('review.start'), ...newsOf(scene)].join(' ');
  const { outcome, totals } = match.game;

  const rewind = (): void => {
    playback.restart();
    setPanelOpen(false);
  };

  useLayoutEffect(() => {
    if (frame === last) setEnded(true);
    if (playing) soundTurn(scene.events);
  }, [frame]);

  useLayoutEffect(() => {
    if (!panelOpen) slider.current?.focus({ preventScroll: true });
    else if (!fresh) heading.current?.focus();
  }, [panelOpen]);

  useLayoutEffect(() => {
    if (!playing || scene.events.some(isBurst)) announce(caption);
  }, [scene]);

  useLayoutEffect(() => {
    if (!ended || !outcome) return;
    setPanelOpen(true);
    announce(`${headlineOf(outcome, player)} ${reasonOf(outcome, totals)}`);
    playSound(player && outcome.winner !== player ? SOUNDS.lost : SOUNDS.won);
  }, [ended]);

  return (
    <Table
      kind={fresh ? 'review fresh' : 'review'}
      view={scene.view}
      lens={lens}
      title={title}
      panelOpen={panelOpen}
      onExit={props.onExit}
      actions={props.actions}
      status={<Caption lead={`${t(`side.${eyes}`)}:`} text={caption} />}
      board={<Board scene={scene} lens={lens} />}
      dock={
        <>
          <Transport playback={playback} game={game} slider={slider} />
          <button
            type="button"
            class="icon eyes"
            aria-label={`${t('review.eyes')}: ${t(`side.${eyes}`)}`}
            onClick={() => setEyes(EYES[EYES.indexOf(eyes) + 1] ?? 'truth')}
          >
            {eyes !== 'sentinels' && <Figure of="ghosts" />}
            {eyes !== 'ghosts' && <Figure of="sentinels" />}
            <span>{t(`side.${eyes}`)}</span>
          </button>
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
          {ended && props.children}
          <button type="button" class="rewind" onClick={rewind}>
            {t('review.watch')}
          </button>
          <BoardInWords scene={scene} />
        </>
      }
    />
  );
}
