// The layout round the board, which a turn, the lesson, a review and a puzzle share.

import type { ComponentChildren, JSX } from 'preact';
import { IconButton } from '../../../kit/buttons.tsx';
import { TOTAL_LOOT } from '../../rules/game.ts';
import type { View } from '../../rules/views.ts';
import { useClearRow } from '../clear-row.ts';
import { t } from '../text.ts';
import type { Viewport } from './viewport.ts';

export const ZOOM_STEP = 1.3;
/** From this many rounds before the end, the round counter warns. */
const LAST_ROUNDS = 5;

interface BoardLayoutProps {
  /** Sets the CSS classes. With `fresh`, the panel appears after a delay, so that the last move can be seen. */
  kind: 'turn' | 'review' | 'review fresh' | `puzzle-screen ${string}`;
  viewport: Viewport;
  header: ComponentChildren;
  /** The buttons beside Menu. */
  tools: ComponentChildren;
  board: ComponentChildren;
  status: ComponentChildren;
  /** The controls that are always in reach. */
  actionBar: ComponentChildren;
  /** Changes when the bar has other buttons, or they act on something else. */
  barState?: unknown;
  /** Beside the board on a wide frame. On a narrow one it covers the board, while `panelOpen`. */
  panel: ComponentChildren;
  panelOpen: boolean;
  /** Buttons under the panel, which stay in reach while it scrolls. */
  actions?: ComponentChildren;
  onExit(): void;
  onKeyDown?(event: KeyboardEvent): void;
}

/** The layout of every screen that has a board. */
export function BoardLayout(props: BoardLayoutProps): JSX.Element {
  const bar = useClearRow<HTMLDivElement>(props.barState);
  const footer = useClearRow<HTMLElement>(`${props.kind} ${props.panelOpen}`);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys pressed on the controls inside it.
    <div class={`board-screen ${props.kind} ${props.panelOpen ? 'open' : ''}`} onKeyDown={props.onKeyDown}>
      {props.header}
      <div class="status">{props.status}</div>
      <div class="board" ref={props.viewport.frame}>
        {props.board}
      </div>
      <div class="action-bar" ref={bar}>
        {props.actionBar}
      </div>
      <div class="panel">
        <div class="scroller">{props.panel}</div>
        {props.actions && <footer ref={footer}>{props.actions}</footer>}
      </div>
      <div class="tools">
        {props.tools}
        <IconButton icon="home" label={t('menu')} onClick={props.onExit} />
      </div>
    </div>
  );
}

interface BoardScreenProps extends Omit<BoardLayoutProps, 'header' | 'tools'> {
  view: View;
  title: string;
}

/** The layout for a whole game, with its scoreboard and the buttons that zoom. */
export function BoardScreen({ view, title, ...props }: BoardScreenProps): JSX.Element {
  const { zoomBy } = props.viewport;
  return (
    <BoardLayout
      {...props}
      header={<Scoreboard view={view} title={title} />}
      tools={
        <>
          <IconButton repeatable icon="zoomOut" label={t('zoomOut')} onClick={() => zoomBy(1 / ZOOM_STEP)} />
          <IconButton repeatable icon="zoomIn" label={t('zoomIn')} onClick={() => zoomBy(ZOOM_STEP)} />
        </>
      }
    />
  );
}

/** The round, and a bar that fills with delivered loot from one end and recovered loot from the other. */
function Scoreboard({ view, title }: { view: View; title: string }): JSX.Element {
  const { round, rounds, totals } = view;
  const { delivered, recovered, lost } = totals;
  return (
    <div class="scoreboard">
      <h2>
        <span class="title">{title} </span>
        <span class={rounds - round < LAST_ROUNDS ? 'round late' : 'round'}>
          {t('round', { round, rounds })}
        </span>
      </h2>
      <div
        class="loot-bar"
        role="img"
        aria-label={t('totals', { ...totals })}
        title={t('totals', { ...totals })}
      >
        <b class="ghosts">
          <span>{t('delivered')} </span>
          {delivered}
        </b>
        <div>
          <i class="ghosts" style={`flex:${delivered}`} />
          <i style={`flex:${TOTAL_LOOT - delivered - recovered - lost}`} />
          <i class="lost" style={`flex:${lost}`} />
          <i class="sentinels" style={`flex:${recovered}`} />
        </div>
        <b class="sentinels">
          {recovered}
          <span> {t('recovered')}</span>
        </b>
      </div>
    </div>
  );
}

export function Caption({ lead, text }: { lead: string; text: string }): JSX.Element {
  return (
    <p class="caption">
      <span>
        {lead && <strong>{lead} </strong>}
        {text}
      </span>
    </p>
  );
}
