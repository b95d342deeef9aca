import { readFileSync } from 'node:fs';
import { logPath, peerFolder } from '../../src/ssb/embedded/store.ts';
import { freePort } from './peer.ts';
import { serve } from './serve.ts';

/** The arguments by which a server listens for peers, on the same port at every start. */
export async function listening() {
  return ['--ssb-listen', `127.0.0.1:${await freePort()}`];
}

/** A new server that dials this listening one. The two follow each other. */
export async function befriend(friend) {
  const site = await serve({ args: ['--peer', (await friend.status()).address] });
  await friend.post('/peer/follow', { peer: (await site.status()).id });
  return site;
}

/** An author's messages, read from the bytes of an embedded peer's log. */
export function publishedIn(dataDir: string, author: string) {
  const log = readFileSync(logPath(peerFolder(dataDir)));
  const messages = [];
  for (let at = 0; at < log.length; at += log.readUInt32BE(at) + 12) {
    messages.push(JSON.parse(log.toString('utf8', at + 4, at + 4 + log.readUInt32BE(at))).value);
  }
  return messages.filter((message) => message.author === author);
}
