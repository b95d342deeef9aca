import { Command } from 'commander';
import { claimDataDir } from '../data/folder.ts';
import { restoreIdentity } from '../ssb/embedded/restore.ts';
import { dataDirOption } from './options.ts';

export function restoreCommand(): Command {
  return new Command('restore')
    .description('take the identity of a backup, without forking its feed')
    .argument('<backup>', 'a copy of a data folder, or a secret file')
    .addOption(dataDirOption())
    .action(async (backup: string, { dataDir }: { dataDir: string }) => {
      const release = await claimDataDir(dataDir);
      try {
        const { id, replaced } = restoreIdentity(backup, dataDir);
        console.log(`Restored ${id}`);
        if (replaced) console.log(`The identity that was here is kept in ${replaced}`);
        console.log(
          "Nothing is published until a friend's peer has sent the feed back, or you run: oasis-games confirm-feed",
        );
      } finally {
        await release();
      }
    });
}
