// A match as it is always held in memory: who plays it and how it stands. Its updates are loaded when they are needed.
import * as v from 'valibot';
import { LANGUAGES } from '../games/kit/languages.ts';
import { DAYS, SentApp } from './messages.ts';

/** Members are numbered from 0, the creator first. */
const Members = v.array(v.number());

const Legacy = v.object({
  titles: v.array(
    v.union([
      v.object({ member: v.number(), key: v.string() }),
      v.object({ member: v.number(), text: v.string(), by: v.number() }),
    ]),
  ),
  played: v.array(v.string()),
});

/** A member's own text. */
const Said = v.object({ text: v.string(), by: v.number() });

const Standing = v.object({
  /** The members whose turn it is. */
  waitingFor: Members,
  /** The members who have sent a move. */
  moved: Members,
  /** Null while the match goes on. `decided` means that `winners` tell all, and `rematched` that its game named none. */
  ending: v.nullable(v.picklist(['decided', 'botWon', 'declined', 'withdrawn', 'calledOff', 'rematched'])),
  winners: v.nullable(Members),
  bot: v.optional(v.string()),
  legacy: v.optional(Legacy),
  /** A key of the game's words from its rules, or else a member's own text. */
  summary: v.nullable(
    v.union([
      v.object({
        key: v.string(),
        values: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
      }),
      Said,
    ]),
  ),
  /** The name of what a page's members work on, such as a poll's question. */
  document: v.optional(Said),
  /** In an added game, the serial of the latest update that has notified everyone since the user's own last one. */
  announced: v.optional(v.number()),
  /** The members whom a claim has put out, and those of them whose move would still undo that. */
  silent: Members,
  mayReturn: Members,
  /** A claim names the user, and their move before `deadline` voids it. */
  isLastChance: v.boolean(),
  /** When the days of those who are awaited run out. Null where the rules are in the page. */
  deadline: v.nullable(v.number()),
  /** When the clock alone will next change any of this. */
  changesAt: v.nullable(v.number()),
  /** How many updates count. An update's serial is its place among them, from 1. */
  updates: v.number(),
  /** The serial of the latest update that is not the user's own. */
  lastFromOthers: v.number(),
  /** The date of the latest invitation, move, leaving or claim, by its sender's clock. */
  lastDate: v.number(),
});
/** All that follows from a match's updates. */
export type Standing = v.InferOutput<typeof Standing>;
export type Verdict = Omit<Standing, 'updates' | 'lastFromOthers' | 'lastDate'>;

export const MatchSchema = v.object({
  id: v.string(),
  game: v.string(),
  /** Feed ids, the creator first. */
  members: v.array(v.string()),
  /** The version of the game's rules that the invitation names. */
  rules: v.number(),
  /** The invitation's date, by its creator's clock. */
  date: v.number(),
  /** When the invitation reached this peer. */
  arrived: v.number(),
  /** How many days a move may take. */
  days: v.picklist(DAYS),
  language: v.optional(v.picklist(LANGUAGES)),
  app: v.optional(SentApp),
  rematchOf: v.optional(v.string()),
  /** A member has started a rematch of it. */
  hasRematch: v.boolean(),
  /** The rematch for which a member left this one. */
  instead: v.optional(v.string()),
  /** When its latest message reached this peer. */
  changed: v.number(),
  left: Members,
  /** How many lines of talk, how many claims and how many other messages each member has added to it. */
  lineCounts: v.array(v.number()),
  claimCounts: v.array(v.number()),
  messageCounts: v.array(v.number()),
  /** The size of its updates in the cache. */
  bytes: v.number(),
  /** A member has sent something that only a later version can read. */
  isNewer: v.boolean(),
  /** Some of its messages were not kept, since they cost too much for a match that the user had not taken up. */
  isPartial: v.boolean(),
  /** The friends whom the user's inbox notice has told of it, and when each was last reminded. */
  told: Members,
  reminded: v.record(v.string(), v.number()),
  standing: Standing,
  /** A message has come since `standing` was worked out. */
  isStale: v.boolean(),
});
export type Match = v.InferOutput<typeof MatchSchema>;

export const NO_STANDING: Standing = {
  waitingFor: [],
  moved: [],
  ending: null,
  winners: null,
  summary: null,
  silent: [],
  mayReturn: [],
  isLastChance: false,
  deadline: null,
  changesAt: null,
  updates: 0,
  lastFromOthers: 0,
  lastDate: 0,
};

export function creatorOf({ members }: Match): string {
  return members[0] ?? '';
}

export function hasLeft({ members, left }: Match, id: string): boolean {
  return left.includes(members.indexOf(id));
}

/** A claim has put them out. */
export function isSilent({ members, standing }: Match, id: string): boolean {
  return standing.silent.includes(members.indexOf(id));
}

export function isOut(match: Match, id: string): boolean {
  return hasLeft(match, id) || isSilent(match, id);
}

export function hasMoved({ members, standing }: Match, id: string): boolean {
  return standing.moved.includes(members.indexOf(id));
}

/** They created it, or have answered it in any way. */
export function hasTakenUp(match: Match, id: string): boolean {
  const member = match.members.indexOf(id);
  return (
    member === 0 ||
    [match.messageCounts, match.lineCounts, match.claimCounts].some((counts) => counts[member])
  );
}

/** It has ended, or this member is out of it. */
export function isFinishedFor(match: Match, id: string): boolean {
  return match.standing.ending !== null || isOut(match, id);
}

export function isSameTable(one: Match, other: Match): boolean {
  const isSameGroup = one.members.length === other.members.length;
  return one.game === other.game && isSameGroup && one.members.every((id) => other.members.includes(id));
}

export type Outcome =
  | 'won'
  | 'lost'
  | 'draw'
  | 'youLeft'
  | 'outOfTime'
  | 'botWon'
  | 'declined'
  | 'withdrawn'
  | 'calledOff'
  | 'rematched';

/** How it ended for one member. Null while they still play. */
export function outcomeFor(match: Match, id: string): Outcome | null {
  const { members, standing } = match;
  const { ending, winners } = standing;
  const isWinner = winners?.includes(members.indexOf(id));
  if (isSilent(match, id) && !isWinner && members.length > 2) return 'outOfTime';
  if (hasLeft(match, id) && !isWinner && (ending === null || members.length > 2)) {
    if (ending === 'withdrawn' || ending === 'declined') return ending;
    return hasMoved(match, id) || id === creatorOf(match) ? 'youLeft' : 'declined';
  }
  if (ending !== 'decided') return ending;
  if ((winners?.length ?? 0) % members.length === 0) return 'draw';
  return isWinner ? 'won' : 'lost';
}

/** The members whom this one may claim against, once `standing.deadline` has passed. */
export function claimableBy(match: Match, id: string): number[] {
  const { waitingFor, deadline } = match.standing;
  const isAwaited = waitingFor.includes(match.members.indexOf(id));
  return deadline === null || isAwaited || isFinishedFor(match, id) ? [] : waitingFor;
}

/** What leaving would now mean for a member. Only `leave` can count as a loss. */
export type WayOut = 'decline' | 'withdraw' | 'leave';

export function wayOutFor(match: Match, id: string): WayOut {
  if (id !== creatorOf(match)) return hasMoved(match, id) ? 'leave' : 'decline';
  return match.standing.moved.some((member) => member > 0) ? 'leave' : 'withdraw';
}
