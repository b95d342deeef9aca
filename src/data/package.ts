import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Loads a CommonJS dependency at the moment it is needed, from the source and from dist/ alike. */
export const load: NodeJS.Require = createRequire(import.meta.url);

const manifest = load.resolve('oasis-games/package.json');

export const VERSION: string = load(manifest).version;

/** A file that ships in this package, wherever the package is installed. */
export function packageFile(...path: string[]): string {
  return join(dirname(manifest), ...path);
}
