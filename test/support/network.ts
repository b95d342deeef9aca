// Friends whose modules are real and whose logs are in memory, so that a test decides who has heard what.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../src/games/kit/days.ts';
import { generateKeys } from '../../src/ssb/client.ts';
import { box, unboxWith } from '../../src/ssb/private-messages.ts';
import { ownClock } from './clock.ts';
import { asPlayer } from './matches.ts';
import { mountModule } from './module.ts';
import { tempDir } from './serve.ts';

/** A peer with ssb-db's streams. `failPublish` may throw, or return a promise that holds a publish up. */
export function memoryPeer(keys = generateKeys()) {
  const clock = ownClock();
  const opened = new Map();
  let log = [];
  const streams = new Set<(item: object) => void>();
  const feedOf = (id: string) => log.filter(({ value }) => value.author === id);
  const append = (item) => {
    log.push({ ...item, timestamp: clock.now() });
    for (const push of streams) clock.run(() => push(log.at(-1)));
    return item;
  };
  const write = (content) => {
    const value = { author: keys.id, sequence: feedOf(keys.id).length + 1, timestamp: clock.now(), content };
    return append({ key: `%${randomUUID()}`, value });
  };
  const stream = (isWanted, { live, reverse, limit }) => {
    const old = log.filter(isWanted);
    const items = live ? [...old, { sync: true }] : (reverse ? old.reverse() : old).slice(0, limit);
    let waiting;
    const push = (item) => {
      if (isWanted(item)) items.push(item);
      if (waiting && items.length > 0) read(null, waiting);
    };
    const read = (abort, cb) => {
      waiting = undefined;
      if (abort) streams.delete(push);
      if (abort || (items.length === 0 && !live)) cb(true);
      else if (items.length > 0) cb(null, items.shift());
      else waiting = cb;
    };
    if (live) streams.add(push);
    return read;
  };
  const peer = {
    id: keys.id as string,
    clock,
    unboxed: 0,
    failPublish: (_content: object): unknown => undefined,
    feedOf,
    write,
    /** Publishes whatever it likes in a match, as a changed peer or an earlier release would. */
    tell: (members: string[], content: object) =>
      write(box({ type: 'gameMatch', version: 1, ...content }, members)),
    /** The content of an author's private messages that this peer can read. */
    privateOf: (id: string = keys.id) =>
      feedOf(id).flatMap(
        ({ value }) => (typeof value.content === 'string' && unboxWith(keys, value.content)) || [],
      ),
    /** Everybody's, each with its author and the time at which it came. */
    received: () =>
      log.flatMap(({ value: { author, content }, timestamp }) => {
        if (typeof content !== 'string') return [];
        if (!opened.has(content)) opened.set(content, unboxWith(keys, content));
        const plain = opened.get(content);
        return plain ? { ...plain, author, arrived: author === keys.id ? plain.at : timestamp } : [];
      }),
    /** Copies what another peer has of one feed, or of all. */
    hear(other, author?: string) {
      for (const item of other.log().filter(({ value }) => (author ?? value.author) === value.author))
        if (item.value.author !== keys.id && item.value.sequence > feedOf(item.value.author).length)
          append(item);
    },
    log: () => log,
    /** As Oasis 1.x does: the user's messages get new keys, and come after everyone else's. */
    repair() {
      const own = feedOf(keys.id);
      log = log.filter((item) => !own.includes(item));
      for (const { value } of own) write(value.content);
    },
    handle: {
      whoami: (cb) => cb(null, { id: keys.id }),
      async publish(content, cb) {
        try {
          await peer.failPublish(typeof content === 'string' ? unboxWith(keys, content) : content);
          cb(null, write(content));
        } catch (error) {
          cb(error);
        }
      },
      get: (key, cb) => cb(null, log.find((item) => item.key === key)?.value),
      createLogStream: (options) => stream(() => true, options),
      createUserStream: (options) => stream(({ value }) => value.author === options.id, options),
      private: { unbox: (ciphertext) => ++peer.unboxed && unboxWith(keys, ciphertext) },
    },
  };
  return peer;
}

/** A module on such a peer, with the requests of a player. */
export async function startFriend(peer = memoryPeer(), options = {}) {
  const dataDir = tempDir();
  const warnings: string[] = [];
  const mount = async () =>
    asPlayer(
      await peer.clock.run(() =>
        mountModule({
          cooler: { open: async () => peer.handle },
          dataDir,
          warn: (warning) => warnings.push(warning),
          before: (_, next) => peer.clock.run(next),
          ...options,
        }),
      ),
    );
  const friend = {
    ...(await mount()),
    peer,
    dataDir,
    warnings,
    loseCache: () => rmSync(join(dataDir, 'match-cache'), { recursive: true, force: true }),
    async restart(meanwhile: () => unknown = () => {}) {
      await friend.close();
      meanwhile();
      Object.assign(friend, await mount());
    },
  };
  return friend;
}

export type Friend = Awaited<ReturnType<typeof startFriend>>;

export const NAMES = ['Ana', 'Ben', 'Cai', 'Dee', 'Eli', 'Fay', 'Gus'];

/** They have names, follow each other, and have all met. */
export async function startFriends(count: number, options = {}) {
  const peers = Array.from({ length: count }, () => memoryPeer());
  for (const [at, peer] of peers.entries()) {
    peer.write({ type: 'about', about: peer.id, name: NAMES[at] });
    for (const { id } of peers)
      if (id !== peer.id) peer.write({ type: 'contact', contact: id, following: true });
  }
  meet(...peers.map((peer) => ({ peer })));
  return Promise.all(peers.map((peer) => startFriend(peer, options)));
}

export function passDays(days: number, ...friends: Pick<Friend, 'peer'>[]) {
  for (const { peer } of friends) peer.clock.ahead += days * DAY_MS;
}

export function meet(...friends: Pick<Friend, 'peer'>[]) {
  for (const one of friends) for (const other of friends) one.peer.hear(other.peer);
}
