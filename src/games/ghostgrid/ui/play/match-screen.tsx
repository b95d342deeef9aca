import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Match, sideToPlay } from '../../campaign/match.ts';
import type { Side } from '../../rules/game.ts';
import type { Action } from '../../rules/orders.ts';
import { carryOver, type Draft, type Drafts } from '../orders/draft.ts';
import { refereeOf } from '../orders/referee.ts';
import { sideView } from '../side-view.ts';
import { Cover } from './cover.tsx';
import { SplitScreen } from './split-screen.tsx';
import { TurnScreen } from './turn-screen.tsx';

export interface MatchScreenProps {
  /** Not over yet. */
  match: Match;
  drafts: Drafts;
  title: string;
  onDrafts(drafts: Drafts): void;
  onPlay(action: Action): void;
  onExit(): void;
}

/** Hands the person whose turn it is their own view, behind a cover when two people share the device. */
export function MatchScreen({
  match,
  drafts,
  title,
  onDrafts,
  onPlay,
  onExit,
}: MatchScreenProps): JSX.Element {
  const { game, record } = match;
  const side = sideToPlay(game);
  const [uncovered, setUncovered] = useState<Side>();
  const view = useMemo(() => sideView(game, side), [game]);
  const referee = useMemo(() => refereeOf(game, record.seed), [game]);

  if (record.ghosts === record.sentinels && uncovered !== side) {
    return <Cover side={side} onShow={() => setUncovered(side)} onExit={onExit} />;
  }
  if (game.phase === 'split')
    return <SplitScreen title={title} referee={referee} onSend={onPlay} onExit={onExit} />;

  const { round, draft = {} } = drafts[side] ?? {};
  const keep = (kept: Draft): void => onDrafts({ ...drafts, [side]: { round: view.round, draft: kept } });
  return (
    <TurnScreen
      view={view}
      referee={referee}
      title={title}
      draft={round === view.round ? draft : carryOver(draft, view)}
      onDraft={keep}
      onSend={(action, sent) => {
        keep(sent);
        onPlay(action);
      }}
      onExit={onExit}
    />
  );
}
