import { randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pull from 'pull-stream';
import { expect, onTestFinished, test } from 'vitest';
import { parsePeerAddress } from '../../src/ssb/address.ts';
import { attachPeer } from '../../src/ssb/attached.ts';
import { addBlob, blobIdOf, pushBlob, readBlob, sizeOfBlob, wantBlob } from '../../src/ssb/blobs.ts';
import { BLOB_LIMITS, BlobStore } from '../../src/ssb/embedded/blob-store.ts';
import { EmbeddedPeer } from '../../src/ssb/embedded/peer.ts';
import { collect, freePort, startPeer } from '../support/peer.ts';
import { tempDir } from '../support/serve.ts';

async function embedded(options = {}) {
  const peer = await EmbeddedPeer.start({ dataDir: tempDir(), warn() {}, ...options });
  onTestFinished(() => peer.close());
  return { peer, blobs: (await peer.open()).blobs };
}

test.each(['stock', 'embedded'])(
  'a pushed blob waits at a %s pub for a friend who comes later',
  async (kind) => {
    const stock = kind === 'stock' && (await startPeer({ port: await freePort(), blobs: true }));
    const own = !stock && (await embedded({ listen: { host: '127.0.0.1', port: 0 } }));
    const pub = parsePeerAddress((stock || own.peer).address);
    const bytes = randomBytes(300_000);
    const id = blobIdOf(bytes);

    const ana = await embedded();
    await addBlob(ana.blobs, bytes);
    await pushBlob(ana.blobs, id);
    await ana.peer.addPeer(pub);
    await expect.poll(() => sizeOfBlob(stock ? stock.client.blobs : own.blobs, id)).toBe(bytes.length);
    await ana.peer.close();

    const ben = await embedded();
    const wanted = wantBlob(ben.blobs, id);
    await ben.peer.addPeer(pub);
    await wanted;
    expect((await readBlob(ben.blobs, id)).equals(bytes)).toBe(true);
  },
);

test('an attached peer stores a blob, and is never sent one that would end its process', async () => {
  const { folder, child } = await startPeer({ blobs: true });
  const attached = await attachPeer(folder);
  onTestFinished(() => attached.close());
  const { blobs } = await attached.open();
  await expect(addBlob(blobs, Buffer.alloc(5 * 1024 * 1024))).rejects.toThrow('takes no blob');
  const bytes = randomBytes(200_000);
  await addBlob(blobs, bytes);
  expect((await readBlob(blobs, blobIdOf(bytes))).equals(bytes)).toBe(true);
  expect(child.exitCode).toBe(null);
});

function smallStore(folder = join(tempDir(), 'blobs')) {
  const limits = { ...BLOB_LIMITS, bytes: 1000, keptBytes: 2500, keptCount: 4, comingBytes: 1500 };
  const store = new BlobStore(folder, limits);
  const add = async (size: number, isOwn = false) => {
    const bytes = randomBytes(size);
    if (isOwn) store.own.add(blobIdOf(bytes));
    await store.add(blobIdOf(bytes), pull.values([bytes]));
    return blobIdOf(bytes);
  };
  return { store, folder, add };
}

test.each([1, 65_536, 65_537])('a blob of %i bytes is read as it was stored', async (size) => {
  const [store, bytes] = [new BlobStore(join(tempDir(), 'blobs')), randomBytes(size)];
  await store.add(blobIdOf(bytes), pull.values([bytes]));
  const chunks = await collect(pull(store.get({ key: blobIdOf(bytes) }), pull.take(5)));
  expect([chunks.length, Buffer.concat(chunks).equals(bytes)]).toEqual([Math.ceil(size / 65_536), true]);
});

test("what is kept for others has a cap in bytes and in number, and the user's own blobs stay", async () => {
  const { store, folder, add } = smallStore();
  const ids = [await add(1000, true), await add(1000), await add(1000), await add(1000)];
  expect(ids.map((id) => store.sizeOf(id))).toEqual([1000, undefined, 1000, 1000]);
  for (let count = 0; count < 10; count++) await add(1);
  expect(readdirSync(folder)).toHaveLength(5);

  writeFileSync(join(folder, 'cut-by-a-kill.new'), '');
  expect(smallStore(folder).store.sizeOf(ids[0])).toBe(1000);
  expect(readdirSync(folder)).toHaveLength(5);
});

test('a download that never ends, is another blob, or is one too many leaves nothing behind', async () => {
  const { store, folder, add } = smallStore();
  await add(1);
  const id = blobIdOf(Buffer.from('game'));
  for (const source of [
    pull.infinite(() => Buffer.alloc(10)),
    pull.values([Buffer.from('other')]),
    pull.values([7]),
  ])
    await expect(store.add(id, source)).rejects.toThrow('too large, or is another');

  let cut;
  const chunks = [Buffer.alloc(900)];
  const stalled = store.add(id, (_, cb) => {
    cut = cb;
    if (chunks.length > 0) cb(null, chunks.pop());
  });
  await expect(add(900)).rejects.toThrow();
  await add(900, true);
  cut(new Error('The connection is lost'));
  await expect(stalled).rejects.toThrow('lost');
  await add(900);
  expect(readdirSync(folder)).toHaveLength(3);
});
