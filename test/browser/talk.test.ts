// Talk, claims and open challenges, as a hurried person uses them.
import { expect, test } from 'vitest';
import {
  describeInBrowser,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { move, playDue, START } from '../support/match-moves.ts';
import { meet, passDays, startFriends } from '../support/network.ts';

describeInBrowser('talk, claims and open challenges', () => {
  test('a line goes once and leaves the game alone, and what is typed outlasts a reload and a refusal', async () => {
    const [ana, ben] = await startFriends(2);
    const id = await ana.newMatch('ghostgrid', ben);
    meet(ana, ben);
    const [{ page, errors }, friend] = [
      await ana.open(id, { hurried: true }),
      await ben.open(id, { locale: 'ar' }),
    ];
    const [field, send] = [page.locator('#talk-text'), page.locator('#say button')];
    const lines = () => page.locator('.og-notes li').allTextContents();

    await field.fill('Good <b>luck</b>');
    await page.reload();
    await expect.poll(() => field.inputValue()).toBe('Good <b>luck</b>');
    const game = await (await page.waitForSelector('#play')).contentFrame();
    await game.waitForLoadState();
    await game.evaluate('window.untouched = true');
    await send.dblclick();
    await expect.poll(() => field.inputValue()).toBe('');
    for (const _ of [1, 2]) {
      await field.fill('Ha');
      await field.press('Enter');
      await field.press('Enter');
      await expect.poll(() => field.inputValue()).toBe('');
    }

    await field.fill('x'.repeat(501));
    await field.press('Enter');
    await page.getByRole('alert').getByText('1 to 500 characters').waitFor();
    ana.peer.failPublish = () => Promise.reject(new Error('Gone'));
    await field.fill('x'.repeat(500));
    await field.press('Enter');
    await page.getByRole('alert').getByText('unreachable').waitFor();
    ana.peer.failPublish = () => {};
    await send.click();
    await expect
      .poll(lines)
      .toEqual(['Good <b>luck</b>', 'Ha', 'Ha', 'x'.repeat(500)].map((text) => `Ana: ${text}`));
    expect([await game.evaluate('window.untouched'), await page.getByRole('alert').textContent()]).toEqual([
      true,
      '',
    ]);
    expect(errors.filter((error) => !/status of (400|503)/.test(error))).toEqual([]);

    // A line that an open page has shown is no news.
    meet(ana, ben);
    await friend.page.locator('#standing', { hasText: 'Ana: xxx' }).waitFor();
    await expect.poll(async () => (await ben.match(id)).unseen).toBe(false);
    await expectAccessible(friend.page);
    for (const size of FRAME_SIZES) {
      await friend.page.setViewportSize(size);
      await expectFitsPhone(friend.page, '#talk');
    }
  });

  test("with the browser's storage off, a line still goes, and the shell stays current", async () => {
    const [ana, ben] = await startFriends(2);
    const id = await ana.newMatch('ghostgrid', ben);
    const { page } = await ana.open(id);
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    });
    await page.reload();
    await page.evaluate('window.untouched = true');
    await page.fill('#talk-text', 'Hello');
    await page.press('#talk-text', 'Enter');
    await page.locator('.og-notes li', { hasText: 'Ana: Hello' }).waitFor();
    expect(await page.evaluate('window.untouched')).toBe(true);
  });

  test('a slow second tap on Claim starts no rematch, at any size', async () => {
    const [ana, ben] = await startFriends(2);
    const { page } = await openPage({ hurried: true });
    for (const size of FRAME_SIZES) {
      const id = await ana.newMatch('ghostgrid', ben);
      await move(ana, id, START);
      for (const friend of [ben, ana]) {
        meet(ana, ben);
        while ((await playDue(friend, id)).length > 0);
      }
      passDays(7, ana);
      await page.setViewportSize(size);
      await page.goto(`${ana.origin}/games/ghostgrid?match=${id}#play`);
      const { x, y, width, height } = await page.locator('#claim button').boundingBox();
      const rematch = page.frameLocator('#play').getByRole('button', { name: 'Rematch' });
      const point = { x: x + width / 2, y: y + height / 4 };
      await page.mouse.click(point.x, point.y);
      await page.locator('#claimed').waitFor();
      const box = await rematch.boundingBox();
      const gap = Math.max(
        box.x - point.x,
        point.x - box.x - box.width,
        box.y - point.y,
        point.y - box.y - box.height,
      );
      expect.soft(gap, `${size.width}×${size.height}`).toBeGreaterThan(0);
    }
  });

  test("a challenge comes to a follower's open lobby, and two taps on Accept start one match", async () => {
    const [ana, ben] = await startFriends(2);
    const [{ page }, friend] = [
      await openPage({ viewport: FRAME_SIZES[2] }),
      await openPage({ viewport: FRAME_SIZES[2] }),
    ];
    await friend.page.goto(`${ben.origin}/games`);
    await page.goto(`${ana.origin}/games/with-friends?game=ghostgrid`);
    await page.getByLabel('3 days').check();
    await page.getByRole('button', { name: 'Post an open challenge' }).click();
    await page.locator('#challenges', { hasText: 'Your challenge' }).waitFor();
    await Promise.all([expectAccessible(page), expectFitsPhone(page)]);
    meet(ana, ben);
    await friend.page.locator('#challenges', { hasText: /Ghost Grid.*Ana.*3 days a move/ }).waitFor();
    await friend.page.getByRole('button', { name: 'Accept' }).dblclick();
    await friend.page.waitForURL(/match=/);
    expect(await ben.matches()).toMatchObject([{ members: [ben.id, ana.id], days: 3 }]);
  });
});
