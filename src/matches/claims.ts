// Going on without members who have fallen silent: which claims stand, and when the next may be made. All of it is pure.
// No clock is trusted by all, and a silent friend may only be out of reach. docs/match-protocol.md has the rules.
import { ascending, max } from 'd3-array';
import type { Dated, EntryOf } from './entries.ts';

export type Claim = EntryOf<'claim'>;

/** A match as far as someone has seen it. */
export interface Timeline {
  /** Each member's, in the order that they sent them. */
  moves: (Dated & { move: unknown })[][];
  /** When each member left, or was named by a claim that stands. */
  exits: (Dated | undefined)[];
}

export interface Terms {
  /** It counts as a move until there is one. */
  invitation: Dated;
  /** How long a move may take, in milliseconds. */
  limit: number;
  /** Whom the rules wait for. Null once the match is finished. */
  awaitedIn(timeline: Timeline): number[] | null;
}

export interface Ruling {
  /** What the rules are to see. */
  timeline: Timeline;
  upheld: Claim[];
  /** The silent members whose move would still void their claim, if it came. */
  mayReturn: number[];
  /** The user is one of those, and their own peer lets them move until this time. */
  lastChance?: number;
  /** When the next claim that waits for this peer's clock will count. */
  nextClaim?: number;
}

/** What a claim that is made now has seen of each member. */
export function seenIn({ moves, exits }: Timeline): number[] {
  return moves.map(({ length }, member) => length + (exits[member] ? 1 : 0));
}

/** `all` holds every move and leaving that this peer has, and `me` is its user. */
export function ruleOn(
  all: Timeline,
  claims: readonly Claim[],
  terms: Terms,
  me: number,
  now: number,
): Ruling {
  const ruling: Ruling = { timeline: all, upheld: [], mayReturn: [] };
  const here = seenIn(all);
  const complete = claims
    .filter(({ seen }) => seen.length === here.length && here.every((count, at) => count >= (seen[at] ?? 0)))
    .sort((one, other) => ascending(one.at, other.at) || one.member - other.member);

  for (const claim of complete) {
    if (claim.at > now) return { ...ruling, nextClaim: claim.at };
    const { silent, seen } = claim;
    const saw = ruling.upheld.reduce(without, upTo(all, seen));
    const isFinal = isMinority(silent, saw);
    const hasLateMove = silent.some((member) => (all.moves[member]?.length ?? 0) > (seen[member] ?? 0));
    if ((hasLateMove && !isFinal) || !isWarranted(claim, saw, terms)) continue;
    if (hasLateMove && terms.awaitedIn(ruling.timeline) === null) continue;
    if (!isFinal && silent.includes(me)) {
      const until = awaitedSince(saw, silent, terms, 'arrived') + terms.limit;
      if (now < until) {
        ruling.lastChance = until;
        continue;
      }
    }
    ruling.timeline = without(ruling.timeline, claim);
    ruling.upheld.push(claim);
    if (!isFinal) ruling.mayReturn.push(...silent);
  }
  return ruling;
}

/** When the days of those who are awaited run out, as the user `me` should be told. */
export function deadlineOf(timeline: Timeline, awaited: number[], terms: Terms, me: number): number {
  const since = (clock: keyof Dated): number => awaitedSince(timeline, awaited, terms, clock);
  // Where a claim would be final, the user cannot count on the days for which the turn was on its way.
  const isAtRisk = awaited.includes(me) && isMinority([me], timeline);
  return (isAtRisk ? Math.min : Math.max)(since('at'), since('arrived')) + terms.limit;
}

/** Whether a claim that names these leaves more members playing than it names. */
export function isMinority(silent: readonly number[], { exits }: Timeline): boolean {
  return 2 * silent.length < exits.filter((exit) => !exit).length;
}

/** The checks that need no rules come first. */
function isWarranted({ member, silent, at }: Claim, saw: Timeline, terms: Terms): boolean {
  const isEarly = (since: number): boolean => at < since + terms.limit;
  const isOut = (each: number): boolean => saw.exits[each] !== undefined;
  if ([member, ...silent].some(isOut) || new Set(silent).size < silent.length) return false;
  if (isEarly(latestMove(saw, terms, 'at'))) return false;
  const awaited = terms.awaitedIn(saw) ?? [];
  if (awaited.includes(member) || !silent.every((each) => awaited.includes(each))) return false;
  return !isEarly(awaitedSince(saw, silent, terms, 'at'));
}

function latestMove({ moves }: Timeline, { invitation }: Terms, clock: keyof Dated): number {
  return max(moves.flat(), (move) => move[clock]) ?? invitation[clock];
}

/** The latest move. But someone whose turn came only when another member went out has their days from then. */
function awaitedSince(timeline: Timeline, awaited: number[], terms: Terms, clock: keyof Dated): number {
  const latest = latestMove(timeline, terms, clock);
  const later = timeline.exits.flatMap((exit) => (exit && exit[clock] > latest ? exit[clock] : []));
  const times = [latest, ...later.sort(ascending)];
  const last = times.pop() ?? latest;
  const wereAwaitedAt = (time: number): boolean => {
    const exits = timeline.exits.map((exit) => (exit && exit[clock] <= time ? exit : undefined));
    const then = terms.awaitedIn({ ...timeline, exits });
    return awaited.every((member) => then?.includes(member));
  };
  return times.find(wereAwaitedAt) ?? last;
}

function upTo({ moves, exits }: Timeline, seen: readonly number[]): Timeline {
  return {
    moves: moves.map((sent, member) => sent.slice(0, seen[member])),
    exits: exits.map((exit, member) =>
      (seen[member] ?? 0) > (moves[member]?.length ?? 0) ? exit : undefined,
    ),
  };
}

/** Each silent member has left, after the moves that the claim saw. */
function without({ moves, exits }: Timeline, claim: Claim): Timeline {
  return {
    moves: moves.map((sent, member) =>
      claim.silent.includes(member) ? sent.slice(0, claim.seen[member]) : sent,
    ),
    exits: exits.map((exit, member) => (claim.silent.includes(member) ? claim : exit)),
  };
}
