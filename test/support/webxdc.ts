import { checkMove, makeUpdate, payloadOf, readLog, viewOf } from '../../src/games/kit/match-rules.ts';

/**
 * A `window.webxdc` for a page in jsdom, as member `me` of a match that has these updates. It runs the rules as a peer
 * does. While `peer.isAway`, moves stay unsent until `comeBack`.
 */
export function standInWebxdc(
  rules,
  { id, members }: { id: string; members: string[] },
  me: number,
  before: object[],
  {
    names,
    blocked = [],
    outOfTime = [],
    replaces = [],
    earlier = [],
  }: { names: string[]; blocked?: number[]; outOfTime?: number[]; replaces?: string[]; earlier?: object[] },
) {
  const updates = [...before];
  const [sent, unsent] = [[], []];
  const peer = { isAway: false };
  let listener;
  let onOutbox;
  const stateOf = (...more) => rules.state(readLog(rules, id, members, [...updates, ...more], 1));
  const show = () => {
    const state = stateOf();
    const view = viewOf(rules, state, me, { blocked, outOfTime, replaced: [], earlier: () => earlier });
    const isMyTurn = rules.waitingFor(state).includes(me);
    listener.onView(JSON.parse(JSON.stringify({ view, isMyTurn, winners: rules.winners(state), replaces })));
    onOutbox([...unsent], peer.isAway ? 'away' : null);
  };
  const publish = ({ payload }) => {
    const checked = checkMove(rules, stateOf(), me, payload.move);
    if (!checked.ok) return listener.onRefused(checked.reason);
    const after = stateOf({ from: members[me], payload: payloadOf(rules, 1, checked.move) });
    sent.push(JSON.parse(JSON.stringify(makeUpdate(rules, { move: checked.move, after }, members, me))));
    updates.push({ ...sent.at(-1), from: members[me] });
  };
  const webxdc = {
    matchId: id,
    selfAddr: members[me],
    members: members.map((addr, index) => ({ addr, name: names[index] })),
    setOutboxListener: (given) => (onOutbox = given),
    setRulesListener: (given) => (listener = given),
    setUpdateListener: async () => show(),
    sendUpdate(given) {
      const update = JSON.parse(JSON.stringify(given));
      if (peer.isAway) unsent.push(update);
      else publish(update);
      show();
    },
  };
  return {
    webxdc,
    sent,
    peer,
    deliver(update: object) {
      updates.push(update);
      show();
    },
    comeBack() {
      peer.isAway = false;
      for (const update of unsent.splice(0)) publish(update);
      show();
    },
  };
}
