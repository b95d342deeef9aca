// Messages with `rules`, `at`, `language` and `instead`, the cache of them, and the embedded peer's two small files.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MatchCache } from '../../src/matches/cache.ts';
import { MatchIndex } from '../../src/matches/match-index.ts';
import { InboxNotice, MatchMessage } from '../../src/matches/messages.ts';
import { replacedRematches } from '../../src/matches/rematches.ts';
import { Dialer } from '../../src/ssb/embedded/dialer.ts';
import { openStore } from '../../src/ssb/embedded/store.ts';
import { readAs } from '../../src/ssb/message.ts';
import { writeFiles } from '../support/oasis.ts';
import { tempDir } from '../support/serve.ts';
import sample from './version-1/match-rematches.json';

const [creator, friend] = sample.messages[0].content.members;

test('of two rematches that crossed, the same one is kept', () => {
  const index = new MatchIndex({ me: creator, isFollowed: () => true, onEntry() {} });
  for (const message of sample.messages.map((each) => ({ ...each, arrived: 1 }))) {
    if (message.content.type === 'post') index.addNotice(readAs(InboxNotice, message));
    else index.add(readAs(MatchMessage, message));
  }
  const [[other, kept]] = replacedRematches(index.all(), (id) => index.find(id));
  expect(other).toMatchObject({ members: [friend, creator], left: [0, 1], instead: kept.id });
  expect(kept).toMatchObject({ members: [creator, friend], rules: 1, language: 'en', told: [1] });
});

test('a cache of an earlier version is passed over, though its rules are the same', () => {
  const folder = tempDir();
  writeFiles(`${folder}/match-cache`, sample.cache);
  const { rules } = JSON.parse(sample.cache['index.json']);
  expect(
    new MatchCache(creator, rules, { folderOf: () => folder, warn: expect.unreachable }).read(),
  ).toBeUndefined();
});

test("an unfollowed friend's address is still known", () => {
  const folder = tempDir();
  writeFiles(folder, { 'former-peers.json': JSON.stringify(sample.files['former-peers.json']) });
  const dialer = new Dialer(folder, { warn: expect.unreachable, onFailure() {} });
  dialer.remember({ id: friend, address: null }, false);
  expect(dialer.peers[0].address).toMatch(/^net:127\.0\.0\.1:8008~shs:/);
});

test('the note of how much of the log is whole is read, and not set aside as damaged', async () => {
  const folder = tempDir();
  await openStore(folder, expect.unreachable);
  writeFiles(folder, { 'checked-log.json': JSON.stringify(sample.files['checked-log.json']) });
  await openStore(folder, expect.unreachable);
  expect(readdirSync(folder).sort()).toEqual(['checked-log.json', 'flume', 'secret']);
});
