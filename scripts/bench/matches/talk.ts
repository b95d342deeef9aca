// A match's shell and a new line of talk, as the talk grows.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { report } from '../hall/report.ts';
import { type Served, serve } from '../hall/server.ts';
import { logOfTalk } from './logs.ts';

/** One page of lines, and nearly all that two people may say. */
const LINES = [40, 950];

interface Talking extends Served {
  match: string;
}

const WORK: [name: string, times: number, work: (server: Talking) => Promise<unknown>][] = [
  ["A match's shell", 300, ({ read, match }) => read(`/games/ghostgrid?match=${match}`)],
  // No more go at once.
  [
    'Saying a line',
    19,
    async ({ origin, match }) => {
      const body = new URLSearchParams({ match, text: 'Good move' });
      const { status } = await fetch(`${origin}/games/say`, { method: 'POST', body, redirect: 'manual' });
      if (status !== 302) throw new Error(`A line was answered with ${status}`);
    },
  ],
];

export async function longTalk(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'oasis-games-talk-'));
  const servers: Talking[] = [];
  for (const lines of LINES) {
    cpSync(await logOfTalk(lines), join(root, `${lines}`), { recursive: true });
    const server = await serve(join(root, `${lines}`));
    servers.push({ ...server, match: JSON.parse(await server.read('/games/matches.json'))[0].id });
  }
  for (const [name, times, work] of WORK) {
    const taken: number[][] = [[], []];
    for (let round = 0; round < times; round++) {
      for (const [at, server] of servers.entries()) {
        const started = performance.now();
        await work(server);
        taken[at]?.push(performance.now() - started);
      }
    }
    const [short = 0, long = 0] = taken.map((values) => median(values));
    const figure = `${short.toFixed(2)} ms with ${LINES[0]} lines, ${long.toFixed(2)} ms with ${LINES[1]}`;
    report(name, figure, 'at most 1.5 times', long <= 1.5 * short);
  }
  await Promise.all(servers.map(({ stop }) => stop()));
  rmSync(root, { recursive: true, force: true });
}
