// The evidence that was never read in court, and the fields that travel beside a move of version 1.
import { expect, test } from 'vitest';
import { makeUpdate, readLog } from '../../../../src/games/kit/match-rules.ts';
import { TRIAL_RULES } from '../../../../src/games/tribunal/trial/rules.ts';
import { trialOf } from '../../../../src/games/tribunal/trial/trial.ts';
import { trialView } from '../../../../src/games/tribunal/trial/view.ts';
import { type Log, newLog, OPEN, playUntil, send, verdictsOf, viewOf } from './play.ts';

/** Member 3 ends in the dock. Each other member also names a second suspect, in the first case with these words. */
function ballot(about: string, text: string, showsUnread?: boolean) {
  const evidence = [
    { about, line: { text } },
    ...(showsUnread ? [{ about: '3', line: { text: 'Read' } }] : []),
  ];
  const answers = [0, 1, 2].map((index) => ({
    case: index,
    accused: ['3', about],
    prediction: '3',
    evidence: index === 0 ? evidence : [],
  }));
  return { type: 'caseVoting', answers, showsUnread };
}

const withBallots = (...ballots): Log =>
  ballots.reduce((log, move, member) => send(log, member, move), send(newLog(4), 0, { ...OPEN, cases: 3 }));
const voted = withBallots(ballot('2', 'Zeta', true), ballot('2', 'Alpha', true), ballot('0', 'Promised'), {
  type: 'caseVoting',
  answers: [0, 1, 2].map((index) => ({ case: index, accused: ['1'], prediction: '3', evidence: [] })),
});
const finished = playUntil(voted, 'finished');
const unreadFor = (log: Log, member: number, blocked = []) =>
  trialView(trialOf(log), member, blocked).cases[0].unread;
const allViews = (log: Log) => JSON.stringify([0, 1, 2, 3].map((member) => viewOf(log, member)));

test('unread evidence is in no view until the end, and never if its writer was not told', () => {
  const { charge } = viewOf(voted, 3).cases[0];
  const judging = send(voted, 3, {
    type: 'defense',
    answers: [{ ...charge, defense: 'deflect', target: '0' }],
  });
  for (const log of [withBallots(voted.moves[0][1]), voted, playUntil(judging, 'defenseVoting')])
    expect(allViews(log)).not.toMatch(/Zeta|Alpha|Promised/);
  expect(unreadFor(finished, 3)).toMatchObject([
    { about: '2', line: { text: 'Alpha' }, author: null, applaud: null },
    { about: '2', line: { text: 'Zeta' }, author: null, applaud: null },
  ]);
  expect(allViews(finished)).not.toContain('Promised');
});

test('a later ballot cannot give leave for an earlier one, and one that a close left out shows nothing', () => {
  expect(allViews(send(finished, 2, ballot('0', 'Promised', true)))).not.toContain('Promised');
  const closed = send(voted, 0, { type: 'close', phase: 'caseVoting', counted: [0, 2, 3], seen: [] });
  expect(unreadFor(playUntil(closed, 'finished'), 3).map(({ line }) => line)).toEqual([{ text: 'Zeta' }]);
});

test('nothing in a view tells who wrote which line, and applause cannot ask', () => {
  const swapped = structuredClone(finished);
  [swapped.moves[0][1], swapped.moves[1][0]] = [swapped.moves[1][0], swapped.moves[0][1]];
  expect(unreadFor(swapped, 3)).toEqual(unreadFor(finished, 3));
  const intent = { type: 'applaudLine', case: 0, line: unreadFor(finished, 3)[0].id };
  expect(TRIAL_RULES.check(trialOf(finished), 3, intent).ok).toBe(false);
});

test("a blocked member's line is hidden, and a struck one is gone for everyone", () => {
  expect(unreadFor(finished, 3, [1]).map(({ line }) => line)).toEqual([
    { key: 'blockedLine' },
    { text: 'Zeta' },
  ]);
  const { strike } = unreadFor(finished, 0)[0];
  expect([unreadFor(finished, 1)[0].strike, TRIAL_RULES.check(trialOf(finished), 1, strike).ok]).toEqual([
    null,
    false,
  ]);
  const { move } = TRIAL_RULES.check(trialOf(finished), 0, strike);
  for (const each of [move, { ...move, case: 1 }])
    expect(allViews(send(finished, 0, each))).not.toContain('Alpha');
});

test('an added field travels beside its move, and a bad one loses nothing but itself', () => {
  const members = ['@0', '@1', '@2', '@3'];
  const own = { type: 'case', text: 'Who…', title: 'Keeper', packText: 'Who has it?' };
  const log = playUntil({ ...voted, moves: voted.moves.with(0, [own, ...voted.moves[0]]) }, 'finished');
  const updates = log.moves.flatMap((sent, member) =>
    sent.map((move) => ({
      ...makeUpdate(TRIAL_RULES, { move, after: trialOf(log) }, members, member),
      from: members[member],
    })),
  );
  expect(JSON.stringify(updates.map(({ payload }) => payload.move))).not.toMatch(/packText|showsUnread/);
  const readWith = (more: object) =>
    readLog(
      TRIAL_RULES,
      log.id,
      members,
      updates.map((each) => ({ ...each, payload: { ...each.payload, ...more } })),
    );
  expect(allViews(readWith({}))).toBe(allViews(log));
  for (const bad of [7, 'a\u0001', 'x'.repeat(301), {}]) {
    const read = readWith({ packText: bad, showsUnread: bad });
    expect(verdictsOf(trialOf(read))).toEqual(verdictsOf(trialOf(log)));
    expect([allViews(read).includes('Who…'), allViews(read).includes('Alpha')]).toEqual([true, false]);
  }
});
