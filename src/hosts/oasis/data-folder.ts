// Where the module keeps an account's files inside Oasis: by default in that account's own folder, which Oasis erases
// in its panic mode and when the account is deleted.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { accountFolder, claimDataDir, defaultDataDir, storedAccountFolder } from '../../data/folder.ts';
import { warnOnStandardError as warn } from '../../module/assemble.ts';
import { warnMissingExtra } from './paths.ts';

export const FOLDER_NAME = 'oasis-games';

/** All that belongs to one account, in a data folder that it shares. */
const ACCOUNT_ENTRIES = [
  'checked-replays.v1.jsonl',
  'unsettled-scores.json',
  'seen-matches.json',
  'tried-messages.json',
  'notifications.json',
  'rooms',
  'saves',
  'apps',
  'match-cache',
];

export interface DataFolder {
  /** Undefined if nothing can be stored. */
  folderOf(feed: string): string | undefined;
  release(): void;
}

/** `peerFolder` is asked once the peer has answered. A backend serves one account until it ends. */
export function openDataFolder(
  given: string | undefined,
  peer: { path: string; folder(): string | undefined },
): DataFolder {
  let release: (() => void) | undefined;
  const claim = (dataDir: string): string | undefined => {
    try {
      release = claimDataDir(dataDir);
      return dataDir;
    } catch (error) {
      const instead = 'Until then, rooms and checked replays last only as long as this Oasis runs.';
      warn(`${(error as Error).message}. ${instead}`);
      return undefined;
    }
  };
  const inShared = (dataDir: string | undefined): DataFolder['folderOf'] => {
    return (feed) => dataDir && accountFolder(dataDir, feed);
  };
  const inAccount = (feed: string): DataFolder['folderOf'] => {
    const account = peer.folder();
    if (account === undefined) {
      warnMissingExtra("the account's folder, config.path,", peer.path, `Ours is ${defaultDataDir()}`);
      return inShared(claim(defaultDataDir()));
    }
    const dataDir = claim(join(account, FOLDER_NAME));
    if (dataDir) moveFromDefault(feed, dataDir);
    return () => dataDir;
  };

  let folderOf = given === undefined ? undefined : inShared(claim(given));
  return {
    folderOf(feed) {
      folderOf ??= inAccount(feed);
      return folderOf(feed);
    },
    release: () => release?.(),
  };
}

/** The default folder is `serve`'s too, so its identity and the other accounts stay. A move that fails is made later. */
function moveFromDefault(feed: string, target: string): void {
  const shared = defaultDataDir();
  try {
    const source = storedAccountFolder(shared, feed);
    if (source === undefined) return;
    const release = claimDataDir(shared);
    try {
      for (const name of ACCOUNT_ENTRIES.filter((entry) => existsSync(join(source, entry)))) {
        // It may be another file system, and what is there already is the later.
        if (name !== 'match-cache')
          cpSync(join(source, name), join(target, name), { recursive: true, force: false });
        rmSync(join(source, name), { recursive: true });
      }
      // This names the feed, which must not outlast the account.
      if (source === shared) rmSync(join(shared, 'account.json'), { force: true });
      else if (readdirSync(source).length === 0) rmSync(source, { recursive: true });
    } finally {
      release();
    }
  } catch (error) {
    warn(`This account's files in ${shared} are moved at a later start: ${(error as Error).message}`);
  }
}
