// What the rules make of the messages that a peer holds, worked out slowly and with no part of the module.
import { DAY_MS } from '../../src/games/kit/days.ts';
import { readLog } from '../../src/games/kit/match-rules.ts';
import { SERVERS } from '../../src/generated/servers.ts';
import type { Friend } from './network.ts';

const count = (list) => list.filter(Boolean).length;

export function truthAt({ peer }: Friend, id: string) {
  const invitation = peer.received().find(({ kind }) => kind === 'invite');
  if (!invitation) return undefined;
  const { members, game, days } = invitation;
  const [rules, limit, me] = [SERVERS.get(game).match, days * DAY_MS, members.indexOf(peer.id)];
  const messages = peer.received().filter(({ match }) => match === id);
  const feeds = members.map((from) => {
    const sent = messages.filter(({ author }) => author === from);
    const end = sent.findIndex(({ kind }) => kind === 'leave');
    return sent.slice(0, end < 0 ? undefined : end + 1);
  });

  // A point of the match is each member's list of steps: their moves, and last of all their going out.
  const logOf = (point) => {
    const updates = point.flatMap((steps, member) =>
      steps.map(({ update }) => ({ ...update, from: members[member], left: !update })),
    );
    return readLog(rules, id, members, updates, 1);
  };
  const isStep = (message) =>
    message.kind === 'leave' || (message.kind === 'update' && logOf([[message]]).moves[0].length > 0);
  const isOut = (steps) => steps.some(({ update }) => !update);
  const stateOf = (point) => rules.state(logOf(point));
  const awaitedAt = (point) => (rules.winners(stateOf(point)) ? [] : rules.waitingFor(stateOf(point)));
  const after = (point, claim) =>
    point.map((steps, member) =>
      claim.silent.includes(member)
        ? [...steps.filter(({ update }) => update).slice(0, claim.seen[member]), claim]
        : steps,
    );
  const awaitedSince = (point, silent, clock) => {
    const moves = point.flat().filter(({ update }) => update);
    const latest = Math.max(...(moves.length > 0 ? moves : [invitation]).map((step) => step[clock]));
    const times = [latest, ...point.flat().map((step) => step[clock])].filter((time) => time >= latest);
    const pointAt = (time) =>
      point.map((steps) => steps.filter((step) => step.update || step[clock] <= time));
    return Math.min(
      ...times.filter((time) => silent.every((member) => awaitedAt(pointAt(time)).includes(member))),
    );
  };

  const all = feeds.map((sent) => sent.filter(isStep));
  const claims = feeds
    .flatMap((sent, by) =>
      sent.flatMap((message, at) => {
        const isOwnCountTrue = message.seen?.[by] === sent.slice(0, at).filter(isStep).length;
        return isOwnCountTrue ? { ...message, by } : [];
      }),
    )
    .filter(
      ({ seen, at }) => at <= peer.clock.now() && all.every(({ length }, member) => length >= seen[member]),
    )
    .sort((one, other) => one.at - other.at || one.by - other.by);
  const upheld = [];
  const notes = new Set<string>();
  for (const claim of claims) {
    const { by, silent, seen, at } = claim;
    const saw = upheld.reduce(
      after,
      all.map((steps, member) => steps.slice(0, seen[member])),
    );
    const awaited = awaitedAt(saw);
    const isSound =
      !isOut(saw[by]) && !awaited.includes(by) && silent.every((member) => awaited.includes(member));
    if (!isSound || at < awaitedSince(saw, silent, 'at') + limit) {
      notes.add('void claim');
      continue;
    }
    const isFinal = silent.length < saw.filter((steps) => !isOut(steps)).length - silent.length;
    const hasLateMove = silent.some((member) => all[member].slice(seen[member]).some(({ update }) => update));
    if (hasLateMove) notes.add('late move');
    if (hasLateMove && (!isFinal || rules.winners(stateOf(upheld.reduce(after, all))))) continue;
    if (!isFinal && silent.includes(me) && peer.clock.now() < awaitedSince(saw, silent, 'arrived') + limit)
      notes.add('last chance');
    else upheld.push(claim);
  }

  const point = upheld.reduce(after, all);
  const log = logOf(point);
  const wasNeverPlayed =
    members.length - count(log.left) < 2 && count(log.moves.map(({ length }) => length)) < 2;
  const winners = wasNeverPlayed ? [] : rules.winners(rules.state(log));
  const finished = winners !== null || log.left[me];
  if (upheld.length > 0) notes.add('upheld claim');
  if (winners) notes.add(`${game} ended`);
  return {
    row: {
      finished,
      yourTurn: !finished && awaitedAt(point).includes(me),
      winners: winners?.map((member) => members[member]) ?? null,
      silent: members.filter((_, member) => upheld.some(({ silent }) => silent.includes(member))),
      updates: feeds.flat().filter(({ kind }) => kind === 'update' || kind === 'leave').length,
    },
    /** What a claim would have seen. */
    seen: all.map(({ length }) => length),
    lines: messages.filter(({ kind }) => kind === 'say').map(({ text }) => text),
    notes,
  };
}
