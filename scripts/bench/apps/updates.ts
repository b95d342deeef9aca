// An added game in a match: an update from page to page, and opening a long match against a short one.
import { buffer } from 'node:stream/consumers';
import { median } from 'd3-array';
import type { Browser, Frame } from 'playwright-core';
import { ZipFile } from 'yazl';
import { appIdOf } from '../../../src/apps/inspect.ts';
import { makeContent, matchIdOf } from '../../../src/matches/messages.ts';
import { box } from '../../../src/ssb/private-messages.ts';
import { report } from '../hall/report.ts';
import { reportDelays, startTwoPeers, timeUpdate } from '../matches/two-peers.ts';

const SAMPLES = 40;
const OPENINGS = 5;
const PAGE = `<script src="webxdc.js"></script><p id="game"></p><script>
window.caughtUp = webxdc.setUpdateListener(({ serial }) => { game.textContent = serial; });</script>`;

export async function updatesInMatch(browser: Browser): Promise<void> {
  const peers = await startTwoPeers(browser);
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(PAGE), 'index.html');
  zip.end();
  const file = await buffer(zip.outputStream);
  const game = appIdOf(file);
  for (const url of peers.urls) {
    const body = new FormData();
    body.set('file', new Blob([file]), 'counter.xdc');
    await fetch(`${url}/add-game`, { method: 'POST', body, headers: { origin: new URL(url).origin } });
  }

  const members = peers.ids.slice(0, 4);
  /** Members 2 and 3 take turns, and each update answers the one before. */
  const startMatch = async (nonce: string, length: number): Promise<string> => {
    const match = matchIdOf(members[0] ?? '', nonce);
    await peers.publish(0, box(makeContent({ kind: 'invite', nonce, game, members }), members));
    await Promise.all(
      Array.from({ length }, (_, at) => {
        const seen = [0, 0, Math.ceil(at / 2), Math.floor(at / 2)];
        const update = { payload: { move: `${at}`.padEnd(100) } };
        const content = makeContent({ kind: 'update', match, id: `u${at}`, update, seen });
        return peers.publish(2 + (at % 2), box(content, members));
      }),
    );
    for (const member of [0, 1]) await peers.untilHas(member, match, length);
    return match;
  };
  const open = async (member: number, match: string, length: number): Promise<Frame> => {
    const frame = await peers.open(member, game, match);
    await frame.waitForFunction(`window.game?.textContent === '${length}'`, null, { polling: 5 });
    return frame;
  };

  const played = await startMatch('played', 200);
  const frames = [await open(0, played, 200), await open(1, played, 200)];
  const [delays, bare]: [number[], number[]] = [[], []];
  while (delays.length < SAMPLES) {
    bare.push(await peers.timeBareMessage(members));
    const [from, to] = (delays.length % 2 === 0 ? frames : frames.toReversed()) as [Frame, Frame];
    delays.push(await timeUpdate(from, to, { payload: delays.length }));
  }
  reportDelays("An added game's update, from page to page", delays, bare);

  const timeOpening = async (length: number): Promise<number> => {
    const times: number[] = [];
    while (times.length < OPENINGS) {
      const match = await startMatch(`n${length}-${times.length}`, length);
      const started = performance.now();
      await open(0, match, length);
      times.push(performance.now() - started);
    }
    return median(times) ?? 0;
  };
  const [short, long] = [await timeOpening(200), await timeOpening(2000)];
  report(
    'Opening a match of 2,000 updates for the first time',
    `${long.toFixed(0)} ms; one of 200: ${short.toFixed(0)} ms`,
    'at most 10 times as long',
    long <= 10 * short,
  );
  await peers.close();
}
