import type { Mode } from '../cases/deck.ts';
import type { Outcome } from '../rules/room.ts';
import type { Defense } from '../rules/settings.ts';
import type { View } from '../rules/view.ts';

export const MOMENTS = ['opening', 'verdict', 'end'] as const;
export type Moment = (typeof MOMENTS)[number];

/** A scored round. Players are seat numbers, and a round that accused nobody has no `ruling`. */
export interface Hearing {
  caseId: string;
  category: string;
  ruling: Ruling | null;
  /** Each seat's total after this round. */
  scores: number[];
}

export interface Ruling {
  accused: number;
  defense: Defense;
  target: number | null;
  guilty: number;
  tied: boolean;
  unanimous: boolean;
}

/** All that a commentator is told. It holds nothing secret, and is the same from every player's view. */
export interface Summary {
  moment: Moment;
  mode: Mode;
  round: number;
  rounds: number;
  /** Null at the end. */
  caseId: string | null;
  /** By seat. `votes` are the accusations of the round whose verdict this is. */
  players: { alias: string; score: number; votes: number }[];
  hearings: Hearing[];
}

const MOMENT_OF: Partial<Record<View['phase'], Moment>> = {
  caseVoting: 'opening',
  scoring: 'verdict',
  finished: 'end',
};

const SMALLEST_UNANIMOUS_JURY = 3;

/** Null in the phases where the commentator keeps quiet: the lobby and the defence. */
export function summarize({ phase, settings, players, currentRound, history }: View): Summary | null {
  const moment = MOMENT_OF[phase];
  if (!moment) return null;
  const seats = players.map(({ id }) => id);
  return {
    moment,
    mode: settings.mode,
    round: currentRound?.number ?? history.length,
    rounds: settings.rounds,
    caseId: currentRound?.caseId ?? null,
    players: players.map(({ id, alias, score }) => ({
      alias,
      score,
      votes: currentRound?.tally.find(({ player }) => player === id)?.accusers.length ?? 0,
    })),
    hearings: history.map((outcome) => ({
      caseId: outcome.caseId,
      category: outcome.category,
      ruling: rulingOf(outcome, seats),
      scores: outcome.scores,
    })),
  };
}

function rulingOf(outcome: Outcome, seats: string[]): Ruling | null {
  const { initialAccused, finalAccused, target, accusers } = outcome;
  if (initialAccused === null || finalAccused === null) return null;
  const jury = outcome.voters.filter((voter) => voter !== initialAccused);
  return {
    accused: seats.indexOf(initialAccused),
    defense: outcome.defense ?? 'deny',
    target: target === null ? null : seats.indexOf(target),
    guilty: seats.indexOf(finalAccused),
    tied: outcome.tie !== null,
    unanimous: jury.length >= SMALLEST_UNANIMOUS_JURY && accusers.length === jury.length,
  };
}

export function convictionsOf(seat: number, hearings: readonly Hearing[]): Hearing[] {
  return hearings.filter(({ ruling }) => ruling?.guilty === seat);
}
