// Plays a trial's page in a browser.
import type { Frame, Page } from 'playwright-core';

export const button = (game: Frame, name: string) => game.locator(`button[name="${name}"]`).last();
export const press = async (game: Frame, ...names: string[]) => {
  for (const name of names) await button(game, name).click();
};
export const seat = (game: Frame, alias: string) =>
  game.locator('button.seat', { has: game.locator(`.plate:text-is("${alias}")`) });
export const reaches = (game: Frame, screen: string) => game.locator(`[data-screen="${screen}"]`).waitFor();
export const screenOf = (game: Frame) => game.locator('.screen').getAttribute('data-screen');
export const frameOf = async (page: Page) => (await page.waitForSelector('#play')).contentFrame();

export async function vote(game: Frame, accused: string, bet: string, evidence?: string) {
  await seat(game, accused).click();
  await press(game, 'accuse');
  await seat(game, bet).click();
  if (evidence) {
    await press(game, 'addEvidence');
    await game.locator('[name="evidence"]').fill(evidence);
  }
  await press(game, 'vote');
}

/** Answers each case of a visit, sends the answers, and gives their number. */
export async function visit(game: Frame, answer: (index: number) => Promise<void>) {
  await button(game, 'begin').waitFor();
  const count = await game.locator('.case-list > li').count();
  await press(game, 'begin');
  for (let index = 0; index < count; index++) await answer(index);
  await press(game, 'send');
  return count;
}
