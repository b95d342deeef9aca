// Puts the module into Oasis: `node --require oasis-games/preload backend.js`.
import { resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { load } from '../../data/package.ts';
import { takeSettings } from './environment.ts';
import { hookWebServer } from './hook.ts';
import { followLifeline } from './lifeline.ts';
import { stayOut, TREE } from './tree.ts';

/** NODE_OPTIONS reaches npm, workers and Oasis's own children too. For those there is no folder. */
function oasisFolder(): string | undefined {
  try {
    const script = load.resolve(process.argv[1] ?? '');
    const root = resolve(script, '../../..');
    return isMainThread && script === resolve(root, TREE.backend) ? root : undefined;
  } catch {
    return undefined;
  }
}

const root = oasisFolder();
if (root) {
  followLifeline();
  try {
    const settings = takeSettings();
    // Oasis empties process.argv before it starts its server.
    const args = process.argv.slice(2);
    // Imported late, so that a dependency of ours that fails to load cannot stop Oasis.
    hookWebServer(root, async (server) =>
      (await import('./join.ts')).joinOasis({ root, args, server }, settings),
    );
  } catch (error) {
    stayOut(error as Error);
  }
}
