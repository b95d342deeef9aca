// ssb-blobs, over our own store. Its own plugin would open a LevelDB for its pushes, which the module repeats anyway.
import type { Callback, Source } from '../../handle.ts';

const { join }: typeof import('node:path') = require('node:path');
const pull = require('pull-stream');
const Notify = require('pull-notify');
const inject = require('ssb-blobs/inject');
const { BLOB_LIMITS, BlobStore }: typeof import('../blob-store.ts') = require('../blob-store.ts');

/** ssb-blobs remembers every blob that a neighbour has named. Past this many, it is told only of the user's own. */
const MAX_NAMED = 50_000;
const ID_LENGTH = 52;

interface Neighbour {
  id: string;
  blobs: { get(request: unknown): Source; createWants(): Source };
}

interface Server {
  id: string;
  on(event: 'rpc:connect', listener: (rpc: Neighbour) => void): void;
}

function init(server: Server, { path }: { path: string }): object {
  const store = new BlobStore(join(path, 'blobs'));
  const stored = Notify();
  store.events.on('stored', stored);
  let onPush = (_pushed: object): void => {};
  const blobs = inject(
    {
      size: (id: string, cb: Callback<number | null>) => cb(null, store.sizeOf(id) ?? null),
      add: (id: string, cb: Callback<string>) => (source: Source) =>
        store.add(id, source).then(() => cb(null, id), cb),
      ls: () => stored.listen(),
      isEmptyHash: () => false,
    },
    {
      updates: (listener: typeof onPush) => (onPush = listener),
      onReady: (listener: () => void) => listener(),
      add(id: string, cb: Callback<unknown>) {
        onPush({ [id]: -1 });
        cb(null);
      },
      remove() {},
    },
    server.id,
    { max: BLOB_LIMITS.bytes, legacy: false },
  );

  const named = new Set<string>();
  /** A negative number is a want, and any other the size of what the neighbour has. */
  const isWorthHearing = ([id, number]: [string, unknown]): boolean => {
    if (id.length !== ID_LENGTH || !(Number(number) < BLOB_LIMITS.bytes)) return false;
    if (named.size < MAX_NAMED) named.add(id);
    return named.has(id) || store.own.has(id) || store.sizeOf(id) !== undefined;
  };
  // ssb-blobs answers a want at once only if the store does, and would then miscount a message that has several.
  const oneByOne = (wants: unknown): object[] =>
    Object.entries(wants ?? {})
      .filter(isWorthHearing)
      .map(([id, number]) => ({ [id]: number }));
  server.on('rpc:connect', ({ id, blobs: theirs }) => {
    if (id === server.id) return;
    const createWants = (): Source => pull(theirs.createWants(), pull.map(oneByOne), pull.flatten());
    blobs._onConnect({ id, blobs: { get: theirs.get, createWants } });
  });

  const asOwn =
    (method: string) =>
    (id: string, cb: unknown): unknown => {
      store.own.add(id);
      return blobs[method](id, cb);
    };
  return {
    get: (request: unknown) => store.get(request),
    createWants: blobs.createWants,
    ...Object.fromEntries(['add', 'size', 'want', 'push'].map((method) => [method, asOwn(method)])),
  };
}

export = {
  name: 'blobs',
  manifest: { get: 'source', createWants: 'source' },
  permissions: { anonymous: { allow: ['get', 'createWants'] } },
  init,
};
