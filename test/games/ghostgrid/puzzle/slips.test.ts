import { expect, test } from 'vitest';
import { squaresOf, withSlip } from '../../../../src/games/ghostgrid/ui/puzzle/slips.ts';

const START = { actions: [], wrongTurns: 0, hints: 0 };

/** `x` is a wrong turn, `?` a hint, and `.` a right turn with its reply. */
function after(steps: string, start = START) {
  let day = start;
  for (const step of steps) {
    const change =
      step === '.'
        ? { actions: [...day.actions, {}, {}] }
        : withSlip(day, step === 'x' ? 'wrongTurns' : 'hints');
    day = { ...day, ...change };
  }
  return day;
}

test.each([
  ['...', '🟩 🟩 🟩'],
  ['?.xx?..', '💡🟩 💡🟥🟥🟩 🟩'],
  [`.${'x'.repeat(20)}.`, `🟩 ${'🟥'.repeat(7)}🟩`],
])('the attempt %s is drawn turn by turn', (steps, squares) => {
  expect(squaresOf(after(steps))).toBe(squares);
});

test('tries from before turns were told apart are put in no turn', () => {
  expect(squaresOf(after('.x.', { ...START, wrongTurns: 1 }))).toBe('🟥🟥🟩');
});
