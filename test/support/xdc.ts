import { buffer } from 'node:stream/consumers';
import { expect } from 'vitest';
import { ZipFile } from 'yazl';

/** An .xdc of these files. The same files give the same bytes. */
export function xdc(files: Record<string, string | Buffer>, options: object = {}): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { mtime: new Date(2020, 0), ...options });
  zip.end();
  return buffer(zip.outputStream);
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
