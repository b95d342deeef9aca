// A game goes from one person's file to a friend's screen.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, expectAccessible, expectFitsPhone, openPage } from '../support/browser.ts';
import { copyCheckout } from '../support/checkout.ts';
import { startPlayers } from '../support/matches.ts';
import { dropAndChallenge, gameIn, noughts, playNoughts } from '../support/sent-game-scene.ts';
import { addGame } from '../support/xdc.ts';

describeInBrowser('an added game', () => {
  test('is dropped on the lobby, reaches a friend who never had it, and is played, scored and played again', async () => {
    const { players } = await startPlayers(['Ana', 'Ben']);
    const [ana, ben] = players;
    const { pages, errors } = await dropAndChallenge(players, await noughts(), 'Noughts', async (page) => {
      await page.setViewportSize({ width: 298, height: 525 });
      await page.goto(`${ben.origin}/games`);
      await page.getByRole('link', { name: 'Play: Noughts, Ana' }).click();
      await page.waitForSelector('.og-arrival');
      await expectAccessible(page);
      await expectFitsPhone(page, '.og-arrival');
    });
    await pages[1].waitForFunction(
      'play.getBoundingClientRect().bottom <= standing.getBoundingClientRect().top',
    );
    await playNoughts(pages);
    const [{ id, game }] = await ana.matches();
    await pages[0].getByRole('button', { name: 'Submit' }).click();
    await expect.poll(() => ben.scores(game)).toEqual([96]);

    await pages[1].getByRole('button', { name: 'Rematch' }).click();
    await gameIn(pages[1]).getByText('Your move').waitFor();
    await expect.poll(() => ana.match(id)).toMatchObject({ finished: true, winners: [] });
    expect(errors()).toEqual([]);
  });

  test('that was exported from the kit plays with a friend to a result, or alone to a score', async () => {
    const { root, script } = copyCheckout();
    const exported = async (id: string, ...options: string[]) => {
      expect(await script('scripts/new-game.ts', id, ...options).ended).toMatchObject({ code: 0 });
      expect(await script('scripts/export-game.ts', id).ended).toMatchObject({ code: 0 });
      return readFileSync(join(root, `${id}.xdc`));
    };
    expect(await script('scripts/export-game.ts', 'dice').ended).toMatchObject({
      code: 1,
      stderr: 'dice: src/games/registry.json has no such game\n',
    });
    const { players } = await startPlayers(['Ana', 'Ben']);
    const [ana, ben] = players;
    const { pages, errors } = await dropAndChallenge(
      players,
      await exported('dice', '--friends'),
      'Dice',
      async (page) => {
        await page.goto(`${ben.origin}/games`);
        await page.getByRole('link', { name: 'Play: Dice, Ana' }).click();
      },
    );
    await gameIn(pages[0]).getByRole('button', { name: 'Stop here' }).click();
    await gameIn(pages[1]).getByRole('button', { name: 'Roll' }).click();
    const isLost = (await gameIn(pages[0]).locator('.dice:not(:empty)').innerText()) === '⚀';
    if (!isLost) await gameIn(pages[1]).getByRole('button', { name: 'Stop here' }).click();
    for (const page of pages)
      await gameIn(page)
        .getByText(isLost ? 'A draw!' : 'Ben wins!')
        .waitFor();
    await expect
      .poll(ana.matches)
      .toMatchObject([{ finished: true, winners: isLost ? [ana.id, ben.id] : [ben.id] }]);

    const solo = await addGame(ana, await exported('solo'));
    const { page, errors: more } = await openPage();
    await page.clock.setFixedTime(1);
    await page.goto(`${ana.origin}/games/${solo}`);
    await gameIn(page).getByRole('button', { name: 'Roll' }).click();
    await gameIn(page).getByRole('button', { name: 'Stop here' }).click();
    const score = Number.parseInt(await gameIn(page).getByRole('status').innerText(), 10);
    await page.getByRole('button', { name: 'Submit' }).click();
    await expect.poll(() => ana.scores(solo)).toEqual([score]);
    expect([...errors(), ...more]).toEqual([]);
  }, 240_000);
});
