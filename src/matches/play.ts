// A match with its updates loaded, and how it stands: by the game's rules where the peer has them, and else by what
// the updates say of themselves.
import { type AnyRules, extendLog, type MatchLog, readLog } from '../games/kit/match-rules.ts';
import type { SentUpdate, Update } from '../games/kit/webxdc.ts';
import type { Match, Standing } from './match.ts';
import { MAX_UPDATES } from './messages.ts';

/** One member's message in a match: an update, or else their leaving. */
export type Entry = [member: number, id: string, update: SentUpdate] | [member: number];

type Verdict = Pick<Standing, 'waitingFor' | 'moved' | 'ending' | 'winners' | 'bot' | 'legacy' | 'summary'>;

export class Play {
  /** In the order of this peer's log, which a restart keeps. */
  readonly updates: (Update & { id: string })[] = [];
  readonly #match: Match;
  readonly #rules: AnyRules | undefined;
  /** The ids of each member's updates. */
  readonly #sent: Set<string>[];
  /** The rules' state, and how many updates it has taken in. */
  #judged?: { log: MatchLog<unknown>; state: unknown; updates: number };

  /** Without `rules`, they are in the game's page. */
  constructor(match: Match, rules: AnyRules | undefined, entries: readonly Entry[]) {
    this.#match = match;
    this.#rules = rules;
    this.#sent = match.members.map(() => new Set());
    for (const entry of entries) this.add(entry);
  }

  /** Each member's entries must come in the order of their feed. */
  add([member, id, update]: Entry): void {
    const [from = '', sent] = [this.#match.members[member], this.#sent[member]];
    // No update's own id has a space.
    if (id === undefined || !update) this.updates.push({ id: ' left', from, payload: null, left: true });
    else if (sent && !sent.has(id) && sent.size < MAX_UPDATES) {
      sent.add(id);
      this.updates.push({ ...update, id, from });
    }
  }

  sentBy(member: number): ReadonlySet<string> {
    return this.#sent[member] ?? new Set();
  }

  /** The moves so far, and the state that they give. */
  judge(rules: AnyRules): { log: MatchLog<unknown>; state: unknown } {
    const earlier = this.#judged;
    if (earlier?.updates === this.updates.length) return earlier;
    const { id, members, rules: version } = this.#match;
    const later = readLog(rules, id, members, this.updates.slice(earlier?.updates), version);
    const log = earlier ? extendLog(earlier.log, later) : later;
    this.#judged = { log, state: rules.state(log, earlier?.state), updates: this.updates.length };
    return this.#judged;
  }

  /** False once it is declined or withdrawn, if the rules alone would let whoever remains play on. */
  hasGameToShow(rules: AnyRules): boolean {
    const { rules: version, standing } = this.#match;
    if (version > rules.version) return false;
    return standing.ending === null || rules.winners(this.judge(rules).state) !== null;
  }

  standing(me: string): Standing {
    const verdict = this.#rules ? this.#byRules(this.#rules) : this.#byUpdates();
    return {
      ...withoutPlayers(this.#match, verdict),
      updates: this.updates.length,
      lastFromOthers: this.updates.findLastIndex(({ from }) => from !== me) + 1,
    };
  }

  /** A function of the set of messages, so the same on every peer that holds them. */
  #byRules(rules: AnyRules): Verdict {
    if (this.#match.rules > rules.version)
      return { waitingFor: [], moved: this.#senders(), ending: null, winners: null, summary: null };
    const { log, state } = this.judge(rules);
    const winners = rules.winners(state);
    const ending = winners && rules.ending?.(state);
    return {
      waitingFor: winners ? [] : rules.waitingFor(state),
      moved: log.moves.flatMap(({ length }, member) => (length > 0 ? member : [])),
      ending: winners && (ending?.name ?? 'decided'),
      winners,
      ...(ending?.name === 'botWon' && { bot: ending.bot }),
      ...(winners && rules.legacy && { legacy: rules.legacy(state) }),
      summary: rules.summary?.(state) ?? null,
    };
  }

  /** It is a member's turn when an update has named them since their own last one, or that one kept the turn. */
  #byUpdates(): Verdict {
    const { members, left } = this.#match;
    const notified = new Set<number>();
    let summary: Verdict['summary'] = null;
    let winners: number[] | null = null;
    for (const { from, notify = {}, keepsTurn, result, summary: text } of this.updates) {
      const sender = members.indexOf(from);
      for (const [member, id] of members.entries()) if (id in notify || '*' in notify) notified.add(member);
      if (keepsTurn) notified.add(sender);
      else notified.delete(sender);
      if (text !== undefined) summary = { text: text.slice(0, MAX_SUMMARY_UNITS), by: sender };
      winners ??= result
        ? members.flatMap((id, member) => (result.winners.includes(id) ? member : []))
        : null;
    }
    const isDeserted = members.length - left.length < 2;
    const ending = winners ? 'decided' : isDeserted ? 'calledOff' : null;
    const waitingFor = ending ? [] : [...notified].filter((member) => !left.includes(member)).sort();
    return { waitingFor, moved: this.#senders(), ending, winners: winners ?? (ending && []), summary };
  }

  #senders(): number[] {
    return this.#sent.flatMap(({ size }, member) => (size > 0 ? member : []));
  }
}

/** More than the list shows of a member's own summary. */
const MAX_SUMMARY_UNITS = 200;

/** A match that nobody is left to play, and in which no two people moved, was never played, whatever else is said. */
function withoutPlayers({ members, left }: Match, verdict: Verdict): Verdict {
  const { moved, summary } = verdict;
  if (members.length - left.length >= 2 || moved.length >= 2) return verdict;
  const isAnswered = moved.some((member) => member > 0 && left.includes(member));
  const ending = left.includes(0) ? 'withdrawn' : isAnswered ? 'calledOff' : 'declined';
  return { waitingFor: [], moved, ending, winners: [], summary };
}
