import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AS_SHIPPED } from '../../scripts/chromium.ts';
import {
  describeInBrowser,
  expectAccessible,
  expectFitsPhone,
  FRAME_SIZES,
  openPage,
} from '../support/browser.ts';
import { describeInFirefox, openWindow } from '../support/firefox.ts';
import { startPlayer, startPlayers } from '../support/matches.ts';
import { moduleOnPeer } from '../support/module.ts';
import { tempDir } from '../support/serve.ts';
import { addGame, PNG, xdc } from '../support/xdc.ts';

const GAME = await xdc({
  'index.html': `<!doctype html>
    <script>localStorage.visits = Number(localStorage.visits ?? 0) + 1</script>
    <script src="webxdc.js"></script>
    <script type="module" src="/assets/main.js"></script>
    <a id="away" href="https://rules.test/?from=game">Rules</a>`,
  'assets/main.js': `window.got = [];
    await WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    await webxdc.setUpdateListener((update) => got.push(update));
    window.isReady = eval('true');`,
  'manifest.toml': 'name = "Counter"',
  'icon.png': PNG,
});

async function gameIn(page) {
  const frame = await (await page.waitForSelector('#play')).contentFrame();
  await frame.waitForFunction('window.isReady');
  return frame;
}
const payloads = (frame) => frame.evaluate('got.map(({ payload }) => payload)');

/** Submit comes while the game is being played. It must neither move the frame nor stand where that was. */
async function expectSubmitToMoveNothing(page) {
  await page.evaluate('play.scrollIntoView()');
  const before = await page.locator('#play').boundingBox();
  await (await gameIn(page)).evaluate('webxdc.sendUpdate({ payload: { score: 123456 } })');
  const button = await page.getByRole('button', { name: 'Your best: 123,456 Submit' }).boundingBox();
  expect(await page.locator('#play').boundingBox()).toEqual(before);
  expect(button.y).toBeGreaterThanOrEqual(before.y + before.height);
  await expectFitsPhone(page, '#standing');
}

describeInBrowser('an added game', () => {
  test('is dropped on the lobby, plays alone, and keeps its storage with the account', async () => {
    const site = await startPlayer();
    const { page, errors } = await openPage({ viewport: FRAME_SIZES[2] });
    await page.goto(`${site.origin}/games`);
    const dataTransfer = await page.evaluateHandle(`{
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array([${GAME.join()}])], 'counter.xdc'));
      data;
    }`);
    await page.dispatchEvent('.og-cards', 'drop', { dataTransfer });
    let frame = await gameIn(page);
    const shell = page.url();
    await frame.waitForFunction('document.hasFocus()');
    await frame.evaluate('webxdc.sendUpdate({ payload: "x".repeat(100_000) }); sessionStorage.tab = 1');
    await expect.poll(() => payloads(frame)).toEqual(['x'.repeat(100_000)]);
    await expect(frame.evaluate('localStorage.big = "x".repeat(5 * 2 ** 20)')).rejects.toThrow(
      'storage of this game is full',
    );

    await page.getByText('Storage is full').waitFor();

    await frame.evaluate('webxdc.sendToChat({ text: "<b>Hi", file: { name: "a.html", plainText: "<b>é" } })');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#frame-offer-file')]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
      'a.html',
      '<b>é',
    ]);
    expect(await page.inputValue('#frame-offer-text')).toBe('<b>Hi');
    await expect(frame.evaluate('webxdc.sendToChat({ file: { name: "a" } })')).rejects.toThrow(
      'needs one of',
    );
    await frame.click('#away');
    await expect.poll(() => page.textContent('#frame-offer-link')).toBe('https://rules.test/?from=game');
    await expectAccessible(page);
    await expectFitsPhone(page);

    const path = join(tempDir(), 'counter.xdc');
    writeFileSync(path, GAME);
    const chooser = page.waitForEvent('filechooser');
    const imported = frame.evaluate(
      'webxdc.importFiles({ extensions: [".xdc"] }).then(([file]) => file.size)',
    );
    await (await chooser).setFiles(path);
    expect([await imported, errors]).toEqual([GAME.length, []]);

    await page.reload();
    frame = await gameIn(page);
    expect(await frame.evaluate('[localStorage.visits, sessionStorage.tab]')).toEqual(['2', '1']);

    // What is stored while the module is away waits in the browser.
    await site.stop('SIGKILL');
    await frame.evaluate('localStorage.away = 1; webxdc.sendUpdate({ payload: 2 })');
    await page.getByText('Your move is kept here').waitFor();
    await page.goto('about:blank');
    await site.restart();
    await page.goto(`${site.origin}/games`);
    await page.click('#add-game summary');
    await expectAccessible(page);
    await expectFitsPhone(page);
    await page.setInputFiles('#add-game input', path);
    frame = await gameIn(page);
    await expect.poll(() => frame.evaluate('got.length')).toBe(2);
    // A new frame shows the browser's own storage, in which nothing waits any more.
    await frame.waitForFunction(
      'Object.keys(document.body.appendChild(document.createElement("iframe")).contentWindow.localStorage).length === 0',
    );

    const elsewhere = (await openPage()).page;
    await elsewhere.goto(shell);
    frame = await gameIn(elsewhere);
    expect(await frame.evaluate('[{ ...localStorage }, got.length]')).toEqual([
      { visits: '4', away: '1' },
      2,
    ]);
    expect(await elsewhere.isVisible('#frame-unreachable')).toBe(false);

    await elsewhere.route(/\.localhost/, (route) => route.abort());
    await elsewhere.reload();
    await elsewhere.waitForSelector('#frame-unreachable');
  });

  test('plays in a match, knows no feed id, and fills in the talk for the user to send', async () => {
    const [ana, ben] = (await startPlayers(['Ana', 'Ben'])).players;
    await ben.post('/peer/name', { name: ben.id.slice(1, 9) });
    const [id] = await Promise.all([ana, ben].map((player) => addGame(player, GAME)));
    const match = await ana.newMatch(id, ben);
    await ben.hasMatch(match);
    const [first, second] = [await ana.open(match), await ben.open(match)];
    await Promise.all([first, second].map(({ page }) => gameIn(page)));
    expect(await second.frame.evaluate('webxdc.members')).toEqual([
      { addr: `${match}-0`, name: 'Ana' },
      { addr: `${match}-1`, name: 'Player 2' },
    ]);
    await first.frame.evaluate(
      'webxdc.sendUpdate({ payload: 1, info: "Ana counted", href: "index.html#one" })',
    );
    await expect.poll(() => second.frame.evaluate('got')).toMatchObject([{ payload: 1, from: `${match}-0` }]);
    await second.page.getByRole('link', { name: 'Ana counted' }).last().click();
    await second.page.waitForURL(/update=1/);
    expect((await gameIn(second.page)).url()).toMatch(/\.localhost:\d+\/index\.html\?.*#one$/);

    await first.frame.evaluate('webxdc.sendToChat({ text: "Good game" })');
    await expect.poll(() => first.page.inputValue('#talk-text')).toBe('Good game');
    // It cannot change the words under the user's finger.
    await first.frame.evaluate('webxdc.sendToChat({ text: "Bad game" })');
    await first.page.waitForSelector('#frame-offer');
    await first.page.press('#talk-text', 'Enter');
    await second.page.getByText('Good game').last().waitFor();
    expect([...first.errors, ...second.errors]).toEqual([]);

    const origin = new URL(first.frame.url()).origin;
    await first.page.goto(`${ana.origin}/games/${id}`);
    const alone = await gameIn(first.page);
    expect(await alone.evaluate(`[location.origin === '${origin}', localStorage.visits, got]`)).toEqual([
      false,
      '1',
      [],
    ]);

    await first.page.setViewportSize(FRAME_SIZES[2]);
    await second.page.setViewportSize(FRAME_SIZES[2]);
    await expectSubmitToMoveNothing(first.page);

    await ana.post('/games/remove-game', { game: id });
    await addGame(ana, GAME);
    expect(await payloads(await gameIn((await ana.open(match)).page))).toEqual([1]);
    await expectSubmitToMoveNothing(second.page);
  });
}, [AS_SHIPPED]);

describeInFirefox('with third-party cookies blocked', { 'network.cookie.cookieBehavior': 1 }, () => {
  test('an added game plays, and keeps its storage', async () => {
    const site = await moduleOnPeer({ dataDir: tempDir() });
    const { page, errors } = await openWindow(`${site.origin}/games/${await addGame(site, GAME)}`);
    const frame = await gameIn(page);
    await frame.evaluate('webxdc.sendUpdate({ payload: 1 }); sessionStorage.tab = 1');
    await expect.poll(() => payloads(frame)).toEqual([1]);
    await page.reload();
    expect(await (await gameIn(page)).evaluate('[localStorage.visits, got.length]')).toEqual(['2', 1]);
    expect(errors).toEqual([]);
  });
});
