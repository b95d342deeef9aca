// Remakes the pictures in docs/images/ from the real server.
import { expect, test } from 'vitest';
import { describeInBrowser, openPage } from '../support/browser.ts';
import { button, openOrders, startFreeGame } from '../support/ghostgrid.ts';
import { accuse, hostRoom, seatPhone, shows } from '../support/party-browser.ts';
import { otherAuthor, startPeer } from '../support/peer.ts';
import { playedCampaign } from '../support/replays.ts';
import { serve } from '../support/serve.ts';
import { fixLuck, playUntil, press } from '../support/tribunal.ts';

const shoot = (subject, name: string) => subject.screenshot({ path: `docs/images/${name}.png` });

describeInBrowser('the pictures of the manual', () => {
  test('the lobby and the hall', async () => {
    const peer = await startPeer();
    for (const [seed, name] of ['owl', 'heron', 'badger'].entries()) {
      const author = otherAuthor();
      const { score, replay } = playedCampaign(seed, 'normal');
      await peer.add(
        author.write({ type: 'about', about: author.id, name }),
        author.score('tribunal', 2100 - 400 * seed),
        author.score('ghostgrid', score, { replay }),
      );
    }
    const site = await serve({ args: ['--attach', peer.folder] });
    await expect
      .poll(async () => (await site.hall()).ghostgrid.map(({ verified }) => verified))
      .toEqual([true, true, true]);
    const { page } = await openPage({ viewport: { width: 835, height: 590 } });
    await page.goto(`${site.origin}/games`);
    await shoot(page, 'lobby');
    await page.goto(`${site.origin}/games/ghostgrid/ranking`);
    await shoot(page.locator('main'), 'hall');
  });

  test('a verdict', async () => {
    const { page } = await openPage();
    await fixLuck(page, 4);
    await page.goto(`${(await serve()).origin}/game-assets/tribunal/index.html?server=1`);
    await press(page, 'solo');
    await playUntil(page, 'scoring');
    await page.locator('button[name="next"]').waitFor();
    await shoot(page, 'tribunal');
  });

  test('a chase', async () => {
    const { page } = await openPage();
    await page.goto(`${(await serve()).origin}/game-assets/ghostgrid/index.html?server=1`);
    await startFreeGame(page, { sentinels: 'Normal' });
    await button(page, 'Enter the grid').click();
    await openOrders(page);
    await button(page, 'All on autopilot').click();
    for (let turn = 0; turn < 3; turn++) await button(page, 'End turn').click();
    await shoot(page, 'ghostgrid');
  });

  test('a phone at a party', async () => {
    const { screen, joinUrl } = await hostRoom((await serve()).origin, {});
    const phones = [];
    for (const alias of ['Owl', 'Heron', 'Badger', 'Otter'])
      phones.push((await seatPhone(joinUrl, alias)).page);
    await press(screen, 'start');
    await shows(phones[0], 'caseVoting');
    await accuse(phones[1], 'Otter');
    await shoot(phones[0], 'phone');
  });
});
