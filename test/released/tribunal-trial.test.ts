// Trials of version 1 are in people's feeds for good, and each peer works their verdicts out for itself. If a test here
// fails, friends would disagree: never update what is pinned, but keep the old behaviour and raise TRIAL_VERSION.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readLog } from '../../src/games/kit/match-rules.ts';
import { MAX_LINE_LENGTH } from '../../src/games/tribunal/rules/lines.ts';
import { READY_PLEAS } from '../../src/games/tribunal/rules/ready-lines.ts';
import { TRIAL_RULES } from '../../src/games/tribunal/trial/rules.ts';
import { trialOf } from '../../src/games/tribunal/trial/trial.ts';
import { trialView } from '../../src/games/tribunal/trial/view.ts';
import { viewOf, wordyTrial } from '../games/tribunal/trial/play.ts';
import { openTrialPage, SAMPLE_TRIAL as sample } from '../support/trial-page.ts';
import added from './version-1/tribunal-trial-added.json';
import saves from './version-1/tribunal-trial-saves.json';
import spare from './version-1/tribunal-trial-spare.json';
import strike from './version-1/tribunal-trial-strike.json';
import progress from './version-2/tribunal-trial-saves.json';

test('a whole trial of version 1, with a close and a member who left, ends as it did', () => {
  const trial = trialOf(readLog(TRIAL_RULES, sample.id, sample.members, sample.updates));
  const { result, players, cases } = trialView(trial, 2, []);
  expect(
    result.history.map((round) => [round.caseId, round.initialAccused, round.defense, round.finalAccused]),
  ).toEqual([
    ['normal-ego-3', '2', 'deny', '2'],
    ['normal-food-3', 'bot:mochi', 'admit', 'bot:mochi'],
    ['own-1', '1', 'deflect', '2'],
    ['normal-scheming-2', 'bot:mochi', 'admit', 'bot:mochi'],
    ['normal-drama-4', '2', 'deflect', 'bot:mochi'],
  ]);
  expect(result.players.map(({ score }) => score)).toEqual([9, 10, 6, 1]);
  expect(TRIAL_RULES.winners(trial)).toEqual([1]);
  expect(players.map(({ attendance }) => attendance)).toEqual(['left', 'done', 'closedOut', 'bot']);
  expect(players[1].titles).toEqual([{ caseId: 'suave-food-1' }, { text: 'Keeper of the Remote' }]);
  expect(cases[2].own.title).toBe('Godparent of Gadgets');
  expect(trialView(trial, 1).cases[0].lines[1]).toMatchObject({
    line: { key: 'evidence.general.2' },
    applause: 1,
    author: '0',
  });
});

test('a line that was struck out in version 1 stays out', () => {
  const trial = trialOf(readLog(TRIAL_RULES, sample.id, sample.members, [...sample.updates, strike]));
  expect(trialView(trial, 2, []).cases[0].lines.map(({ line }) => line)).toEqual([
    null,
    { key: 'evidence.general.2' },
    { text: 'Line 6611' },
  ]);
});

test('version 1 deals the same cases and seats, and its bots play and speak as they always did', () => {
  const hash = createHash('sha256');
  for (let match = 0; match < 90; match++) {
    const open = { type: 'open', mode: ['suave', 'normal', 'spicy'][match % 3], cases: 6, heard: [] };
    const log = { id: `match ${match}`, moves: [[open], []], left: [false, true] };
    const [, , firstBot] = trialOf(log).players;
    const answers = [0, 1, 2, 3, 4, 5].map((index) => ({
      case: index,
      accused: ['1'],
      prediction: '0',
      evidence: [],
    }));
    log.moves[0].push({ type: 'caseVoting', answers });
    const charges = trialView(trialOf(log), 0, []).cases.map(({ charge }) => charge);
    const defenses = charges.map((charge) => ({ ...charge, defense: 'deflect', target: firstBot }));
    log.moves[0].push({ type: 'defense', answers: defenses });

    for (const { id, now, lines } of trialView(trialOf({ ...log, left: [true, true] }), 0, []).cases) {
      const { votes, defense, target, judgements, finalAccused, awards } = now.currentRound;
      const played = [
        votes.map(({ player, accused, prediction }) => [player, accused, prediction]),
        [defense, target, finalAccused],
        judgements.map(({ player, accept }) => [player, accept]),
        awards.map(({ player, points }) => [player, points]),
        lines.map(({ line }) => line),
      ];
      hash.update(JSON.stringify([id, played]));
    }
  }
  expect(hash.digest('hex').slice(0, 16)).toBe('952113d574c3c408');
});

test('version 1 reads, applauds and strikes the same lines, repeated ready ones included', () => {
  const hash = createHash('sha256');
  for (let seed = 0; seed < 20; seed++) {
    for (const { lines } of viewOf(wordyTrial(seed), 0).cases)
      hash.update(
        JSON.stringify(lines.map((each) => [each.id, each.kind, each.line, each.applause, each.isApplauded])),
      );
  }
  expect(hash.digest('hex').slice(0, 16)).toBe('6e85118ebb5ea789');
});

test('version 1 offers no line that an earlier release would drop, and the answer with it', () => {
  expect([MAX_LINE_LENGTH, READY_PLEAS.at(-1)]).toEqual([100, 'excuse.anyone.6']);
});

test("a member's stored answers still open, and the table hands on what their browser did", async () => {
  const visit = await openTrialPage(1, sample.updates.slice(0, 3), { saves: saves.visit });
  expect(visit.text('.strip')).toContain('Case 2 of 5');
  await visit.press('allCases');
  expect(visit.texts('.case-list .answer')).toEqual(['You accuse Ana, and bet on Ana.']);
  expect(visit.texts('.case-list q')).toHaveLength(1);

  // The sample's opener brought these from a trial before it.
  const titles = [
    { member: 1, key: 'suave-food-1' },
    { member: 1, text: 'Keeper of the Remote', by: 0 },
  ];
  const trial = trialOf(readLog(TRIAL_RULES, sample.id, sample.members, sample.updates));
  const earlier = [{ titles, played: ['normal-ego-1'] }, TRIAL_RULES.legacy(trial)];
  const rematch = await openTrialPage(0, [], { saves: saves.finished, earlier });
  await rematch.press('start');
  expect(rematch.moves()).toMatchObject([
    { type: 'titles', member: 1, titles: [{ caseId: 'suave-food-1' }, { text: 'Keeper of the Remote' }] },
    { type: 'titles', member: 2, titles: [{ caseId: 'normal-ego-3' }, { text: 'Godparent of Gadgets' }] },
    { type: 'open', heard: JSON.parse(saves.finished['group.2565654322']).data.heard },
  ]);
  expect([visit.text('#notices'), rematch.text('#notices')]).toEqual(['', '']);
});

test("a group's spare cases still open, and can be dealt in its next trial", async () => {
  const page = await openTrialPage(0, [], { saves: spare });
  await page.press('offeredCase', 'offeredCase', 'start');
  expect(page.moves()).toMatchObject([
    { type: 'case', text: 'Who hid the remote?', title: 'Keeper' },
    { type: 'case', text: '¿Quién se comió el último 🥐?', title: 'Miga Mayor' },
    { type: 'open' },
  ]);
  expect(page.text('#notices')).toBe('');
});

test("a pack's whole question, and leave to show unread evidence, are read from beside a move of version 1", () => {
  const { cases } = trialView(trialOf(readLog(TRIAL_RULES, sample.id, sample.members, added)), 1);
  expect(cases.flatMap(({ own }) => own?.text ?? [])).toEqual([added[0].payload.packText]);
  expect(cases.flatMap(({ unread }) => unread.map(({ line }) => line))).toEqual([{ text: 'Told' }]);
});

test('stored progress of version 2 still opens', async () => {
  const page = await openTrialPage(0, [], { saves: progress });
  expect([page.find('[name="drawsOnPacks"]').checked, page.text('#notices')]).toEqual([true, '']);
});
