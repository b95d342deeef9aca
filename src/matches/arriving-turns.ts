// Tells when it becomes the user's turn through what a friend did, as opposed to finding out again that it is.
import { DAY_MS } from '../games/kit/days.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import type { Match } from './match.ts';
import type { MatchList } from './match-list.ts';
import type { Matches } from './matches.ts';

/** Time for a page that shows the match to say so, and for turns that come together to be told together. */
const PAUSE_MS = 1500;
/** For this long after its start, a peer is taken to be fetching what it has missed. */
const CATCH_UP_MS = 600_000;

interface Known {
  isYourTurn: boolean;
  /** The most moves and claims of the others that it has had. Reading the log again, or a repair, adds none. */
  heard: number;
  /** The most members whom claims have put out. A claim may count only some time after it has come. */
  silent: number;
}

export class ArrivingTurns {
  readonly #peer: PeerService;
  readonly #matches: Matches;
  readonly #list: MatchList;
  readonly #onArrival: (matches: Match[]) => void;
  readonly #known = new Map<string, Known>();
  readonly #arrived = new Set<string>();
  #feed: string | null = null;
  #started = 0;
  #mayAllHaveChanged = false;
  #timer?: NodeJS.Timeout;

  /** `onArrival` gets the matches that still wait for the user after a moment, and that they have not looked at. */
  constructor(peer: PeerService, matches: Matches, list: MatchList, onArrival: (matches: Match[]) => void) {
    this.#peer = peer;
    this.#matches = matches;
    this.#list = list;
    this.#onArrival = onArrival;
    list.onChange((match) => this.#hear(match));
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #hear(match?: Match): void {
    if (this.#matches.state !== 'ready') return;
    if (this.#feed !== this.#peer.id) {
      this.#feed = this.#peer.id;
      this.#started = Date.now();
      this.#known.clear();
      for (const each of this.#matches.all()) this.#note(each);
      // What an account's log holds at the start is old.
      this.#arrived.clear();
      return;
    }
    if (match) this.#note(match);
    else this.#mayAllHaveChanged = true;
    if (!match || this.#arrived.size > 0) this.#timer ??= setTimeout(() => this.#tell(), PAUSE_MS).unref();
  }

  #note(match: Match): void {
    const before = this.#known.get(match.id) ?? { isYourTurn: false, heard: 0, silent: 0 };
    const { isYourTurn } = this.#list.statusOf(match);
    const me = match.members.indexOf(this.#feed ?? '');
    // The invitation counts as its creator's first message.
    const heard = match.messageCounts.reduce(
      (sum, count, member) => (member === me ? sum : sum + count + (match.claimCounts[member] ?? 0)),
      Number(me !== 0),
    );
    const silent = match.standing.silent.length;
    const hasNews = heard > before.heard || silent > before.silent;
    if (isYourTurn && !before.isYourTurn && hasNews) this.#arrived.add(match.id);
    this.#known.set(match.id, {
      isYourTurn,
      heard: Math.max(heard, before.heard),
      silent: Math.max(silent, before.silent),
    });
  }

  #tell(): void {
    this.#timer = undefined;
    // The end of a reading of the log is a change too, so this comes again.
    if (this.#matches.state !== 'ready' || this.#feed !== this.#peer.id) return;
    if (this.#mayAllHaveChanged) for (const match of this.#matches.all()) this.#note(match);
    this.#mayAllHaveChanged = false;
    if (this.#arrived.size === 0) return;
    const waiting = this.#list
      .sections()
      .yourTurn.filter(
        (match) => this.#arrived.has(match.id) && this.#list.statusOf(match).hasUnseen && !this.#isOld(match),
      );
    this.#arrived.clear();
    if (waiting.length > 0) this.#onArrival(waiting);
  }

  /**
   * It was played over a day before the start, and comes with the catching up or in a match that is new here and already out
   * of time, as from a restored feed. Any other turn that the network held up is told, since the user must hurry.
   */
  #isOld({ arrived, days, standing: { lastDate } }: Match): boolean {
    const now = Date.now();
    const isHistory = arrived >= this.#started && lastDate < now - days * DAY_MS;
    return lastDate < this.#started - DAY_MS && (now < this.#started + CATCH_UP_MS || isHistory);
  }
}
