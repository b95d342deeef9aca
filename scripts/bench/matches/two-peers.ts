// Two servers whose peers follow each other, each with a Chromium page. Both run in this process, so that a bare private
// message, the baseline of a delay, can use the very same peers.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, quantile } from 'd3-array';
import type { Browser, Frame } from 'playwright-core';
import { startStandalone } from '../../../src/hosts/standalone/index.ts';
import { parsePeerAddress } from '../../../src/ssb/address.ts';
import { call, drain } from '../../../src/ssb/calls.ts';
import { generateKeys } from '../../../src/ssb/client.ts';
import type { SsbServer } from '../../../src/ssb/embedded/server.ts';
import { box } from '../../../src/ssb/private-messages.ts';
import { report } from '../hall/report.ts';
import { feedWriter } from './logs.ts';

/** The time in a page, comparable with another page's. */
const NOW = 'performance.timeOrigin + performance.now()';
const PAUSE_MS = 500;

/** Members 0 and 1 are those two. The other five only have feeds. */
export async function startTwoPeers(browser: Browser) {
  const root = mkdtempSync(join(tmpdir(), 'oasis-games-moves-'));
  const loopback = { host: '127.0.0.1', port: 0 };
  const common = { port: 0, confirmCommand: '', partyListen: loopback };
  const one = await startStandalone({ ...common, dataDir: join(root, '0'), peers: [], ssbListen: loopback });
  const peers = [parsePeerAddress(one.embedded?.address ?? '')].flatMap((peer) => peer ?? []);
  const sites = [one, await startStandalone({ ...common, dataDir: join(root, '1'), peers })];
  const servers = (await Promise.all(sites.map(({ embedded }) => embedded?.open()))) as SsbServer[];
  const others = Array.from({ length: 5 }, generateKeys);
  const [ids, writers] = [[...servers, ...others].map(({ id }) => id), others.map(feedWriter)];
  await one.embedded?.addPeer({ id: ids[1] ?? '', address: null });
  const contexts = await Promise.all(sites.map(() => browser.newContext({ reducedMotion: 'reduce' })));
  const pages = await Promise.all(contexts.map((context) => context.newPage()));

  const publish = (member: number, content: string): Promise<unknown> => {
    const signed = writers[member - 2]?.(content);
    return signed
      ? Promise.all(servers.map((server) => call((cb) => server.add(signed, cb))))
      : call((cb) => servers[member]?.publish(content, cb));
  };
  let onArrival = (): void => {};
  const stop = drain(
    (servers[1] as SsbServer).createLogStream({ live: true, old: false }),
    () => onArrival(),
    () => {},
  );
  return {
    ids,
    urls: sites.map(({ url }) => url),
    publish,
    async timeBareMessage(members: string[]): Promise<number> {
      await sleep(PAUSE_MS);
      const started = performance.now();
      await Promise.all([
        new Promise<void>((resolve) => (onArrival = resolve)),
        publish(0, box({ type: 'bare' }, members)),
      ]);
      const took = performance.now() - started;
      await sleep(PAUSE_MS);
      return took;
    },
    async untilHas(member: number, id: string, updates: number): Promise<void> {
      const has = async (): Promise<boolean> =>
        (
          (await (await fetch(`${sites[member]?.url}/matches.json`)).json()) as {
            id: string;
            updates: number;
          }[]
        ).some((match) => match.id === id && match.updates === updates);
      while (!(await has())) await sleep(50);
    },
    async open(member: number, game: string, id: string): Promise<Frame> {
      const page = pages[member];
      await page?.goto(`${sites[member]?.url}/${game}?match=${id}`);
      return (await (await page?.waitForSelector('#play'))?.contentFrame()) as Frame;
    },
    async close(): Promise<void> {
      stop();
      await Promise.all([...contexts, ...sites].map((each) => each.close()));
      rmSync(root, { recursive: true, force: true });
    },
  };
}

/** From the call in one page until the other's `#game` has changed. */
export async function timeUpdate(from: Frame, to: Frame, update: object): Promise<number> {
  await to.evaluate(`void (window.drawn = new Promise((resolve) => new MutationObserver(() => resolve(${NOW}))
    .observe(document.querySelector('#game'), { subtree: true, childList: true, characterData: true })))`);
  const sent = await from.evaluate<number>(
    `{ const now = ${NOW}; webxdc.sendUpdate(${JSON.stringify(update)}); now }`,
  );
  return (await to.evaluate<number>('drawn')) - sent;
}

export function reportDelays(name: string, delays: number[], bare: number[]): void {
  const [p95 = 0, bareP95 = 0] = [quantile(delays, 0.95), quantile(bare, 0.95)];
  report(
    name,
    `p95 ${p95.toFixed(0)} ms, median ${median(delays)?.toFixed(0)}; a bare private message: p95 ${bareP95.toFixed(0)} ms`,
    `twice that plus 50 ms, ${(2 * bareP95 + 50).toFixed(0)} ms`,
    p95 <= 2 * bareP95 + 50,
  );
}
