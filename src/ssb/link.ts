import { callSync, whoami, within } from './calls.ts';
import type { Connection, Cooler } from './handle.ts';
import { type LogReader, readLog, type Wanted } from './log-reader.ts';
import type { Message } from './message.ts';

export type LinkState = 'catchingUp' | 'ready' | 'unreachable';

export interface LinkListener {
  wanted: Wanted;
  /** Called before any message of a new connection. */
  onConnect(id: string): void;
  onMessage(message: Message): void;
}

const HEARTBEAT_MS = 1000;
const ANSWER_MS = 3000;

/** Keeps a live reading of a peer's log going, through the peer's hangs, deaths and returns. */
export class Link {
  readonly #cooler: Cooler;
  readonly #listener: LinkListener;
  #current?: Connection & { reader: LogReader };
  #connecting?: Promise<Connection>;
  #answering = true;
  #closed = false;
  #timer?: NodeJS.Timeout;

  constructor(cooler: Cooler, listener: LinkListener) {
    this.#cooler = cooler;
    this.#listener = listener;
  }

  open(): void {
    void this.#beat();
  }

  get state(): LinkState {
    if (!this.#answering || this.#current?.reader.broken) return 'unreachable';
    return this.#current?.reader.caughtUp ? 'ready' : 'catchingUp';
  }

  /** A connection whose peer has just answered. Rejects within a few seconds when there is none. */
  connect(): Promise<Connection> {
    this.#connecting ??= within(ANSWER_MS, this.#reach())
      .then((connection) => this.#adopt(connection))
      .catch((error) => {
        this.#answering = false;
        throw error;
      })
      .finally(() => {
        this.#connecting = undefined;
      });
    return this.#connecting;
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#current?.reader.stop();
  }

  async #reach(): Promise<Connection> {
    const known = this.state === 'unreachable' ? undefined : this.#current?.handle;
    const handle = known ?? (await this.#cooler.open());
    return { handle, id: await whoami(handle) };
  }

  #adopt(connection: Connection): Connection {
    if (this.#closed) throw new Error('The module is closed');
    const { handle, id } = connection;
    if (this.#current?.handle !== handle || this.#current.reader.broken) {
      this.#current?.reader.stop();
      this.#listener.onConnect(id);
      const reader = readLog(connection, this.#listener.wanted, (message) =>
        this.#listener.onMessage(message),
      );
      this.#current = { handle, id, reader };
    }
    this.#answering = true;
    return connection;
  }

  async #beat(): Promise<void> {
    try {
      const { handle } = await this.connect();
      const status = callSync((cb) => (handle.status ? handle.status(cb) : cb(null))).catch(() => undefined);
      const answer = await within(ANSWER_MS, status);
      if (!this.#closed) this.#current?.reader.watch(answer);
    } catch {
      // `state` tells of it, and the next beat tries again.
    }
    if (!this.#closed) this.#timer = setTimeout(() => this.#beat(), HEARTBEAT_MS);
  }
}
