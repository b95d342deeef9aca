import { join } from 'node:path';
import * as v from 'valibot';
import { type JsonFile, jsonFile } from '../../data/json-file.ts';
import { call, within } from '../calls.ts';
import type { PeerAddress } from '../network.ts';
import { hangUp, type SsbServer } from './server.ts';

const Remembered = v.object({
  id: v.string(),
  address: v.nullable(v.string()),
  /** We mean to follow this peer, and could not publish that yet. */
  toFollow: v.boolean(),
});
export type Remembered = v.InferOutput<typeof Remembered>;

const DIAL_MS = 15_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/**
 * Remembers peers and keeps connecting to them. ssb-conn's scheduler is not used because it also dials
 * every pub that any message names, and waits minutes between tries.
 */
export class Dialer {
  readonly #file: JsonFile<Remembered[]>;
  readonly #retries = new Map<string, { wait: number; at: number }>();
  #peers: Remembered[];

  constructor(folder: string) {
    this.#file = jsonFile(join(folder, 'peers.json'), 1, v.array(Remembered));
    this.#peers = this.#file.read() ?? [];
  }

  get peers(): readonly Remembered[] {
    return this.#peers;
  }

  remember({ id, address }: PeerAddress, toFollow: boolean): void {
    const known = this.#peers.find((peer) => peer.id === id);
    this.#store([...this.#others(id), { id, address: address ?? known?.address ?? null, toFollow }]);
    if (address !== known?.address) this.#retries.delete(id);
  }

  forget(id: string): void {
    this.#store(this.#others(id));
  }

  /** Starts a call to each remembered peer that is not connected and is due another try. */
  dial(server: SsbServer): void {
    for (const { id, address } of this.#peers) {
      const open = server.peers[id] ?? [];
      // When two peers dial each other at once, each may keep the stream that the other drops.
      if (open.length > 1) hangUp(server, id);
      const { wait, at } = this.#retries.get(id) ?? { wait: FIRST_RETRY_MS, at: 0 };
      if (address && open.length === 0 && Date.now() >= at) void this.#call(server, id, address, wait);
    }
  }

  async #call(server: SsbServer, id: string, address: string, wait: number): Promise<void> {
    this.#retries.set(id, { wait, at: Number.POSITIVE_INFINITY });
    const next = await within(
      DIAL_MS,
      call((cb) => server.connect(address, cb)),
    ).then(
      () => FIRST_RETRY_MS,
      () => Math.min(wait * 2, LONGEST_RETRY_MS),
    );
    this.#retries.set(id, { wait: next, at: Date.now() + next + Math.random() * 2000 });
  }

  #others(id: string): Remembered[] {
    return this.#peers.filter((peer) => peer.id !== id);
  }

  #store(peers: Remembered[]): void {
    this.#file.write(peers);
    this.#peers = peers;
  }
}
