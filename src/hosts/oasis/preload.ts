// Puts the module into Oasis: `node --require oasis-games/preload backend.js`.
import { resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { load } from '../../data/package.ts';
import { attempt } from '../../games/kit/attempt.ts';
import { hookWebServer } from './hook.ts';
import { holdLifeline } from './lifeline.ts';
import { OASIS_PATHS, warnNotJoined } from './paths.ts';
import { takeSettings } from './settings.ts';

/** Set once in a process, which may be given two copies of this package. */
const LOADED = Symbol.for('oasis-games/preload');

/** NODE_OPTIONS reaches npm, the helpers of oasis.sh and Oasis's own children too. For those there is no folder. */
function oasisFolder(): string | undefined {
  const script = attempt(() => load.resolve(process.argv[1] ?? '')) ?? '';
  const root = resolve(script, '../../..');
  return script === resolve(root, OASIS_PATHS.backend) ? root : undefined;
}

function enter(root: string): void {
  try {
    const settings = takeSettings();
    // Oasis empties process.argv before it starts its server.
    const args = process.argv.slice(2);
    // Imported late, so that a dependency of ours that fails to load cannot stop Oasis.
    hookWebServer(root, async (server) =>
      (await import('./join.ts')).joinOasis({ root, args, server }, settings),
    );
  } catch (error) {
    warnNotJoined(error as Error);
  }
}

if (isMainThread) {
  holdLifeline();
  const root = oasisFolder();
  if (root && !(LOADED in globalThis)) enter(root);
  Reflect.set(globalThis, LOADED, true);
}
