// npm may empty npx's cache at any time, so a package that is installed from there is first copied to a place of its own.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import isLater from 'semver/functions/gt.js';
import { packageFile, VERSION } from '../../data/package.ts';

const IN_COPY = join('node_modules', 'oasis-games');

export function runsFromNpx(): boolean {
  return /[\\/]_npx[\\/]\w+[\\/]node_modules[\\/]oasis-games$/.test(packageFile());
}

/** A folder that holds anything else is not ours to replace or remove. */
export function isCopy(folder: string): boolean {
  return existsSync(join(folder, IN_COPY, 'package.json')) && readdirSync(folder).length === 1;
}

/** Copies this package and its dependencies, in place of an earlier copy. Gives the package's own folder in it. */
export function makeCopy(folder: string): string {
  if (existsSync(folder)) {
    if (!isCopy(folder)) throw new Error(`${folder} is not ours to replace. Move it away first`);
    const { version } = JSON.parse(readFileSync(join(folder, IN_COPY, 'package.json'), 'utf8'));
    if (isLater(version, VERSION))
      throw new Error(
        `You have oasis-games ${version}, which is later than this ${VERSION}. Nothing was changed`,
      );
  }
  const [fresh, old] = [`${folder}.new`, `${folder}.old`];
  const tidy = (): void => {
    for (const path of [fresh, old]) rmSync(path, { recursive: true, force: true });
  };
  tidy();
  try {
    // The earlier copy serves until the new one is whole.
    cpSync(packageFile('..'), join(fresh, 'node_modules'), { recursive: true, verbatimSymlinks: true });
    if (existsSync(folder)) renameSync(folder, old);
    renameSync(fresh, folder);
  } finally {
    tidy();
  }
  return join(folder, IN_COPY);
}
