// Open challenges: who has said in public that they would like a match. An index that follows the log.
import * as v from 'valibot';
import { DAY_MS } from '../games/kit/days.ts';
import { extra, type Message, Time } from '../ssb/message.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import { DAYS, type Days, DEFAULT_DAYS } from './messages.ts';

const TYPE = 'gameChallenge';
const VERSION = 1;
const STANDS_MS = 7 * DAY_MS;

/** With `open: false`, it withdraws its author's challenge for that game. */
const Content = v.object({
  version: v.literal(VERSION),
  game: v.string(),
  open: v.boolean(),
  days: extra(v.picklist(DAYS)),
  at: Time,
});

export interface OpenChallenge {
  author: string;
  game: string;
  days: Days;
  /** Its date by its author's clock, which tells it from their other challenges. */
  at: number;
  ends: number;
}

/** One author's latest messages about one game, by their sequences. */
interface Latest {
  challenge?: OpenChallenge;
  opened: number;
  withdrawn: number;
}

export class OpenChallenges {
  readonly #peer: PeerService;
  readonly #isForTwo: (game: string) => boolean;
  readonly #onChange: () => void;
  readonly #latest = new Map<string, Latest>();

  /** Only challenges for a game that `isForTwo` are kept, so no author can make the index grow. */
  constructor(peer: PeerService, isForTwo: (game: string) => boolean, onChange: () => void) {
    this.#peer = peer;
    this.#isForTwo = isForTwo;
    this.#onChange = onChange;
    peer.onReset(() => this.#latest.clear());
    peer.subscribe(TYPE, Content, (message) => this.#add(message));
  }

  /** The user's own and those of the people whom they follow, the newest first. */
  standing(): OpenChallenge[] {
    return [...this.#latest.values()]
      .flatMap(({ challenge }) => challenge ?? [])
      .filter(({ author, game }) => this.stands(author, game) && this.#isShown(author))
      .sort((one, other) => other.ends - one.ends);
  }

  /** An author's latest challenge for a game, though it may have ended. */
  find(author: string, game: string): OpenChallenge | undefined {
    return this.#latest.get(`${author} ${game}`)?.challenge;
  }

  stands(author: string, game: string): boolean {
    const { challenge, opened = 0, withdrawn = 0 } = this.#latest.get(`${author} ${game}`) ?? {};
    return opened > withdrawn && (challenge?.ends ?? 0) > Date.now() && this.#isForTwo(game);
  }

  /** Opens or withdraws the user's challenge. Nothing is published if that is already so. */
  set(game: string, open: boolean, days?: Days): Promise<void> {
    return this.#peer.publishOnce({
      name: `${TYPE} ${game} ${open}`,
      queue: TYPE,
      attempt: async (publish) => {
        await this.#peer.caughtUp();
        if (this.stands(this.#peer.id ?? '', game) !== open)
          await publish({ type: TYPE, version: VERSION, game, open, ...(days && { days }), at: Date.now() });
      },
    });
  }

  #isShown(author: string): boolean {
    return author === this.#peer.id || this.#peer.people.relationTo(author) === 'following';
  }

  #add({ author, sequence, arrived, isPrivate, content }: Message<v.InferOutput<typeof Content>>): void {
    const { game, open, days = DEFAULT_DAYS, at } = content;
    if (isPrivate || !this.#isForTwo(game)) return;
    const latest = this.#latest.get(`${author} ${game}`) ?? { opened: 0, withdrawn: 0 };
    this.#latest.set(`${author} ${game}`, latest);
    if (!open) latest.withdrawn = Math.max(latest.withdrawn, sequence);
    else if (sequence > latest.opened) {
      latest.opened = sequence;
      // A date in the future must not make it stand longer.
      latest.challenge = { author, game, days, at, ends: Math.min(at, arrived) + STANDS_MS };
    }
    if (this.#isShown(author)) this.#onChange();
  }
}
