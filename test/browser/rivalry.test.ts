// A group that keeps playing, on real peers whose clock the test moves.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/games/kit/days.ts';
import { describeInBrowser, expectAccessible, FRAME_SIZES } from '../support/browser.ts';
import { startPlayers } from '../support/matches.ts';
import { CLI, tempDir } from '../support/serve.ts';
import { frameOf, press, seat, visit, vote } from '../support/trial-browser.ts';

const NAMES = ['Ana', 'Bea', 'Cai', 'Dov', 'Eli'];

/** Plays the visit that waits for each of them in turn, until none does. Everyone accuses Eli, and Eli accuses Dov. */
async function playOn(match: string, members) {
  const isDue = async ({ player }) => (await player.match(match)).yourTurn;
  for (;;) {
    const updates = await Promise.all(members.map(async ({ player }) => (await player.match(match)).updates));
    for (const { player } of members) await player.hasMatch(match, Math.max(...updates));
    const next = members[(await Promise.all(members.map(isDue))).indexOf(true)];
    if (!next) return;
    const { name, player, page } = next;
    const game = await frameOf(page);
    const { phase } = (await player.view(match)).view;
    const accused = name === 'Eli' ? 'Dov' : 'Eli';
    const answers = {
      caseVoting: () => vote(game, accused, name === 'Bea' ? 'Eli' : 'Ana'),
      defense: async () => {
        await press(game, 'readyLine', 'deflect');
        await seat(game, 'Dov').click();
        await press(game, 'blame');
      },
      defenseVoting: () => press(game, 'accept'),
    };
    await visit(game, answers[phase]);
    await player.hasMatch(match, Math.max(...updates) + 1);
  }
}

describeInBrowser('five friends', () => {
  test('go on without a silent creator, play the rematch, and all see the same table', async () => {
    const clock = join(tempDir(), 'clock');
    writeFileSync(clock, '0');
    const preload = ['--require', resolve('test/support/moved-clock.cjs')];
    const command = ['env', `CLOCK_FILE=${clock}`, process.execPath, ...preload, CLI];
    const { players } = await startPlayers([...NAMES.slice(1), NAMES[0]], { command });
    const ana = players.pop();
    const match = await ana.newMatch('tribunal', ...players);
    const start = async ({ page }) => {
      const game = await frameOf(page);
      await game.locator('[name="cases"]').selectOption({ index: 0 });
      await press(game, 'start');
    };
    const creator = { name: 'Ana', player: ana, ...(await ana.open(match)) };
    await start(creator);
    const others = [];
    for (const [at, player] of players.entries()) {
      await player.hasMatch(match, 1);
      others.push({ name: NAMES[at + 1], player, ...(await player.open(match)) });
    }
    await creator.page.goto('about:blank');
    await ana.stop();
    await playOn(match, others);

    // The offer comes to the open page by the clock alone, and in view at every size.
    const [bea, cai] = others;
    await bea.page.getByText(/Waiting for Ana.*in 7 days/).waitFor();
    await cai.page.locator('#talk-text').fill('Ana? Anybody?');
    await cai.page.keyboard.press('Enter');
    await bea.page.locator('#standing', { hasText: 'Cai: Ana? Anybody?' }).waitFor();
    writeFileSync(clock, String(7 * DAY_MS));
    await bea.page.locator('#claim', { hasText: 'Ana: last heard from 7 days ago' }).waitFor();
    await expectAccessible(bea.page);
    for (const size of FRAME_SIZES.toReversed()) {
      await bea.page.setViewportSize(size);
      await bea.page.locator('#play').evaluate((frame) => frame.scrollIntoView());
      const { y, height } = await bea.page.locator('#claim button').boundingBox();
      expect(y + height).toBeLessThanOrEqual(size.height);
    }
    await bea.page.locator('#claim button').dblclick();
    for (const { player } of others)
      await expect.poll(async () => (await player.match(match)).silent).toEqual([ana.id]);
    await playOn(match, others);
    await cai.page.locator('#match', { hasText: /Ana\s+Out of time/ }).waitFor();

    await ana.restart();
    await expect
      .poll(async () => (await ana.match(match)).winners)
      .toEqual((await cai.player.match(match)).winners);
    await creator.page.goto(cai.page.url().replace(cai.player.origin, ana.origin));
    await creator.page.getByText('Your time ran out').waitFor();

    await cai.page.locator('#buttons').getByRole('button', { name: 'Rematch' }).click();
    await cai.page.waitForURL((url) => url.searchParams.get('match') !== match);
    const rematch = new URL(cai.page.url()).searchParams.get('match');
    await start(cai);
    const all = [creator, ...others];
    for (const { player, page } of all) {
      await player.hasMatch(rematch, 1);
      await page.goto(`${player.origin}/games/tribunal?match=${rematch}#play`);
    }
    await playOn(rematch, all);

    const tables = [];
    for (const { page } of all) {
      await page.locator('#standing a[href*="group-tables"]').click();
      tables.push(await page.locator('#group-table, #history').allInnerTexts());
    }
    expect(tables).toEqual(all.map(() => tables[0]));
    const winners = [...(await ana.match(match)).winners, ...(await ana.match(rematch)).winners];
    const rows = await creator.page
      .locator('#group-table tbody')
      .evaluateAll((places) =>
        places.map((place) => [
          place.querySelector('bdi').title,
          Number(place.querySelector('.og-wins').textContent),
        ]),
      );
    expect(Object.fromEntries(rows)).toEqual(
      Object.fromEntries(
        all.map(({ player }) => [player.id, winners.filter((id) => id === player.id).length]),
      ),
    );
    expect([winners.length > 1, await creator.page.locator('#history li').count()]).toEqual([true, 2]);
    expect(
      await creator.page.locator('#group-table tbody', { hasText: 'Dov' }).locator('.og-title').count(),
    ).toBeGreaterThan(0);
    expect(all.flatMap(({ errors }) => errors)).toEqual([]);
  }, 300_000);
});
