// The trial as a match: the rules that the peer runs, and by which it turns what a page sends into a move.

import * as v from 'valibot';
import {
  type Checked,
  type Ending,
  type MatchRules,
  refuseMove,
  type Summary,
} from '../../kit/match-rules.ts';
import { botOf } from '../bots/characters.ts';
import { closedOutIn } from './closes.ts';
import { legacyOf } from './legacy.ts';
import { lineMove } from './lines.ts';
import {
  ADDED_FIELDS,
  type DecidingPhase,
  type Intent,
  IntentSchema,
  MAX_CASES,
  type Move,
  type MoveOf,
  MoveSchema,
  movesOfType,
  TRIAL_VERSION,
} from './moves.ts';
import {
  awaitedMembers,
  closeFor,
  isLegalAnswer,
  mayHaveLostMoves,
  pointsOf,
  type Trial,
  trialOf,
} from './trial.ts';
import { type TrialView, trialView } from './view.ts';

export const TRIAL_RULES: MatchRules<Trial, Move, TrialView, Intent> = {
  version: TRIAL_VERSION,
  move: MoveSchema,
  addedFields: ADDED_FIELDS,
  state: trialOf,
  waitingFor: awaitedMembers,
  winners(trial) {
    const isMember = (player: string): boolean => !botOf(player);
    if (isDeserted(trial)) return [];
    return trial.phase === 'finished' ? leadersOf(trial).filter(isMember).map(Number) : null;
  },
  view: (trial, member, { blocked, replaced, earlier, outOfTime }) =>
    trialView(trial, member, blocked, replaced, earlier, outOfTime),
  check,
  summary,
  ending,
  legacy: legacyOf,
};

/** The players with the most points, the members first. Nobody leads without a point. */
function leadersOf({ players, cases }: Trial): string[] {
  const most = Math.max(1, ...players.map((player) => pointsOf(player, cases)));
  return players.filter((player) => pointsOf(player, cases) === most);
}

/** Nobody is left to open it. */
function isDeserted({ phase, closer }: Trial): boolean {
  return phase === 'setUp' && closer === null;
}

function ending(trial: Trial): Ending | null {
  if (isDeserted(trial)) return { name: 'calledOff' };
  const bot = botOf(leadersOf(trial)[0] ?? null);
  return bot ? { name: 'botWon', bot: bot.alias } : null;
}

function summary({ phase, cases }: Trial): Summary | null {
  return phase === 'setUp' ? null : { key: `summary.${phase}`, values: { cases: cases.length } };
}

function check(trial: Trial, member: number, given: unknown): Checked<Move> {
  const read = v.safeParse(IntentSchema, given);
  if (!read.success) return refuseMove('illegal');
  if (trial.log.left[member]) return refuseMove('notYourTurn');
  const intent = read.output;
  const sent = trial.log.moves[member] ?? [];
  const allowIf = (isAllowed: boolean, move: Move): Checked<Move> =>
    isAllowed ? { ok: true, move } : refuseMove('notYourTurn');
  switch (intent.type) {
    case 'case':
      // Any member may offer the opener a case.
      return allowIf(trial.phase === 'setUp' && movesOfType(sent, 'case').length < 2 * MAX_CASES, intent);
    case 'titles':
    case 'open':
      return allowIf(trial.phase === 'setUp' && member === trial.closer, intent);
    case 'caseVoting':
    case 'defense':
    case 'defenseVoting':
      return checkAnswers(trial, member, intent);
    case 'close':
      return checkClose(trial, member, intent);
    case 'applaudLine':
    case 'strikeLine': {
      const move = lineMove(trial, member, intent);
      return move ? { ok: true, move } : refuseMove('notYourTurn');
    }
    // A browser may hold these two from the release. The answer must not tell whether an author was guessed.
    case 'applause': {
      const isFirst = movesOfType(sent, 'applause').every((earlier) => earlier.case !== intent.case);
      return allowIf(trial.phase === 'finished' && isFirst, intent);
    }
    case 'strike':
      return allowIf(member === trial.closer, intent);
  }
}

function checkAnswers(trial: Trial, member: number, move: MoveOf<DecidingPhase>): Checked<Move> {
  if (closedOutIn(move.type, trial.closes).includes(member)) return refuseMove('closedOut');
  const due = (trial.phase === move.type && trial.due[member]) || [];
  const awaited = move.answers.filter((answer) => due.includes(answer.case));
  if (awaited.length === 0) return refuseMove('notYourTurn');
  const counts = awaited.some((answer) => isLegalAnswer(trial, member, move, answer.case));
  return counts ? { ok: true, move } : refuseMove(mayHaveLostMoves(trial) ? 'voided' : 'illegal');
}

/** The close is made anew, so that it counts every answer that came while it was on its way. */
function checkClose(trial: Trial, member: number, { phase, counted }: MoveOf<'close'>): Checked<Move> {
  const move = closeFor(trial, member);
  const isMeant = move?.phase === phase && counted.every((each) => move.counted.includes(each));
  return isMeant ? { ok: true, move } : refuseMove('needless');
}
