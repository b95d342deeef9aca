import { statfsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import pull from 'pull-stream';
import * as v from 'valibot';
import { call, within } from '../calls.ts';
import { FeedHeld, type HoldReason } from '../handle.ts';
import { type Hold, holdFile, liftHold } from './hold.ts';
import { connections, ownSequence, type Rpc, type SsbServer } from './server.ts';
import { logPath } from './store.ts';

/** Room for a message and its index entries, many times over. */
const SPARE_BYTES = 256 * 1024;
const FETCH_MS = 60_000;

const Follow = v.object({ type: v.literal('contact'), contact: v.string(), following: v.literal(true) });

/** The only way to the embedded peer's feed. It refuses whatever could fork the feed or cut the log. */
export class FeedKeeper {
  readonly #server: SsbServer;
  readonly #folder: string;
  #hold: Hold | null;
  #writeFailed = false;

  constructor(server: SsbServer, folder: string, hold: Hold | null) {
    this.#server = server;
    this.#folder = folder;
    this.#hold = hold;
  }

  /** Call before any peer can send us our own messages, so that their return is noticed. */
  async noteSequence(): Promise<void> {
    if (!this.#hold || this.#hold.sequence !== undefined) return;
    this.#hold = { ...this.#hold, sequence: await ownSequence(this.#server) };
    holdFile(this.#folder).write(this.#hold);
  }

  get held(): HoldReason | null {
    if (this.#writeFailed) return 'diskFull';
    const { bavail, bsize, blocks } = statfsSync(this.#folder);
    return blocks > 0 && bavail * bsize < SPARE_BYTES ? 'diskFull' : (this.#hold?.reason ?? null);
  }

  /** Resolves once the message is on the disk itself, where a power cut cannot take it back. */
  async publish(content: object): Promise<unknown> {
    const reason = this.held;
    if (reason) throw new FeedHeld(reason);
    // Friends ask us for a feed as soon as they read our follow. Were that before the scheduler had
    // requested it, ssb-ebt would turn them down and never send it.
    if (v.is(Follow, content)) this.#server.ebt.request(content.contact, true);
    const message = await call((cb) => this.#server.publish(content, cb));
    const log = await open(logPath(this.#folder), 'r+');
    await log.datasync().finally(() => log.close());
    return message;
  }

  /** After a failed write, what ssb-db remembers of the feed is ahead of the log, until a restart. */
  stopWriting(): void {
    this.#writeFailed = true;
  }

  release(): void {
    liftHold(this.#folder);
    this.#hold = null;
  }

  /**
   * Asks every connected peer for the rest of our feed. True when that ends the hold. A peer with nothing
   * new proves nothing: it may simply be behind.
   */
  async recover(): Promise<boolean> {
    const peers = connections(this.#server);
    if (!this.#hold || peers.length === 0) return false;
    const fetched = await Promise.allSettled(peers.map((rpc) => within(FETCH_MS, this.#fetchFeed(rpc))));
    const grown = (await ownSequence(this.#server)) > (this.#hold?.sequence ?? Number.POSITIVE_INFINITY);
    if (!grown || fetched.some(({ status }) => status === 'rejected')) return false;
    this.release();
    return true;
  }

  async #fetchFeed(rpc: Rpc): Promise<void> {
    const server = this.#server;
    const seq = (await ownSequence(server)) + 1;
    await call((cb) =>
      pull(
        rpc.createHistoryStream({ id: server.id, seq, keys: false }) as pull.Source<{
          author?: unknown;
        } | null>,
        pull.filter((message) => message?.author === server.id),
        // `add` checks the signature, and fails harmlessly on a message that replication brought first.
        pull.asyncMap((message, next) => server.add(message, () => next(null, message))),
        pull.onEnd((error) => cb(error as Error | null)),
      ),
    );
  }
}
