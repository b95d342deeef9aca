// A second tap, quick or slow, never lands on a button whose press cannot be taken back.
import { buildSync } from 'esbuild';
import type { Locator } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  describeInBrowser,
  doubleEnter,
  doubleTap,
  FRAME_SIZES,
  gameFile,
  openPage,
} from '../support/browser.ts';
import { SAMPLE_DUEL } from '../support/duel-page.ts';
import { button, type Game, node, openOrders, playOut, startFreeGame } from '../support/ghostgrid.ts';
import { moduleOnPeer } from '../support/module.ts';
import { playTurns, pressesFor } from '../support/puzzle.ts';

const MONDAY = '2026-12-28';
/** The guard's timer drops the quick one whatever the layout, so the slow ones take the three layouts. */
const CASES = [700, 120, 450, 450].map((gapMs, index) => ({ gapMs, ...FRAME_SIZES[index] }));

/** Presses with no place, so that no step of the test is taken for a second tap. */
async function choose(page: Game, ...names: (string | RegExp)[]) {
  for (const name of names) await button(page, name).dispatchEvent('click');
}

const [{ text: DUEL_PEER }] = buildSync({
  stdin: {
    contents: `
      import { DUEL_RULES } from '../../src/games/ghostgrid/duel/rules.ts';
      import { standInWebxdc } from './webxdc.ts';
      const duel = ${JSON.stringify(SAMPLE_DUEL)};
      const updates = duel.updates.slice(0, Number(new URLSearchParams(location.search).get('updates')));
      Object.assign(window, standInWebxdc(DUEL_RULES, duel, 0, updates, { names: ['Owl', 'Fox'] }));`,
    resolveDir: 'test/support',
  },
  bundle: true,
  write: false,
}).outputFiles;

describeInBrowser('a second tap in Ghost Grid', () => {
  test.each(CASES)('after $gapMs ms at $width×$height skips nothing', async ({ gapMs, ...viewport }) => {
    const { page, errors } = await openPage({ viewport, hurried: true });
    await page.addInitScript(`Date.now = () => ${Date.parse(`${MONDAY}T12:00`)}`);
    await page.goto(gameFile('ghostgrid', '?seed=7&difficulty=easy'));
    const twice = async (target: string | RegExp | Locator, shown: RegExp) => {
      await doubleTap(
        typeof target === 'string' || target instanceof RegExp ? button(page, target) : target,
        gapMs,
      );
      expect(await page.textContent('#game'), `${target}`).toMatch(shown);
    };

    await twice('Start', /^Split the loot/);
    await twice('Enter the grid', /Round 1\//);
    await twice('End turn', /Round 2\//);
    await twice('End turn', /Round 3\//);
    await page.getByRole('application').focus();
    await doubleEnter(page, gapMs);
    expect(await page.textContent('#game')).toMatch(/Round 4\//);
    await playOut(page);
    await twice(/^Next: /, /Game 2 of 6 Round 1\//);

    // The Sentinels are a stack, so each order is followed by a selection that a second tap could order too.
    const ordersGiven = async () => {
      let count = 0;
      for (; await page.locator('.undo[aria-disabled=false]').count(); count++) await choose(page, 'Undo');
      return count;
    };
    for (const order of ['.moves button >> nth=0', '.panel button:text-is("Stay")']) {
      await page.keyboard.press('-');
      await openOrders(page);
      await doubleTap(page.locator(order), gapMs);
      expect(await ordersGiven(), order).toBe(1);
      await page.keyboard.press('+');
    }
    for (const key of ['f', 'Shift+Enter']) await page.keyboard.press(key);
    await choose(page, 'Menu', /^Campaign/);
    await twice('Continue', /Game 2 of 6 Round 2\//);
    await choose(page, 'Menu', /^Campaign/, 'Start over');
    await twice('Start', /^Replace your campaign/);
    await twice('Replace it', /^Split the loot/);

    await choose(page, 'Menu', /^Free play/);
    await page.getByRole('group', { name: 'Sentinels' }).getByLabel('Person').dispatchEvent('click');
    await page.getByRole('group', { name: 'Ghosts' }).getByLabel('Easy').dispatchEvent('click');
    await page.getByLabel(/^Seed/).fill('7');
    await twice('New game', /Round 1\//);
    await playOut(page);
    await twice('Play again', /Round 1\//);
    expect(await ordersGiven()).toBe(0);

    await choose(page, 'Menu');
    await twice(/^Learn to play/, /Lesson 1 of 5 Round 1\//);
    await page.getByRole('application').press('Escape');
    await node(page, 'A3').dispatchEvent('click');
    await choose(page, 'End turn', 'End turn');
    await twice('End turn', /Delivered!/);
    await twice('Continue', /Round 1.*A Sentinel blocks/);
    await twice('End turn', /Caught at A0/);
    await twice('Try again', /Round 1.*A Sentinel blocks/);

    await choose(page, 'Menu', /^Daily puzzle/);
    if (viewport.width < 620) await choose(page, 'To the board');
    const { right, wrong } = pressesFor(MONDAY);
    const order = async (presses: string[]) => {
      await page.keyboard.press('Shift');
      for (const [index, given] of presses.slice(0, -1).entries()) {
        const name = given === 'again' ? presses[index - 1] : given;
        await (/\d/.test(name) ? node(page, name) : page.locator(`[name=${name}]`)).dispatchEvent('click');
      }
    };
    await order(wrong);
    await twice('End turn', /Try again/);
    await twice('Try again', /Turn 1\/3/);
    await page.reload();
    const [first] = right[0];
    await twice(node(page, first), /again to give another order/);
    await page.reload();
    await twice('Hint', /Hint: Put two Ghosts/);
    for (const presses of right) {
      await playTurns(page, []);
      await order(presses);
      if (presses === right.at(-1)) await twice('End turn', /Solved!.*2 tries · 1 hint/);
      else await choose(page, 'End turn');
    }
    expect(errors).toEqual([]);
  });

  test.each(CASES)(
    'after $gapMs ms at $width×$height plays no second move of a duel',
    async ({ gapMs, ...viewport }) => {
      const { page, errors } = await openPage({ viewport, hurried: true });
      await page.addInitScript(DUEL_PEER);
      // The module's answer to Rematch is the page of a new match.
      await page.route('http://module.test/**', (route) =>
        route.fulfill({ path: 'games/ghostgrid/index.html' }),
      );
      const open = (updates: number) => page.goto(`http://module.test/?server&updates=${updates}`);
      const tapEach = async (...names: string[]) => {
        for (const name of names) {
          await doubleTap(button(page, name), gapMs);
          expect(await page.evaluate('sent.splice(0).length'), name).toBe(1);
        }
      };
      await open(6);
      await tapEach('End turn', 'End turn');
      await open(SAMPLE_DUEL.updates.length);
      await choose(page, 'Menu');
      await doubleTap(button(page, 'Rematch'), gapMs, () => button(page, 'Start the duel').waitFor());
      expect(await page.evaluate('sent.length')).toBe(0);
      await tapEach('Start the duel');
      // The second tap may have shown the other game.
      await page.locator('.duel-tabs > .ghosts').dispatchEvent('click');
      await tapEach('Enter the grid', 'End turn');
      expect(errors).toEqual([]);
    },
  );

  test('on Submit or Publish publishes once, and finds nothing to press on the page that follows', async () => {
    let answered: Promise<void>;
    const posts = new Set<string>();
    const before = (ctx, next) => next().then(() => ctx.method === 'POST' && posts.add(ctx.path) && answered);
    // On a set day, since the presses that solve a puzzle depend on its layout.
    const { now } = Date;
    const ahead = Date.parse(`${MONDAY}T12:00`) - now();
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ahead);
    onTestFinished(() => clock.mockRestore());
    const site = await moduleOnPeer({ before });
    const open = async (query: string) => {
      const { page } = await openPage({ viewport: FRAME_SIZES[2], hurried: true });
      await page.addInitScript(`{ const { now } = Date; Date.now = () => now() + ${ahead}; }`);
      await page.goto(`${site.origin}/games/ghostgrid${query}#play`);
      return (await page.waitForSelector('#play')).contentFrame();
    };
    // The slowest tap falls on the next page. The others come while the answer is on its way, and may send the form again.
    const send = async (form: Locator, gapMs: number) => {
      let answer: () => void;
      answered = new Promise((resolve) => (answer = resolve));
      const arrive = () => {
        answer();
        return form.page().locator('.og-chips, .og-cards').waitFor();
      };
      await doubleTap(form, gapMs, gapMs === 700 ? arrive : undefined);
      if (gapMs < 700) await arrive();
    };
    for (const gapMs of [120, 450, 700]) {
      const game = await open(`?seed=${gapMs}&difficulty=easy`);
      await choose(game, 'Start', 'Enter the grid');
      await playOut(game);
      await send(game.locator('#scoreSubmit button'), gapMs);
    }
    const game = await open('?puzzle=today');
    await choose(game, 'To the board');
    await playTurns(game, pressesFor(MONDAY).right);
    await send(game.locator('[name=publish]'), 450);
    expect(posts).toEqual(new Set(['/games/submit-score', '/games/submit-puzzle']));
    const types = (await site.peer.published()).map(({ type }) => type);
    expect(types).toEqual(['gameScore', 'gameScore', 'gameScore', 'gamePuzzle']);
  });

  test('holds up no quick player: each press in its new place, and each Enter with Shift, acts at once', async () => {
    const { page } = await openPage({ viewport: FRAME_SIZES[2] });
    await page.goto(gameFile('ghostgrid'));
    await startFreeGame(page, { ghosts: 'Easy', sentinels: 'Person' });
    const endTurn = button(page, 'End turn');
    await page.keyboard.press('n');
    const usual = await endTurn.boundingBox();
    await endTurn.click();
    expect(await endTurn.boundingBox()).not.toEqual(usual);
    await page.keyboard.press('n');
    expect(await endTurn.boundingBox()).toEqual(usual);
    for (let turn = 0; turn < 2; turn++) await endTurn.click();
    for (const key of ['Enter', 'Shift+Enter']) await page.keyboard.press(key);
    expect(await page.textContent('.round')).toMatch(/^Round 6\//);
  });

  test('is no press that comes after a look at the board, and an Enter that is doubted names the quick way', async () => {
    const { page } = await openPage({ hurried: true });
    await page.goto(gameFile('ghostgrid'));
    await startFreeGame(page, { ghosts: 'Easy', sentinels: 'Person' });
    await page.getByRole('application').focus();
    await doubleEnter(page, 2500);
    expect(await page.textContent('.round')).toMatch(/^Round 3\//);
    await doubleEnter(page, 700);
    expect(await page.textContent('#game')).toMatch(/Round 4\/.*Shift\+Enter never asks/);

    await page.keyboard.press('-');
    await doubleTap(page.locator('.moves button').first(), 2500);
    expect(await page.locator('.action-bar .send.ready').count()).toBe(1);
  });
});
