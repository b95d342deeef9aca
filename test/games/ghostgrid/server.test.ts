import { expect, test } from 'vitest';
import {
  campaignScore,
  makeReplay,
  opponents,
  simulateCampaign,
} from '../../../src/games/ghostgrid/index.ts';
import { server } from '../../../src/games/ghostgrid/server.ts';

const { check, challengeOf, dailyChallenge, maxScore } = server.replays;
const campaign = simulateCampaign({ seed: 7, difficulty: 'hard' }, opponents.normal);
const replay = makeReplay(campaign);

test.each(
  [
    ['a true replay', replay, { status: 'legal', score: campaignScore(campaign) }],
    ['a cut one', replay.slice(0, -1), { status: 'false', reason: 'the replay is cut off' }],
    ['an over-long one', replay.padEnd(7601, 'A'), { status: 'false', reason: 'the replay is too long' }],
    [
      'one moved to another seed',
      replay.replace('.7.', '.8.'),
      { status: 'false', reason: expect.any(String) },
    ],
    ['a later version', `2${replay.slice(1)}`, { status: 'unknownVersion' }],
    ['no replay at all', 'hello', { status: 'unknownVersion' }],
  ].map(([what, text, verdict]) => ({ what, text, verdict })),
)('$what gets its verdict', ({ text, verdict }) => {
  expect(check(text)).toEqual(verdict);
});

test("a replay's challenge is its seed and difficulty, read from the header alone", () => {
  expect(challengeOf(replay)).toBe('seed=7&difficulty=hard');
  expect(challengeOf('1.-2.easy.1.AAAA')).toBe('seed=-2&difficulty=easy');
  expect(['1.x.easy.1.A', '2.7.hard.1.A', ''].map(challengeOf)).toEqual([null, null, null]);
});

test('the daily challenge is hard, on the seed YYYYMMDD', () => {
  expect(dailyChallenge('2026-12-25')).toBe('seed=20261225&difficulty=hard');
});

test('the highest score is six perfect games, each won in the earliest round that skip edges allow', () => {
  const timeBonuses = [27 / 30, 29 / 30, 36 / 40, 38 / 40, 46 / 50, 48 / 50].map((left) =>
    Math.floor(500 * left + 1e-9),
  );
  expect(maxScore).toBe(timeBonuses.reduce((all, bonus) => all + 9500 + bonus, 0));
});
