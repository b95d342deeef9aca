import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import * as v from 'valibot';
import { jsonFile } from './json-file.ts';
import { load } from './package.ts';

const LAYOUT_VERSION = 1;

export function defaultDataDir(): string {
  return envPaths('oasis-games', { suffix: '' }).data;
}

/**
 * Creates the data folder if need be, and keeps every other process out of it until the returned
 * function is called. The lock is LevelDB's, which the system drops when its process dies in any way.
 */
export async function claimDataDir(dataDir: string): Promise<() => Promise<void>> {
  const lock = load('leveldown')(join(dataDir, 'lock'));
  const release = promisify((cb: (error?: Error) => void) => lock.close(cb));
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    await promisify(lock.open.bind(lock))();
  } catch (error) {
    const { message } = error as Error;
    if (/\block .*LOCK\b|LockFile/.test(message)) {
      throw new Error(
        `The data folder ${dataDir} is in use by another oasis-games. Stop that one, or choose another with --data-dir`,
      );
    }
    throw new Error(`The data folder ${dataDir} cannot be written: ${message}`);
  }
  const layout = jsonFile(join(dataDir, 'layout.json'), LAYOUT_VERSION, v.literal('oasis-games'));
  try {
    if (!layout.read()) layout.write('oasis-games');
  } catch (error) {
    await release();
    throw error;
  }
  return release;
}
