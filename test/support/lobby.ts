import type { Frame, Page } from 'playwright-core';
import { expect } from 'vitest';

/** Presses a game's button in the lobby, and gives its frame once the page in it has loaded. */
export async function enterGame(page: Page, origin: string, id: string) {
  await page.goto(`${origin}/games`);
  await page.locator(`main a[href^="/games/${id}"]`).last().click();
  const frame = await (await page.waitForSelector(`.game-iframe-${id}`)).contentFrame();
  await frame.waitForURL(`**/game-assets/${id}/**`);
  return frame;
}

/** Presses the button of the game's score form, and waits for the hall. */
export async function submitFrom(frame: Frame) {
  await frame.click('form[action="/games/submit-score"] button');
  await frame.page().waitForURL(/\/games\?filter=scoring$/);
}

/** From the lobby to the hall. `play` plays to the score form, and gives the score that it holds. */
export async function playIntoHall(
  page: Page,
  origin: string,
  id: string,
  play: (frame: Frame) => Promise<number>,
) {
  const frame = await enterGame(page, origin, id);
  const score = await play(frame);
  await submitFrom(frame);
  expect(await page.locator(`#hall-${id} .og-own data`).getAttribute('value')).toBe(String(score));
}
