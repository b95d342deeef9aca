import { expect, test } from 'vitest';
import {
  describeInBrowser,
  doubleTap,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { convictLast } from '../support/match-moves.ts';
import { meet, startFriends } from '../support/network.ts';

const TITLE = `<b>${'Keeper'.repeat(15)}`;

describeInBrowser("a group's table", () => {
  test('is reached from a finished trial, keeps current, starts the next, and fills Criminal records', async () => {
    const friends = await startFriends(4);
    const [ana, ben, cai, dee] = friends;
    const first = await ana.newMatch('tribunal', ben, cai, dee);
    await convictLast(friends, first, { text: 'Who?', title: TITLE });

    const { page, errors } = await openPage({ hurried: true });
    await page.goto(`${ben.origin}/games/tribunal?match=${first}#play`);
    await page.locator('#standing').getByRole('link', { name: 'See the table' }).click();
    await page.getByRole('heading', { name: 'Ana is ahead by 1.' }).waitFor();
    await expectAccessible(page);
    await page.setViewportSize(FRAME_SIZES[2]);
    await expectFitsPhone(page);

    await convictLast(friends, await ana.newMatch('tribunal', ben, cai, dee));
    await page.getByRole('heading', { name: 'Ana has won 2 in a row.' }).waitFor();
    const held = await page.locator('#group-table .og-title').allTextContents();

    // Ben's browser has seen no verdict, and his trial still starts from the table.
    await doubleTap(page.getByRole('button', { name: 'Play again' }));
    const game = page.frameLocator('#play');
    await game.locator('[data-screen="setUp"]').waitFor();
    const brought = await game.locator('.members li:has-text("Dee") .title-list bdi').allTextContents();
    expect([brought.sort(), brought.length]).toEqual([held.sort(), 3]);
    meet(...friends);
    expect(await dee.matches()).toHaveLength(3);

    await page.goto(`${cai.origin}/games/tribunal#play`);
    await game.getByRole('button', { name: 'Criminal records' }).click();
    await game.locator('.trial-titles li', { hasText: 'Dee' }).getByText(TITLE).waitFor();
    expect(await game.locator('.trial-titles .title-list bdi').count()).toBe(6);
    await expectFitsPhone(page.frames()[1]);
    expect(errors).toEqual([]);
  });
});
