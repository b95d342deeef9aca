// A page that is left open says of today what is so.
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS, dayOf, localDay } from '../../src/games/kit/days.ts';
import { describeInBrowser, openPage } from '../support/browser.ts';
import { moduleOnPeer } from '../support/module.ts';

describeInBrowser('when the day changes', () => {
  test("the lobby's puzzle, the week's board and a day's ranking follow, with no reload", async () => {
    const site = await moduleOnPeer();
    await site.submit('tribunal', 900);
    await site.post('/games/submit-puzzle', { game: 'ghostgrid', day: localDay(), tries: 2, hints: 0 });
    const { page: lobby, errors } = await openPage();
    const [week, ranking] = [await lobby.context().newPage(), await lobby.context().newPage()];
    const pages = [
      [lobby, '/games'],
      [week, '/games?filter=scoring&board=week'],
      [ranking, '/games/ghostgrid/ranking?board=daily'],
    ] as const;
    for (const [page, path] of pages) await page.goto(site.origin + path);
    const shown = async () => [
      await lobby.locator('.og-puzzle li').count(),
      await week.locator('#hall-tribunal').count(),
      await ranking.getByRole('link', { name: 'Play this campaign' }).getAttribute('href'),
    ];
    const seedOf = (time: number) => expect.stringContaining(dayOf(time).replaceAll('-', ''));
    expect(await shown()).toEqual([1, 1, seedOf(Date.now())]);

    const { now } = Date;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 7 * DAY_MS);
    onTestFinished(() => clock.mockRestore());
    for (const [page] of pages)
      await page.evaluate(`{ const { now } = Date; Date.now = () => now() + ${7 * DAY_MS}; }`);
    await expect.poll(shown).toEqual([0, 0, seedOf(Date.now())]);
    expect(errors).toEqual([]);
  });
});
