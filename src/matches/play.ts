// A match with its updates loaded, and how it stands: by the game's rules where the peer has them, and else by what
// the updates say of themselves.
import type { AnyRules } from '../games/kit/match-rules.ts';
import type { Update } from '../games/kit/webxdc.ts';
import type { Entry, EntryOf } from './entries.ts';
import { type Match, NO_STANDING, type Standing, type Verdict } from './match.ts';
import { MAX_UPDATES, UpdateFields } from './messages.ts';
import { PartJoiner, partName } from './parts.ts';
import { Referee } from './referee.ts';
import { Talk } from './talk.ts';

export class Play {
  /** In the order of this peer's log, which a restart keeps. */
  readonly updates: (Update & { id: string; seen?: number[] })[] = [];
  /** When each of those reached this peer. */
  readonly arrivals: number[] = [];
  readonly talk: Talk = new Talk();
  /** Each member's updates that come in parts. */
  readonly parts: PartJoiner[];
  /** Missing where the rules are in the game's page, or are later ones than this release has. */
  readonly referee?: Referee;
  readonly #match: Match;
  readonly #rules: AnyRules | undefined;
  readonly #me: string;
  /** The ids of each member's updates, and the names of their parts. */
  readonly #sent: Set<string>[];
  #lastDate: number;

  /** Without `rules`, they are in the game's page. */
  constructor(match: Match, rules: AnyRules | undefined, me: string, entries: readonly Entry[]) {
    this.#match = match;
    this.#rules = rules;
    this.#me = me;
    this.#lastDate = match.date;
    this.#sent = match.members.map(() => new Set());
    this.parts = match.members.map(() => new PartJoiner(UpdateFields));
    if (rules && match.rules <= rules.version)
      this.referee = new Referee(match, rules, match.members.indexOf(me));
    for (const entry of entries) this.add(entry);
  }

  /** Each member's entries must come in the order of their feed. */
  add(entry: Entry): void {
    const [from = '', sent] = [this.#match.members[entry.member], this.#sent[entry.member]];
    if (entry.kind !== 'say') this.#lastDate = Math.max(this.#lastDate, entry.at);
    if (entry.kind === 'say') this.talk.add(entry);
    // No update's own id has a space.
    else if (entry.kind === 'leave') this.#take({ id: ' left', from, payload: null, left: true }, entry);
    else if (entry.kind === 'claim') this.referee?.add(entry);
    else if (sent && !sent.has(entry.id) && sent.size < MAX_UPDATES) {
      if (entry.kind === 'part') this.#addPart(entry, from, sent);
      else this.#addUpdate(entry, from, sent);
    }
  }

  sentBy(member: number): ReadonlySet<string> {
    return this.#sent[member] ?? new Set();
  }

  /** False once it is declined or withdrawn, if the rules alone would let whoever remains play on. */
  hasGameToShow(): boolean {
    if (!this.#rules || !this.referee) return !this.#rules;
    return this.#match.standing.ending === null || this.#rules.winners(this.referee.judge().state) !== null;
  }

  standing(): Standing {
    const unknown = { ...NO_STANDING, moved: this.#senders() };
    const verdict = this.referee?.verdict() ?? (this.#rules ? unknown : this.#byUpdates());
    return {
      ...withoutPlayers(this.#match, verdict),
      updates: this.updates.length,
      lastFromOthers: this.updates.findLastIndex(({ from }) => from !== this.#me) + 1,
      lastDate: this.#lastDate,
    };
  }

  #addUpdate(entry: EntryOf<'update'>, from: string, sent: Set<string>): void {
    const { member, id, update, seen } = entry;
    sent.add(id);
    this.parts[member]?.interrupt();
    this.#take({ ...update, id, from, ...(seen && { seen }) }, entry);
  }

  /** A move that the peer's rules read always fits in one message. */
  #addPart(entry: EntryOf<'part'>, from: string, sent: Set<string>): void {
    const { member, id, part } = entry;
    if (this.#rules || sent.has(partName(id, part))) return;
    const update = this.parts[member]?.add(id, part);
    if (update) this.#addUpdate({ ...entry, kind: 'update', update }, from, sent);
    else sent.add(partName(id, part));
  }

  #take(update: Play['updates'][number], entry: Entry): void {
    this.updates.push(update);
    this.arrivals.push(entry.arrived);
    this.referee?.add(entry);
  }

  /** It is a member's turn when an update has named them since their own last one, or that one kept the turn. */
  #byUpdates(): Verdict {
    const { members, left, hasRematch, app } = this.#match;
    const notified = new Set<number>();
    let summary: Verdict['summary'] = null;
    let document: Verdict['document'];
    let announced = 0;
    let winners: number[] | null = null;
    for (const [at, update] of this.updates.entries()) {
      const { from, notify = {}, keepsTurn, result, summary: text, document: name } = update;
      const sender = members.indexOf(from);
      // An added game tells everyone that it is over in this way, and nobody's move would ever answer that.
      const namesAll = '*' in notify && !app;
      if (app && ('*' in notify || from === this.#me)) announced = from === this.#me ? 0 : at + 1;
      for (const [member, id] of members.entries()) if (id in notify || namesAll) notified.add(member);
      if (keepsTurn) notified.add(sender);
      else notified.delete(sender);
      if (text !== undefined) summary = { text: text.slice(0, MAX_SUMMARY_UNITS), by: sender };
      if (name !== undefined) document = { text: name.slice(0, MAX_SUMMARY_UNITS), by: sender };
      winners ??= result
        ? members.flatMap((id, member) => (result.winners.includes(id) ? member : []))
        : null;
    }
    const isDeserted = members.length - left.length < 2;
    const ending = winners ? 'decided' : isDeserted ? 'calledOff' : hasRematch ? 'rematched' : null;
    const waitingFor = ending ? [] : [...notified].filter((member) => !left.includes(member)).sort();
    return {
      ...NO_STANDING,
      waitingFor,
      moved: this.#senders(),
      ending,
      winners: winners ?? (ending && []),
      summary,
      ...(document && { document }),
      ...(announced > 0 && { announced }),
    };
  }

  #senders(): number[] {
    return this.#sent.flatMap(({ size }, member) => (size > 0 ? member : []));
  }
}

/** More than the list shows of a member's own summary. */
const MAX_SUMMARY_UNITS = 200;

/** A match that nobody is left to play, and in which no two people moved, was never played, whatever else is said. */
function withoutPlayers({ members, left }: Match, verdict: Verdict): Verdict {
  const { moved, silent } = verdict;
  if (members.length - new Set([...left, ...silent]).size >= 2 || moved.length >= 2) return verdict;
  const isAnswered = moved.some((member) => member > 0 && left.includes(member));
  const ending = left.includes(0) ? 'withdrawn' : isAnswered || silent.length > 0 ? 'calledOff' : 'declined';
  const { summary, mayReturn, changesAt } = verdict;
  return { ...NO_STANDING, moved, ending, winners: [], summary, silent, mayReturn, changesAt };
}
