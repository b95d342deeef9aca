// Every call that the module makes to a peer. It needs only what ssb-db and the ssb-db2 layer of Oasis 1.x both do.
// `messagesByType` is not used: that layer cannot page it, and one malformed message stalls it for good on ssb-db.
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { call, collectWhile, drain } from './calls.ts';
import type { Source, SsbHandle } from './handle.ts';
import { type Message, parseMessage, typeOf } from './message.ts';
import { type LogItem, PrivateReader, type PrivateReaderOptions } from './private-messages.ts';

const FeedState = v.object({ sequence: v.number() });
const WRITE_WAITS = 40;
const WRITE_WAIT_MS = 50;

export interface Subscriptions {
  wants(content: unknown): boolean;
  /** Gets anybody's messages that it wants, the user's own `contact`s, and what is published here. */
  onMessage(message: Message): void;
  /** For the private messages that the user can read, which come from the log alone and in its order. */
  privately: Pick<PrivateReaderOptions, 'tried' | 'from' | 'onMessage' | 'onReady'>;
  /** The log must be read again. With `isOtherLog`, nothing that was made of an earlier reading holds. */
  onOutdated(isOtherLog: boolean): void;
  /** The embedded peer's log tells all, so the user's feed is not read a second time. */
  isEmbedded: boolean;
}

/** One reading of one peer's log, from its start and then live, and the calls that go with it. */
export class PeerConnection {
  readonly handle: SsbHandle;
  /** The peer's own feed. */
  readonly id: string;
  readonly started: number = performance.now();
  /** How many items have come. It grows while a peer is too busy sending to answer anything else. */
  received = 0;
  /** A stream has ended: the connection is lost, or the peer cannot read its log. */
  isBroken = false;
  readonly privateReader: PrivateReader;
  readonly #onMessage: (message: Message) => void;
  readonly #stops: (() => void)[] = [];
  /** The streams that have not yet sent `{ sync: true }`, which follows their old messages. */
  readonly #unsynced = new Set<Source>();

  constructor(
    handle: SsbHandle,
    id: string,
    { wants, onMessage, privately, onOutdated, isEmbedded }: Subscriptions,
  ) {
    this.handle = handle;
    this.id = id;
    this.#onMessage = onMessage;
    const onFailure = (): void => {
      this.isBroken = true;
    };
    this.privateReader = new PrivateReader({ ...privately, handle, id, onFailure, onOutdated });
    // Without `private`, ssb-db makes a deep copy of every message. A decrypted one is marked as such.
    const log = handle.createLogStream({ live: true, private: true });
    // Before either stream is read, since one may give all its old messages at once.
    this.#unsynced.add(log);
    if (!isEmbedded) this.#readOwnFeed(onOutdated);
    this.#read(log, (item) => {
      // Most of a log is of other types, and need not be validated.
      const { value } = (item ?? {}) as LogItem;
      const message = wants(value?.content) ? parseMessage(item) : null;
      if (message) onMessage(message);
      if (typeof value?.content === 'string' || value?.private === true)
        this.privateReader.add(item as LogItem);
    });
  }

  /** True once every old message has been handed over. */
  get isSynced(): boolean {
    return this.#unsynced.size === 0;
  }

  stopReading(): void {
    this.privateReader.stop();
    for (const stop of this.#stops) stop();
  }

  /** Has no time limit: it settles whenever the peer answers. */
  async publish(content: object | string): Promise<Message> {
    const message = parseMessage(await call((cb) => this.handle.publish(content, cb)));
    if (!message) throw new Error('The peer did not return the message that it published');
    if (typeof content !== 'string') this.#onMessage(message);
    return message;
  }

  async readContent(key: string): Promise<unknown> {
    return (await call<{ content?: unknown }>((cb) => this.handle.get(key, cb as never))).content;
  }

  async latestMessageOf(id: string): Promise<Message | null> {
    const [item] = await collectWhile(
      this.handle.createUserStream({ id, reverse: true, limit: 1 }),
      () => true,
    );
    return parseMessage(item);
  }

  /** The user's own messages since a time, newest first, with any that the peer is still writing. */
  async ownMessagesSince(time: number): Promise<Message[]> {
    const { handle, id } = this;
    const state = await call((cb) => (handle.getFeedState ? handle.getFeedState(id, cb) : cb(null))).catch(
      () => null,
    );
    const signed = v.is(FeedState, state) ? state.sequence : 0;
    for (let waits = 0; waits < WRITE_WAITS; waits++) {
      let written = 0;
      const items = await collectWhile(handle.createUserStream({ id, reverse: true }), (item) => {
        const message = parseMessage(item);
        written ||= message?.sequence ?? 0;
        return (message?.claimed ?? 0) >= time;
      });
      if (written >= signed) return items.flatMap((item) => parseMessage(item) ?? []);
      await sleep(WRITE_WAIT_MS);
    }
    throw new Error('The peer is still writing a message');
  }

  /** Oasis 1.x decrypts a user's feed but not the log, and a block may be private. It may also repair the feed. */
  #readOwnFeed(onOutdated: Subscriptions['onOutdated']): void {
    const ownFeed = this.handle.createUserStream({ id: this.id, live: true, private: true });
    const ownKeys: string[] = [];
    this.#unsynced.add(ownFeed);
    this.#read(ownFeed, (item) => {
      const message = parseMessage(item);
      if (!message) return;
      const { sequence, key, content } = message;
      // A repair gives messages new keys.
      if (!this.#unsynced.has(ownFeed) && (ownKeys[sequence] ?? key) !== key) onOutdated(true);
      ownKeys[sequence] = key;
      if (typeOf(content) === 'contact') this.#onMessage(message);
    });
  }

  #read(source: Source, onItem: (item: unknown) => void): void {
    const take = (item: unknown): void => {
      this.received++;
      if ((item as { sync?: unknown } | null)?.sync !== true) onItem(item);
      else if (this.#unsynced.delete(source) && this.isSynced) void this.privateReader.start();
    };
    this.#stops.push(drain(source, take, () => (this.isBroken = true)));
  }
}
