// The user's matches, as an index over their private messages. What a stranger sends costs a bounded amount: past
// that it is not kept, and the log is read again if the user turns out to want it.
import type { Message } from '../ssb/message.ts';
import type { Snapshot } from './cache.ts';
import type { Dated, Entry } from './entries.ts';
import { creatorOf, hasTakenUp, isSameTable, type Match, NO_STANDING } from './match.ts';
import {
  DEFAULT_DAYS,
  type InboxNotice,
  type Invitation,
  MAX_CLAIMS,
  MAX_LINES,
  MAX_UPDATES,
  type MatchMessage,
  matchIdOf,
} from './messages.ts';

/** From one stranger, while the user has taken none of them up. */
const MAX_INVITATIONS = 20;
/** In one of those. */
const MAX_UNTAKEN_BYTES = 128 * 1024;
/** Of messages that wait for their invitation: from one stranger, from all strangers, and from one friend. */
const MAX_WAITING_BYTES = { stranger: 128 * 1024, strangers: 1024 * 1024, friend: 4 * 1024 * 1024 };
/** What a waiting message costs, beside its own size. */
const WAITING_OVERHEAD = 256;
/** Where each kind of message is counted, and how many of one member's are taken. */
const CAPS = {
  // Repeats of an update count here, and not toward `MAX_UPDATES`.
  update: ['messageCounts', 2 * MAX_UPDATES],
  part: ['messageCounts', 2 * MAX_UPDATES],
  leave: ['messageCounts', Number.POSITIVE_INFINITY],
  unreadable: ['messageCounts', Number.POSITIVE_INFINITY],
  say: ['lineCounts', MAX_LINES],
  claim: ['claimCounts', MAX_CLAIMS],
} as const;

type Addition = Snapshot['waiting'][number];

export interface IndexOptions {
  me: string;
  isFollowed(id: string): boolean;
  /** Keeps a match's next entry. */
  onEntry(match: Match, entry: Entry): void;
}

export class MatchIndex {
  /** The matches that are kept whole, whoever made them. It outlasts a new reading of the log. */
  readonly wanted: Set<string>;
  /** The matches whose standing must be worked out again. */
  readonly stale: Set<Match>;
  readonly #options: IndexOptions;
  /** A match moves to the end at each message, so the latest activity is last. */
  readonly #matches: Map<string, Match>;
  readonly #waiting = new Map<string, Addition[]>();
  readonly #waitingBytes = new Map<string, number>();
  #allWaitingBytes = 0;
  /** The clock alone changes no match's standing before this time. */
  #nextChange = 0;
  /** For each creator, their matches that the user has not taken up. */
  readonly #untaken = new Map<string, Set<Match>>();
  /** The rematches that came before the match that they name, by its id. */
  readonly #earlyRematches = new Map<string, Match[]>();
  /** The authors of whom an invitation, or a message that waited for one, was not kept. */
  readonly #cutInvitations: Set<string>;
  readonly #cutWaiting: Set<string>;

  constructor(options: IndexOptions, from: Partial<Snapshot> = {}) {
    const { matches = [], waiting = [] } = from;
    this.#options = options;
    this.#matches = new Map(matches.map((match) => [match.id, match]));
    this.wanted = new Set(from.wanted);
    this.stale = new Set(matches.filter(({ isStale }) => isStale));
    this.#cutInvitations = new Set(from.cutInvitations);
    this.#cutWaiting = new Set(from.cutWaiting);
    for (const match of matches) this.#noteIfUntaken(match);
    for (const match of matches) this.#noteRematch(match);
    for (const addition of waiting) this.#keep(addition);
  }

  get snapshot(): Omit<Snapshot, 'bookmark'> {
    return {
      matches: [...this.#matches.values()],
      waiting: [...this.#waiting.values()].flat(),
      cutInvitations: [...this.#cutInvitations],
      cutWaiting: [...this.#cutWaiting],
      wanted: [...this.wanted],
    };
  }

  find(id: string): Match | undefined {
    return this.#matches.get(id);
  }

  /** The latest activity first. */
  all(): Match[] {
    return [...this.#matches.values()].reverse();
  }

  /** Each author's messages must come in the order of their feed. */
  add(message: Message<MatchMessage>): void {
    const { author, claimed, content } = message;
    // A message of 0.1.0 has no `at`.
    const at = ('at' in content ? content.at : undefined) ?? (Number.isFinite(claimed) ? claimed : 0);
    // A repair publishes the user's own messages again, long after they were made.
    const arrived = author === this.#options.me ? Math.min(at, message.arrived) : message.arrived;
    if (content.kind === 'invite') {
      this.#invite(author, content, { at, arrived });
      return;
    }
    const match = this.#matches.get(content.match);
    if (match) this.#apply(match, { author, at, arrived, content });
    else if (this.#mayWait(author, content.match)) this.#keep({ author, at, arrived, content });
    else this.#cutWaiting.add(author);
  }

  /** Takes note of a match's new standing. */
  judged(match: Match): void {
    match.isStale = false;
    this.stale.delete(match);
    this.#nextChange = Math.min(this.#nextChange, match.standing.changesAt ?? Infinity);
  }

  /** Makes stale each match whose time has come. False if none can have. */
  followClock(): boolean {
    const now = Date.now();
    if (now < this.#nextChange) return false;
    this.#nextChange = Infinity;
    for (const match of this.#matches.values()) {
      const changesAt = match.standing.changesAt ?? Infinity;
      if (changesAt > now) this.#nextChange = Math.min(this.#nextChange, changesAt);
      else this.#makeStale(match);
    }
    return true;
  }

  /** Only the user's own notices matter. */
  addNotice({ author, content: { to, sentAt, gameMatch } }: Message<InboxNotice>): void {
    const match = author === this.#options.me ? this.#matches.get(gameMatch.match) : undefined;
    for (const friend of match ? to.filter((id) => match.members.includes(id)) : []) {
      if (match && gameMatch.isReminder) match.reminded[friend] = sentAt;
      else match?.told.push(match.members.indexOf(friend));
    }
  }

  /** An invitation from someone whom the user does not follow, and which they have not taken up. */
  isFromStranger(match: Match): boolean {
    return !hasTakenUp(match, this.#options.me) && !this.#options.isFollowed(creatorOf(match));
  }

  /** True if the user now wants something that was not kept. It is then in `wanted`, or its author is followed. */
  findMissing(): boolean {
    const { me, isFollowed } = this.#options;
    const before = this.wanted.size;
    for (const match of this.#matches.values())
      if (match.isPartial && !this.isFromStranger(match)) this.wanted.add(match.id);
    for (const [id, additions] of this.#cutInvitations.size > 0 ? this.#waiting : [])
      if (additions.some(({ author }) => author === me)) this.wanted.add(id);
    return this.wanted.size > before || [...this.#cutInvitations].some(isFollowed);
  }

  #invite(author: string, invitation: Invitation, { at, arrived }: Dated): void {
    const { nonce, game, members, rematchOf, rules = 1, days = DEFAULT_DAYS, language, app } = invitation;
    const id = matchIdOf(author, nonce);
    if (this.#matches.has(id) || members[0] !== author || !members.includes(this.#options.me)) return;
    const hasSentMany = (this.#untaken.get(author)?.size ?? 0) >= MAX_INVITATIONS;
    if (hasSentMany && !this.wanted.has(id) && !this.#options.isFollowed(author)) {
      this.#cutInvitations.add(author);
      return;
    }
    const match: Match = {
      ...{ id, game, members, rules, language, rematchOf, arrived, days, app },
      hasRematch: false,
      date: at,
      changed: arrived,
      left: [],
      lineCounts: members.map(() => 0),
      claimCounts: members.map(() => 0),
      messageCounts: members.map(() => 0),
      bytes: 0,
      isNewer: false,
      isPartial: !this.wanted.has(id) && members.some((member) => this.#cutWaiting.has(member)),
      told: [],
      reminded: {},
      standing: NO_STANDING,
      isStale: true,
    };
    this.#noteRematch(match);
    this.#touch(match, arrived);
    this.#noteIfUntaken(match);
    for (const rematch of this.#earlyRematches.get(id) ?? []) this.#noteRematch(rematch);
    this.#earlyRematches.delete(id);
    for (const addition of this.#waiting.get(id) ?? []) {
      this.#charge(addition, -1);
      this.#apply(match, addition);
    }
    this.#waiting.delete(id);
  }

  #apply(match: Match, { author, at, arrived, content }: Addition): void {
    if (content.kind === 'invite') return;
    const member = match.members.indexOf(author);
    const [counted, most] = CAPS[content.kind];
    const received = match[counted][member];
    // Someone who has left may still talk.
    if (received === undefined || received >= most || (match.left.includes(member) && content.kind !== 'say'))
      return;
    if (content.kind === 'unreadable') match.isNewer = true;
    else if (content.kind === 'leave') {
      match.left = [...match.left, member].sort();
      // The least, so that it is the same in any order.
      match.instead = [match.instead, content.instead].sort()[0];
      this.#options.onEntry(match, { kind: 'leave', member, at, arrived });
    } else if (author === this.#options.me || this.#hasRoom(match)) {
      const { match: _, ...fields } = content;
      this.#options.onEntry(match, { ...fields, member, at, arrived });
    } else match.isPartial = true;
    match[counted][member] = received + 1;
    this.#noteIfUntaken(match);
    this.#touch(match, arrived);
  }

  #hasRoom(match: Match): boolean {
    return match.bytes < MAX_UNTAKEN_BYTES || this.wanted.has(match.id) || !this.isFromStranger(match);
  }

  #touch(match: Match, arrived: number): void {
    match.changed = Math.max(match.changed, arrived);
    this.#makeStale(match);
    this.#matches.delete(match.id);
    this.#matches.set(match.id, match);
  }

  #noteRematch(rematch: Match): void {
    const { id, rematchOf } = rematch;
    if (rematchOf === undefined || rematchOf === id) return;
    const match = this.#matches.get(rematchOf);
    if (!match)
      this.#earlyRematches.set(rematchOf, [...(this.#earlyRematches.get(rematchOf) ?? []), rematch]);
    if (!match || match.hasRematch || !isSameTable(match, rematch)) return;
    match.hasRematch = true;
    if (match.standing.ending === null) this.#makeStale(match);
  }

  #makeStale(match: Match): void {
    match.isStale = true;
    this.stale.add(match);
  }

  #noteIfUntaken(match: Match): void {
    const creator = creatorOf(match);
    if (hasTakenUp(match, this.#options.me)) this.#untaken.get(creator)?.delete(match);
    else this.#untaken.set(creator, (this.#untaken.get(creator) ?? new Set<Match>()).add(match));
  }

  #mayWait(author: string, id: string): boolean {
    const { me, isFollowed } = this.#options;
    const bytes = this.#waitingBytes.get(author) ?? 0;
    if (author === me || this.wanted.has(id)) return true;
    if (isFollowed(author)) return bytes < MAX_WAITING_BYTES.friend;
    return bytes < MAX_WAITING_BYTES.stranger && this.#allWaitingBytes < MAX_WAITING_BYTES.strangers;
  }

  #keep(addition: Addition): void {
    if (addition.content.kind === 'invite') return;
    const waiting = this.#waiting.get(addition.content.match) ?? [];
    this.#waiting.set(addition.content.match, waiting);
    waiting.push(addition);
    this.#charge(addition, 1);
  }

  #charge({ author, content }: Addition, sign: 1 | -1): void {
    const bytes = sign * (JSON.stringify(content).length + WAITING_OVERHEAD);
    this.#waitingBytes.set(author, (this.#waitingBytes.get(author) ?? 0) + bytes);
    this.#allWaitingBytes += bytes;
  }
}
