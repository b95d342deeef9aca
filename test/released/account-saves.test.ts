// @vitest-environment jsdom
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SavesJournal } from '../../src/games/kit/saves-journal.ts';
import { SaveStore } from '../../src/saves/store.ts';

const STORED = 'test/released/version-1/account-saves';

function journalFrom(file: string) {
  for (const [key, entry] of Object.entries(JSON.parse(readFileSync(`${STORED}/${file}`, 'utf8'))))
    localStorage.setItem(key, entry);
  return new SavesJournal('@me.ed25519', 'tribunal');
}

test("an account's saves open from their files", () => {
  const store = new SaveStore(STORED, expect.unreachable);
  expect(Object.fromEntries(store.list('tribunal', ''))).toMatchObject({
    sound: { revision: 'p0q7m2-4', earlier: ['k3f9x1-1'], text: '{"version":1,"data":true}' },
    session: { revision: 'p0q7m4-9', text: null },
  });
  expect(store.read('tribunal', 'spare.7').text).toContain('Who snored?');
});

test('a change and an erasure that wait in a browser are still there', () => {
  const journal = journalFrom('browser.json');
  expect(
    journal
      .unsentNames()
      .sort()
      .map((name) => journal.unsent(name)),
  ).toEqual([
    { base: 'k3f9x2-3', revision: 'z8r5t2-1', text: null },
    { base: 'p0q7m2-4', revision: 'z8r5t1-2', text: '{"version":1,"data":false}' },
  ]);
});

test('the text that a waiting change was made from is still there, for its own run alone', () => {
  const journal = journalFrom('browser-base.json');
  expect([journal.base('titles', 'z8r5t3'), journal.base('titles', 'z8r5t4')]).toEqual([
    '{"version":1,"data":[]}',
    null,
  ]);
});

test('so is a change that was sent and never answered', () => {
  const journal = journalFrom('browser-unanswered.json');
  expect([journal.unanswered('titles', 'z8r5t3'), journal.unanswered('titles', 'z8r5t4')]).toEqual([
    { base: 'p0q7m2-4', revision: 'z8r5t3-2', text: '{"version":1,"data":[]}' },
    undefined,
  ]);
});
