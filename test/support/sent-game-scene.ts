import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openPage } from './browser.ts';
import { xdc } from './xdc.ts';

/** It is found anew at each use, so it lasts through a reload. */
export const gameIn = (page) => page.frameLocator('iframe#play');

/**
 * The first player drops a game on the lobby, and challenges the second, who has never had it. `openInvitation` takes
 * that one's page to the match. Gives both pages once the game has come.
 */
export async function dropAndChallenge(
  [ana, ben],
  file: Buffer,
  name: string,
  openInvitation: (page) => Promise<unknown>,
) {
  const [first, second] = [await openPage(), await openPage()];
  await first.page.goto(`${ana.origin}/games`);
  const dataTransfer = await first.page.evaluateHandle((base64) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], 'game.xdc'));
    return dropped;
  }, file.toString('base64'));
  await first.page.dispatchEvent('.og-cards', 'drop', { dataTransfer });
  await first.page.waitForURL(/\/games\/xdc/);
  await first.page.getByRole('link', { name: `With friends: ${name}` }).click();
  await first.page.locator(`[name="with"][value="${ben.id}"]`).check();
  await first.page.getByRole('button', { name: 'Invite and play' }).click();
  await first.page.waitForSelector('iframe#play');

  await openInvitation(second.page);
  await second.page.getByRole('heading', { name: `Add ${name}?` }).waitFor();
  expect(await second.page.locator('iframe').count()).toBe(0);
  await second.page.getByRole('button', { name: 'Add it and play' }).dblclick();
  await second.page.waitForSelector('iframe#play');
  return { pages: [first.page, second.page], errors: () => [...first.errors, ...second.errors] };
}

export function noughts(): Promise<Buffer> {
  const page = readFileSync(join(import.meta.dirname, 'noughts.html'));
  return xdc({ 'index.html': page, 'manifest.toml': 'name = "Noughts"' });
}

/** The first page wins, and the second is loaded again on the way. */
export async function playNoughts(pages) {
  for (const [at, square] of [0, 3, 1, 4, 2].entries()) {
    if (at === 3) await pages[1].reload();
    await gameIn(pages[at % 2])
      .getByRole('button', { name: `Square ${square}` })
      .click();
  }
  await gameIn(pages[0]).getByText('You won').waitFor();
  await gameIn(pages[1]).getByText('You lost').waitFor();
}
