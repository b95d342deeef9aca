// Runs a game's rules over one match's moves and claims. But for the clock, what it says is a function of the set of
// messages, and so the same on every peer that holds them.
import { min } from 'd3-array';
import { DAY_MS } from '../games/kit/days.ts';
import { type AnyRules, type MatchLog, readMove } from '../games/kit/match-rules.ts';
import { type Claim, deadlineOf, type Ruling, ruleOn, seenIn, type Terms, type Timeline } from './claims.ts';
import type { Entry } from './entries.ts';
import { type Match, NO_STANDING, type Verdict } from './match.ts';

export interface Judged {
  log: MatchLog<unknown>;
  state: unknown;
}

export class Referee {
  readonly #match: Match;
  readonly #rules: AnyRules;
  readonly #me: number;
  readonly #terms: Terms;
  readonly #all: Timeline;
  readonly #claims: Claim[] = [];
  /** Whom the rules waited for at each point that a claim has asked about. */
  readonly #awaited = new Map<string, number[] | null>();
  #latest?: Judged;

  constructor(match: Match, rules: AnyRules, me: number) {
    this.#match = match;
    this.#rules = rules;
    this.#me = me;
    this.#all = { moves: match.members.map(() => []), exits: match.members.map(() => undefined) };
    this.#terms = {
      invitation: { at: match.date, arrived: match.arrived },
      limit: match.days * DAY_MS,
      awaitedIn: (timeline) => this.#awaitedIn(timeline),
    };
  }

  /** Each member's entries must come in the order of their feed. */
  add(entry: Entry): void {
    const { member, at, arrived } = entry;
    const sent = this.#all.moves[member] ?? [];
    if (entry.kind === 'leave') this.#all.exits[member] = entry;
    else if (entry.kind === 'update')
      for (const move of readMove(this.#rules, entry.update, this.#match.rules))
        sent.push({ at, arrived, move });
    // Nobody can have missed their own moves, so such a claim is forged.
    else if (entry.kind === 'claim' && entry.seen[member] === sent.length) this.#claims.push(entry);
  }

  /** How many of each member's moves are here, as a claim counts them. */
  get seen(): number[] {
    return seenIn(this.#all);
  }

  /** The moves that count, and the state that they give. */
  judge(): Judged {
    return this.#judge(this.#rule().timeline);
  }

  verdict(): Verdict {
    const rules = this.#rules;
    const { timeline, upheld, mayReturn, lastChance, nextClaim } = this.#rule();
    const { log, state } = this.#judge(timeline);
    const winners = rules.winners(state);
    const ending = winners && rules.ending?.(state);
    const waitingFor = winners ? [] : rules.waitingFor(state);
    const deadline =
      waitingFor.length === 0
        ? null
        : (lastChance ?? deadlineOf(timeline, waitingFor, this.#terms, this.#me));
    return {
      ...NO_STANDING,
      waitingFor,
      moved: log.moves.flatMap(({ length }, member) => (length > 0 ? member : [])),
      ending: winners && (ending?.name ?? 'decided'),
      winners,
      ...(ending?.name === 'botWon' && { bot: ending.bot }),
      ...(winners && rules.legacy && { legacy: rules.legacy(state) }),
      summary: rules.summary?.(state) ?? null,
      silent: upheld.flatMap(({ silent }) => silent).sort(),
      mayReturn,
      isLastChance: lastChance !== undefined && waitingFor.includes(this.#me),
      deadline,
      changesAt:
        min([nextClaim, lastChance, deadline].filter((time) => (time ?? 0) > Date.now()) as number[]) ?? null,
    };
  }

  #rule(): Ruling {
    return ruleOn(this.#all, this.#claims, this.#terms, this.#me, Date.now());
  }

  #judge(timeline: Timeline): Judged {
    this.#latest = this.#stateOf(timeline);
    return this.#latest;
  }

  /** Goes on from the latest state where it can. A claim may take moves away, and the rules then start again. */
  #stateOf({ moves, exits }: Timeline): Judged {
    const { id, rules: version } = this.#match;
    const latest = this.#latest;
    const added = moves.map(({ length }, member) => length - (latest?.log.moves[member]?.length ?? 0));
    const left = exits.map((exit) => exit !== undefined);
    if (latest && added.every((count, member) => count === 0 && left[member] === latest.log.left[member]))
      return latest;
    const goesOn = added.every((count, member) =>
      latest?.log.left[member] ? count === 0 && left[member] : count >= 0,
    );
    const log = { id, version, moves: moves.map((sent) => sent.map(({ move }) => move)), left };
    return { log, state: this.#rules.state(log, goesOn ? latest?.state : undefined) };
  }

  #awaitedIn(timeline: Timeline): number[] | null {
    const name = `${timeline.moves.map(({ length }) => length)} ${timeline.exits.map(Boolean)}`;
    if (!this.#awaited.has(name)) {
      const { state } = this.#stateOf(timeline);
      this.#awaited.set(name, this.#rules.winners(state) ? null : this.#rules.waitingFor(state));
    }
    return this.#awaited.get(name) ?? null;
  }
}
