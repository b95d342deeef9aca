// The kit's saves in a real browser, against a real module. A small page stands in for a game where any would do.
import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  describeInBrowser,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { button, startFreeGame } from '../support/ghostgrid.ts';
import { freePort } from '../support/peer.ts';
import { allSent, savesAt, unsent } from '../support/saves.ts';
import { serve } from '../support/serve.ts';

const GRID = '/game-assets/ghostgrid/index.html';
const KEY = 'oasis-games.ghostgrid.';

const [{ text: PROBE }] = buildSync({
  stdin: {
    contents: `
      import * as v from 'valibot';
      import { mergeLists } from './src/games/kit/merge-lists.ts';
      import { openSave } from './src/games/kit/saves.ts';
      window.plain = (name = 'plain') => openSave({ name, version: 1, schema: v.string() });
      window.list = openSave({
        name: 'list', version: 1, schema: v.array(v.string()), merge: (...lists) => mergeLists(lists, String),
      });`,
    resolveDir: '.',
  },
  bundle: true,
  write: false,
}).outputFiles;

/** Opens the module's own page, saves and policy, with the probe in place of the game's script. */
async function openProbe(origin: string, page?: Page) {
  const opened = page ?? (await openPage()).page;
  await opened.route(`**${GRID}`, async (route) => {
    const response = await route.fetch();
    const html = await response.text();
    await route.fulfill({
      response,
      body: `${html.slice(0, html.indexOf('<script>'))}<script>${PROBE}</script>`,
    });
  });
  await opened.goto(origin + GRID);
  return opened;
}

/** Lets no write through. */
async function cutOff(page: Page) {
  await page.route('**/saves?*', (route) =>
    route.request().method() === 'POST' ? route.abort() : route.continue(),
  );
  // The request of a page that is closing passes by any route.
  const mute = 'addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true)';
  await page.evaluate(mute);
}

const round = async (page: Page) => /Round \d+/.exec(await page.innerText('#game'))?.[0];

async function choose(page: Page, name: string) {
  await page.getByRole('radio', { name }).check();
  await button(page, 'OK').click();
}

async function start() {
  const site = await serve();
  return { site, saves: await savesAt(site, 'ghostgrid'), page: await openProbe(site.origin) };
}

describeInBrowser("the account's saves", () => {
  test('a game goes on in another browser, on another port, after kill -9, and the one left behind must choose', async () => {
    const port = String(await freePort());
    const site = await serve();
    const { page: home, errors } = await openPage();
    await home.goto(site.origin + GRID);
    await startFreeGame(home, { ghosts: 'Easy', sentinels: 'Person' });
    await button(home, 'End turn').click();
    await allSent(home);
    expect([await round(home), errors]).toEqual(['Round 2', []]);
    await site.stop('SIGKILL');

    const { origin } = await serve({ dataDir: site.dataDir, args: ['--port', port] });
    const { page: away } = await openPage({ viewport: FRAME_SIZES[3] });
    for (const page of [home, away]) await page.goto(origin + GRID);
    expect(await round(away)).toBe('Round 2');
    for (let turn = 0; turn < 2; turn++) await button(home, 'End turn').click();
    await allSent(home);

    await button(away, 'End turn').click();
    await away.getByRole('dialog').waitFor();
    await expectAccessible(away);
    await expectFitsPhone(away, 'dialog');
    await Promise.all([away.waitForEvent('load'), choose(away, 'Keep the account’s')]);
    expect([await round(away), await unsent(away)]).toEqual(['Round 4', []]);
  });

  test("a release's saves leave the browser only once the module has them, and are the first account's", async () => {
    const port = String(await freePort());
    const site = await serve({ args: ['--port', port] });
    const released = JSON.parse(readFileSync('test/released/version-1/ghostgrid-saves.json', 'utf8'));
    const localStorage = Object.entries(released).map(([name, save]) => ({
      name,
      value: JSON.stringify(save),
    }));
    const { page } = await openPage({
      storageState: { cookies: [], origins: [{ origin: site.origin, localStorage }] },
    });
    await page.route('**/saves?*', (route) => route.abort());
    await page.goto(site.origin + GRID);
    expect([await round(page), (await unsent(page)).length]).toEqual(['Round 3', localStorage.length]);
    await site.stop();

    const other = await serve({ args: ['--port', port] });
    await page.unroute('**/saves?*');
    await page.getByText('Another account is in use now').waitFor();
    await page.reload();
    await button(page, /^Free play/).waitFor();
    expect(await (await savesAt(other, 'ghostgrid')).data('free')).toBeUndefined();
    await other.stop();

    const saves = await savesAt(await serve({ dataDir: site.dataDir, args: ['--port', port] }), 'ghostgrid');
    await page.reload();
    await allSent(page);
    for (const { name, value } of localStorage)
      expect(await saves.data(name.slice(KEY.length)), name).toEqual(JSON.parse(value).data);
  });

  test('a change made while the server is away is sent when it is back', async () => {
    const args = ['--port', String(await freePort())];
    const site = await serve({ args });
    const page = await openProbe(site.origin);
    await site.stop('SIGKILL');
    expect(await page.evaluate('[plain().store("one"), plain().store("two"), plain().load()]')).toEqual([
      true,
      true,
      'two',
    ]);
    const saves = await savesAt(await serve({ dataDir: site.dataDir, args }), 'ghostgrid');
    await expect.poll(() => saves.data('plain')).toBe('two');
  });

  test('a change just before a reload or a closed tab is kept, and asks nothing later', async () => {
    const { site, saves, page } = await start();
    for (const text of ['one', 'two', 'x'.repeat(200_000)]) {
      await Promise.all([
        page.waitForEvent('load'),
        page.evaluate(`plain().store("${text}"); location.reload()`),
      ]);
      expect(await page.evaluate('plain().load()')).toBe(text);
    }
    await allSent(page);
    const tab = await page.context().newPage();
    await page.unrouteAll();
    await page.evaluate('plain().store("last"); location.href = "about:blank"');
    await expect.poll(() => saves.data('plain')).toBe('last');
    await saves.store('plain', 'elsewhere');
    await openProbe(site.origin, tab);
    expect([await tab.evaluate('plain().load()'), await unsent(tab)]).toEqual(['elsewhere', []]);
  });

  test('a page that was served before the last change arrived still opens on that change', async () => {
    const { site, page } = await start();
    const before = await site.text(GRID);
    await page.evaluate('plain().store("one")');
    await allSent(page);
    const body = `${before.slice(0, before.indexOf('<script>'))}<script>${PROBE}</script>`;
    await page.route(`**${GRID}`, (route) => route.fulfill({ body, contentType: 'text/html' }));
    await page.reload();
    expect(await page.evaluate('plain().load()')).toBe('one');
  });

  test('with merge, what two browsers and two tabs added or deleted is joined, unasked', async () => {
    const { site, saves, page } = await start();
    await page.evaluate('list.store(["a", "b", "c"])');
    await allSent(page);
    await saves.store('list', ['b', 'c', 'theirs']);
    await page.evaluate('list.store(["a", "c", "mine"])');
    await expect.poll(() => saves.data('list')).toEqual(['c', 'theirs', 'mine']);

    const tab = await openProbe(site.origin, await page.context().newPage());
    await tab.evaluate('list.store([...list.load(), "tab"])');
    await expect.poll(() => saves.data('list')).toContain('tab');
    await allSent(tab);
    await expect
      .poll(() => page.evaluate('({ ...localStorage })'))
      .toEqual(await tab.evaluate('({ ...localStorage })'));
    // The game has not loaded since, and stores from its own memory.
    await page.evaluate('list.store(["a", "c", "mine", "more"])');
    await expect.poll(() => saves.data('list')).toEqual(['c', 'theirs', 'mine', 'tab', 'more']);
    expect(await page.locator('dialog').count()).toBe(0);
  });

  test('a list that waited in the browser is joined before the game first sees it', async () => {
    const { saves, page } = await start();
    await cutOff(page);
    await page.evaluate('list.store(["mine"])');
    await saves.store('list', ['theirs']);
    await page.reload();
    expect(await page.evaluate('list.load()')).toEqual(['theirs', 'mine']);
  });

  test('a deletion that waited in the browser holds after a reload, and so does one made elsewhere', async () => {
    const { saves, page } = await start();
    await page.evaluate('list.store(["a", "b", "c"])');
    await allSent(page);
    await cutOff(page);
    await page.evaluate('list.store(["b", "c", "mine"])');
    await saves.store('list', ['a', 'c', 'theirs']);
    await page.reload();
    expect(await page.evaluate('list.load()')).toEqual(['c', 'theirs', 'mine']);

    // The joined list has not been sent either.
    await cutOff(page);
    await saves.store('list', ['a', 'c', 'later']);
    await page.reload();
    expect(await page.evaluate('list.load()')).toEqual(['c', 'later', 'mine']);
    await page.unroute('**/saves?*');
    await allSent(page);
  });

  test.each(['stays open', 'is reloaded'])(
    'deletions hold after a change whose answer was lost, when the page %s',
    async (how) => {
      const { saves, page } = await start();
      await page.evaluate('list.store(["a"])');
      await allSent(page);
      await cutOff(page);
      await page.route('**/saves?*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await page.evaluate('list.store(["a", "b", "c"])');
      await expect.poll(() => saves.data('list')).toEqual(['a', 'b', 'c']);
      await page.evaluate('list.store(["a", "c", "mine"])');
      await saves.store('list', ['a', 'b', 'theirs']);
      if (how === 'is reloaded') await page.reload();
      await page.unroute('**/saves?*');
      await allSent(page);
      expect(await saves.data('list')).toEqual(['a', 'theirs', 'mine']);
    },
  );

  test("without merge, a tab replaces or erases another tab's save only when the player says so", async () => {
    const { site, saves, page } = await start();
    await page.evaluate('plain().load()');
    const tab = await openProbe(site.origin, await page.context().newPage());
    const storeInTab = async (text: string) => {
      await tab.evaluate(`plain().load(); plain().store("${text}")`);
      await allSent(tab);
      await expect
        .poll(() => page.evaluate('({ ...localStorage })'))
        .toEqual(await tab.evaluate('({ ...localStorage })'));
    };
    await storeInTab('theirs');
    expect(await page.evaluate('[plain().erase(), plain().store("mine")][1]')).toBe(false);
    await expectAccessible(page, 'dialog');
    expect([await unsent(page), await saves.data('plain')]).toEqual([[], 'theirs']);
    await choose(page, 'Keep this page’s');
    await expect.poll(() => saves.data('plain')).toBe('mine');
    await allSent(page);

    await storeInTab('later');
    await page.evaluate('plain().store("stale")');
    await Promise.all([page.waitForEvent('load'), choose(page, 'Keep the other tab’s')]);
    expect(await page.evaluate('plain().load()')).toBe('later');
  });

  test('what a page saved before the peer had told its id reaches the account with the next page', async () => {
    const { site, saves, page } = await start();
    await saves.store('list', ['theirs']);
    const early = (await site.text(GRID)).replace(/("account":)"[^"]*"/, '$1null');
    const body = `${early.slice(0, early.indexOf('<script>'))}<script>${PROBE}</script>`;
    await page.route(`**${GRID}`, (route) => route.fulfill({ body, contentType: 'text/html' }), { times: 1 });
    await page.reload();
    await page.evaluate('list.store(["mine"]); plain().store("mine")');
    expect((await unsent(page)).sort()).toEqual([`${KEY}list`, `${KEY}plain`]);
    await page.reload();
    await allSent(page);
    expect([await saves.data('list'), await saves.data('plain')]).toEqual([['theirs', 'mine'], 'mine']);
  });

  test('without merge, both stay until the player has chosen', async () => {
    const { saves, page } = await start();
    await saves.store('plain', 'theirs');
    await page.evaluate('plain().store("mine")');
    await button(page, 'OK').click();
    await button(page, 'Decide later').click();
    await page.reload();
    expect([await page.evaluate('plain().load()'), await saves.data('plain')]).toEqual(['mine', 'theirs']);
    await choose(page, 'Keep this page’s');
    await expect.poll(() => saves.data('plain')).toBe('mine');
  });

  test("another match's save is fetched when it is loaded, and one past the limit is refused with the cause", async () => {
    const { saves, page } = await start();
    await saves.store('match.other', 'kept');
    expect(await page.evaluate('plain("match.other").load()')).toBe('kept');
    expect(await page.evaluate('plain("match.other").store("x".repeat(16 * 2 ** 20))')).toBe(false);
    expect([await page.innerText('#notices'), await saves.data('match.other')]).toEqual([
      expect.stringContaining('the most is 16 MB'),
      'kept',
    ]);
  });

  test("more than the browser's storage holds still reaches the account, and so does a full browser's old save", async () => {
    const { saves, page } = await start();
    await page.evaluate('plain().store("x".repeat(6e6))');
    await expect.poll(async () => (await saves.data('plain'))?.length).toBe(6e6);
    await allSent(page);
    await page.evaluate((key) => {
      localStorage.setItem(key, '{"version":1,"data":"old"}');
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
        } catch {}
      }
    }, `${KEY}old`);
    await page.reload();
    await expect.poll(() => unsent(page)).toEqual(['filler']);
    expect(await saves.data('old')).toBe('old');
  });
});
