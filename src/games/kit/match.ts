// A game's client for a match with friends: what its member may see, and a way to move. It is the same whether the
// rules run on the peer or in this page.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { kitText } from './context.ts';
import {
  checkMove,
  isOfLaterVersion,
  type MatchRules,
  type MoveRefusal,
  makeUpdate,
  payloadOf,
  readLog,
  viewOf,
} from './match-rules.ts';
import { showNotice, useStatus } from './notices.tsx';
import type { MatchApi, Member, MemberView, Obstacle, SentUpdate, Update } from './webxdc.ts';

export { type MatchLog, type MatchRules, updateSize } from './match-rules.ts';

export interface MatchClient<View, Intent> {
  id: string;
  /** The player's own number among the members. */
  me: number;
  members: Member[];
  /** The player's view, or the whole state if the rules have no `view`. */
  state: View;
  isMyTurn: boolean;
  /** Null until the game has ended. */
  winners: number[] | null;
  /** The moves that are still being sent. Treat what they answer as done: `state` may not show them yet. */
  unsent: Intent[];
  isSending: boolean;
  /** They have been unsent for longer than the moment that sending usually takes. */
  isDelayed: boolean;
  /** The ids of the rematches that gave way to this one. */
  replaces: string[];
  /**
   * The move is kept through reloads, and sent once. Throws if it is too large. `summary` is for the list of matches,
   * where the rules run in the page.
   */
  send(move: Intent, summary?: string): void;
}

/** All that `window.webxdc` has told the page. */
interface Traffic {
  /** From a peer that runs the rules. */
  given?: MemberView;
  /** From one that does not. */
  received: Update[];
  unsent: SentUpdate[];
  obstacle: Obstacle | null;
  isLoaded: boolean;
}

const webxdc = (globalThis as { webxdc?: MatchApi }).webxdc;

/** True when the module opened this page in a match. An exported game has `webxdc` when it is played alone, too. */
export const isInMatch: boolean = (webxdc?.members?.length ?? 0) > 1;

/** A send that is quicker than this is not worth a notice. */
const SLOW_SEND_MS = 1500;

/**
 * Null until the match has been read. Call it once in a page, with rules that do not change. `explain` gives the words
 * for a refusal that the game's `check` named.
 */
export function useMatch<State, Move, View = State, Intent = Move>(
  rules: MatchRules<State, Move, View, Intent>,
  explain?: (reason: MoveRefusal) => string | undefined,
): MatchClient<View, Intent> | null {
  if (!webxdc) throw new Error('This page was not opened in a match');
  const onRefused = (reason: MoveRefusal): void => {
    if (reason !== 'needless') showNotice(explain?.(reason) ?? refusalText(reason), { again: true });
  };
  const [traffic, latest] = useTraffic(webxdc, onRefused);
  const inPage = useMemo(() => rulesInPage(rules, webxdc, onRefused), []);
  const shown = useMemo(
    () => (traffic.isLoaded ? (traffic.given ?? inPage.viewOf(traffic)) : null),
    [traffic],
  );
  useEffect(() => {
    if (shown?.winners && !traffic.given) inPage.tellResult(latest, shown.winners);
  }, [shown]);

  const isSending = traffic.unsent.length > 0;
  const isSlow = useLasting(isSending, SLOW_SEND_MS);
  const trouble = traffic.obstacle === 'away' && isSending ? 'kept' : traffic.obstacle;
  const isOutdated = traffic.received.some((update) => isOfLaterVersion(rules, update));
  useStatus(isOutdated ? kitText('match.outdated') : null);
  useStatus(trouble || isSlow ? kitText(`match.${trouble ?? 'sending'}`) : null);

  if (!shown) return null;
  return {
    id: webxdc.matchId,
    me: inPage.me,
    members: webxdc.members,
    state: shown.view as View,
    isMyTurn: shown.isMyTurn,
    winners: shown.winners,
    unsent: traffic.unsent.flatMap(({ payload }) => (payload ? [(payload as { move: Intent }).move] : [])),
    isSending,
    isDelayed: isSlow || (isSending && trouble !== null),
    replaces: shown.replaces,
    send(move, summary) {
      if (latest.given) webxdc.sendUpdate({ payload: { version: rules.version, move } });
      else inPage.send(latest, move, summary);
    },
  };
}

function refusalText(reason: MoveRefusal): string {
  const known = (['notYourTurn', 'ended', 'outOfTime'] as const).find((name) => name === reason);
  return kitText(`match.refused.${known ?? 'illegal'}`);
}

/** What the peer would do, for a game whose server.ts does not export its rules. Unsent moves count at once. */
function rulesInPage<State, Move>(
  rules: MatchRules<State, Move, unknown, unknown>,
  api: MatchApi,
  onRefused: (reason: MoveRefusal) => void,
) {
  const addresses = api.members.map(({ addr }) => addr);
  const me = addresses.indexOf(api.selfAddr);
  const updatesOf = ({ received, unsent }: Traffic, ...more: SentUpdate[]): Update[] => [
    ...received,
    ...[...unsent, ...more].map((update) => ({ ...update, from: api.selfAddr })),
  ];
  const stateOf = (updates: Update[]): State => rules.state(readLog(rules, api.matchId, addresses, updates));
  return {
    me,
    viewOf(traffic: Traffic): MemberView {
      const state = stateOf(updatesOf(traffic));
      return {
        view: viewOf(rules, state, me, { blocked: [], outOfTime: [], replaced: [], earlier: () => [] }),
        isMyTurn: rules.waitingFor(state).includes(me),
        winners: rules.winners(state),
        replaces: [],
      };
    },
    send(traffic: Traffic, intent: unknown, summary?: string): void {
      // Only rules that ask for it are checked: others may let a member move out of turn.
      const checked = rules.check && checkMove(rules, stateOf(updatesOf(traffic)), me, intent);
      if (checked && !checked.ok) {
        onRefused(checked.reason);
        return;
      }
      const move = checked ? checked.move : (intent as Move);
      const after = stateOf(updatesOf(traffic, { payload: payloadOf(rules, rules.version, move) }));
      api.sendUpdate(makeUpdate(rules, { move, after, summary }, addresses, me));
    },
    /** A game can end with nobody's move, as when a member leaves. The list of matches must still hear of it. */
    tellResult(traffic: Traffic, winners: number[]): void {
      const isTold = ({ result, left, from }: Update): boolean =>
        Boolean(result || (left && from === api.selfAddr));
      if (traffic.obstacle === 'full' || updatesOf(traffic).some(isTold)) return;
      api.sendUpdate({
        payload: null,
        result: { winners: winners.map((number) => addresses[number] ?? '') },
      });
    },
  };
}

/** A snapshot to render, and an object that is always up to date, for two sends in one event. */
function useTraffic(api: MatchApi, onRefused: (reason: MoveRefusal) => void): [Traffic, Traffic] {
  const [latest] = useState<Traffic>({ received: [], unsent: [], obstacle: null, isLoaded: false });
  const [snapshot, setSnapshot] = useState({ ...latest });
  useEffect(() => {
    const show = (change: Partial<Traffic>): void => setSnapshot({ ...Object.assign(latest, change) });
    api.setOutboxListener((unsent, obstacle) => show({ unsent, obstacle }));
    api.setRulesListener({ onView: (given) => show({ given }), onRefused });
    void api
      .setUpdateListener((update) => show({ received: [...latest.received, update] }))
      .then(() => show({ isLoaded: true }));
  }, []);
  return [snapshot, latest];
}

/** True once `isSo` has been true for this long. */
function useLasting(isSo: boolean, milliseconds: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = isSo ? setTimeout(() => setLasted(true), milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [isSo]);
  return isSo && hasLasted;
}
