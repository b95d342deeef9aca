// Plays a trial on its log, as the members' pages would.
import type { MatchLog } from '../../../../src/games/kit/match-rules.ts';
import { createRandom, type Random } from '../../../../src/games/kit/random.ts';
import { answerMoves, type Move } from '../../../../src/games/tribunal/trial/moves.ts';
import { awaitedMembers, type Trial, trialOf } from '../../../../src/games/tribunal/trial/trial.ts';
import { type TrialView, trialView } from '../../../../src/games/tribunal/trial/view.ts';

export type Log = MatchLog<Move>;

export const OPEN: Move = { type: 'open', mode: 'normal', cases: 5, heard: [] };

export function newLog(members: number, id = 'match'): Log {
  return { id, moves: Array.from({ length: members }, () => []), left: Array(members).fill(false) };
}

export function send(log: Log, member: number, ...moves: Move[]): Log {
  return { ...log, moves: log.moves.with(member, [...log.moves[member], ...moves]) };
}

export const leave = (log: Log, member: number): Log => ({ ...log, left: log.left.with(member, true) });

export const viewOf = (log: Log, member: number): TrialView => trialView(trialOf(log), member, []);

/** A legal answer to all that waits for the viewer. */
export function randomMoves(
  { phase, due, cases, players, viewer, opener }: TrialView,
  random: Random,
): Move[] {
  const ids = players.map(({ id }) => id);
  const others = ids.filter((id) => id !== viewer);
  const line = () => ({ text: `Line ${random.int(1, 9999)}` });
  if (phase === 'setUp') return [{ ...OPEN, cases: random.int(3, 6) }];
  const answer = (index: number) => {
    const { charge, now } = cases[index];
    if (phase === 'caseVoting') {
      const accused = random.shuffle(others).slice(0, random.int(1, 2));
      return {
        case: index,
        accused,
        prediction: random.pick(ids),
        evidence: accused.map((about) => ({ about, line: line() })),
      };
    }
    if (phase === 'defenseVoting')
      return { ...charge, target: now.currentRound.target, accept: random.chance(60) };
    const defense = random.pick(['admit', 'deny', 'deflect', 'deflect']);
    return {
      ...charge,
      defense,
      ...(defense === 'deflect' && { target: random.pick(others) }),
      plea: line(),
    };
  };
  return answerMoves(phase, due.map(answer), { opener });
}

/** Everyone who is waited for answers at random, until the trial is in `phase` or over. */
export function playUntil(before: Log, phase: Trial['phase'], seed: number | string = 1): Log {
  const random = createRandom(seed);
  let log = before;
  for (let trial = trialOf(log); trial.phase !== phase && trial.phase !== 'finished'; trial = trialOf(log)) {
    const [member] = awaitedMembers(trial);
    log = send(log, member, ...randomMoves(trialView(trial, member, []), random));
  }
  return log;
}

/** All that the rules have decided in each case. */
export const verdictsOf = ({ cases }: Trial) => cases.map(({ room }) => room.currentRound);

/** A finished trial in which accusers often take the same ready line, and members then applaud and strike at random. */
export function wordyTrial(seed: number): Log {
  const random = createRandom(seed, 'wordy');
  const played = playUntil(newLog(random.int(2, 7), `match ${seed}`), 'finished', seed);
  const line = () =>
    random.pick([{ key: 'evidence.food.1' }, { key: 'evidence.ego.2' }, { text: 'One' }, { text: 'Two' }]);
  const reworded = (vote) => ({
    ...vote,
    evidence: [...vote.accused, '0']
      .filter(() => random.chance(70))
      .map((about) => ({ about, line: line() }))
      .slice(0, 2),
  });
  const { players } = trialOf(played);
  const afterwards = () =>
    random.chance(15)
      ? { type: 'strike', case: random.int(0, 2), text: 'One' }
      : {
          type: 'applause',
          case: random.int(0, 2),
          author: random.pick(players),
          kind: random.pick(['evidence', 'plea']),
        };
  const moves = played.moves.map((sent) => [
    ...sent.map((move) =>
      move.type === 'caseVoting' ? { ...move, answers: move.answers.map(reworded) } : move,
    ),
    ...Array.from({ length: 12 }, afterwards),
  ]);
  return { ...played, moves };
}
