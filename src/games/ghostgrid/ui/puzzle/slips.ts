// Wrong turns and hints: counting each against the turn that it was in, and drawing them as a row of squares.

import { sum } from '../../rules/world.ts';
import type { DayProgress } from './progress.ts';

type Slips = Pick<DayProgress, 'wrongTurns' | 'hints'>;

const NONE: Slips = { wrongTurns: 0, hints: 0 };
/** Of one kind, in one turn. */
const MOST_SQUARES = 7;

/** The change that counts one more, in the turn that follows the saved ones. */
export function withSlip(progress: DayProgress, kind: keyof Slips): Partial<DayProgress> {
  const turn = Math.floor(progress.actions.length / 2);
  const byTurn = slipsOfTurns(progress, turn + 1).map((slips, index) =>
    index === turn ? { ...slips, [kind]: slips[kind] + 1 } : slips,
  );
  return { [kind]: progress[kind] + 1, byTurn };
}

/**
 * For each turn of a solved puzzle, its hints, its wrong tries and then the right one. It tells nothing of the moves. A
 * day that was begun before turns were told apart is one group.
 */
export function squaresOf(progress: DayProgress): string {
  const turns = slipsOfTurns(progress, Math.ceil(progress.actions.length / 2));
  const isWhole = (kind: keyof Slips): boolean => sum(turns.map((slips) => slips[kind])) === progress[kind];
  const row = (square: string, count: number): string => square.repeat(Math.min(count, MOST_SQUARES));
  return (turns.length > 0 && isWhole('wrongTurns') && isWhole('hints') ? turns : [progress])
    .map(({ wrongTurns, hints }) => `${row('💡', hints)}${row('🟥', wrongTurns)}🟩`)
    .join(' ');
}

function slipsOfTurns({ byTurn = [] }: DayProgress, count: number): Slips[] {
  return Array.from({ length: count }, (_, turn) => byTurn[turn] ?? NONE);
}
