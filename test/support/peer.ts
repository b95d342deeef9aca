import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pull from 'pull-stream';
import { onTestFinished } from 'vitest';
import { load } from '../../src/data/package.ts';
import { makePeerAddress, OASIS_CAPS } from '../../src/ssb/address.ts';
import { generateKeys, readSecret } from '../../src/ssb/client.ts';
import { start, stopProcess, tempDir } from './serve.ts';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await promisify(probe.close.bind(probe))();
  return port;
}

export function collect(source) {
  return new Promise((resolve, reject) =>
    pull(
      source,
      pull.collect((error, items) => (error ? reject(error) : resolve(items))),
    ),
  );
}

/** Somebody else's feed. `write` signs the next message, with whatever date its author cares to claim. */
export function otherAuthor() {
  const keys = generateKeys();
  let [previous, sequence] = [null, 0];
  const write = (content: unknown, timestamp: unknown = Date.now()) => {
    const unsigned = { previous, sequence: ++sequence, author: keys.id, timestamp, hash: 'sha256', content };
    const message = load('ssb-keys').signObj(keys, JSON.parse(JSON.stringify(unsigned)));
    previous = keyOf(message);
    return message;
  };
  return {
    id: keys.id,
    write,
    score: (game: string, score: unknown, more = {}) => write({ type: 'gameScore', game, score, ...more }),
  };
}

export function keyOf(message): string {
  return load('ssb-validate').id(message);
}

/**
 * A real ssb-server in a process of its own, and an ssb-client on it. Pass the same `folder` to restart it. Its streams
 * decrypt. With `unboxes` it has `private.unbox` too, or only that, as Oasis has.
 */
export async function startPeer({
  folder = tempDir(),
  port = 0,
  socket = true,
  caps = OASIS_CAPS,
  unboxes = undefined as 'only' | 'too',
  blobs = false,
  dials = undefined as string,
} = {}) {
  rmSync(join(folder, 'socket'), { force: true });
  const { child, printed } = start([
    process.execPath,
    join(import.meta.dirname, 'peer-process.cjs'),
    JSON.stringify({ folder, port, socket, caps, unboxes, blobs, dials }),
  ]);
  await printed(/listening/);

  const keys = readSecret(join(folder, 'secret'));
  const address = makePeerAddress('127.0.0.1', port, keys.id);
  const remote = socket
    ? `unix:${join(folder, 'socket')}~noauth:${keys.public.replace('.ed25519', '')}`
    : address;
  const client = await promisify(load('ssb-client/client'))({
    keys,
    remote,
    config: { caps: { shs: caps } },
  });
  onTestFinished(() => void client.close(true, () => {}));

  const feedOf = async (id: string) =>
    (await collect(client.createUserStream({ id }))).map(({ value }) => value.content);
  return {
    id: keys.id,
    folder,
    address,
    child,
    client,
    cooler: { open: async () => client },
    publish: promisify(client.publish),
    add: (...messages) => Promise.all(messages.map((message) => promisify(client.add)(message))),
    feedOf,
    /** The content of every message that this peer itself has published. */
    published: () => feedOf(keys.id),
    stop: (signal?: NodeJS.Signals) => stopProcess(child, signal),
  };
}
