// What the link in the top bar adds to one of Oasis's own pages: the 1.x stand-in with the module, beside it alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'd3-array';
import { makeContent, matchIdOf } from '../../src/matches/messages.ts';
import { generateKeys } from '../../src/ssb/client.ts';
import { box } from '../../src/ssb/private-messages.ts';
import { report } from './hall/report.ts';
import { feedWriter, moveContent } from './matches/logs.ts';

const MATCHES = 200;
const REQUESTS = 1000;
const KILOBYTES = [30, 300];

const root = mkdtempSync(join(tmpdir(), 'oasis-games-bench-'));
for (const part of ['common', '1.4.0'])
  cpSync(`test/support/stand-in-oasis/${part}`, root, { recursive: true });
symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
mkdirSync(join(root, 'src/games'));
writeFileSync(join(root, 'account-config.json'), '{ "themes": { "current": "Dark-SNH" }, "language": "en" }');

async function start(name: string, ...options: string[]) {
  const HOME = join(root, name);
  mkdirSync(HOME);
  const child = spawn(process.execPath, [...options, 'backend.js'], {
    cwd: join(root, 'src/backend'),
    env: { HOME },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let origin = '';
  createInterface(child.stdout).on('line', (line) => (origin ||= /http:\/\/[\d.:]+/.exec(line)?.[0] ?? ''));
  while (!origin) await sleep(50);
  const agent = new Agent({ keepAlive: true });
  return {
    read: async (path: string) => buffer((await once(get(origin + path, { agent }), 'response'))[0]),
    callPeer: (method: string, calls: object[]) =>
      fetch(`${origin}/peer/${method}`, { method: 'POST', headers: { origin }, body: JSON.stringify(calls) }),
    stop: () => child.kill() && once(child, 'exit'),
  };
}

const [alone, joined] = [
  await start('alone'),
  await start('joined', '--require', resolve('dist/preload.cjs')),
];
try {
  const friend = generateKeys();
  const members = [friend.id, JSON.parse(String(await joined.read('/games/status.json'))).id];
  const write = feedWriter(friend);
  await joined.callPeer('publish', [{ type: 'contact', contact: friend.id, following: true }]);
  const contents = Array.from({ length: MATCHES }, (_, at) => [
    makeContent({ kind: 'invite', nonce: `n${at}`, game: 'ghostgrid', members, at: Date.now() }),
    moveContent(matchIdOf(friend.id, `n${at}`), 'start', { type: 'start', map: 'small' }),
  ]);
  await joined.callPeer(
    'add',
    contents.flat().map((content) => write(box(content, members))),
  );
  while (!(await joined.read('/home')).includes(`inbox-badge">${MATCHES}<`)) await sleep(100);

  for (const kilobytes of KILOBYTES) {
    // In turns, so that noise hits both alike.
    const times: number[][] = [[], []];
    for (let request = 0; request < 2 * REQUESTS; request++) {
      const started = performance.now();
      await (request % 2 ? joined : alone).read(`/home?kilobytes=${kilobytes}`);
      times[request % 2]?.push(performance.now() - started);
    }
    const [without = 0, withLink = 0] = times.map((values) => median(values));
    const figure = `${withLink.toFixed(2)} ms with ${MATCHES} matches waiting, ${without.toFixed(2)} ms without the module`;
    report(`A page of ${kilobytes} KB`, figure, 'at most 1 ms more', withLink - without <= 1);
  }
} finally {
  await Promise.all([alone.stop(), joined.stop()]);
  rmSync(root, { recursive: true });
}
