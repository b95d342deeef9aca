// The released days of Ghost Grid's book of puzzles, and each version of its `puzzles` save. If this fails, undo the change:
// a day never changes, and a new shape of save needs a migration.

import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { dailyPuzzle } from '../../src/games/ghostgrid/index.ts';
import { bookDays } from '../../src/games/ghostgrid/puzzle/book.ts';
import { loadGame } from '../support/jsdom.ts';
import saves from './version-1/ghostgrid-puzzle.json';
import begun from './version-2/ghostgrid-puzzle.json';
import counted from './version-3/ghostgrid-puzzle.json';

test.each([['2026-12-21', '2027-12-26', 'b57b006e0078c5412122b6963e5e74ed']])(
  'the puzzles from %s to %s are as released',
  (first, last, digest) => {
    const days = bookDays().filter((day) => day >= first && day <= last);
    const puzzles = days.map((day) => {
      const { game, ...goal } = dailyPuzzle(day);
      const { world, baseEnergy, phase, round, rounds, ghosts, sentinels, loot, totals } = game;
      return [day, goal, world, baseEnergy, phase, round, rounds, ghosts, sentinels, loot, totals];
    });
    expect(createHash('sha256').update(JSON.stringify(puzzles)).digest('hex').slice(0, 32)).toBe(digest);
  },
);

test('a puzzle goes on at its turn, and the archive keeps each result and the streak', async () => {
  const { document, errors } = loadGame('ghostgrid', {
    query: '?lang=en',
    prepare(window) {
      window.Date.now = () => Date.parse('2026-12-28T12:00');
      for (const [key, save] of Object.entries(saves)) window.localStorage.setItem(key, JSON.stringify(save));
    },
  });
  const text = (selector: string) => document.querySelector(selector)?.textContent;
  expect(text('.puzzle-screen header')).toMatch(/Dec 28.*Turn 2\/3/);
  document.querySelector<HTMLElement>('[name=archive]').click();
  await expect.poll(() => text('.streak')).toBe('Streak: 1 day');
  expect(text('.puzzle-archive')).toMatch(/Dec 27✓ 3 tries · 1 hint.*Dec 22✓ 1 try/);
  expect([text('#notices'), errors]).toEqual(['', []]);
});

test('version 2 remembers that a puzzle was begun on its day, and which hints were counted', async () => {
  const [[key, save]] = Object.entries(begun);
  const { window, document } = loadGame('ghostgrid', {
    query: '?lang=en',
    prepare(page) {
      page.Date.now = () => Date.parse('2026-12-29T12:00');
      page.localStorage.setItem(key, JSON.stringify(save));
    },
  });
  for (const told of [/Put two Ghosts/, /Hint: .*\w\d to \w\d/]) {
    document.querySelector<HTMLElement>('[name=hint]').click();
    await expect.poll(() => document.querySelector('.puzzle-status').textContent).toMatch(told);
  }
  expect(JSON.parse(window.localStorage.getItem(key)).data).toEqual(save.data);
});

test.each([
  [1, saves, '💡🟥🟥🟩'],
  [3, counted, '💡🟩 🟩 🟥🟥🟩 🟩'],
])('a day of version %i gives the line that it can', (_, stored, squares) => {
  const { document } = loadGame('ghostgrid', {
    query: '?lang=en&puzzle=2026-12-27',
    prepare(window) {
      window.Date.now = () => Date.parse('2026-12-28T12:00');
      for (const [key, save] of Object.entries(stored))
        window.localStorage.setItem(key, JSON.stringify(save));
    },
  });
  expect(document.querySelector('.line-to-copy p').textContent).toBe(
    `Ghost Grid 2026-12-27 👻 ${squares} 3 tries · 1 hint`,
  );
});
