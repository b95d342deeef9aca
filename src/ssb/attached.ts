import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { whoami } from './adapter.ts';
import { makePeerAddress, OASIS_CAPS } from './address.ts';
import { USUAL_BLOB_LIMIT } from './blobs.ts';
import { within } from './calls.ts';
import { type Client, generateKeys, type Keys, openClient, readSecret } from './client.ts';
import type { Cooler, SsbHandle } from './handle.ts';

type PeerClient = Client & SsbHandle;

export interface AttachedPeer extends Cooler {
  close(): void;
}

const CONNECT_MS = 4000;

const MANIFEST = {
  whoami: 'async',
  publish: 'async',
  get: 'async',
  getFeedState: 'async',
  createLogStream: 'source',
  createUserStream: 'source',
  private: { unbox: 'async' },
  blobs: { add: 'sink', get: 'source', size: 'async', want: 'async', push: 'async' },
};

const Port = v.optional(v.pipe(v.union([v.number(), v.string()]), v.transform(Number)));
const Config = v.object({
  port: Port,
  blobs: v.optional(v.object({ max: v.optional(v.number()) })),
  caps: v.optional(v.object({ shs: v.optional(v.string()) })),
  connections: v.optional(
    v.object({ incoming: v.optional(v.object({ net: v.optional(v.array(v.object({ port: Port }))) })) }),
  ),
});

/**
 * Connects to the running peer whose folder this is, and connects again whenever it has gone. In the folder of an
 * Oasis with several accounts, that is whichever is running. `caps` is the network key, if not Oasis's.
 */
export async function attachPeer(folder: string, caps?: string): Promise<AttachedPeer> {
  let client: PeerClient | undefined;
  let connecting: Promise<PeerClient> | undefined;
  let closed = false;

  const peer: AttachedPeer = {
    async open() {
      if (client && !client.closed) return client;
      connecting ??= connectToRunning(resolve(folder), caps).finally(() => {
        connecting = undefined;
      });
      client = await connecting;
      if (closed) peer.close();
      return client;
    },
    close() {
      closed = true;
      client?.close(true, () => {});
    },
  };
  try {
    await within(CONNECT_MS, peer.open().then(whoami));
  } catch (error) {
    peer.close();
    throw new Error(`No Scuttlebutt peer answers in ${folder}: ${(error as Error).message}`);
  }
  return peer;
}

async function connectToRunning(folder: string, caps: string | undefined): Promise<PeerClient> {
  const accounts = oasisAccounts(folder);
  if (accounts.length === 0) return withBlobLimit(await connect(folder, caps), folder);
  for (const candidate of [...accounts, folder]) {
    const client = await connect(candidate, caps).catch(() => null);
    if (client) return client;
  }
  throw new Error(
    `none of its accounts is running. Start Oasis first. Its accounts are in ${accounts.join(', ')}`,
  );
}

/** Oasis 1.x takes any game. Of another peer, only its config tells. */
function withBlobLimit(client: PeerClient, folder: string): PeerClient {
  let max = USUAL_BLOB_LIMIT;
  try {
    max = readConfig(join(folder, 'config')).blobs?.max ?? max;
  } catch {
    // A peer with a socket needs no config.
  }
  if (client.blobs) client.blobs.max = max;
  return client;
}

/** Oasis 1.x keeps a whole peer's folder for each account, and only a placeholder where the `secret` was. */
function oasisAccounts(folder: string): string[] {
  const profiles = join(folder, 'oasis', 'profiles');
  return existsSync(profiles) ? readdirSync(profiles).map((name) => join(profiles, name)) : [];
}

async function connect(folder: string, caps: string | undefined): Promise<PeerClient> {
  const socket = join(folder, 'socket');
  const hasLogin = ['secret', 'config'].every((file) => existsSync(join(folder, file)));
  if (existsSync(socket)) {
    // The socket asks for no proof of identity, so the user's secret stays unread.
    const keys = generateKeys();
    try {
      return await dial(keys, `unix:${socket}~noauth:${keys.public.replace('.ed25519', '')}`, OASIS_CAPS);
    } catch {
      if (!hasLogin) throw new Error('nothing listens on its socket');
    }
  }
  if (!hasLogin)
    throw new Error('it has no socket, nor a secret and a config. Start the peer, or name its folder');

  const keys = readSecret(join(folder, 'secret'));
  const config = readConfig(join(folder, 'config'));
  const port = config.connections?.incoming?.net?.[0]?.port ?? config.port ?? 8008;
  return dial(
    keys,
    makePeerAddress('127.0.0.1', port, keys.id),
    caps ?? config.caps?.shs ?? OASIS_CAPS,
  ).catch(() => {
    throw new Error(`port ${port} is closed, or its peer has another identity or network key (--caps)`);
  });
}

function readConfig(path: string): v.InferOutput<typeof Config> {
  try {
    return v.parse(Config, JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new Error('its config cannot be read');
  }
}

function dial(keys: Keys, remote: string, caps: string): Promise<PeerClient> {
  return openClient({ keys, remote, caps, manifest: MANIFEST });
}
