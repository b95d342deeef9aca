// A match's private messages, and what the module and a page keep beside them. Never change the sample: add a migration.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ssbKeys from 'ssb-keys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FeedNotes } from '../../src/data/feed-notes.ts';
import { MatchIndex } from '../../src/matches/match-index.ts';
import { InboxNotice, MatchMessage, matchIdOf } from '../../src/matches/messages.ts';
import { Outbox } from '../../src/matches/page/outbox.ts';
import { Play } from '../../src/matches/play.ts';
import { readAs } from '../../src/ssb/message.ts';
import { admit, defending, FINISH, play } from '../games/tribunal/rooms.ts';
import { playDue } from '../support/match-moves.ts';
import { meet, startFriends } from '../support/network.ts';
import { tempDir } from '../support/serve.ts';
import { openTribunal, session } from '../support/tribunal-page.ts';
import duel from './version-1/ghostgrid-duel.json';
import sample from './version-1/match-messages.json';

const [OWL, FRIEND] = [1, 2].map((byte) => ssbKeys.generate('ed25519', Buffer.alloc(32, byte)).id);
const ID = 'e1678fbfa215120aa52f34e7563f5d9b';

test('the messages give the same match, reminder and rematch', () => {
  const entries = [];
  const onEntry = (match, entry) => match.id === ID && entries.push(entry);
  const index = new MatchIndex({ me: OWL, isFollowed: () => true, onEntry });
  for (const message of sample.messages.map((each) => ({ ...each, arrived: 1 }))) {
    if (message.content.type === 'post') index.addNotice(readAs(InboxNotice, message));
    else index.add(readAs(MatchMessage, message));
  }
  const match = index.find(ID);
  const play = new Play(match, undefined, OWL, entries);
  expect([match.game, match.rules]).toEqual(['ghostgrid', 1]);
  expect(play.standing()).toMatchObject({
    summary: { text: 'Round 1' },
    winners: [match.members.indexOf(OWL)],
  });
  expect(index.all().find(({ rematchOf }) => rematchOf === ID).members[0]).toBe(FRIEND);
  expect(play.updates).toEqual([
    { ...sample.messages[2].content.update, id: '1-2-3', from: OWL },
    { payload: null, result: { winners: [OWL] }, id: '4-5-6', from: FRIEND },
    { payload: null, left: true, id: ' left', from: FRIEND },
  ]);
  expect(match.reminded).toEqual({ [FRIEND]: Date.UTC(2026, 11, 29, 5) });
});

test('a duel of the release is listed by its rules, and goes on from the moves that its pages sent', async () => {
  const [ana, ben] = await startFriends(2);
  const members = [ana.id, ben.id];
  const id = matchIdOf(ana.id, 'n');
  ana.peer.tell(members, { kind: 'invite', nonce: 'n', game: 'ghostgrid', members });
  for (const [at, { from, ...update }] of duel.updates.slice(0, 2).entries())
    ana.peer.tell(members, { kind: 'update', match: id, id: `u${at}`, update });
  meet(ana, ben);
  expect(await ben.match(id)).toMatchObject({ yourTurn: true, updates: 2 });
  expect(await playDue(ben, id)).toMatchObject([{ type: 'turn', game: 1 }]);
});

test('what was seen and what was tried are remembered', () => {
  const folder = tempDir();
  const read = (name: string, key: string) => {
    writeFileSync(join(folder, name), JSON.stringify(sample.files[name]));
    return new FeedNotes(OWL, name, { folderOf: () => folder, warn: expect.unreachable }, 0).get(key);
  };
  expect([read('seen-matches.json', ID), read('tried-messages.json', '%AAAAAAAAAAAA')]).toEqual([3, 1]);
});

test('an unsent update is still to be sent, and a submitted game still submitted', () => {
  const { window, text } = openTribunal(
    { session: session(play(defending(), admit('a'), FINISH)) },
    (early) => {
      for (const [key, save] of Object.entries(sample.browser))
        early.localStorage.setItem(key, JSON.stringify(save));
    },
  );
  expect(text('.submitted')).toContain('Hall of Fame');
  vi.stubGlobal('localStorage', window.localStorage);
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(new Outbox(`oasis-games.match.${OWL}.${ID}.unsent.`).entries).toEqual([
    { id: '7-8-9', order: 1, update: { payload: 'kept' } },
  ]);
});
