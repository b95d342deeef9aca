import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeInBrowser, FRAME_SIZES, gameFile, openPage } from '../support/browser.ts';
import { button, startFreeGame } from '../support/ghostgrid.ts';

/** Two people play the large map with 10 Ghosts and 30 Sentinels. `look` sees each turn before and among its orders. */
async function playCrowdedGame(page: Page, look: () => Promise<void>) {
  await page.goto(gameFile('ghostgrid'));
  await startFreeGame(page, { sentinels: 'Person', map: 'Large' });
  await button(page, 'Show my board').click();
  await page.getByRole('radio', { name: 'Convoy' }).check();
  for (const name of ['One fewer', 'One more']) await button(page, name).click();
  await button(page, 'Enter the grid').click();
  for (let turn = 0; turn < 24 && (await page.getByRole('application').count()); turn++) {
    await look();
    // The Ghosts rush upwards into the Sentinels, who spread out and then patrol.
    const [keys, rest] = turn % 2 ? (turn < 4 ? ['-', 'f'] : ['n', 'a']) : ['-11', 's'];
    for (const key of keys) {
      await page.keyboard.press(key);
      await look();
    }
    for (let order = 0; order < 30 && !(await page.locator('.send.ready').count()); order++)
      await page.keyboard.press(rest);
    await look();
    await page.keyboard.press('Enter');
    if (await page.locator('.side-picture').count()) await button(page, 'Show my board').click();
  }
}

describeInBrowser('Ghost Grid’s board on a phone', () => {
  test('no badge covers another at 298 px, and each holds its text', async () => {
    const { page } = await openPage({ viewport: FRAME_SIZES[2] });
    const kinds = new Set<string>();
    await playCrowdedGame(page, async () => {
      const { faults, classes } = await page.evaluate(() => {
        const badges = [...document.querySelectorAll('.board :is(.badge, .reach, .mark)')].map((badge) => ({
          badge,
          box: (badge.querySelector('rect') ?? badge).getBoundingClientRect(),
          text: (badge.querySelector('text') ?? badge).getBoundingClientRect(),
        }));
        const meet = (one: DOMRect, other: DOMRect) =>
          Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.1 &&
          Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.1;
        return {
          classes: badges.flatMap(({ badge }) => [...badge.classList]),
          faults: badges.flatMap(({ badge, box, text }, index) => [
            ...(text.width > box.width ? [`${badge.textContent} is wider than its pill`] : []),
            ...badges
              .slice(0, index)
              .filter((other) => meet(box, other.box))
              .map((other) => `${badge.textContent} covers ${other.badge.textContent}`),
          ]),
        };
      });
      expect(faults).toEqual([]);
      for (const name of classes) kinds.add(name);
    });
    expect([...kinds]).toEqual(
      expect.arrayContaining(['count', 'loot', 'cost', 'arriving', 'threat', 'reach', 'mark', 'captured']),
    );
  });

  test('the chosen and all their moves are in sight at 313×320, wherever they fit together', async () => {
    const { page } = await openPage({ viewport: FRAME_SIZES[3] });
    let seen = 0;
    await playCrowdedGame(page, async () => {
      const { rings, hidden } = await page.evaluate(() => {
        const board = document.querySelector('.board').getBoundingClientRect();
        const boxes = [...document.querySelectorAll('.reachable, .selection-mark')].map((ring) =>
          ring.getBoundingClientRect(),
        );
        const cut = (start: 'left' | 'top', end: 'right' | 'bottom') => {
          const from = Math.min(...boxes.map((box) => box[start]));
          const to = Math.max(...boxes.map((box) => box[end]));
          const fits = to - from + 10 <= board[end] - board[start];
          return fits && (from < board[start] - 1 || to > board[end] + 1);
        };
        const isCut = cut('left', 'right') || cut('top', 'bottom');
        return { rings: boxes.length, hidden: isCut && document.querySelector('.selection').textContent };
      });
      expect(hidden).toBe(false);
      seen += rings;
    });
    expect(seen).toBeGreaterThan(100);
  });

  test('a catch at the edge of the frame is brought into sight, although another group is chosen', async () => {
    const { page } = await openPage({ viewport: FRAME_SIZES[3] });
    await page.goto(gameFile('ghostgrid'));
    await startFreeGame(page, { ghosts: 'Easy', sentinels: 'Person', seed: 12 });
    for (const key of ['-', 'a', ...Array(4).fill('Shift+Enter')]) await page.keyboard.press(key);
    expect(await page.locator('.selection').innerText()).toMatch(/^1 Sentinel at/);
    expect((await page.locator('.badge.captured').boundingBox()).x).toBeGreaterThanOrEqual(0);
  });
});
