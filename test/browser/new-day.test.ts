// A page that is left open says of today what is so.
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS, dayOf, localDay } from '../../src/games/kit/days.ts';
import {
  describeInBrowser,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { moduleOnPeer } from '../support/module.ts';
import { tempDir } from '../support/serve.ts';

describeInBrowser('when the day changes', () => {
  test.each(['by its script', 'by a reload'])(
    "the week's board and a day's ranking follow, and the lobby %s",
    async (how) => {
      // With neither matches nor added games, the lobby has no script.
      const hasScript = how === 'by its script';
      const site = await moduleOnPeer(hasScript ? { dataDir: tempDir() } : {});
      await site.submit('tribunal', 900);
      await site.post('/games/submit-puzzle', { game: 'ghostgrid', day: localDay(), tries: 2, hints: 0 });
      const { page: lobby, errors } = await openPage();
      const [week, ranking] = [await lobby.context().newPage(), await lobby.context().newPage()];
      const pages = [
        [lobby, '/games'],
        [week, '/games?filter=scoring&board=week'],
        [ranking, '/games/ghostgrid/ranking?board=daily'],
      ] as const;
      // The server's clock stands a second before midnight, until the test moves it.
      const midnight = Date.parse(dayOf(Date.now())) + DAY_MS;
      const clock = vi.spyOn(Date, 'now').mockReturnValue(midnight - 1000);
      onTestFinished(() => clock.mockRestore());
      for (const [page, path] of pages) await page.goto(site.origin + path);
      const shown = async () => [
        await lobby.locator('.og-puzzle li').count(),
        await week.locator('.og-unscored a').count(),
        await ranking.getByRole('link', { name: 'Play this campaign' }).getAttribute('href'),
      ];
      const seedOf = (time: number) => expect.stringContaining(dayOf(time).replaceAll('-', ''));
      await expect.poll(shown).toEqual([1, 1, seedOf(Date.now())]);

      clock.mockReturnValue(midnight + 7 * DAY_MS);
      if (hasScript) await lobby.evaluate(`Date.now = () => ${Date.now()}`);
      await expect.poll(shown).toEqual([0, 2, seedOf(Date.now())]);
      await week.goto(`${site.origin}/games?filter=scoring`);
      await week.setViewportSize(FRAME_SIZES[2]);
      await expectAccessible(week);
      await expectFitsPhone(week);
      expect(errors).toEqual([]);
    },
  );
});
