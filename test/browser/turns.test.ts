import { expect, test } from 'vitest';
import {
  describeInBrowser,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { move, RESIGN } from '../support/match-moves.ts';
import { asPlayer } from '../support/matches.ts';
import { startStandIn } from '../support/oasis.ts';
import { followedFriend } from '../support/top-bar.ts';

/** Headless Chromium shows no notification, so they are recorded. The user agrees at the second asking. */
function recordNotifications() {
  class Recorded {
    static permission = localStorage.asked > 1 ? 'granted' : 'default';
    static async requestPermission() {
      localStorage.asked = Number(localStorage.asked ?? 0) + 1;
      return localStorage.asked > 1 ? 'granted' : 'denied';
    }
    constructor(title, { body }) {
      window.shown = this;
      window.record(`${title}: ${body}`);
    }
    close() {}
  }
  window.Notification = Recorded;
}

describeInBrowser('a turn, inside Oasis 1.x', () => {
  test('tabs show it in their titles and top bars, one of them notifies, and one press leads to the next', async () => {
    const oasis = await asPlayer(await startStandIn({ version: '1.4.0' }));
    const friend = await followedFriend(oasis);
    const { page, errors } = await openPage();
    const shown: string[] = [];
    await page.context().exposeFunction('record', (text) => shown.push(text));
    await page.context().addInitScript(recordNotifications);
    await page.goto(`${oasis.origin}/games/with-friends`);
    const ask = page.getByRole('button', { name: 'Notify me in this browser' });
    await ask.click();
    await page.getByText('did not allow').waitFor();
    await ask.click();
    await page.waitForURL(/#notifications/);
    await ask.waitFor({ state: 'hidden' });
    await expectAccessible(page, '#notifications, #package');

    const tabs = [page, await page.context().newPage()];
    await tabs[1].goto(`${oasis.origin}/games/with-friends`);
    const first = await friend.challenge('first');
    const told = async (tab) => [await tab.title(), await tab.locator('.inbox-badge').allInnerTexts()];
    for (const tab of tabs)
      await expect.poll(() => told(tab)).toEqual(['(1) Your turn · With friends | Stand-in', ['1']]);
    await expect.poll(() => shown).toEqual([expect.stringMatching(/^Your turn: Ghost Grid, with @/)]);
    const notifying = (await page.evaluate('"shown" in window')) ? page : tabs[1];
    await notifying.evaluate('shown.onclick()');
    await notifying.waitForURL(new RegExp(first));

    const second = await friend.challenge('second');
    await expect.poll(() => told(notifying)).toEqual(['(2) Your turn · Ghost Grid | Stand-in', ['2']]);
    await expect.poll(() => shown).toHaveLength(2);
    await oasis.post('/games/say', { match: first, text: 'That was a long and hard game, and well played' });
    await move(oasis, first, RESIGN);
    await expect.poll(() => told(notifying)).toEqual(['(1) Ghost Grid | Stand-in', ['1']]);
    const next = notifying.getByRole('link', { name: 'Next match' });
    for (const size of FRAME_SIZES) {
      await notifying.setViewportSize(size);
      await notifying.evaluate('document.getElementById("play").scrollIntoView()');
      const { x, y, width, height } = await next.boundingBox();
      expect(Math.max(x + width - size.width, y + height - size.height, -y)).toBeLessThanOrEqual(0);
      await expectFitsPhone(notifying, '#mute');
    }
    await next.click();
    await notifying.waitForURL(new RegExp(second));
    await move(oasis, second, RESIGN);
    await expect.poll(() => told(notifying)).toEqual(['Ghost Grid | Stand-in', []]);
    expect([shown.length, await (await oasis.get('/notifications')).json(), errors]).toEqual([2, [], []]);
  });
});
