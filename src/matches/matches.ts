// Matches with friends: an index that follows the user's private messages, and keeps each match's standing current.
import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Storage } from '../data/feed-notes.ts';
import type { AnyRules } from '../games/kit/match-rules.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import type { Bookmark } from '../ssb/private-messages.ts';
import { MatchCache } from './cache.ts';
import type { Match } from './match.ts';
import { MatchIndex } from './match-index.ts';
import { InboxNotice, MATCH_TYPE, MatchMessage } from './messages.ts';
import { Play } from './play.ts';

export interface MatchesOptions extends Storage {
  /** The rules of each game whose server.ts exports them. */
  rules: ReadonlyMap<string, AnyRules>;
  /** Differs whenever those rules may have changed. */
  rulesDigest: string;
}

/** The matches whose updates stay in memory, because they were lately in use. */
const LOADED = { max: 16, ttl: 600_000, ttlAutopurge: true, updateAgeOnGet: true };
/** Judging matches gives other work its turn after this long. */
const SLICE_MS = 15;
const SAVE_MS = 30_000;
/** A timer set for a deadline would be late after the machine has slept. */
const CLOCK_MS = 1000;

export class Matches {
  /** Changes whenever the log is read anew. A page then asks for all its updates again. */
  reading: string = randomUUID();
  readonly #peer: PeerService;
  readonly #options: MatchesOptions;
  readonly #listeners: ((match?: Match) => void)[] = [];
  readonly #loaded = new LRUCache<Match, Play>(LOADED);
  readonly #clock = setInterval(() => this.#account.index.followClock() && this.settled(), CLOCK_MS).unref();
  #account: { feed: string; index: MatchIndex; cache: MatchCache };
  #settling?: Promise<void>;
  #saveTimer?: NodeJS.Timeout;
  #hasCaughtUp = false;
  #isClosed = false;

  constructor(peer: PeerService, options: MatchesOptions) {
    this.#peer = peer;
    this.#options = options;
    this.#account = this.#openAccount('', new MatchCache('', '', { ...options, folderOf: () => undefined }));
    peer.resumePrivately((feed, mayResume) => this.#resume(feed, mayResume));
    peer.subscribePrivate(MATCH_TYPE, MatchMessage, (message) => {
      this.#account.index.add(message);
      this.#afterMessage();
    });
    peer.subscribePrivate('post', InboxNotice, (message) => {
      this.#account.index.addNotice(message);
      this.#afterMessage();
      if (this.#hasCaughtUp) this.#tell();
    });
    peer.onChange(() => void this.settled().then(() => this.#tell()));
  }

  /** `ready` means that every match is known, and stands as its messages say. */
  get state(): PeerService['privateState'] {
    const { privateState } = this.#peer;
    return privateState === 'ready' && !this.#hasCaughtUp ? 'catchingUp' : privateState;
  }

  /** Calls back with a match that has changed, or with none when anything may have. */
  onChange(listener: (match?: Match) => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves once every message that has come is taken into account. */
  settled(): Promise<void> {
    this.#settling ??= this.#settle();
    return this.#settling;
  }

  find(id: string): Match | undefined {
    const match = this.#account.index.find(id);
    if (match?.isStale && this.#peer.privateState === 'ready') this.#judge(match);
    return match;
  }

  /** The latest activity first. */
  all(): Match[] {
    return this.#account.index.all();
  }

  isFromStranger(match: Match): boolean {
    return this.#account.index.isFromStranger(match);
  }

  /** Undefined where they are in the game's page. */
  rulesOf({ game }: Match): AnyRules | undefined {
    return this.#options.rules.get(game);
  }

  /** It was made by a later release, or a member has sent what only one can read. */
  needsUpdate(match: Match): boolean {
    return match.isNewer || match.rules > (this.rulesOf(match)?.version ?? match.rules);
  }

  /** The match with all its updates. Undefined if they must first be read from the log again, which has then begun. */
  open(match: Match): Play | undefined {
    if (match.isPartial) {
      this.#account.index.wanted.add(match.id);
      this.#peer.readAgain();
      return undefined;
    }
    const play = this.#load(match);
    if (play) this.#loaded.set(match, play);
    return play;
  }

  close(): void {
    this.#save();
    this.#isClosed = true;
    clearInterval(this.#clock);
    this.#loaded.clear();
  }

  #resume(feed: string, mayResume: boolean): Bookmark {
    const earlier = this.#account;
    const isSameFeed = earlier.feed === feed;
    this.#save();
    this.#hasCaughtUp = false;
    this.reading = randomUUID();
    // After a reconnection all that was read still holds.
    if (isSameFeed && mayResume) return this.#peer.bookmark;

    this.#loaded.clear();
    const cache = new MatchCache(feed, this.#options.rulesDigest, this.#options);
    const saved = isSameFeed ? undefined : cache.read();
    if (!saved) cache.clear();
    this.#account = this.#openAccount(
      feed,
      cache,
      saved ?? { wanted: isSameFeed ? [...earlier.index.wanted] : [] },
    );
    return saved?.bookmark ?? {};
  }

  #openAccount(feed: string, cache: MatchCache, from?: ConstructorParameters<typeof MatchIndex>[1]) {
    const isFollowed = (id: string): boolean => this.#peer.people.relationTo(id) === 'following';
    const index = new MatchIndex(
      {
        me: feed,
        isFollowed,
        onEntry: (match, entry) => {
          cache.append(match, entry);
          this.#loaded.peek(match)?.add(entry);
        },
      },
      from,
    );
    return { feed, index, cache };
  }

  #afterMessage(): void {
    this.#saveLater();
    if (this.#hasCaughtUp) void this.settled();
  }

  async #settle(): Promise<void> {
    // The rest of a batch of messages comes first.
    await undefined;
    this.#account.index.followClock();
    const isReady = (): boolean => this.#peer.privateState === 'ready' && !this.#isClosed;
    for (let started = performance.now(); isReady(); ) {
      const [match] = this.#account.index.stale;
      if (!match) break;
      this.#judge(match);
      if (performance.now() - started > SLICE_MS)
        started = await yieldToOthers().then(() => performance.now());
    }
    this.#settling = undefined;
    if (isReady() && this.#account.index.findMissing()) this.#peer.readAgain();
    if (!isReady() || this.#hasCaughtUp) return;
    this.#hasCaughtUp = true;
    this.#save();
    this.#tell();
  }

  #judge(match: Match): void {
    const { index, cache } = this.#account;
    const play = this.#load(match);
    if (!play) return;
    try {
      match.standing = play.standing();
    } catch (error) {
      match.standing = { ...match.standing, changesAt: null };
      this.#options.warn(
        `The rules of ${match.game} failed in the match ${match.id}: ${(error as Error).message}`,
      );
    }
    index.judged(match);
    cache.write(match);
    this.#saveLater();
    if (this.#hasCaughtUp) this.#tell(match);
  }

  #load(match: Match): Play | undefined {
    const loaded = this.#loaded.get(match);
    if (loaded) return loaded;
    const entries = this.#account.cache.entriesOf(match);
    if (!entries) this.#peer.readAgain();
    return entries && new Play(match, this.rulesOf(match), this.#account.feed, entries);
  }

  #saveLater(): void {
    this.#saveTimer ??= setTimeout(() => this.#save(), SAVE_MS).unref();
  }

  #save(): void {
    if (!this.#saveTimer) return;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#account.cache.save({ ...this.#account.index.snapshot, bookmark: this.#peer.bookmark });
  }

  #tell(match?: Match): void {
    if (!this.#isClosed) for (const listener of this.#listeners) listener(match);
  }
}
