// A trial ends properly whoever leaves, and whenever: of their own will, or because the others went on without them.
import { expect, test } from 'vitest';
import { createRandom } from '../../../../src/games/kit/random.ts';
import { TRIAL_VERSION } from '../../../../src/games/tribunal/trial/moves.ts';
import { TRIAL_RULES } from '../../../../src/games/tribunal/trial/rules.ts';
import { closeFor, type Trial, trialOf } from '../../../../src/games/tribunal/trial/trial.ts';
import { trialView } from '../../../../src/games/tribunal/trial/view.ts';
import { type Log, leave, newLog, OPEN, playUntil, randomMoves, send, verdictsOf, viewOf } from './play.ts';

const OWN = { type: 'case', text: 'Who?', title: 'Keeper' };
const VERSIONS = Array.from({ length: TRIAL_VERSION }, (_, index) => index + 1);

/** The states after each move, from this one to the end. Each move passes `check`, and some phases are closed. */
function playOn(start: Trial, seed: string): Trial[] {
  const random = createRandom(seed);
  const states = [start];
  for (let trial = start; !TRIAL_RULES.winners(trial); ) {
    const awaited = TRIAL_RULES.waitingFor(trial);
    expect([awaited.length > 0, awaited.filter((member) => trial.log.left[member])]).toEqual([true, []]);
    const close = random.chance(15) && closeFor(trial, trial.closer);
    const member = close ? trial.closer : random.pick(awaited);
    const setUp = trial.phase === 'setUp' && [OWN, { ...OPEN, cases: 4 }];
    for (const intent of close ? [close] : setUp || randomMoves(trialView(trial, member), random)) {
      const checked = TRIAL_RULES.check(trial, member, intent);
      expect(checked.ok).toBe(true);
      trial = TRIAL_RULES.state(send(trial.log, member, checked.move), trial);
      states.push(trial);
    }
  }
  return states;
}

test.each(VERSIONS.flatMap((version) => [2, 3, 5].map((count) => [version, count])))(
  'version %i, with %i members, has a verdict in every case whichever of them leaves after whichever move',
  (version, count) => {
    const phases = new Set();
    const whole = playOn(trialOf({ ...newLog(count), version }), `whole ${count}`);
    for (const [step, before] of whole.entries()) {
      for (let member = 0; member < count; member++) {
        const log = leave(before.log, member);
        const end = playOn(TRIAL_RULES.state(log, before), `${step} ${member}`).at(-1);
        expect(end.cases.map(({ room }) => room.phase)).toEqual(Array(4).fill('scoring'));
        expect(end).toEqual(TRIAL_RULES.state(end.log));
        // A claim can take back moves that a peer had already counted.
        expect(TRIAL_RULES.state(log, whole.at(-1))).toEqual(TRIAL_RULES.state(log));
        phases.add(before.phase);
      }
    }
    expect([...phases]).toEqual(expect.arrayContaining(['setUp', 'caseVoting', 'finished']));
  },
);

test('members who leave one after another, the creator first, leave a trial that the last can end', () => {
  const phases = new Set();
  for (let seed = 0; seed < 25; seed++) {
    const random = createRandom(seed, 'leavers');
    let trial = trialOf(newLog(4, `m${seed}`));
    for (const member of [0, ...random.shuffle([1, 2, 3]).slice(1)]) {
      trial = trialOf(leave(random.pick(playOn(trial, `${seed} ${member}`)).log, member));
      phases.add(trial.phase);
    }
    expect(playOn(trial, `${seed}`).at(-1).phase).toBe('finished');
  }
  expect(phases.size).toBe(5);
});

test('if the creator goes before opening, the next member opens, and is offered the cases that they had sent', () => {
  const gone = leave(send(newLog(3), 0, OWN), 0);
  expect(viewOf(gone, 1)).toMatchObject({ closer: '1', offered: [{ text: 'Who?', title: 'Keeper' }] });
  expect([1, 2].map((member) => TRIAL_RULES.check(trialOf(gone), member, OPEN).ok)).toEqual([true, false]);
  const ended = trialOf(playUntil(gone, 'finished'));
  expect([ended.opener, ended.cases.filter(({ own }) => own), ended.players[0]]).toEqual([1, [], '0']);
  expect(verdictsOf(trialOf(send(ended.log, 1, closeFor(ended, 1))))).toEqual(verdictsOf(ended));
});

test("a ballot for an opening that a claim has set aside is asked for again, and never counts for another's cases", () => {
  const ballot = randomMoves(viewOf(send(newLog(3), 0, OPEN), 2), createRandom(1));
  const reopened = send(leave(newLog(3), 0), 1, { ...OPEN, mode: 'spicy' });
  expect(TRIAL_RULES.check(trialOf(reopened), 2, ballot[0])).toEqual({ ok: false, reason: 'voided' });
  const voided = send(reopened, 2, ...ballot);
  expect(viewOf(voided, 2)).toMatchObject({ due: [0, 1, 2, 3, 4], hasVoidAnswer: true });
  expect(viewOf(playUntil(voided, 'finished'), 2).hasVoidAnswer).toBe(false);
});

test('a member whose defence answered a ballot that a claim has set aside is told, and asked again', () => {
  const accuse = (accused: string) => ({
    type: 'caseVoting',
    answers: [0, 1, 2].map((index) => ({ case: index, accused: [accused], prediction: '1', evidence: [] })),
  });
  const voted = ['1', '2', '1'].reduce(
    (log, accused, member) => send(log, member, accuse(accused)),
    send(newLog(4), 0, { ...OPEN, cases: 3 }),
  );
  const defense = randomMoves(viewOf(send(voted, 3, accuse('1')), 1), createRandom(1));
  expect(viewOf(leave(send(voted, 1, ...defense), 3), 1)).toMatchObject({
    due: [0, 1, 2],
    hasVoidAnswer: true,
  });
});

test('a trial that everyone leaves before it is opened is called off', () => {
  const deserted = trialOf([0, 1].reduce(leave, send(send(newLog(2), 0, OWN), 1, OWN)));
  expect([TRIAL_RULES.winners(deserted), TRIAL_RULES.ending(deserted)]).toEqual([[], { name: 'calledOff' }]);
});

test('a member whom the rules see as gone can make no move', () => {
  const applause = { type: 'applause', case: 0, author: '0', kind: 'plea' };
  const tries: [Log, object][] = [
    [newLog(3), OWN],
    [playUntil(newLog(3), 'finished'), applause],
  ];
  for (const [log, move] of tries)
    expect([log, leave(log, 1)].map((each) => TRIAL_RULES.check(trialOf(each), 1, move).ok)).toEqual([
      true,
      false,
    ]);
});
