import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  describeInBrowser,
  doubleTap,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  gameFile,
  openPage,
} from '../support/browser.ts';
import { befriend, listening } from '../support/friends.ts';
import { button } from '../support/ghostgrid.ts';
import { playTurns, press, pressesFor } from '../support/puzzle.ts';
import { serve, tempDir } from '../support/serve.ts';

const [MONDAY, TUESDAY, WEDNESDAY, THURSDAY] = ['2026-12-28', '2026-12-29', '2026-12-30', '2026-12-31'];

async function openOn(day: string, query = '?puzzle=today', options = {}) {
  const { page, errors } = await openPage(options);
  // Playwright's own clock would also date each press, which `openPage` does for the tap guard.
  const setDay = async (now: string) => {
    const script = `Date.now = () => ${Date.parse(`${now}T12:00`)}`;
    await page.addInitScript(script);
    await page.evaluate(`void (${script})`);
  };
  await setDay(day);
  await page.goto(gameFile('ghostgrid', query));
  return { page, errors, setDay, status: () => page.innerText('.puzzle-status') };
}

const heard = (page: Page) => page.locator('#announcer p').last().textContent();

describeInBrowser('the daily puzzle', () => {
  test('a wrong turn is refuted and counted through a reload, and the right ones solve it', async () => {
    const { page, errors, status } = await openOn(MONDAY, '', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const { right, wrong } = pressesFor(MONDAY);
    await button(page, /^Daily puzzle/).click();
    expect(await page.innerText('.puzzle-screen h2')).toBe('Get 40 loot to the exits in 3 turns');
    await press(page, ...wrong);
    expect(await status()).toMatch(/^✗ That loses/);
    await expect.poll(status).toMatch(/They answer/);
    await page.reload();
    await playTurns(page, right.slice(0, 1));
    await page.reload();
    expect(await page.innerText('.puzzle-screen header')).toContain('Turn 2/3');
    await playTurns(page, right.slice(1));
    expect(await status()).toMatch(/^✓ Solved!.*The Ghosts got 40 out/);
    await press(page, 'copy');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'Ghost Grid 2026-12-28 👻 🟥🟩 🟩 🟩 2 tries',
    );

    await press(page, 'restart', ...wrong, 'retry', 'hint');
    await button(page, 'Menu').click();
    expect(await button(page, /^Daily puzzle/).innerText()).toMatch(/✓ 2 tries · Streak: 1 day$/);
    expect(errors).toEqual([]);
  });

  test('a streak grows on the day itself, outlasts midnight, and is not mended from the archive', async () => {
    const { page, setDay } = await openOn(MONDAY);
    const menuLine = async (day: string) => {
      await button(page, 'Menu').click();
      await setDay(day);
      await page.reload();
      return button(page, /^Daily puzzle/).innerText();
    };
    await setDay(TUESDAY);
    await playTurns(page, pressesFor(MONDAY).right);
    expect(await menuLine(TUESDAY)).toMatch(/Easy · Streak: 1 day$/);
    await button(page, /^Daily puzzle/).click();
    await playTurns(page, pressesFor(TUESDAY).right);
    expect(await page.innerText('.solved .panel')).toMatch(/^1 try\s+Streak: 2 days/);

    await setDay(THURSDAY);
    await page.reload();
    expect(await button(page, /^Daily puzzle/).innerText()).not.toContain('Streak');
    await button(page, /^Daily puzzle/).click();
    await press(page, 'archive');
    const days = await page
      .locator('[data-day]')
      .evaluateAll((all: HTMLElement[]) => all.map(({ dataset }) => dataset.day));
    expect([days[0], days.at(-1), days.length]).toEqual([THURSDAY, '2026-12-21', 11]);
    await page.click(`[data-day="${WEDNESDAY}"]`);
    await playTurns(page, pressesFor(WEDNESDAY).right);
    expect(await menuLine(THURSDAY)).not.toContain('Streak');
  });

  test('it is one press from the lobby, and its result reaches a friend’s lobby', async () => {
    // On a set day, since the presses that solve a puzzle depend on its layout.
    const [clock, noon] = [join(tempDir(), 'clock'), Date.parse(`${MONDAY}T12:00`)];
    writeFileSync(clock, String(noon - Date.now()));
    vi.stubEnv('CLOCK_FILE', clock);
    vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(resolve('test/support/moved-clock.cjs'))}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const mine = await serve({ args: await listening() });
    const friend = await befriend(mine);
    await mine.post('/peer/name', { name: 'Owl' });
    const { page, errors } = await openPage();
    await page.addInitScript(`Date.now = () => ${noon}`);
    const frame = async () => (await page.waitForSelector('iframe#play')).contentFrame();
    await page.goto(`${mine.origin}/games`);
    await page.getByRole('link', { name: /^Solve it/ }).click();
    await playTurns(await frame(), pressesFor(MONDAY).right);
    await press(await frame(), 'publish');
    expect(await page.innerText('.og-puzzle li')).toMatch(/^You\s+✓ 1 try$/);
    await expect
      .poll(async () => (await friend.page('/games')).texts('.og-puzzle li'))
      .toEqual(['Owl ✓ 1 try']);
    await page.getByRole('link', { name: /^Open it/ }).click();
    expect(await (await frame()).innerText('.solved .panel footer')).toMatch(/^Your result is published/);
    expect(errors).toEqual([]);
  });

  test('the first hint names the idea, and later ones give the orders', async () => {
    const { page, status } = await openOn(MONDAY);
    await press(page, 'hint');
    expect(await status()).toBe('Hint: Put two Ghosts on one node: only the lighter is caught.');
    // Each further one is asked for twice, since a second tap would cost a hint.
    await press(page, ...Array(6).fill('hint'), 'send');
    await playTurns(page, pressesFor(MONDAY).right.slice(1));
    expect(await page.innerText('.solved .panel .headline')).toBe('1 try · 3 hints');
  });

  test('a slip costs no try: an early End turn, a far node, a double tap', async () => {
    const { page, status } = await openOn(MONDAY, '?puzzle=today', { hurried: true });
    await page.locator('[name=send]').click({ force: true });
    expect(await status()).toMatch(/^Every piece needs an order first/);
    await press(page, 'A3');
    expect(await status()).toMatch(/^A piece crosses one link a turn/);
    await doubleTap(page.locator('[name=stay]'));
    expect(await status()).toMatch(/^Your orders: \w+ stays\. Ghost with/);
    await button(page, 'Undo').click();
    expect(await status()).toMatch(/^You are the Ghosts/);
  });

  test('what a turn caused stays on show with the answer to it', async () => {
    const { page, status } = await openOn('2026-12-24');
    await playTurns(page, pressesFor('2026-12-24').right.slice(0, 2));
    expect(await status()).toMatch(/Catching 70 backfires.*They answer: \w+ stays/);
  });

  test('on a day of energy, the board says what staying gives, and a refutation what was lacking', async () => {
    const { page, status } = await openOn('2026-12-23');
    expect(await status()).toContain('staying regains 1');
    expect(await page.locator('.badge.energy').allTextContents()).toEqual(['⚡20', '⚡2']);
    expect(await page.innerText('[name=stay]')).toBe('Stay ⚡+1');
    await press(page, 'B2', 'C1', 'join', 'send');
    // Stepping by hand is quicker than waiting for the refutation to play.
    for (let step = 1; step < 5; step++) await page.click('.icon.forward', { force: true });
    await expect.poll(status).toMatch(/with 20 had \d energy, and needed 2\. 20 can no longer/);
    expect(await page.getAttribute('.step', 'aria-label')).toMatch(/^Step (\d) of \1$/);
  });

  test('a Ghost that cannot move is told to stay', async () => {
    const { page, status } = await openOn('2026-12-25');
    await playTurns(page, pressesFor('2026-12-25').right.slice(0, 1));
    await press(page, 'stay');
    expect(await status()).toMatch(/Ghost with 20 at \w+ has too little energy to move: Stay/);
  });

  test('a Sentinel on a Ghost’s node is told that this is no catch', async () => {
    const { page, status } = await openOn('2026-12-22');
    await press(page, 'stay', 'B2', 'send');
    await expect.poll(status, { timeout: 20_000 }).toMatch(/^Your best try.*Sharing a node is no catch/);
  });

  test('a press on my other Ghost asks what it means, and Ghosts on one node are told apart', async () => {
    const { page, status } = await openOn('2026-12-23');
    expect(await heard(page)).toContain('Staying at C1: A Sentinel can enter this node next.');
    await press(page, 'B0', 'select');
    expect(await status()).toMatch(/^You are the Ghosts.*Ghost with 40 at B0: pick/);
    expect(await heard(page)).not.toContain('Staying at');
    await press(page, 'C1', 'join');
    expect(await status()).toMatch(/^Your orders: B0 to C1\./);

    const sunday = await openOn('2026-12-27');
    await playTurns(sunday.page, pressesFor('2026-12-27').right.slice(0, 2));
    await press(sunday.page, 'D2', 'D2', 'again');
    expect(await sunday.status()).toContain('Ghost with 40: C1 to D2. Ghost with 20: C1 to D2.');
  });

  test('on a phone the rules open by themselves once, and past puzzles are one press away', async () => {
    const { page } = await openOn(THURSDAY, '?puzzle=today', { viewport: { width: 328, height: 692 } });
    await press(page, 'close', 'archive');
    await page.click('[data-day="2026-12-23"]');
    await page.locator('.badge.energy').first().waitFor();
    expect(await page.isVisible('.puzzle-help')).toBe(false);
  });

  test.each([TUESDAY, WEDNESDAY])(
    '%s can be solved by the keys that a screen reader is told',
    async (day) => {
      const { page, status } = await openOn(day);
      const keys = { stay: 's', drop: 'd', take: 't', send: 'Enter' };
      for (const presses of pressesFor(day).right) {
        await page.locator('.puzzle-screen.ordering').waitFor();
        for (const name of presses.filter((one) => one !== 'join')) {
          await page.keyboard.press(keys[name] ?? new RegExp(`(\\d): ${name},`).exec(await heard(page))[1]);
        }
      }
      await expect.poll(status).toMatch(/^✓ Solved!/);
      expect(await heard(page)).toMatch(/^✓ Solved!/);
    },
  );

  test('the arrows read out each piece, with its loot and energy', async () => {
    const { page } = await openOn('2026-12-23');
    await page.keyboard.press('ArrowDown');
    expect(await heard(page)).toMatch(/^B0\. 1 Ghost\. Holding 40\. Energy 20\. Leads to /);
  });

  test.each([
    [313, 320, false],
    [568, 320, true],
    [844, 390, true],
  ])(
    'held sideways at %i×%i, no text is under 12 px and the rules are in reach',
    async (width, height, isBeside) => {
      const { page } = await openOn('2026-12-23', '?puzzle=today', { viewport: { width, height } });
      if (!isBeside) await press(page, 'close');
      const tiny = await page.locator('#game :is(text, :not(svg, svg *))').evaluateAll((all) =>
        all
          .filter((part) => {
            const zoom = part instanceof SVGTextElement ? part.getScreenCTM().a : 1;
            return (
              part.checkVisibility() && Number.parseFloat(getComputedStyle(part).fontSize) * zoom < 11.95
            );
          })
          .map((part) => part.textContent),
      );
      expect(tiny).toEqual([]);
      await expectFitsPhone(page, '#game');
      if (!isBeside) await button(page, 'Rules').click();
      expect((await page.locator('.panel .scroller').boundingBox()).height).toBeGreaterThan(150);
    },
  );

  test.each(['2026-12-30', '2026-02-30', '2020-01-01'])(
    'a link to %s gives today’s puzzle, and says so',
    async (day) => {
      const { page } = await openOn(TUESDAY, `?puzzle=${day}`);
      expect(await page.innerText('#notices')).toContain('There is no puzzle for that day');
      expect(await page.innerText('.puzzle-screen header')).toContain('Dec 29');
    },
  );

  test.each(
    FRAME_SIZES.map((viewport, index) => ({
      ...viewport,
      theme: ['dark', 'clear', 'matrix', 'purple'][index],
    })),
  )(
    'every screen fits $width×$height and is accessible in the $theme theme',
    async ({ theme, ...viewport }) => {
      const { page } = await openOn(MONDAY, `?puzzle=today&theme=${theme}`, { viewport });
      const check = async () => {
        await expectFitsPhone(page, '#game');
        await expectAccessible(page, '#game');
      };
      const { right, wrong } = pressesFor(MONDAY);
      if (viewport.width < 620) await press(page, 'close');
      await check();
      const outside = await page
        .locator('.target, .action-bar button')
        .evaluateAll((all) =>
          all
            .map((part) => part.getBoundingClientRect())
            .filter(({ width, right, bottom }) => width < 43.5 || right > innerWidth || bottom > innerHeight),
        );
      expect(outside).toEqual([]);
      await press(page, ...wrong);
      await check();
      await press(page, 'retry');
      await playTurns(page, right);
      await check();
      await press(page, 'archive');
      await check();
    },
  );
});
