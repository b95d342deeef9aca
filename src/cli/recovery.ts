// The commands that bring an identity back without forking its feed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { AppStore } from '../apps/store.ts';
import { accountFolder, claimDataDir, storedAccountFolder } from '../data/folder.ts';
import { FOLDER_NAME } from '../hosts/oasis/data-folder.ts';
import { SaveStore } from '../saves/store.ts';
import { Hold } from '../ssb/embedded/hold.ts';
import { openStore, peerFolder, readBackup, restoreIdentity } from '../ssb/embedded/store.ts';
import { commandLine, dataDirOption } from './options.ts';

export function restoreCommand(): Command {
  return new Command('restore')
    .description('take the identity, the saves and the added games of a backup, without forking its feed')
    .argument('<backup>', 'a copy of a data folder, or a secret file')
    .addOption(dataDirOption())
    .action(async (path: string, { dataDir }: { dataDir: string }) => {
      const backup = readBackup(path);
      const release = claimDataDir(dataDir);
      try {
        const replaced = restoreIdentity(backup, dataDir);
        console.log(`Restored ${backup.id}`);
        if (replaced) console.log(`The identity that was here is kept in ${replaced}`);
        console.log(
          `Nothing is published until every friend's peer has sent the feed back, or you run: ${commandLine('confirm-feed', '--data-dir', dataDir)}`,
        );
        if (backup.isFolder) await restoreFiles(path, backup.id, dataDir);
      } finally {
        release();
      }
    });
}

/** The backup is a data folder, or an account's folder of Oasis's, which has ours inside it. */
async function restoreFiles(backup: string, feed: string, dataDir: string): Promise<void> {
  const inOasis = join(backup, FOLDER_NAME);
  const source = storedAccountFolder(backup, feed) ?? (existsSync(inOasis) ? inOasis : undefined);
  if (source === undefined) return;
  const target = accountFolder(dataDir, feed);
  const storeIn = (folder: string): SaveStore => new SaveStore(folder, console.error);
  const saves = storeIn(target).restore(storeIn(source));
  if (saves > 0) console.log(`Saves brought back: ${saves}`);
  const apps = new AppStore(console.error);
  await apps.open(target);
  const games = await apps.restore(source);
  if (games > 0) console.log(`Added games brought back: ${games}`);
}

export function confirmFeedCommand(): Command {
  return new Command('confirm-feed')
    .description(
      'publish again after a restore or a damaged log, on your word that no peer holds more of your feed',
    )
    .addOption(dataDirOption())
    .action(async ({ dataDir }: { dataDir: string }) => {
      const folder = peerFolder(dataDir);
      if (!existsSync(join(folder, 'secret')))
        throw new Error(`There is no identity in ${dataDir}. Name its folder with --data-dir`);
      const release = claimDataDir(dataDir);
      try {
        // Damage that no start has met yet would otherwise put the feed on hold again.
        await openStore(folder, console.log);
        const hold = new Hold(folder);
        console.log(hold.reason ? 'Publishing works again.' : 'Publishing was not on hold.');
        hold.lift();
      } finally {
        release();
      }
    });
}
