// The user's own list of matches: which are in it, and what each asks of them.
import { FeedNotes, type Storage } from '../data/feed-notes.ts';
import { DAY_MS } from '../games/kit/days.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import { claimableBy, creatorOf, hasTakenUp, isFinishedFor, type Match } from './match.ts';
import type { Matches } from './matches.ts';
import { lineOf, replacedRematches } from './rematches.ts';

/** Whose invitations the user is shown. */
export type Inviters = 'anyone' | 'following' | 'mutuals';

export interface Status {
  isFinished: boolean;
  isYourTurn: boolean;
  /** An invitation that the user has not opened. */
  isNew: boolean;
  /** That, or there are updates, lines of talk, claims or a chance to claim that they have not seen. */
  hasUnseen: boolean;
  /** An invitation from someone whom the user does not follow, which they have not taken up. */
  isFromStranger: boolean;
}

export const SECTIONS = ['yourTurn', 'news', 'waiting', 'finished', 'strangers'] as const;
export type Section = (typeof SECTIONS)[number];

/** How much there is of one kind of news, by its name in the notes of what was seen. */
type Count = [name: string, count: number];

const SEEN_SAVE_MS = 1000;

export class MatchList {
  readonly #peer: PeerService;
  readonly #matches: Matches;
  readonly #inviters: () => Inviters;
  readonly #listeners: ((match?: Match) => void)[] = [];
  /** What has been worked out over all matches since the last change. */
  readonly #known = new Map<string, unknown>();
  #seen?: FeedNotes;

  constructor(peer: PeerService, matches: Matches, storage: Storage, inviters: () => Inviters) {
    this.#peer = peer;
    this.#matches = matches;
    this.#inviters = inviters;
    peer.onReset((feed) => {
      this.#known.clear();
      this.#seen?.save();
      if (this.#seen?.feed !== feed)
        this.#seen = new FeedNotes(feed, 'seen-matches.json', storage, SEEN_SAVE_MS);
    });
    // A rematch can make another give way.
    matches.onChange((match) =>
      this.#change(match?.rematchOf && match.standing.moved.length < 2 ? undefined : match),
    );
  }

  /** Calls back with a match that has changed, or with none when any may have. */
  onChange(listener: (match?: Match) => void): void {
    this.#listeners.push(listener);
  }

  /** An invitation that the user would not be shown is as good as unknown. */
  find(id: string): Match | undefined {
    const match = this.#matches.find(id);
    return match && this.#isShown(match, this.#inviters) ? match : undefined;
  }

  /** The latest activity first. */
  all(): Match[] {
    const inviters = this.#inviters();
    return this.#once(`all ${inviters}`, () => {
      const replaced = this.replaced();
      return this.#matches
        .all()
        .filter((match) => !replaced.has(match) && this.#isShown(match, () => inviters));
    });
  }

  sections(): Record<Section, Match[]> {
    return this.#once(`sections ${this.#inviters()}`, () => {
      const sections: Record<Section, Match[]> = {
        yourTurn: [],
        news: [],
        waiting: [],
        finished: [],
        strangers: [],
      };
      for (const match of this.all()) sections[sectionOf(this.statusOf(match))].push(match);
      return sections;
    });
  }

  /** The rematches that gave way, each with the one that is kept. They are not listed. */
  replaced(): ReadonlyMap<Match, Match> {
    return this.#once('replaced', () =>
      replacedRematches(this.#matches.all(), (id) => this.#matches.find(id)),
    );
  }

  /** The rematches that gave way to this one. */
  replacedBy(match: Match): Match[] {
    return [...this.replaced()].flatMap(([other, kept]) => (kept === match ? other : []));
  }

  /** The listed matches in this one's line of rematches, the latest first. */
  lineOf(match: Match): Match[] {
    return lineOf(this.replaced().get(match) ?? match, this.all(), (id) => this.#matches.find(id));
  }

  statusOf(match: Match): Status {
    const me = this.#me;
    const { members, left, standing } = match;
    const seen = this.#seen?.get(match.id);
    const isFromStranger = this.#matches.isFromStranger(match);
    const hasRules = this.#matches.rulesOf(match) !== undefined;
    // Without rules on the peer, a result is only its sender's word.
    const isFinished =
      isFinishedFor(match, me) && (hasRules || !isFromStranger || standing.ending !== 'decided');
    const isNew = !isFinished && !hasTakenUp(match, me) && seen === undefined;
    const isAwaited =
      standing.waitingFor.includes(members.indexOf(me)) ||
      (isNew && !hasRules) ||
      (standing.announced ?? 0) > (seen ?? 0);
    const hasNews =
      !left.includes(members.indexOf(me)) &&
      (standing.lastFromOthers > (seen ?? 0) || this.#unseenNews(match).length > 0);
    return {
      isFinished,
      isYourTurn: !isFinished && !isFromStranger && isAwaited,
      isNew,
      hasUnseen: !isFromStranger && (isNew || hasNews),
      isFromStranger,
    };
  }

  /** Someone still plays it, though the user may be out. */
  goesOn(match: Match): boolean {
    return match.standing.ending === null || !this.statusOf(match).isFinished;
  }

  markSeen(match: Match, serial: number): void {
    const before = this.#seen?.get(match.id);
    const seen = Math.max(Math.min(serial, match.standing.updates), before ?? 0);
    this.#seen?.set(match.id, seen);
    if (seen !== before) this.#change(match);
  }

  hasUnseenTalk(match: Match): boolean {
    return !this.#matches.isFromStranger(match) && this.#unseenTalk(match).length > 0;
  }

  /** The members whose days have run out, if the user may go on without them. */
  claimable(match: Match): number[] {
    const isDue = (match.standing.deadline ?? 0) <= Date.now() && !this.#matches.needsUpdate(match);
    return isDue ? claimableBy(match, this.#me) : [];
  }

  /** The user has been shown its talk, whom a claim has put out, and the claim that they may make. */
  markNewsSeen(match: Match): void {
    const unseen = this.#unseenNews(match);
    for (const [name, count] of unseen) this.#seen?.set(name, count);
    if (unseen.length > 0) this.#change(match);
  }

  /** The friends whom the match waits for, unless it waits for the user too. */
  awaitedFriends(match: Match): string[] {
    const { isFinished, isYourTurn, isFromStranger } = this.statusOf(match);
    if (isFinished || isYourTurn || isFromStranger) return [];
    const { members, left, standing } = match;
    const others = [...members.keys()].filter(
      (member) => members[member] !== this.#me && !left.includes(member),
    );
    const hasRules = this.#matches.rulesOf(match) !== undefined;
    const awaited = others.filter(
      (member) => standing.waitingFor.includes(member) || (!hasRules && !standing.moved.includes(member)),
    );
    // A page need not say whose turn it is.
    return (awaited.length > 0 || hasRules ? awaited : others).map((member) => members[member] ?? '');
  }

  /** Whom a reminder would reach now. Each gets at most one a day, and one that a fast clock dated holds nothing up. */
  toRemind(match: Match): string[] {
    return this.awaitedFriends(match).filter((id) => {
      const age = Date.now() - (match.reminded[id] ?? 0);
      return (age < 0 || age >= DAY_MS) && this.#peer.people.relationTo(id) !== 'blocking';
    });
  }

  close(): void {
    this.#seen?.save();
  }

  get #me(): string {
    return this.#peer.id ?? '';
  }

  #unseenNews(match: Match): Count[] {
    const { silent, deadline } = match.standing;
    return [
      ...this.#unseenTalk(match),
      ...this.#unseen([
        [`${match.id} silent`, silent.length],
        // Each deadline is later than the last, and so is news once.
        [`${match.id} deadline`, this.claimable(match).length > 0 ? Math.floor(deadline ?? 0) : 0],
      ]),
    ];
  }

  #unseenTalk({ id, members, lineCounts }: Match): Count[] {
    const isHeard = (author = ''): boolean =>
      author !== this.#me && this.#peer.people.relationTo(author) !== 'blocking';
    return this.#unseen(
      lineCounts.flatMap((count, member) =>
        count > 0 && isHeard(members[member]) ? [[`${id} talk ${member}`, count]] : [],
      ),
    );
  }

  #unseen(counts: Count[]): Count[] {
    return counts.filter(([name, count]) => count > 0 && count > (this.#seen?.get(name) ?? 0));
  }

  #isShown(match: Match, inviters: () => Inviters): boolean {
    const { people } = this.#peer;
    if (hasTakenUp(match, this.#me)) return true;
    const creator = creatorOf(match);
    const relation = people.relationTo(creator);
    if (relation === 'blocking') return false;
    const allowed = inviters();
    if (allowed === 'anyone') return true;
    return relation === 'following' && (allowed === 'following' || people.isFollowing(creator, this.#me));
  }

  #once<Value>(name: string, work: () => Value): Value {
    if (this.#matches.state !== 'ready') return work();
    if (!this.#known.has(name)) this.#known.set(name, work());
    return this.#known.get(name) as Value;
  }

  #change(match?: Match): void {
    this.#known.clear();
    for (const listener of this.#listeners) listener(match);
  }
}

function sectionOf({ isFromStranger, isYourTurn, hasUnseen, isFinished }: Status): Section {
  if (isYourTurn) return 'yourTurn';
  if (isFromStranger && !isFinished) return 'strangers';
  if (hasUnseen) return 'news';
  return isFinished ? 'finished' : 'waiting';
}
