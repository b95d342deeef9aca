// The lobby, the list of matches and a group's table, as the matches grow.
import { median } from 'd3-array';
import { report } from '../hall/report.ts';
import { serve } from '../hall/server.ts';
import { logOfList } from './logs.ts';

const COUNTS = [100, 3000];
const REQUESTS = 500;

/** The two servers are asked in turns, so that noise hits both alike. */
export async function longList(): Promise<void> {
  const servers = [];
  for (const count of COUNTS) {
    const server = await serve(await logOfList(count));
    while (!(await server.read('/games')).includes('og-row')) await server.read('/games/with-friends');
    servers.push(server);
  }
  const tables = await Promise.all(
    servers.map(async ({ read }) => /href="([^"]+\?group=\w+)"/.exec(await read('/games/group-tables'))?.[1]),
  );
  if (!tables.every(Boolean)) throw new Error('The finished duels have no table');
  for (const [name, ...paths] of [
    ['The lobby', '/games'],
    ["The list's first page", '/games/with-friends'],
    ["A group's table", ...tables],
  ] as const) {
    const times: number[][] = [[], []];
    for (let request = 0; request < 2 * REQUESTS; request++) {
      const started = performance.now();
      await servers[request % 2]?.read(paths[request % paths.length] ?? '');
      times[request % 2]?.push(performance.now() - started);
    }
    const [short = 0, long = 0] = times.map((values) => median(values));
    const figure = `${short.toFixed(2)} ms with ${COUNTS[0]} matches, ${long.toFixed(2)} ms with ${COUNTS[1]}: ${(long / short).toFixed(2)} times`;
    report(name, figure, 'at most 1.5 times', long <= 1.5 * short);
  }
  await Promise.all(servers.map(({ stop }) => stop()));
}
