// An added game's first screen beside a bare server's, and the start and the lobby with 300 added games against 30.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'd3-array';
import Koa from 'koa';
import serveFolder from 'koa-static';
import type { Browser } from 'playwright-core';
import { ZipFile } from 'yazl';
import { AppStore } from '../../../src/apps/store.ts';
import { report } from '../hall/report.ts';

const TRIES = Number(process.env.TRIES ?? 11);
const LOBBY_TRIES = 300;
/** A person looks at the lobby before they press. */
const LOOK_MS = 1000;

/** A game of the usual size: seven files, about 90 KB when packed. */
function filesOf(name: string): Record<string, string> {
  const filler = (): string => `/* ${randomBytes(22_000).toString('base64')} */`;
  return {
    'manifest.toml': `name = "${name}"`,
    'index.html': `<!doctype html><link rel="stylesheet" href="a.css"><link rel="stylesheet" href="b.css">
      <script src="webxdc.js"></script><script src="a.js"></script><script src="b.js"></script>
      <body><script type="module" src="main.js"></script>`,
    ...Object.fromEntries(['a.css', 'b.css', 'a.js', 'b.js'].map((file) => [file, filler()])),
    'main.js': `await webxdc.setUpdateListener(() => {});
      document.body.append('Ready');
      requestAnimationFrame(() => console.log(Date.now()));`,
  };
}

/** A data folder with this many games. */
async function folderWith(count: number): Promise<{ folder: string; store: AppStore }> {
  const folder = mkdtempSync(join(tmpdir(), 'oasis-games-bench-'));
  const store = new AppStore(console.error);
  await store.open(folder);
  for (let number = 0; number < count; number++) {
    const zip = new ZipFile();
    for (const [name, text] of Object.entries(filesOf(`Game ${number}`)))
      zip.addBuffer(Buffer.from(text), name);
    zip.end();
    await store.add(await buffer(zip.outputStream));
  }
  return { folder, store };
}

async function serve(folder: string): Promise<{ lobby: string; stop(): Promise<unknown> }> {
  const options = ['--port', '0', '--party-listen', '127.0.0.1:0', '--data-dir', folder];
  const child = spawn(process.execPath, ['dist/cli.cjs', 'serve', ...options], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = (): Promise<unknown> => Promise.all([once(child, 'exit'), child.kill()]);
  for await (const piece of child.stdout.iterator({ destroyOnReturn: false })) {
    const [lobby] = /http:\S+\/games/.exec(String(piece)) ?? [];
    if (lobby) return { lobby, stop };
  }
  throw new Error('The server did not start');
}

/** The medians of two pieces of work that take turns, so that a busy machine slows both alike. */
async function byTurns<Side>(
  tries: number,
  sides: Side[],
  time: (side: Side) => Promise<number>,
): Promise<number[]> {
  const samples = sides.map((): number[] => []);
  for (let count = 0; count < tries; count++)
    for (const [at, side] of sides.entries()) samples[at]?.push(await time(side));
  return samples.map((times) => median(times) ?? 0);
}

export async function firstScreen(browser: Browser): Promise<void> {
  const { folder } = await folderWith(1);
  const bareFolder = mkdtempSync(join(tmpdir(), 'oasis-games-bench-'));
  const bareFiles = {
    ...filesOf('Bare'),
    'webxdc.js': 'window.webxdc = { async setUpdateListener() {} };',
    'lobby.html': '<p class="og-card"><a class="og-primary" href="index.html">Play</a>',
  };
  for (const [name, text] of Object.entries(bareFiles)) writeFileSync(join(bareFolder, name), text);
  const bare = new Koa().use(serveFolder(bareFolder)).listen(0, '127.0.0.1');
  await once(bare, 'listening');
  const ours = await serve(folder);

  const lobbies = [ours.lobby, `http://127.0.0.1:${(bare.address() as AddressInfo).port}/lobby.html`];
  const [time = 0, baseline = 0] = await byTurns(TRIES, lobbies, async (lobby) => {
    // Each time in a browser that has cached nothing of the game.
    const page = await browser.newPage();
    await page.goto(lobby, { waitUntil: 'load' });
    await sleep(LOOK_MS);
    const shown = page.waitForEvent('console', (message) => /^\d+$/.test(message.text()));
    const pressed = await page.evaluate(
      '[...document.querySelectorAll(".og-card .og-primary")].at(-1).click(), Date.now()',
    );
    const taken = Number((await shown).text()) - Number(pressed);
    await page.close();
    return taken;
  });
  report(
    "An added game's first screen, from the lobby",
    `${time.toFixed(0)} ms; from a bare koa-static: ${baseline.toFixed(0)} ms`,
    'at most 1.5 times that, plus 150 ms',
    time <= 1.5 * baseline + 150,
  );
  bare.close().closeAllConnections();
  await ours.stop();
  for (const each of [folder, bareFolder]) rmSync(each, { recursive: true });
}

export async function manyGames(): Promise<void> {
  const folders: string[] = [];
  for (const count of [300, 30]) {
    const { folder, store } = await folderWith(count);
    // What is not there cannot be opened.
    for (const { id } of store.all()) rmSync(store.pathOf(id));
    folders.push(folder);
  }
  const timeLobby = async (lobby: string, started = performance.now()): Promise<number> => {
    const page = await (await fetch(lobby)).text();
    if (!page.includes('/games/xdc')) throw new Error('The lobby shows no added game');
    return performance.now() - started;
  };
  const compare = (measure: string, [many = 0, few = 0]: number[]): void =>
    report(
      measure,
      `${many.toFixed(1)} ms; with 30: ${few.toFixed(1)} ms`,
      'at most 1.2 times as long, with no zip',
      many <= 1.2 * few,
    );

  const starts = await byTurns(TRIES, folders, async (folder) => {
    const started = performance.now();
    const { lobby, stop } = await serve(folder);
    return timeLobby(lobby, started).finally(stop);
  });
  compare('From the start to the lobby, with 300 added games', starts);
  const servers = await Promise.all(folders.map(serve));
  compare(
    'The lobby, with 300 added games',
    await byTurns(LOBBY_TRIES, servers, ({ lobby }) => timeLobby(lobby)),
  );
  await Promise.all(servers.map(({ stop }) => stop()));
  for (const folder of folders) rmSync(folder, { recursive: true });
}
