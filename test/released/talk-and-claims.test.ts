// Lines of talk, a match's days, a claim and an open challenge. Never change the sample: add a migration.
import { expect, test } from 'vitest';
import { SERVERS } from '../../src/generated/servers.ts';
import { MatchIndex } from '../../src/matches/match-index.ts';
import { MatchMessage } from '../../src/matches/messages.ts';
import { Play } from '../../src/matches/play.ts';
import { readAs } from '../../src/ssb/message.ts';
import { meet, startFriends } from '../support/network.ts';
import sample from './version-1/talk-and-claims.json';

test('the messages give the same talk, and the same win by a claim', () => {
  const me = sample.messages[0].author;
  const entries = [];
  const index = new MatchIndex({ me, isFollowed: () => true, onEntry: (_, entry) => entries.push(entry) });
  for (const message of sample.messages) index.add(readAs(MatchMessage, message));
  const match = index.find(sample.id);
  const play = new Play(match, SERVERS.get('ghostgrid').match, me, entries);
  expect([match.days, play.talk.lines.map(({ text }) => text)]).toEqual([3, ['Good luck', 'You too']]);
  expect(play.standing()).toMatchObject({ ending: 'decided', winners: [0], silent: [1] });
});

test('an open challenge is still offered in its week', async () => {
  const [ana, ben] = await startFriends(2);
  for (const { peer } of [ana, ben]) peer.clock.ahead = sample.challenge.at - Date.now();
  ana.peer.write(sample.challenge);
  meet(ana, ben);
  expect(await ben.text('/games')).toMatch(/Open challenges.*3 days a move.*accept-challenge/);
});
