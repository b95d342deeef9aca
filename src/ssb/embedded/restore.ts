import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { readSecret } from '../keys.ts';
import { holdFile } from './hold.ts';
import { logPath, peerFolder, timeStamp } from './store.ts';

export interface Restored {
  id: string;
  /** Where the identity that was there before has gone. */
  replaced: string | null;
}

/** Takes the identity of a backup: a copy of a data folder, its ssb folder, or a `secret` alone. */
export function restoreIdentity(backup: string, dataDir: string): Restored {
  const secret = [join(peerFolder(backup), 'secret'), join(backup, 'secret'), backup].find(isFile);
  if (!secret) throw new Error(`${backup} is neither a secret file nor a folder that holds one`);
  const { id } = readSecret(secret);

  const folder = peerFolder(dataDir);
  const staged = fs.mkdtempSync(`${folder}.restoring-`);
  fs.mkdirSync(dirname(logPath(staged)));
  fs.writeFileSync(join(staged, 'secret'), fs.readFileSync(secret), { mode: 0o600 });
  for (const file of secret === backup ? [] : [logPath(''), 'peers.json']) {
    const source = join(dirname(secret), file);
    if (isFile(source)) fs.copyFileSync(source, join(staged, file));
  }
  holdFile(staged).write({ reason: 'restored' });

  const replaced = fs.existsSync(folder) ? `${folder}.replaced-${timeStamp()}` : null;
  if (replaced) fs.renameSync(folder, replaced);
  fs.renameSync(staged, folder);
  return { id, replaced };
}

function isFile(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isFile();
}
