// A trial: a few cases, played side by side by members who are seldom online together. Its state is a function of
// each member's list of moves. Each case is a room of one round, and only `act` decides it.
//
// The rules' `leave` is never used, because its effect depends on the moment, which the lists cannot tell. A member who
// has left keeps their seat and all that they sent, and is no longer waited for. So leaving can end a phase, but cannot
// change one that has ended.

import type { MatchLog } from '../../kit/match-rules.ts';
import { act } from '../rules/act.ts';
import type { Decision } from '../rules/lines.ts';
import type { Room } from '../rules/room.ts';
import { waitingFor } from '../rules/round.ts';
import { accusersOf } from '../rules/scoring.ts';
import { type Close, closedOutIn, closeWithout, isClosed, readCloses } from './closes.ts';
import { actAll, botPlayOf, type Deal, type DealtCase, dealTrial, playersOf } from './deal.ts';
import {
  type Charge,
  DECIDING_PHASES,
  type DecidingPhase,
  type Move,
  type MoveOf,
  movesOfType,
} from './moves.ts';

/** A vote says whether its evidence may be shown although it was not read. */
type Counted = Decision & { showsUnread?: boolean };

/** Its `room` has been given only the phases that have ended, so it holds no secret. */
export interface TrialCase extends DealtCase {
  /** The room as each of its phases began. */
  before: Partial<Record<DecidingPhase, Room>>;
  /** The members' answers that were counted. */
  answers: Counted[];
}

export interface Trial extends Omit<Deal, 'cases'> {
  log: MatchLog<Move>;
  /** Kept for the next state to go on from. */
  deal?: Deal;
  phase: 'setUp' | DecidingPhase | 'finished';
  cases: TrialCase[];
  /** For each member, the cases that wait for their answer. */
  due: number[][];
  closes: Close[];
  closer: number | null;
}

export function trialOf(log: MatchLog<Move>, earlier?: Trial): Trial {
  const deal = dealTrial(log, earlier?.deal);
  const nothing = log.moves.map(() => []);
  const common = { log, ...readCloses(log), due: nothing };
  if (!deal) {
    const players = playersOf(log.id, log.moves.length);
    return { ...common, phase: 'setUp', players, opener: -1, cases: [], titles: nothing };
  }

  let cases = deal.cases.map((dealt): TrialCase => ({ ...dealt, before: {}, answers: [] }));
  const moves = log.moves.map((sent) => sent.filter((move) => !isForOtherCases(move, deal)));
  for (const phase of DECIDING_PHASES) {
    const closedOut = closedOutIn(phase, common.closes);
    const given = cases.map(({ room }, index) =>
      moves.map((sent, member) =>
        // The answers of a member who was closed out never count: a late one would change a verdict.
        !closedOut.includes(member) && room.phase === phase && waitingFor(room).includes(String(member))
          ? firstLegalAnswer(sent, String(member), room, index)
          : 'notAsked',
      ),
    );
    const due = log.left.map((hasLeft, member) =>
      given.flatMap((answers, index) => (!hasLeft && answers[member] === 'missing' ? [index] : [])),
    );
    if (due.some(({ length }) => length > 0)) return { ...deal, ...common, deal, phase, cases, due };
    cases = cases.map((open, index) =>
      endPhase(
        log,
        open,
        phase,
        (given[index] ?? []).filter((answer) => typeof answer !== 'string'),
      ),
    );
  }
  return { ...deal, ...common, deal, phase: 'finished', cases };
}

function isForOtherCases(move: Move, { opener }: Pick<Deal, 'opener'>): boolean {
  return move.type === 'caseVoting' && (move.opener ?? opener) !== opener;
}

/** Whether a close or a claim may have taken away moves that a member had seen. */
export function mayHaveLostMoves({ closes, log }: Trial): boolean {
  return closes.length > 0 || log.left.includes(true);
}

/** An answer is final, so only the first that the rules accept counts. */
function firstLegalAnswer(
  sent: readonly Move[],
  player: string,
  room: Room,
  index: number,
): Counted | 'missing' {
  // Nobody can have seen a later phase before casting their own ballot.
  const ballot = sent.findIndex(({ type }) => type === 'caseVoting');
  const sinceBallot = ballot < 0 ? [] : sent.slice(ballot);
  return answersTo(room, index, sinceBallot, player).find((answer) => act(room, answer).ok) ?? 'missing';
}

/** Whether a move holds an answer to this case, as it now stands, that the rules accept. */
export function isLegalAnswer(trial: Trial, member: number, move: Move, index: number): boolean {
  const room = isForOtherCases(move, trial) ? undefined : trial.cases[index]?.room;
  return (
    room !== undefined && answersTo(room, index, [move], String(member)).some((one) => act(room, one).ok)
  );
}

/** The answers among a player's moves that name this case as it now stands. */
function answersTo(room: Room, index: number, sent: readonly Move[], player: string): Counted[] {
  if (room.phase === 'caseVoting') {
    return movesOfType(sent, 'caseVoting')
      .flatMap(({ answers, showsUnread }) =>
        answers.filter((vote) => vote.case === index).map((vote) => ({ ...vote, showsUnread })),
      )
      .map(({ case: _, ...vote }) => ({ type: 'vote', player, ...vote }));
  }
  if (room.phase === 'defense') {
    return movesOfType(sent, 'defense')
      .flatMap(({ answers }) => answers.filter((defense) => namesCharge(defense, room, index)))
      .map(({ case: _, accused, accusers, ...defense }) => ({ type: 'defend', player, ...defense }));
  }
  return movesOfType(sent, 'defenseVoting')
    .flatMap(({ answers }) => answers.filter((judgement) => namesCharge(judgement, room, index)))
    .filter(({ target }) => target === room.currentRound?.target)
    .map(({ accept }) => ({ type: 'judge', player, accept }));
}

/** Whoever has not answered is treated as when time runs out: they cast no vote, and their defence is a denial. */
function endPhase(
  log: MatchLog<Move>,
  open: TrialCase,
  phase: DecidingPhase,
  answers: readonly Counted[],
): TrialCase {
  if (open.room.phase !== phase) return open;
  const answered = actAll(botPlayOf(log).playBots(open.room, open.seed), answers);
  return {
    ...open,
    room: answered.phase === phase ? actAll(answered, [{ type: 'timeUp' }]) : answered,
    before: { ...open.before, [phase]: open.room },
    answers: [...open.answers, ...answers],
  };
}

/** What a defence or a judgement in this case must name. Its accusations must be over. */
export function chargeOf({ currentRound }: Pick<Room, 'currentRound'>, index: number): Charge {
  const accused = currentRound?.initialAccused ?? '';
  return { case: index, accused, accusers: accusersOf(accused, currentRound?.votes ?? []).sort() };
}

function namesCharge(answer: Charge, room: Room, index: number): boolean {
  const { accused, accusers } = chargeOf(room, index);
  return answer.case === index && answer.accused === accused && `${answer.accusers}` === `${accusers}`;
}

/** Whether a close or a claim has taken away something that this member's latest answers were about. */
export function hasVoidAnswer(trial: Trial, member: number): boolean {
  const { log, cases, phase } = trial;
  const sent = log.moves[member] ?? [];
  const ballot = movesOfType(sent, 'caseVoting').at(-1);
  if (ballot && isForOtherCases(ballot, trial)) return true;
  const latest = sent.findLast((move) => move.type === 'defense' || move.type === 'defenseVoting');
  if (!latest || !mayHaveLostMoves(trial) || phase === 'caseVoting') return false;
  return latest.answers.some((answer) => {
    const room = cases[answer.case]?.room;
    if (!room || !namesCharge(answer, room, answer.case)) return true;
    return 'accept' in answer && phase !== 'defense' && answer.target !== room.currentRound?.target;
  });
}

export function awaitedMembers({ phase, closer, due }: Trial): number[] {
  if (phase === 'setUp') return closer === null ? [] : [closer];
  return due.flatMap(({ length }, member) => (length > 0 ? [member] : []));
}

/**
 * The close that this member may send now, or null. While the trial runs, it leaves out everyone who is waited for. At
 * the end it leaves out nobody new, and makes the result final: no later close counts, whoever leaves.
 */
export function closeFor(trial: Trial, member: number): MoveOf<'close'> | null {
  const { closer, closes, log } = trial;
  const awaited = awaitedMembers(trial);
  if (trial.phase === 'setUp' || member !== closer || awaited.includes(member)) return null;
  const phase = trial.phase === 'finished' ? 'defenseVoting' : trial.phase;
  return isClosed(phase, closes)
    ? null
    : closeWithout([...awaited, ...closedOutIn(phase, closes)], phase, log);
}

export function pointsOf(player: string, cases: readonly { room: Room }[]): number {
  return cases.reduce((sum, { room }) => sum + (room.players.find(({ id }) => id === player)?.score ?? 0), 0);
}
