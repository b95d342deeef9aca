// The one way to Scuttlebutt: subscribe to a type of message, publish, privately too, and ask who people are. It works
// alike over an embedded, an attached or a host's peer, and carries on through that peer's hangs, deaths and returns.
//
// To use a new type of message, call `subscribe`, `onReset` and `publish` from the code that needs it, as
// hall/hall.ts does for tombstones. This file needs no change.
import { setTimeout as sleep } from 'node:timers/promises';
import withTimeout from 'p-timeout';
import type * as v from 'valibot';
import { FeedNotes, type Storage } from '../data/feed-notes.ts';
import { whoami } from './adapter.ts';
import { within } from './calls.ts';
import { PeerConnection } from './connection.ts';
import { type Cooler, PeerBusy, type SsbHandle } from './handle.ts';
import { type Message, typeOf } from './message.ts';
import { About, Contact, People, type Relation } from './people.ts';
import { type Bookmark, box } from './private-messages.ts';
import { Attempts, type Publication } from './publish-once.ts';
import { Subscribers } from './subscribers.ts';

export type PeerState = 'catchingUp' | 'ready' | 'unreachable';

/** How long a publish or a read is waited for, so that a player hears of a failure within 5 s. */
export const CALL_MS = 4000;
const HEARTBEAT_MS = 1000;
const ANSWER_MS = 3000;
/** For what a page can be shown without. */
const GLANCE_MS = 500;
const POLL_MS = 20;
const LONGEST_PAUSE_MS = 600_000;
const TRIED_SAVE_MS = 30_000;
const NO_STORAGE: Storage = { folderOf: () => undefined, warn() {} };

/** Gives where the private subscribers have got to in this feed's log. Without `mayResume` they must start again. */
type Resume = (feed: string, mayResume: boolean) => Bookmark;

export class PeerService {
  readonly #cooler: Cooler;
  readonly #storage: Storage;
  readonly #isEmbedded: boolean;
  readonly #subscribers: Subscribers;
  readonly #privateSubscribers: Subscribers;
  readonly #resetListeners: ((id: string) => void)[] = [];
  readonly #changeListeners: (() => void)[] = [];
  #resume: Resume = () => ({});
  #attempts?: Attempts;
  #people = new People(null);
  #tried?: FeedNotes;
  #connection?: PeerConnection;
  #connecting?: Promise<PeerConnection>;
  #isAnswering = true;
  /** The log must be read again, and maybe with no bookmark. */
  #outdated?: { mayResume: boolean };
  #toldState = '';
  /** How many readings of the log in a row broke before they reached its end. */
  #failedReadings = 0;
  #closed = false;
  #timer?: NodeJS.Timeout;

  constructor(cooler: Cooler, storage: Storage = NO_STORAGE, isEmbedded = false) {
    this.#isEmbedded = isEmbedded;
    this.#storage = storage;
    this.#cooler = cooler;
    this.#subscribers = new Subscribers(storage.warn);
    this.#privateSubscribers = new Subscribers(storage.warn);
    this.subscribe('about', About, (message) => this.#people.addAbout(message));
    this.subscribe('contact', Contact, (message) => this.#people.addContact(message));
    void this.#heartbeat();
  }

  /** `ready` means that every subscriber has been handed the whole log. */
  get state(): PeerState {
    if (!this.#isAnswering || this.#connection?.isBroken) return 'unreachable';
    return this.#connection?.isSynced && !this.#outdated ? 'ready' : 'catchingUp';
  }

  /** `ready` means that every private subscriber has been handed the whole log, though the peer may since have gone. */
  get privateState(): 'catchingUp' | 'ready' | 'unsupported' {
    const connection = this.#connection;
    // A connection that breaks looks like one that cannot unbox.
    const isUnknown = connection?.privateReader.state === 'unsupported' && connection.isBroken;
    return !connection || isUnknown || this.#outdated ? 'catchingUp' : connection.privateReader.state;
  }

  /** How far the private subscribers have been handed the log. */
  get bookmark(): Bookmark {
    return this.#connection?.privateReader.bookmark ?? {};
  }

  /** The user's feed, or null while the peer has never answered. */
  get id(): string | null {
    return this.#people.me;
  }

  /** Names, follows and blocks. Each reset replaces this object. */
  get people(): People {
    return this.#people;
  }

  /** Hands over every message of this type that the schema passes, old ones first and then live. One may come twice. */
  subscribe<Content>(
    type: string,
    schema: v.GenericSchema<unknown, Content>,
    onMessage: (message: Message<Content>) => void,
  ): void {
    this.#subscribers.add(type, schema, onMessage);
    // A late subscriber has missed the start of the log.
    if (this.#connection) this.#outdate(true);
  }

  /** The same for private messages that the user can read. They come in the log's order, the user's own too. */
  subscribePrivate<Content>(
    type: string,
    schema: v.GenericSchema<unknown, Content>,
    onMessage: (message: Message<Content>) => void,
  ): void {
    this.#privateSubscribers.add(type, schema, onMessage);
    if (this.#connection) this.#outdate(false);
  }

  /** For private subscribers that store what they were handed, with `bookmark`. It is called at each reset. */
  resumePrivately(resume: Resume): void {
    this.#resume = resume;
  }

  /** Reads the whole log again, with no bookmark. */
  readAgain(): void {
    this.#outdate(false);
  }

  /** Called when `state` or `privateState` changes, and when a name, a follow or a block does. */
  onChange(listener: () => void): void {
    this.#changeListeners.push(listener);
  }

  /**
   * Called before the log is read from its start: at first, and after a reconnection, a switch of accounts or a repair
   * of the feed. A subscriber must then forget every message that it was handed.
   */
  onReset(listener: (id: string) => void): void {
    this.#resetListeners.push(listener);
  }

  /** When this resolves, subscribers have the message. After a rejection it may still be published, later. */
  publish(content: object): Promise<Message> {
    return within(
      CALL_MS,
      this.connect().then((connection) => connection.publish(content)),
    );
  }

  /** For what must not be published twice. After a rejection it may still land, and calling again is safe. */
  publishOnce<Result>({ name, queue = name, attempt }: Publication<Result>): Promise<Result> {
    const publish = (content: object, recipients?: readonly string[]): Promise<Message> =>
      recipients ? this.#publishPrivately(content, recipients) : this.#current.publish(content);
    let isAnswering = false;
    const outcome = this.connect().then(({ handle }) => {
      isAnswering = true;
      const attempts = this.#attempts?.handle === handle ? this.#attempts : new Attempts(handle);
      this.#attempts = attempts;
      return attempts.joinOrStart(name, queue, async () => {
        // It may have been tried again on the peer that took this one's place.
        if (this.#current.handle !== handle) throw new Error('The peer has gone');
        return attempt(publish, this.#current);
      });
    });
    return withTimeout(outcome, {
      milliseconds: CALL_MS,
      fallback: () =>
        Promise.reject(isAnswering && this.state !== 'unreachable' ? new PeerBusy() : new Error('No answer')),
    });
  }

  /** Follows, blocks or lets go of somebody. Nothing is published if that is already so. */
  async setRelation(id: string, relation: Relation): Promise<void> {
    if (relation === this.#people.relationTo(id)) return;
    await this.publish({
      type: 'contact',
      contact: id,
      following: relation === 'following',
      blocking: relation === 'blocking',
    });
  }

  /** A message's content, or null when the log does not have it. Rejects when the peer is unreachable. */
  async readContent(key: string): Promise<unknown> {
    const connection = await this.connect();
    const content = await within(
      CALL_MS,
      connection.readContent(key).catch(() => null),
    );
    // Tells a missing message from a connection that broke meanwhile.
    if (content === null) await this.connect();
    return content;
  }

  /** When the latest message of a feed reached this peer. Null if none has. Rejects unless the peer answers at once. */
  async lastHeard(id: string): Promise<number | null> {
    return (await within(GLANCE_MS, this.#current.latestMessageOf(id)))?.arrived ?? null;
  }

  /** Like `id`, but waits for a peer that is still starting. */
  async whoami(): Promise<string | null> {
    if (this.id === null && this.state !== 'unreachable') await this.connect().catch(() => {});
    return this.id;
  }

  /** Waits a few seconds for `ready`, and rejects if that is not enough. */
  async caughtUp({ privately = false }: { privately?: boolean } = {}): Promise<void> {
    const isBehind = (): boolean =>
      this.state !== 'ready' || (privately && this.privateState === 'catchingUp');
    for (let waited = 0; isBehind(); waited += POLL_MS) {
      if (waited >= CALL_MS) throw new Error('The log has not been read to its end');
      await sleep(POLL_MS);
    }
  }

  /** A connection whose peer has just answered. Rejects within a few seconds when there is none. */
  connect(): Promise<PeerConnection> {
    const received = this.#connection?.received;
    this.#connecting ??= within(ANSWER_MS, this.#ping())
      .then(([handle, id]) => this.#use(handle, id))
      .catch((error) => {
        // An answer may be queued behind a long log. Giving up on that connection would restart the reading for ever.
        this.#isAnswering = this.#connection?.received !== received;
        throw error;
      })
      .finally(() => {
        this.#connecting = undefined;
      });
    return this.#connecting;
  }

  /** Leaves the peer itself open. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#connection?.stopReading();
    this.#tried?.save();
  }

  /** Only once `connect` has resolved. */
  get #current(): PeerConnection {
    return this.#connection as PeerConnection;
  }

  async #publishPrivately(content: object, recipients: readonly string[]): Promise<Message> {
    const message = await this.#current.publish(box(content, recipients));
    // The log may have been opened anew meanwhile. A reading that begins later has the message among its old ones.
    await this.#current.privateReader.untilRead(message);
    return message;
  }

  #outdate(mayResume: boolean): void {
    const isNew = !this.#outdated;
    this.#outdated = { mayResume: mayResume && this.#outdated?.mayResume !== false };
    // The next heartbeat makes up for a failure.
    if (isNew) this.connect().catch(() => {});
  }

  #tellOfChange(): void {
    this.#toldState = `${this.state} ${this.privateState}`;
    for (const listener of this.#changeListeners) listener();
  }

  async #heartbeat(): Promise<void> {
    // `state` tells of a failure, and the next beat tries again.
    await this.connect().catch(() => {});
    if (this.#closed) return;
    if (this.#toldState !== `${this.state} ${this.privateState}`) this.#tellOfChange();
    this.#timer = setTimeout(() => this.#heartbeat(), HEARTBEAT_MS);
  }

  async #ping(): Promise<[SsbHandle, string]> {
    const known = this.state === 'unreachable' ? undefined : this.#connection?.handle;
    const handle = known ?? (await this.#cooler.open());
    return [handle, await whoami(handle)];
  }

  /** Keeps the present connection if it still serves, and else starts to read the log anew. */
  #use(handle: SsbHandle, id: string): PeerConnection {
    if (this.#closed) throw new Error('The module is closed');
    const earlier = this.#connection;
    this.#isAnswering = true;
    if (earlier && !this.#mustReplace(earlier, handle, id)) return earlier;

    earlier?.stopReading();
    this.#failedReadings = earlier?.isBroken && !earlier.isSynced ? this.#failedReadings + 1 : 0;
    this.#people = new People(id);
    for (const listener of this.#resetListeners) listener(id);
    const from = this.#resume(id, this.#outdated?.mayResume ?? true);
    this.#outdated = undefined;
    this.#tried?.save();
    if (this.#tried?.feed !== id)
      this.#tried = new FeedNotes(id, 'tried-messages.json', this.#storage, TRIED_SAVE_MS);
    this.#connection = new PeerConnection(handle, id, {
      wants: (content) => this.#subscribers.wants(content),
      onMessage: (message) => this.#deliver(message),
      privately: {
        tried: this.#tried,
        from,
        onMessage: (message) => this.#privateSubscribers.deliver(message),
        onReady: () => this.#tellOfChange(),
      },
      isEmbedded: this.#isEmbedded,
      onOutdated: (isOtherLog) => this.#outdate(!isOtherLog),
    });
    return this.#connection;
  }

  #deliver(message: Message): void {
    const type = typeOf(message.content);
    if (type !== 'contact' || message.author === this.id) this.#people.addAuthor(message.author);
    this.#subscribers.deliver(message);
    if ((type === 'contact' || type === 'about') && this.#connection?.isSynced) this.#tellOfChange();
  }

  #mustReplace(connection: PeerConnection, handle: SsbHandle, id: string): boolean {
    if (connection.id !== id) return true;
    if (!connection.isBroken) return this.#outdated !== undefined || connection.handle !== handle;
    // A log that fails at the same place each time is tried ever more rarely.
    const pause = Math.min((2 ** this.#failedReadings - 1) * HEARTBEAT_MS, LONGEST_PAUSE_MS);
    return connection.isSynced || performance.now() - connection.started >= pause;
  }
}
