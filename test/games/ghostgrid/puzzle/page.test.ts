// The puzzle's page through midnights, reloads and clocks that are far from UTC.
import { expect, test } from 'vitest';
import { loadGame } from '../../../support/jsdom.ts';
import { pressesFor } from '../../../support/puzzle.ts';

const [MONDAY, TUESDAY] = ['2026-12-28', '2026-12-29'];

/** The page at this time on the player's own clock, which is `hours` ahead of UTC. */
function open(time: string, { query = '?puzzle=today', hours = 0, saves = {} } = {}) {
  const clock = { time };
  const { window, document } = loadGame('ghostgrid', {
    query,
    prepare(page) {
      page.Date.now = () => Date.parse(`${clock.time}Z`) - hours * 3_600_000;
      page.Date.prototype.getTimezoneOffset = () => -60 * hours;
      const { setTimeout: later } = page;
      Object.assign(page, { setTimeout: (call: () => void) => later(call) });
      Object.assign(page.localStorage, saves);
    },
  });
  const text = (selector: string) => document.querySelector(selector)?.textContent;
  const press = async (...names: string[]) => {
    for (const [index, given] of names.entries()) {
      const name = given === 'again' ? names[index - 1] : given;
      const label = [...document.querySelectorAll('[data-node] > text')].find(
        (one) => one.textContent === name,
      );
      (label ?? document.querySelector(`[name=${name}]`)).dispatchEvent(
        new window.MouseEvent('click', { bubbles: true }),
      );
      await new Promise((resolve) => setTimeout(resolve));
    }
  };
  return {
    clock,
    text,
    press,
    async solve(day: string) {
      for (const presses of pressesFor(day).right) {
        await expect.poll(() => text('.puzzle-screen.ordering')).toBeDefined();
        await press(...presses);
      }
      await expect.poll(() => text('.puzzle-screen.solved')).toBeDefined();
    },
    reopen: (at: string, address = window.location.search) =>
      open(at, { query: address, hours, saves: { ...window.localStorage } }),
  };
}

test.each([13, -8])('a morning and the next evening make a streak, %i hours from UTC', async (hours) => {
  const first = open(`${MONDAY}T07:00`, { hours });
  await first.solve(MONDAY);
  const second = first.reopen(`${TUESDAY}T22:00`, '?puzzle=today');
  await second.solve(TUESDAY);
  expect(second.text('.streak')).toBe('Streak: 2 days');
});

test('a menu that is left open offers the new day’s puzzle', async () => {
  const first = open(`${MONDAY}T23:59`);
  await first.solve(MONDAY);
  const menu = first.reopen(`${MONDAY}T23:59`, '');
  expect(menu.text('#game')).toContain('✓ 1 try');
  menu.clock.time = `${TUESDAY}T00:00`;
  await expect.poll(() => menu.text('#game')).not.toContain('✓ 1 try');
});

test('a puzzle that was begun on its day counts for it, after midnight and a reload', async () => {
  const page = open(`${MONDAY}T23:59`).reopen(`${TUESDAY}T00:01`);
  expect(page.text('.puzzle-screen header')).toContain('Dec 28');
  await page.solve(MONDAY);
  expect(page.text('.streak')).toBe('Streak: 1 day');
});

test('a hint that is asked for again after a reload counts once', async () => {
  const first = open(`${MONDAY}T12:00`);
  await first.press('hint', 'hint');
  const page = first.reopen(`${MONDAY}T12:01`);
  await page.press('hint');
  expect(page.text('.puzzle-status')).toMatch(/^ Hint: Put two Ghosts/);
  await page.press('hint');
  const last = page.reopen(`${MONDAY}T12:02`);
  await last.solve(MONDAY);
  expect(last.text('.headline')).toBe('1 try · 2 hints');
});

test('a solved puzzle tells the last move as the player’s and names its idea, and Play opens the menu', async () => {
  const page = open(`${MONDAY}T12:00`);
  await page.solve(MONDAY);
  expect(page.text('.puzzle-status')).toMatch(/Solved!.*is out!/);
  expect(page.text('.puzzle-status')).not.toContain('They answer');
  expect(page.text('.idea')).toBe('The idea: Put two Ghosts on one node: only the lighter is caught.');

  const menu = page.reopen(`${MONDAY}T23:59`, '');
  expect(menu.text('nav')).toContain('✓ 1 try · Streak: 1 day');
  menu.clock.time = `${TUESDAY}T00:00`;
  await expect.poll(() => menu.text('nav')).toContain('no fog · Easy · Streak: 1 day');
});
