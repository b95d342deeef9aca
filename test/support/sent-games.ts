import { randomBytes } from 'node:crypto';
import pull from 'pull-stream';
import { appIdOf } from '../../src/apps/inspect.ts';
import { blobIdOf } from '../../src/ssb/blobs.ts';
import { parsePage } from './page.ts';
import { addGame, xdc } from './xdc.ts';

/** A game that does nothing, of about this size. */
export async function blankGame({ bytes = 0, manifest = 'name = "Blank"' } = {}) {
  const file = await xdc({
    'index.html': '<h1>Blank</h1>',
    'manifest.toml': manifest,
    noise: randomBytes(bytes),
  });
  return { file, id: appIdOf(file) };
}

export async function giveGame(file: Buffer, ...sites: { origin: string }[]) {
  for (const site of sites) await addGame(site, file);
}

export async function shellOf(site, game: string, match: string) {
  const html = await site.text(`/games/${game}?match=${match}`);
  return { ...parsePage(html), html, hasFrame: html.includes('<iframe') };
}

/** Gives peers in memory one store of blobs, and notes each call. What `held` lacks never comes. */
export function shareBlobs(...peers) {
  const held = new Map<string, Buffer>();
  const calls: string[] = [];
  for (const [at, { handle }] of peers.entries()) {
    const note = (name: string, id: string) => calls.push(`${at} ${name} ${id}`);
    handle.blobs = {
      add: (id, cb) =>
        pull.collect((_, chunks) => cb(null, note('add', id), held.set(id, Buffer.concat(chunks)))),
      get: (id) => note('get', id) && pull.values([held.get(id)]),
      size: (id, cb) => cb(null, held.get(id)?.length),
      want: (id, cb) => note('want', id) && held.has(id) && cb(null),
      push: (id, cb) => cb(null, note('push', id)),
    };
  }
  return { held, calls, hold: (bytes: Buffer) => held.set(blobIdOf(bytes), bytes) && blobIdOf(bytes) };
}
