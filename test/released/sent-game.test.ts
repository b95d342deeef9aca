// An invitation to an added game, its blob, an update in parts, and what is stored of them. Never change the sample.
import ssbKeys from 'ssb-keys';
import { expect, test } from 'vitest';
import { box } from '../../src/ssb/private-messages.ts';
import { meet, memoryPeer, startFriend } from '../support/network.ts';
import { writeFiles } from '../support/oasis.ts';
import { shareBlobs, shellOf } from '../support/sent-games.ts';
import sample from './version-1/sent-game.json';

test('a game that was accepted still comes, and its updates keep their serials', async () => {
  const peers = [1, 2].map((byte) => memoryPeer(ssbKeys.generate('ed25519', Buffer.alloc(32, byte))));
  const ids = peers.map(({ id }) => id);
  const owl = await startFriend(peers[0]);
  // The friend's come first in the log, and the stored order says otherwise.
  for (const { author, content } of sample.messages.toSorted(
    (a, b) => ids.indexOf(b.author) - ids.indexOf(a.author),
  )) {
    peers[ids.indexOf(author)].write(box(content, ids));
    meet(owl, { peer: peers[1] });
  }
  shareBlobs(owl.peer).hold(Buffer.from(sample.blob, 'base64'));
  const files = Object.entries(sample.files).map(([path, content]) => [path, JSON.stringify(content)]);
  await owl.restart(() => writeFiles(owl.dataDir, Object.fromEntries(files)));

  await expect.poll(async () => (await shellOf(owl, sample.game, sample.match)).hasFrame).toBe(true);
  expect((await owl.updates(sample.match)).map(({ serial, payload }) => [serial, payload])).toEqual([
    [1, 'crossed'],
    [2, 'first'],
    [3, 'x'.repeat(4100)],
  ]);
});
