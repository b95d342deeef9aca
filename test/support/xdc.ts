import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { JSDOM } from 'jsdom';
import { expect } from 'vitest';
import { ZipFile } from 'yazl';

/** An .xdc of these files. The same files give the same bytes. */
export function xdc(files: Record<string, string | Buffer>, options: object = {}): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    if (name.endsWith('/')) zip.addEmptyDirectory(name, { mtime: new Date(2020, 0) });
    else zip.addBuffer(Buffer.from(content), name, { mtime: new Date(2020, 0), ...options });
  zip.end();
  return buffer(zip.outputStream);
}

/** One red dot. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);

/** A zip with one text replaced by another of its length, for names that no library would write. */
export function renamed(zip: Buffer, from: string, to: string): Buffer {
  return Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
}

export async function documentAt(site, path: string) {
  return JSDOM.fragment(await (await site.get(path)).text());
}

/** Requests to the origin that a shell frames, as a page there would make them. Node looks up no name under localhost. */
export async function originIn(site, shell: string) {
  const { origin, host, port } = new URL(
    (await documentAt(site, shell)).querySelector('#play').getAttribute('src'),
  );
  const ask = (path: string, headers = {}, body?: unknown) =>
    new Promise<{ status: number; headers; text: string }>((resolve, reject) => {
      const method = body === undefined ? 'GET' : 'POST';
      const options = { host: '127.0.0.1', port, path, method, agent: false };
      request(
        { ...options, headers: { host, ...(body !== undefined && { origin }), ...headers } },
        async (answer) =>
          resolve({ status: answer.statusCode, headers: answer.headers, text: String(await buffer(answer)) }),
      )
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  return {
    origin,
    ask,
    store: async (items: unknown) => (await ask('/.webxdc/storage', {}, items)).status,
    setup: async () => JSON.parse(/\)\((\{"routes".*)\);$/.exec((await ask('/webxdc.js')).text)[1]),
  };
}

/** Posts a file as the lobby's form does. */
export function upload({ origin }: { origin: string }, bytes: Buffer, name = 'game.xdc'): Promise<Response> {
  const body = new FormData();
  body.set('file', new File([bytes], name));
  const headers = { origin, referer: `${origin}/games` };
  return fetch(`${origin}/games/add-game`, { method: 'POST', body, headers, redirect: 'manual' });
}

/** Adds a game, and gives its id. */
export async function addGame(site: { origin: string }, bytes: Buffer): Promise<string> {
  const response = await upload(site, bytes);
  expect(response.status).toBe(302);
  return /xdc\w+/.exec(response.headers.get('location'))[0];
}
