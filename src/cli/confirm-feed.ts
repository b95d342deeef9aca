import { Command } from 'commander';
import { claimDataDir } from '../data/folder.ts';
import { holdFile, liftHold } from '../ssb/embedded/hold.ts';
import { openStore, peerFolder } from '../ssb/embedded/store.ts';
import { dataDirOption } from './options.ts';

export function confirmFeedCommand(): Command {
  return new Command('confirm-feed')
    .description(
      'publish again after a restore or a damaged log, on your word that no peer holds more of your feed',
    )
    .addOption(dataDirOption())
    .action(async ({ dataDir }: { dataDir: string }) => {
      const release = await claimDataDir(dataDir);
      try {
        const folder = peerFolder(dataDir);
        // Damage that no start has met yet would otherwise put the feed on hold again.
        openStore(folder, console.log);
        console.log(holdFile(folder).read() ? 'Publishing works again.' : 'Publishing was not on hold.');
        liftHold(folder);
      } finally {
        await release();
      }
    });
}
