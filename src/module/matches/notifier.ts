// Desktop notifications of the user's turn: what they have chosen, and who shows each one, a page or the host.
import { FeedNotes, type Storage } from '../../data/feed-notes.ts';
import { ArrivingTurns } from '../../matches/arriving-turns.ts';
import type { Match } from '../../matches/match.ts';
import type { MatchList } from '../../matches/match-list.ts';
import type { Matches } from '../../matches/matches.ts';
import type { PeerService } from '../../ssb/peer-service.ts';
import type { ChangeStreams } from './changes.ts';

/** How long the open pages have to take a notification. */
const OFFER_MS = 5000;

/** `off` is the switch for all, `browser` says that the user has asked for the browser's, and a match's id mutes it. */
type Choice = 'off' | 'browser' | Match['id'];

export interface NotifierOptions extends Storage {
  peer: PeerService;
  matches: Matches;
  matchList: MatchList;
  matchChanges: ChangeStreams;
  /** Shows one without a page, if the host can. */
  notifyThroughHost(matches: Match[]): void;
}

export class Notifier {
  readonly #options: NotifierOptions;
  readonly #turns: ArrivingTurns;
  readonly #offered = new Set<Match>();
  #choices?: FeedNotes;
  #timer?: NodeJS.Timeout;

  constructor(options: NotifierOptions) {
    const { peer, matches, matchList } = options;
    this.#options = options;
    this.#turns = new ArrivingTurns(peer, matches, matchList, (arrived) => this.#offer(arrived));
    peer.onReset((feed) => {
      if (this.#choices?.feed === feed) return;
      this.#choices = new FeedNotes(feed, 'notifications.json', options, 0);
      this.#offered.clear();
    });
  }

  /** A notification waits for a page to take it. */
  get hasOffer(): boolean {
    return this.#offered.size > 0;
  }

  isChosen(choice: Choice): boolean {
    return this.#choices?.get(choice) === 1;
  }

  choose(choice: Choice, isChosen: boolean): void {
    this.#choices?.set(choice, Number(isChosen));
    this.#choices?.save();
  }

  /** The matches to notify of. Whoever gets them is the only one who does. */
  take(): Match[] {
    const taken = [...this.#offered];
    this.#offered.clear();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return taken;
  }

  close(): void {
    this.#turns.close();
    this.take();
  }

  /** A page comes first: the user has asked for it, and a press on its notification opens the match. */
  #offer(arrived: Match[]): void {
    const { matchChanges, notifyThroughHost } = this.#options;
    const wanted = this.isChosen('off') ? [] : arrived.filter(({ id }) => !this.isChosen(id));
    if (wanted.length === 0) return;
    if (this.isChosen('browser')) {
      for (const match of wanted) this.#offered.add(match);
      this.#timer ??= setTimeout(() => notifyThroughHost(this.take()), OFFER_MS).unref();
      matchChanges.tell(wanted[0]?.id);
    } else notifyThroughHost(wanted);
  }
}
