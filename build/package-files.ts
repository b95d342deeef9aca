import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from './output.ts';

export const PACKAGE_FILES = 'package-files.json';

/** The paths of all that the running module hands on as its package, as JSON. */
export function listPackageFiles(root: string, built: Record<'dist' | 'games', Files>): string {
  const inFolder = (folder: string, ending: string): string[] =>
    (existsSync(join(root, folder)) ? readdirSync(join(root, folder), { withFileTypes: true }) : [])
      .filter((entry) => entry.isFile() && entry.name.endsWith(ending))
      .map(({ name }) => `${folder}/${name}`);
  const paths = [
    ...['package.json', 'README.md', 'CHANGELOG.md', `dist/${PACKAGE_FILES}`],
    ...Object.entries(built).flatMap(([folder, files]) =>
      [...files.keys()].map((path) => `${folder}/${path}`),
    ),
    ...inFolder('docs', '.md'),
    ...inFolder('docs/images', '.png'),
  ];
  return JSON.stringify(paths.map((path) => path.replaceAll('\\', '/')).sort());
}
