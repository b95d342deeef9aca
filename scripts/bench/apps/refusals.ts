// Bad files: how soon each is refused, and what it adds to the server's peak of memory, beside a bare server that only
// reads the same uploads.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ZipFile } from 'yazl';
import { report } from '../hall/report.ts';
import { peakMegabytesOf, serve } from '../hall/server.ts';

const MB = 2 ** 20;
const MOST_MB = 150;
const MOST_MS_EACH = 1000;
/** The start's own work must not count. */
const SETTLE_MS = 1500;

const BARE_SERVER = `const server = require('node:http')
  .createServer(async (request, response) => response.end(String((await require('node:stream/consumers').buffer(request)).length)))
  .listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));`;

interface Server {
  origin: string;
  pid?: number;
  stop(): Promise<unknown>;
}

async function serveBare(): Promise<Server> {
  const child = spawn(process.execPath, ['-e', BARE_SERVER], { stdio: ['ignore', 'pipe', 'inherit'] });
  const origin = String(await once(child.stdout, 'data')).trim();
  return { origin, pid: child.pid, stop: () => Promise.all([once(child, 'exit'), child.kill()]) };
}

/** A zip of one page, whose entry states the size of ten bytes. */
async function lyingZip(page: Buffer): Promise<Buffer> {
  const zip = new ZipFile();
  zip.addBuffer(page, 'index.html');
  zip.end();
  const bytes = await buffer(zip.outputStream);
  bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

async function measure({ origin, pid, stop }: Server, files: Buffer[], status: number) {
  await sleep(SETTLE_MS);
  const [before, started] = [peakMegabytesOf(pid), performance.now()];
  const upload = async (bytes: Buffer): Promise<number> => {
    const body = new FormData();
    body.set('file', new File([new Uint8Array(bytes)], 'bad.xdc'));
    const answer = await fetch(`${origin}/games/add-game`, { method: 'POST', body, headers: { origin } });
    return answer.status;
  };
  const statuses = await Promise.all(files.map(upload));
  const [ms, mb] = [performance.now() - started, peakMegabytesOf(pid) - before];
  await stop();
  if (statuses.some((each) => each !== status)) throw new Error(`Wanted ${status}, and got ${statuses}`);
  return { ms, mb, text: `${ms.toFixed(0)} ms and ${mb.toFixed(0)} MB more` };
}

export async function badFiles(): Promise<void> {
  const endless = await lyingZip(Buffer.alloc(500 * MB));
  const large = await lyingZip(randomBytes(20 * MB - 10_000));
  const cases: [string, Buffer[], number][] = [
    ['a zip that unpacks without end', [endless], 413],
    ['ten of those at once', Array(10).fill(endless), 413],
    ['a zip of 20 MB, found damaged at its end', [large], 400],
    ['ten of those at once', Array(10).fill(large), 400],
  ];
  for (const [name, files, status] of cases) {
    const folder = mkdtempSync(join(tmpdir(), 'oasis-games-bench-'));
    const ours = await measure(await serve(folder), files, status);
    const bare = await measure(await serveBare(), files, 200);
    rmSync(folder, { recursive: true });
    report(
      `Refusing ${name}`,
      `${ours.text}; a bare server that only reads it: ${bare.text}`,
      `at most ${MOST_MS_EACH} ms a file, and ${MOST_MB} MB more at the peak`,
      ours.ms <= MOST_MS_EACH * files.length && ours.mb <= MOST_MB,
    );
  }
}
