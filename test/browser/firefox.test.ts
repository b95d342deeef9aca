// The main jobs once more, in Firefox, and what has gone wrong only there. All go through the shell, whose
// Content-Security-Policy Firefox applies to more than Chromium does.
import { PNG } from 'pngjs';
import type { Frame, Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import {
  click,
  describeInFirefox,
  downloadBy,
  gameIn,
  openWindow,
  pressUntil,
  textOf,
} from '../support/firefox.ts';
import { startPlayers } from '../support/matches.ts';
import { serve } from '../support/serve.ts';
import { seedRandom } from '../support/tribunal.ts';

const named = (name: string) => `button[name="${name}"]`;
const labelled = (text: string) => `::-p-xpath(//button[contains(., "${text}")])`;
const screen = (name: string) => `.screen[data-screen="${name}"]`;
const END_TURN = '.action-bar .send';
const FORM_BUTTON = '.form-screen footer button.primary';

async function enterFromLobby(id: string) {
  const { origin } = await serve();
  const { page, errors } = await openWindow(`${origin}/games`);
  await click(page, `main a[href^="/games/${id}"]:not([href*="?"])`);
  const game = await gameIn(page);
  await game.evaluate(seedRandom, 1);
  return { page, errors, game };
}

async function playTribunal(rounds: number) {
  const entered = await enterFromLobby('tribunal');
  await entered.game.select('select[name="rounds"]', String(rounds));
  await click(entered.game, named('solo'));
  await pressUntil(entered.game, screen('finished'));
  return entered;
}

async function expectScoreInHall(page: Page, game: Frame, id: string) {
  const score = await game.$eval('input#scoreInput', ({ value }) => value);
  await click(game, 'form[action="/games/submit-score"] button');
  const listed = await page.waitForSelector(`#hall-${id} .og-own data`);
  expect(await listed.evaluate(({ value }) => value)).toBe(score);
}

/** The middle of a mugshot's photograph is a coloured face, and its margin is paper. */
function expectMugshot(png: Uint8Array, box = { x: 0, y: 0, width: 900 }) {
  const { width, data } = PNG.sync.read(Buffer.from(png));
  const colourAt = (x: number, y: number) => {
    const scale = box.width / 900;
    const at = 4 * (Math.round(box.y + y * scale) * width + Math.round(box.x + x * scale));
    return [...data.subarray(at, at + 3)];
  };
  expect(colourAt(25, 260)).toEqual([0xfb, 0xf1, 0xd9]);
  expect(Math.max(...colourAt(450, 260)) - Math.min(...colourAt(450, 260))).toBeGreaterThan(60);
}

/** The texts under `root` that their own box cuts off below. Those for screen readers alone have no height. */
function clippedTexts(game: Frame, root: string) {
  return game.$$eval(`${root}, ${root} *`, (all) =>
    all
      .filter((box) => getComputedStyle(box).overflowY === 'hidden' && box.clientHeight > 1)
      .filter((box) => box.scrollHeight > box.clientHeight)
      .map((box) => box.textContent),
  );
}

describeInFirefox('in Firefox', {}, () => {
  test('Tribunal goes from the lobby to a score in the hall', async () => {
    const { page, game, errors } = await playTribunal(3);
    await expectScoreInHall(page, game, 'tribunal');
    expect(errors).toEqual([]);
  });

  test('Ghost Grid goes from the lobby to a score in the hall', async () => {
    const { page, game, errors } = await enterFromLobby('ghostgrid');
    await click(game, labelled('Campaign'));
    await pressUntil(game, END_TURN, [FORM_BUTTON]);
    await click(game, labelled('All on autopilot'));
    await pressUntil(game, '#scoreSubmit:not([hidden])', [END_TURN]);
    await expectScoreInHall(page, game, 'ghostgrid');
    expect(errors).toEqual([]);
  });

  test('a mugshot, the titles, the sample and a pack are saved as files', async () => {
    const { page, game, errors } = await playTribunal(3);
    await click(game, named('mugshots'));
    expectMugshot(await downloadBy(game, named('savePicture'), 'tribunal-Rookie.png'));
    await pressUntil(game, screen('home'), ['confirm', 'back', 'home'].map(named));

    await click(game, '.packs-panel > summary');
    const sample = await downloadBy(game, labelled('Get a sample'), 'tribunal.csv');
    expect(String(sample)).toContain('Who is most likely');
    await game.$eval(
      '.packs-panel input[type="file"]',
      (input, text) => {
        const chosen = new DataTransfer();
        chosen.items.add(new File([text], 'ours.csv'));
        input.files = chosen.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      },
      String(sample),
    );
    expect(await downloadBy(game, labelled('Export'), 'ours.csv')).toEqual(sample);

    await click(game, named('records'));
    const titles = await downloadBy(game, named('export'), 'tribunal-titles.json');
    expect(JSON.parse(String(titles)).titles).not.toHaveLength(0);
    expect([new URL(page.url()).pathname, errors]).toEqual(['/games/tribunal', []]);
  });

  test("no letter on a bot's card is cut off, and titles stay inside their row of the ranking", async () => {
    const { page, game } = await enterFromLobby('tribunal');
    const resizeFrame = (size: string) =>
      page.$eval('iframe#play', ({ style }, cssText) => void Object.assign(style, { cssText }), size);
    await resizeFrame('width: 835px; height: 630px');
    await click(game, named('solo'));
    await pressUntil(game, 'button.seat .detail');
    expect(await clippedTexts(game, '.seat')).toEqual([]);

    await resizeFrame('');
    await pressUntil(game, screen('finished'));
    expect(await clippedTexts(game, '.prompt')).toEqual([]);
    // The last of the six is given more and more titles, so that they wrap.
    const overhangs = await game.$$eval('.ranking > li', (rows) => {
      const title = document.querySelector('.ranking .title-list > span');
      const lists = rows.map((row) => row.querySelector('.title-list'));
      for (const list of lists) list.replaceChildren();
      return Array.from({ length: 8 }, () => {
        const added = lists[5].appendChild(title.cloneNode(true) as Element);
        return added.getBoundingClientRect().bottom - rows[5].getBoundingClientRect().bottom;
      });
    });
    expect(Math.max(...overhangs)).toBeLessThanOrEqual(0);
  });

  test('a phone joins a party, has its seat again after a reload, and votes', async () => {
    const { game, errors } = await enterFromLobby('tribunal');
    await click(game, named('phones'));
    const joinUrl = await (await game.waitForSelector('.qr')).evaluate((code) => code.ariaLabel);
    const phone = await openWindow(joinUrl, { width: 360, height: 640 });
    await phone.page.locator('input[name="alias"]').fill('Ana');
    await click(phone.page, named('join'));
    await game.waitForSelector('.roster ::-p-text(Ana)');
    await phone.page.reload();
    await phone.page.waitForSelector(named('exit'));

    await click(game, named('start'));
    await phone.page.waitForSelector('button.seat');
    await pressUntil(phone.page, named('ready'));
    await game.waitForSelector(named('next'));
    expect([...errors, ...phone.errors]).toEqual([]);
  });

  test('two peers make the first moves of a duel, and the shell says whose turn it is with no reload', async () => {
    const { players } = await startPlayers(['Owl', 'Fox']);
    const match = await players[0].newMatch('ghostgrid', players[1]);
    await players[1].hasMatch(match);
    const open = async ({ origin }: { origin: string }) => {
      const { page, errors } = await openWindow(`${origin}/games/ghostgrid?match=${match}#play`);
      const loadedAt = () => page.evaluate(() => performance.timeOrigin);
      const standing = () =>
        textOf(page, '#standing .og-turn').then((text) => text.split('Time runs out')[0].trim());
      return { errors, standing, loadedAt, firstLoadedAt: await loadedAt(), game: await gameIn(page) };
    };
    const [owl, fox] = [await open(players[0]), await open(players[1])];
    const playOn = ({ game }: typeof owl) =>
      pressUntil(game, '.duel[aria-busy="false"] .duel-waiting', [
        `.duel[aria-busy="false"] :is(${END_TURN}, .onward, ${FORM_BUTTON})`,
      ]);
    expect([await owl.standing(), await fox.standing()]).toEqual(['Your turn', 'Waiting for Owl']);

    await playOn(owl);
    await expect.poll(owl.standing).toBe('Waiting for Fox');
    await expect.poll(fox.standing).toBe('Your turn');
    await click(fox.game, labelled('Accept the duel'));
    await fox.game.waitForSelector('.duel-tabs .sentinels.due');
    await playOn(fox);
    await expect.poll(owl.standing).toBe('Your turn');
    await owl.game.waitForSelector('.duel-tabs .ghosts.due');

    for (const { loadedAt, firstLoadedAt, errors } of [owl, fox])
      expect([await loadedAt(), errors]).toEqual([firstLoadedAt, []]);
  });
});

describeInFirefox(
  'in a Firefox that resists fingerprinting',
  { 'privacy.resistFingerprinting': true },
  () => {
    test('a mugshot shows and is saved, though no canvas can be read', async () => {
      const { page, game } = await playTribunal(1);
      await click(game, named('mugshots'));
      const picture = await game.waitForSelector('img.mugshot');
      await picture.evaluate((image) => image.decode());
      expectMugshot(await page.screenshot(), await picture.boundingBox());
      const saved = await downloadBy(game, named('savePicture'), 'tribunal-Rookie.svg');
      expect(String(saved)).toMatch(/^<svg .*>Rookie<\/text>/);
    });
  },
);
