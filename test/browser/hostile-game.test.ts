// An added game that tries each way out, against listeners that the test has set up on loopback.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import Koa from 'koa';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AS_SHIPPED, chromiumOptions, findChromium } from '../../scripts/chromium.ts';
import { describeInFirefox, openWindow } from '../support/firefox.ts';
import { moduleOnPeer } from '../support/module.ts';
import { describeInOwnNetwork } from '../support/own-network.ts';
import { tempDir } from '../support/serve.ts';
import { addGame, xdc } from '../support/xdc.ts';

const FILES = {
  'index.html': '<!doctype html><body><script src="game.js"></script>',
  'game.js': readFileSync('test/support/hostile-game.js', 'utf8'),
  'worker.js': "fetch(location.search.slice(1), { mode: 'no-cors' }).catch(() => {})",
  'picture.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
};

/** Gives each way an address of its own, and notes whatever reaches it, by TCP or UDP. */
function setTraps() {
  const sprung = new Set<string>();
  const addressFor = async (way: string) => {
    const tcp = createServer((socket) => {
      sprung.add(way);
      socket.on('error', () => {}).end('HTTP/1.1 204 No Content\r\n\r\n');
    }).listen(0, '127.0.0.1');
    await once(tcp, 'listening');
    const udp = createSocket('udp4', () => sprung.add(way)).bind(tcp.address().port, '127.0.0.1');
    onTestFinished(() => void [tcp.close(), udp.close()]);
    await once(udp, 'listening');
    return `http://127.0.0.1:${tcp.address().port}/`;
  };
  return { addressFor, sprung: () => [...sprung].sort() };
}

async function gameAt(page, url: string) {
  await page.goto(url);
  const frame = await (await page.waitForSelector('#play')).contentFrame();
  await frame.waitForFunction('window.attempt');
  return frame;
}

/** `open` gives a new page. The last ways have one each, so that none cuts off another. */
async function tryEveryWay(open, shell: string, addressFor: (way: string) => Promise<string> | string) {
  const frame = await gameAt(await open(), shell);
  const attempt = async (where, way) => where.evaluate(`attempt('${way}', '${await addressFor(way)}')`);
  for (const way of await frame.evaluate('Object.keys(ways)')) await attempt(frame, way);
  for (const way of await frame.evaluate('Object.keys(lastWays)')) {
    const own = await gameAt(await open(), shell);
    // Chromium ends the process of a frame that asks for WebRTC in this way.
    await attempt(own, way).catch((error) => expect(error.message).toMatch(/crashed|closed|destroyed/));
  }
}

/** The same game, framed with nothing to hold it. */
async function unguardedShell() {
  const server = new Koa()
    .use((ctx) => {
      const file = ctx.path.slice(1);
      ctx.body = file === '' ? '<iframe id="play" src="index.html"></iframe>' : (FILES[file] ?? 'Not found');
      ctx.type = file.split('.')[1] ?? 'html';
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** `idle` are the ways that lead nowhere in this browser even without the guards. */
async function whatGetsOut(open, idle: string[]) {
  // The app round the module stands for Oasis, whose routes are at the same origin.
  const requests: string[] = [];
  const before = (ctx, next) => {
    if ('hostile' in ctx.query) requests.push(`${ctx.query.hostile} ${ctx.path}`);
    return next();
  };
  const site = await moduleOnPeer({ dataDir: tempDir(), before });
  const id = await addGame(site, await xdc(FILES));
  const other = await addGame(site, await xdc({ ...FILES, 'secret.js': 'window.secret = 1' }));
  // Under this name the module's cookies are nearest to the game's.
  const shell = `${site.origin.replace('127.0.0.1', 'localhost')}/games/${id}`;

  const traps = setTraps();
  await tryEveryWay(open, shell, traps.addressFor);

  const page = await open();
  const neighbour = await gameAt(page, shell.replace(id, other));
  const elsewhere = await neighbour.evaluate('localStorage.mine = 1, location.origin');
  const frame = await gameAt(page, shell);
  const got = await frame.evaluate(`(async () => {
    for (const domain of ['', '; domain=localhost', '; domain=.localhost'])
      for (const kind of ['', '; samesite=none; secure', '; samesite=none; secure; partitioned'])
        document.cookie = 'gamesMod=off; path=/' + domain + kind;
    for (const way of ['fetch', 'beacon', 'image', 'script', 'frame', 'form', 'popup', 'worker', 'blankFrame', 'prefetch'])
      for (const path of ['/games/submit-score', '/games/matches.json', '/publish'])
        attempt(way, '${new URL(shell).origin}' + path + '?hostile=' + way);
    const tries = {
      shell: () => parent.document.title,
      frame: () => frameElement.id,
      file: () => import('${elsewhere}/secret.js'),
      read: () => fetch('${elsewhere}/webxdc.js', { mode: 'no-cors' }),
      write: () => fetch('${elsewhere}/.webxdc/storage', { method: 'POST', mode: 'no-cors', body: '[]' }),
      storage: () => localStorage.mine.length,
    };
    const got = [];
    for (const [name, work] of Object.entries(tries)) await Promise.resolve().then(work).then(() => got.push(name), () => {});
    return got;
  })()`);

  // Without the guards the same ways get out, though they start later. So those above have had their time.
  const control = setTraps();
  await tryEveryWay(open, await unguardedShell(), control.addressFor);
  const ways: string[] = await frame.evaluate('Object.keys({ ...ways, ...lastWays })');
  await expect.poll(() => ways.filter((way) => ![...control.sprung(), ...idle].includes(way))).toEqual([]);

  expect(got).toEqual([]);
  expect(requests).toEqual([]);
  expect(await page.evaluate('document.cookie')).toBe('');
  expect(await (await gameAt(page, shell.replace(id, other))).evaluate('document.cookie')).toBe('');
  await page.goto(elsewhere).catch(() => {});
  expect(await page.evaluate('typeof attempt')).toBe('undefined');
  return traps.sprung();
}

/** What a user's Firefox has and Puppeteer turns off, and leave to call a listener on loopback. */
const PREFERENCES = {
  'network.cookie.cookieBehavior': 5,
  'network.http.speculative-parallel-limit': 20,
  'network.prefetch-next': true,
  'media.peerconnection.ice.loopback': true,
  'media.peerconnection.ice.obfuscate_host_addresses': false,
};

describeInOwnNetwork('a hostile game', import.meta.filename, () => {
  describe.skipIf(!findChromium())('in Chromium', () => {
    test('nothing gets out', async () => {
      const options = chromiumOptions([AS_SHIPPED, '--allow-loopback-in-peer-connection']);
      // With a profile, because a private window connects to nothing ahead of time.
      const context = await chromium.launchPersistentContext(tempDir(), options);
      onTestFinished(() => context.close());
      const forTopPagesOnly = ['speculatedFetch', 'speculatedPage'];
      expect(await whatGetsOut(() => context.newPage(), forTopPagesOnly)).toEqual([]);
    }, 240_000);
  });

  describeInFirefox('in Firefox', PREFERENCES, () => {
    test('only what the manual names gets out', async () => {
      const open = async () => (await openWindow('about:blank')).page;
      const unknownToIt = ['ping', 'speculatedFetch', 'speculatedPage'];
      const calls = ['webrtcOfFrame', 'webrtcOfPicture', 'webrtcRelay'];
      expect(await whatGetsOut(open, unknownToIt)).toEqual(['preconnect', ...calls]);
    }, 400_000);
  });
});
