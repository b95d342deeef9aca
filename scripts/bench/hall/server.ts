import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';

export interface Served {
  origin: string;
  pid: number;
  /** From the start of the process until its hall has the whole log. */
  readyMs: number;
  read(path: string): Promise<string>;
  /** The most memory that the process has held. NaN where there is no /proc. */
  peakMegabytes(): number;
  /** The CPU time that it has used, on Linux. */
  cpuSeconds(): number;
  stop(): Promise<void>;
}

export function peakMegabytesOf(pid: number | undefined): number {
  const status = `/proc/${pid}/status`;
  return (
    Number(existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1] : Number.NaN) / 1024
  );
}

/** Runs the real `oasis-games serve`. */
export async function serve(dataDir: string, more: string[] = []): Promise<Served> {
  const started = performance.now();
  const args = ['serve', '--port', '0', '--party-listen', '127.0.0.1:0', '--data-dir', dataDir, ...more];
  const child = spawn(process.execPath, ['dist/cli.cjs', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const origin = /http:\/\/[\d.:]+/.exec(String(await once(child.stdout, 'data')))?.[0] ?? '';
  const agent = new Agent({ keepAlive: true });
  const read = async (path: string): Promise<string> =>
    text((await once(get(origin + path, { agent }), 'response'))[0]);
  while (!JSON.parse(await read('/games/status.json')).ready) await sleep(20);

  return {
    origin,
    pid: child.pid ?? 0,
    readyMs: performance.now() - started,
    read,
    peakMegabytes: () => peakMegabytesOf(child.pid),
    cpuSeconds: () =>
      sum(readdirSync(`/proc/${child.pid}/task`), (task) =>
        Number.parseInt(readFileSync(`/proc/${child.pid}/task/${task}/schedstat`, 'utf8'), 10),
      ) / 1e9,
    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
