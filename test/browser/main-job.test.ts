import { expect, test } from 'vitest';
import { describeInBrowser, openPage } from '../support/browser.ts';
import { serve } from '../support/serve.ts';
import { playBotsGame } from '../support/tribunal.ts';

describeInBrowser('the main job', () => {
  test('a game played from the lobby puts its score in the hall, where it is after a restart', async () => {
    const server = await serve();
    const { page, errors } = await openPage({ viewport: { width: 1000, height: 800 } });
    await page.goto(`${server.origin}/games`);
    await page.getByRole('link', { name: 'Play: Tribunal Social' }).click();
    const frame = await (await page.waitForSelector('iframe#play')).contentFrame();

    const score = await playBotsGame(frame, { rounds: 10 });
    await frame.click('#scoreSubmit button');
    await page.waitForURL(`${server.origin}/games?filter=scoring`);
    const listed = page.locator('#hall-tribunal tbody data');
    expect(await listed.getAttribute('value')).toBe(String(score));
    expect(await page.getByRole('status').innerText()).toContain('A new personal best!');

    await server.stop();
    const again = await serve({ dataDir: server.dataDir });
    await page.goto(`${again.origin}/games?filter=scoring`);
    expect(await listed.getAttribute('value')).toBe(String(score));
    expect(errors).toEqual([]);
  });
});
