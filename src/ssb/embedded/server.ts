import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { load } from '../../data/package.ts';
import { isEveryInterface, lanHosts } from '../../net/lan.ts';
import { call } from '../calls.ts';
import type { Callback, Source, SsbHandle } from '../handle.ts';
import type { Keys } from '../keys.ts';
import { mendPackages } from './mends.ts';

export interface Listen {
  host: string;
  port: number;
}

/** The far end of a connection. */
export interface Rpc {
  id: string;
  createHistoryStream(options: object): Source;
  close(force: true, cb?: () => void): void;
}

type Relation = (pair: { source: string; dest: string }, cb: Callback<boolean>) => void;

/** An ssb-server with the plugins that `startServer` gives it. */
export interface SsbServer extends Required<Omit<SsbHandle, 'siftLog'>> {
  id: string;
  peers: Record<string, Rpc[]>;
  friends: { isFollowing: Relation; isBlocking: Relation };
  ebt: { request(id: string, wanted: boolean): void };
  add(message: unknown, cb: Callback<unknown>): void;
  connect(address: string, cb: Callback<Rpc>): void;
  once(event: 'multiserver:listening', listener: () => void): void;
  close(force: true, cb: Callback<unknown>): void;
}

export interface ServerOptions {
  folder: string;
  keys: Keys;
  caps: string;
  listen?: Listen;
}

const PLUGINS = ['ssb-friends', 'ssb-ebt', 'ssb-replication-scheduler'];

export async function startServer({ folder, keys, caps, listen }: ServerOptions): Promise<SsbServer> {
  mendPackages();
  const stack = load('ssb-server').createSsbServer();
  for (const plugin of PLUGINS) stack.use(load(plugin));
  // A whole config of our own: ssb-config would read argv and ~/.ssb, and listen on every interface.
  const server: SsbServer = stack({
    path: folder,
    keys,
    caps: { shs: caps },
    friends: { hops: 2 },
    timers: { handshake: 10_000, inactivity: 300_000 },
    connections: {
      incoming: listen ? { net: [{ ...listen, scope: 'public', transform: 'shs' }] } : {},
      outgoing: { net: [{ transform: 'shs' }] },
    },
  });
  if (listen) await new Promise<void>((resolve) => server.once('multiserver:listening', resolve));
  return server;
}

/** ssb-server says nothing when its port is busy, so the port is tried first. Port 0 becomes a free one. */
export async function checkListen({ host, port }: Listen): Promise<Listen> {
  const probe = createServer().listen(port, host);
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'the port is in use' : error.message;
    throw new Error(`Cannot listen for peers on ${host}:${port}: ${cause}`);
  });
  const free = (probe.address() as AddressInfo).port;
  await call((cb) => probe.close(cb));
  return { host, port: free };
}

/** The host to give to friends. */
export function reachableHost({ host }: Listen): string {
  return isEveryInterface(host) ? lanHosts()[0] : host;
}

export function connections(server: SsbServer): Rpc[] {
  return Object.values(server.peers).flat();
}

/** Ends every connection, or those with one peer. */
export function hangUp(server: SsbServer, id?: string): void {
  for (const rpc of connections(server)) if (id === undefined || rpc.id === id) rpc.close(true, () => {});
}

/** How many messages of its own feed the peer holds. */
export async function ownSequence(server: SsbServer): Promise<number> {
  const state = await call((cb) => server.getFeedState(server.id, cb));
  return (state as { sequence: number }).sequence;
}
