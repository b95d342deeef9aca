// The page in a match with friends. It takes the member's view of the trial, and picks the screen.

import './friends.css';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type MatchClient, useMatch } from '../../../kit/match.ts';
import type { Intent } from '../../trial/moves.ts';
import { TRIAL_RULES } from '../../trial/rules.ts';
import type { TrialView } from '../../trial/view.ts';
import { AnswerScreens } from './answers.tsx';
import { withNames, withUnsent } from './page-view.ts';
import type { TrialProps } from './parts.tsx';
import { useProgress, useSpareCases } from './saves.ts';
import { SetUpScreen } from './set-up.tsx';
import { Show } from './show.tsx';
import { textsOf, trialText } from './text.ts';
import { WaitingScreen } from './waiting.tsx';

function explain(reason: string): string | undefined {
  return reason === 'closedOut' || reason === 'voided' ? trialText(`refused.${reason}`) : undefined;
}

export function TrialPage(): JSX.Element | null {
  const match = useMatch(TRIAL_RULES, explain);
  return (
    match && (
      <div class="trial" aria-busy={match.isSending && !match.isDelayed}>
        <TrialScreens {...match} />
      </div>
    )
  );
}

function TrialScreens({
  id,
  members,
  state,
  unsent,
  replaces,
  send,
}: MatchClient<TrialView, Intent>): JSX.Element {
  const named = useMemo(() => withNames(state, members), [state]);
  const view = withUnsent(named, unsent);
  const [progress, updateProgress] = useProgress(id);
  const feedIds = members.map(({ addr }) => addr);
  const spare = useSpareCases(feedIds, replaces, state.cases);
  const { phase, result, close } = view;

  // Whoever closes makes the result final as soon as they see it, so that no successor can reopen it.
  const isFinalCloseDue = state.result !== null && state.close !== null;
  useEffect(() => {
    if (isFinalCloseDue && close) send(close);
  }, [isFinalCloseDue]);

  const props: TrialProps = { view, texts: textsOf(view), send, progress, updateProgress };
  const isAwaited = view.players[Number(view.viewer)]?.attendance === 'awaited';
  if (phase === 'setUp' && isAwaited) return <SetUpScreen {...props} matchId={id} spare={spare} />;
  if (result) return <Show {...props} result={result} />;
  if (phase === 'setUp' || phase === 'finished' || !isAwaited)
    return <WaitingScreen {...props} spare={spare} />;
  return <AnswerScreens key={phase} {...props} phase={phase} />;
}
