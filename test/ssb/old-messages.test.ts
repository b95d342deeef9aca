import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../src/games/kit/random.ts';
import { call, collectWhile } from '../../src/ssb/calls.ts';
import { recordEnds } from '../../src/ssb/embedded/log-file.ts';
import { EmbeddedPeer } from '../../src/ssb/embedded/peer.ts';
import { logPath, peerFolder } from '../../src/ssb/embedded/store.ts';
import { readLog } from '../../src/ssb/log-reader.ts';
import { keyOf, otherAuthor } from '../support/peer.ts';
import { tempDir } from '../support/serve.ts';

const TYPES = ['gameScore', 'about'];

async function openPeer(dataDir: string) {
  const peer = await EmbeddedPeer.start({ dataDir, warn: () => {} });
  onTestFinished(() => peer.close());
  const handle = await peer.open();
  const add = (message) => call((cb) => handle.add(message, cb));
  return { peer, handle, add };
}

/** A closed peer's log of about 2 MB, in which posts quote the wanted types and ciphertext has none. */
async function busyLog() {
  const [dataDir, author, random] = [tempDir(), otherAuthor(), createRandom('log')];
  const messages = Array.from({ length: 600 }, (_, at) => {
    const text = 'ñ😀 "type":"about" '.repeat(random.int(0, 250));
    const contents = [
      ...TYPES.map((type) => ({ text, type })),
      { type: 'post', text, quoted: { type: 'gameScore' } },
      { type: 'gameScores', text },
      'c2VjcmV0.box',
    ];
    return author.write(at === 300 ? { type: 'post', text: 'spoilt' } : random.pick(contents));
  });
  const { peer, handle, add } = await openPeer(dataDir);
  await Promise.all(messages.map(add));
  await collectWhile(handle.messagesByType({ type: 'post', limit: 1 }), () => true);
  await peer.close();
  const wanted = messages.filter(({ content }) => TYPES.includes(content.type)).map(keyOf);
  return { dataDir, author, wanted, log: logPath(peerFolder(dataDir)) };
}

function follow(handle) {
  const keys = new Set();
  const wanted = { fromAnyone: TYPES, fromUser: [] };
  const reader = readLog({ handle, id: handle.id }, wanted, ({ key }) => keys.add(key));
  onTestFinished(reader.stop);
  return { reader, keys };
}

test("the embedded peer's old messages are found by sifting its log, with none missed and none mistaken", async () => {
  const { dataDir, wanted } = await busyLog();
  const { handle } = await openPeer(dataDir);
  const { reader, keys } = follow(handle);
  await expect.poll(() => reader.caughtUp).toBe(true);
  // In the log's order, where the index would give one type after the other.
  expect([...keys]).toEqual(wanted);
});

test('past a damaged record, the index by type finds them instead', async () => {
  const { dataDir, wanted, log } = await busyLog();
  const bytes = readFileSync(log);
  const ends = recordEnds(bytes);
  writeFileSync(log, bytes.fill(0, ends[300] - 4, ends[300]));
  const { reader, keys } = follow((await openPeer(dataDir)).handle);
  await expect.poll(() => reader.caughtUp).toBe(true);
  expect(keys).toEqual(new Set(wanted));
});

test('no message is missed that arrives while the index by type is being rebuilt', async () => {
  const { dataDir, author, wanted, log } = await busyLog();
  rmSync(join(dirname(log), 'links'), { recursive: true });
  const { handle, add } = await openPeer(dataDir);
  const { keys } = follow(handle);
  for (let score = 0; score < 100; score++) {
    const message = author.score('tribunal', score);
    wanted.push(keyOf(message));
    await add(message);
  }
  await expect.poll(() => keys).toEqual(new Set(wanted));
});
