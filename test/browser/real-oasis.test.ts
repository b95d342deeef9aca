// Opt-in: runs when OASIS_DIR names an installed Oasis. docs/oasis.md has the command.
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Frame } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { GAMES } from '../../src/generated/registry.ts';
import { OASIS_PATHS } from '../../src/hosts/oasis/paths.ts';
import { makePeerAddress, OASIS_CAPS } from '../../src/ssb/address.ts';
import { call } from '../../src/ssb/calls.ts';
import { generateKeys, openClient } from '../../src/ssb/client.ts';
import { describeInBrowser, expectAccessible, expectFitsPhone, openPage } from '../support/browser.ts';
import { playFirstGame } from '../support/ghostgrid.ts';
import { enterGame, playIntoHall, submitFrom } from '../support/lobby.ts';
import { asPlayer } from '../support/matches.ts';
import { sendJson } from '../support/model-server.ts';
import {
  anyBriefing,
  configFile,
  digestsOf,
  editFile,
  installStandIn,
  startStandIn,
  writeFiles,
} from '../support/oasis.ts';
import { playDuelInOasis } from '../support/oasis-duel.ts';
import { accuse, hostRoom, seatPhone, shows } from '../support/party-browser.ts';
import { freePort } from '../support/peer.ts';
import { copyOasis, OASIS_DIR, startOasis } from '../support/real-oasis.ts';
import { dropAndChallenge, noughts, playNoughts } from '../support/sent-game-scene.ts';
import { blankGame } from '../support/sent-games.ts';
import { serve, stopProcess, tempDir } from '../support/serve.ts';
import { expectLinkInEachLook, followedFriend, LAYOUTS, THEMES } from '../support/top-bar.ts';
import { playBotsGame, press } from '../support/tribunal.ts';
import { addGame } from '../support/xdc.ts';

/** One whose peer has a port of its own, so that it can run beside another. */
async function startListening() {
  const [root, port] = [copyOasis(), await freePort()];
  editFile(root, 'src/configs/server-config.json', '8008', `${port}, "host": "127.0.0.1"`);
  const player = await asPlayer(await startOasis({ root }));
  return { ...player, address: makePeerAddress('127.0.0.1', port, player.id) };
}

async function follow(one, ...others) {
  const client = await clientOfPeer(one);
  for (const { id } of others)
    await call((cb) => client.publish({ type: 'contact', contact: id, following: true }, cb));
}

async function connect(one, { address }) {
  const client = await clientOfPeer(one);
  await call((cb) => client.conn.connect(address, cb));
}

/** Two of them, connected, that follow each other. */
async function startTwoFriends() {
  const players = [await asPlayer(await startOasis()), await startListening()];
  const [ana, ben] = players;
  await follow(ben, ana);
  await follow(ana, ben);
  await connect(ana, ben);
  await expect.poll(() => ana.text('/games/with-friends')).toContain(ben.id);
  return players;
}

const HALL = '/games?filter=scoring';
const DESKTOP = { width: 1366, height: 768 };

const PLAYERS = {
  tribunal: playBotsGame,
  ghostgrid: async (frame: Frame) => (await playFirstGame(frame)).score,
};

/** Only a won match shows the form, and only the page's first: a later one resets itself as it ends. */
async function winRockPaperScissors(frame: Frame) {
  for (let round = 0; !(await frame.isVisible('#scoreSubmit')); round++) {
    expect(round).toBeLessThan(300);
    if (await frame.isVisible('#final:is(.lose, .draw)')) await frame.goto(frame.url());
    await frame.click('[data-choice="rock"]');
    await frame.click('#play-btn');
  }
  return Number(await frame.inputValue('#scoreInput'));
}

/** The steps of "Only the games" in docs/oasis.md. */
function addByHand(root: string, id: string, title: string) {
  cpSync(`games/${id}`, join(root, OASIS_PATHS.games, id), { recursive: true });
  const key = `games${id}`;
  const entry = `{ id: '${id}', title: () => i18n.${key}Title, desc: () => i18n.${key}Desc },`;
  editFile(root, OASIS_PATHS.gamesView, /getGames = \(\) => \[/, `$&${entry}`);
  editFile(root, OASIS_PATHS.gamesView, /VALID_GAME_IDS = new Set\(\[/, `$&'${id}',`);
  editFile(root, 'src/models/games_model.js', /VALID_GAMES = new Set\(\[/, `$&'${id}',`);
  editFile(
    root,
    `${OASIS_PATHS.translations}/oasis_en.js`,
    /gamesTitle:/,
    `${key}Title: '${title}', ${key}Desc: 'A game.', $&`,
  );
}

async function clientOfPeer({ home }: { home: string }) {
  const keys = generateKeys();
  const manifest = { publish: 'async', add: 'async', conn: { connect: 'async' } };
  const remote = `unix:${join(home, '.ssb/socket')}~noauth:${keys.public.replace('.ed25519', '')}`;
  const client = await openClient({ remote, keys, caps: OASIS_CAPS, manifest });
  onTestFinished(() => client.close(true, () => {}));
  return client;
}

describe.runIf(OASIS_DIR)('real Oasis', { timeout: 300_000 }, () => {
  test('its games keep their order, titles and old scores, and its files stay as they were', async () => {
    const [root, env] = [copyOasis(), { HOME: tempDir() }];
    const alone = await startOasis({ root, env, alone: true });
    await alone.submit('tetris', 900);
    const titlesOf = async (oasis: typeof alone, selector: string) => {
      const titles = [];
      for (const code of ['en', 'es', 'zh']) {
        titles.push((await oasis.page('/games', { cookie: `language=${code}` })).texts(selector));
      }
      return titles;
    };
    const itsOwn = await titlesOf(alone, '.game-card-title');
    await stopProcess(alone.child);

    const before = digestsOf(root);
    const oasis = await startOasis({ root, env });
    await oasis.ready();
    expect((await titlesOf(oasis, '.og-card h2')).map((titles) => titles.slice(GAMES.length))).toEqual(
      itsOwn,
    );
    expect(await oasis.scores('tetris')).toEqual([900]);
    await stopProcess(oasis.child);
    expect(digestsOf(root)).toEqual(before);
    expect(oasis.output.stderr).not.toContain('oasis-games');
  });

  test('an added game waits at a third one for a friend who is never online with its sender', async () => {
    const [pub, away, ana] = [await startListening(), await startListening(), await startListening()];
    await follow(away, pub, ana);
    await stopProcess(away.child);
    await follow(ana, pub, away);
    await follow(pub, ana, away);
    await connect(ana, pub);
    const game = await blankGame({ bytes: 1_000_000 });
    await addGame(ana, game.file);
    const match = await ana.newMatch(game.id, away);
    const blobs = () => readdirSync(join(pub.home, '.ssb/blobs'), { recursive: true });
    await expect.poll(blobs, { timeout: 60_000 }).toContainEqual(expect.stringMatching(/^sha256\/..\/./));
    await stopProcess(ana.child);

    const ben = await asPlayer(await startOasis({ root: away.root, env: { HOME: away.home } }));
    await connect({ home: away.home }, pub);
    await ben.hasMatch(match);
    expect((await ben.post('/games/accept-game', { match })).status).toBe(302);
    await expect.poll(() => ben.shell(match)).toContain('<iframe');
  });

  test('a peer is attached to it by its folder', async () => {
    const oasis = await startOasis();
    const site = await serve({ args: ['--attach', join(oasis.home, '.ssb')] });
    await site.submit('tribunal', 4);
    await expect.poll(() => oasis.scores('tribunal')).toEqual([4]);
  });

  test('its switch, its wait while indexing and its public mode hold', async () => {
    const [root, env] = [copyOasis(), { HOME: tempDir() }];
    const behind = `if (require('node:fs').existsSync('../../indexing')) status.sync = { since: 1e9, plugins: { a: 0 } };`;
    editFile(
      root,
      OASIS_PATHS.backend,
      /status = await ssb\.status\(\),/,
      `status = { ...(await ssb.status()) }; ${behind} const`,
    );
    const oasis = await startOasis({ root, env });
    expect((await oasis.get('/games', { cookie: 'gamesMod=off' })).headers.get('location')).toBe('/modules');
    const form = new FormData();
    form.set('name', 'Ada');
    const headers = { referer: `${oasis.origin}/profile/edit` };
    await fetch(`${oasis.origin}/profile/edit`, { method: 'POST', body: form, headers, redirect: 'manual' });

    writeFiles(root, { indexing: '' });
    expect(await oasis.text('/games')).toContain('indexing-progress');
    expect((await oasis.submit('tetris', 5)).status).toBe(302);
    await expect.poll(async () => (await oasis.hall()).tetris).toMatchObject([{ score: 5, name: 'Ada' }]);
    await stopProcess(oasis.child);

    const open = await startOasis({ root, env, args: ['--public'] });
    await open.ready();
    expect((await open.submit('tetris', 6)).status).toBe(403);
    expect((await open.hall()).tetris).toMatchObject([{ score: 5, name: expect.stringMatching(/^@.*…$/) }]);
  });

  test('with its AI module on, the commentator asks where its AI service listens', async () => {
    const root = copyOasis();
    // oasis.sh switches the AI module on when it finds the model's file.
    writeFiles(root, { 'src/AI/oasis-42-1-chat.Q4_K_M.gguf': '' });
    const oasis = await startOasis({ root });
    const asked: unknown[] = [];
    const service = createServer(async (request, response) => {
      asked.push([request.url, await json(request)]);
      sendJson(response, 200, { answer: 'Order in the court.' });
    });
    await once(service.listen(4001, '127.0.0.1'), 'listening');
    onTestFinished(() => service.close().closeAllConnections());
    const answer = await oasis.postJson('/games/tribunal/commentary', anyBriefing());
    expect(await answer.json()).toEqual({ line: 'Order in the court.' });
    expect(asked).toMatchObject([['/ai', { raw: true }]]);
  });

  describeInBrowser('in Chromium', () => {
    test('both of our games and one of its own go from the lobby to the hall, with no error', async () => {
      const oasis = await startOasis();
      const { page, errors } = await openPage({ viewport: DESKTOP });
      for (const [id, play] of Object.entries({ ...PLAYERS, rockpaperscissors: winRockPaperScissors })) {
        await playIntoHall(page, oasis.origin, id, play);
      }
      expect((await oasis.hall()).ghostgrid).toMatchObject([{ verified: true }]);
      expect(errors).toEqual([]);

      await page.click('#hall-tribunal .user-link');
      expect(await page.locator('main').innerHTML()).toContain((await oasis.status()).id);
    });

    test('two of them play a whole duel, from the link in the inbox', async () => {
      const players = await startTwoFriends();
      const [, ben] = players;
      await playDuelInOasis(players, async (page) => {
        await expect.poll(() => ben.text('/inbox')).toContain('I invite you to a match of Ghost Grid');
        await page.goto(`${ben.origin}/inbox`);
        await page.getByRole('link', { name: 'Open the match' }).click();
        await page.locator('#standing').getByText('Your turn').waitFor();
      });
      expect(readdirSync(join(ben.home, '.ssb/oasis-games'))).toContain('match-cache');
    });

    test('a game that one of them drops on the lobby reaches the other, and is played to its end', async () => {
      const players = await startTwoFriends();
      const [, ben] = players;
      const { pages, errors } = await dropAndChallenge(players, await noughts(), 'Noughts', async (page) => {
        await expect.poll(() => ben.text('/inbox')).toContain('you need to update oasis-games');
        await page.goto(`${ben.origin}/inbox`);
        await page.getByRole('link', { name: 'Open the match' }).click();
      });
      await playNoughts(pages);
      expect(errors()).toEqual([]);
    }, 240_000);

    test('the pages are accessible in each of its themes, and fit a phone', async () => {
      const oasis = await startOasis();
      for (const score of [10, 30, 20]) await oasis.submit('tribunal', score);
      const { page, errors } = await openPage();
      for (const theme of THEMES) {
        editFile(oasis.root, OASIS_PATHS.config, /("themes":\s*{\s*"current":)\s*"[^"]*"/, `$1\t"${theme}"`);
        for (const path of [
          '/games',
          HALL,
          '/games/with-friends',
          '/games/tribunal/ranking',
          '/games/tetris',
          '/games/unknown/ranking',
        ]) {
          await page.setViewportSize(DESKTOP);
          await page.goto(oasis.origin + path);
          expect(await page.locator(`link[href*="${theme}"]`).count()).toBe(1);
          await expectAccessible(page, '.og');
          await page.setViewportSize({ width: 360, height: 640 });
          await expectFitsPhone(page, '.og');
        }
      }
      expect(errors.filter((error) => !error.includes('404'))).toEqual([]);
    });

    test('its top bar leads to the matches that wait, in each theme and layout', async () => {
      const oasis = await asPlayer(await startOasis());
      const client = await clientOfPeer(oasis);
      const friend = await followedFriend(oasis, (name, value) => call((cb) => client[name](value, cb)));
      expect(await oasis.text('/peers')).not.toContain('with-friends');
      for (const nonce of ['first', 'second']) await oasis.hasMatch(await friend.challenge(nonce), 1);
      const { page } = await openPage();
      await expectLinkInEachLook(page, {
        ...{ root: oasis.root, config: OASIS_PATHS.config, layouts: LAYOUTS['0.9.6'], count: 2 },
        address: (layout) => oasis.origin + (layout === 'ainav' ? '/' : '/peers'),
      });
      await page.getByRole('link', { name: 'Your turn 2' }).click();
      await page.waitForURL(/with-friends/);
    });

    test("so does the top bar of 1.x's stand-in, under its stylesheets", async () => {
      const root = installStandIn(configFile({ ux: { current: '' } }, '1.4.0'), '1.4.0');
      for (const folder of ['src/client/assets/styles', 'src/client/assets/themes'])
        cpSync(join(OASIS_DIR, folder), join(root, folder), { recursive: true });
      const oasis = await asPlayer(await startStandIn({ root }));
      await oasis.hasMatch(await (await followedFriend(oasis)).challenge('first'), 1);
      await expectLinkInEachLook((await openPage()).page, {
        ...{ root, config: 'account-config.json', layouts: LAYOUTS['1.4.0'], count: 1 },
        address: () => `${oasis.origin}/home`,
      });
    });

    test('four phones join a room on a port that is not its own, and reach a verdict', async () => {
      const oasis = await startOasis();
      const host = await hostRoom(oasis.origin, { rounds: 2 }, { viewport: DESKTOP });
      expect(new URL(host.joinUrl).origin).not.toBe(oasis.origin);
      const phones = [];
      for (const alias of ['Ana', 'Bea', 'Cy', 'Dov']) phones.push(await seatPhone(host.joinUrl, alias));
      await press(host.screen, 'start');
      for (const [seat, { page }] of phones.entries()) await accuse(page, seat === 0 ? 'Bea' : 'Ana');
      await press(phones[0].page, 'admit');
      await shows(host.screen, 'scoring');
      expect([host, ...phones].flatMap(({ errors }) => errors)).toEqual([]);
    });

    test('copied into its tree, both games play and submit under its own module, and offer no phones', async () => {
      const root = copyOasis();
      for (const { id, title } of GAMES) addByHand(root, id, title.en);
      const oasis = await startOasis({ root, alone: true });
      const { page, errors } = await openPage({ viewport: DESKTOP });
      const scores = [];
      for (const [id, play] of Object.entries(PLAYERS)) {
        const frame = await enterGame(page, oasis.origin, id);
        expect(await frame.locator('button[name="phones"]').count()).toBe(0);
        scores.push(String(await play(frame)));
        await submitFrom(frame);
      }
      expect((await page.locator('.score-first').allInnerTexts()).sort()).toEqual(scores.sort());
      expect(errors).toEqual([]);
    });
  });
});
