import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Files } from './output.ts';

export const PACKAGE_FILES = 'package-files.json';

/** The paths of all that the running module hands on as its package, as JSON. */
export function listPackageFiles(root: string, built: Record<'dist' | 'games', Files>): string {
  const paths = [
    ...['package.json', 'CHANGELOG.md', `dist/${PACKAGE_FILES}`, ...manualFiles(root)],
    ...Object.entries(built).flatMap(([folder, files]) =>
      [...files.keys()].map((path) => `${folder}/${path.replaceAll('\\', '/')}`),
    ),
  ];
  return JSON.stringify(paths.sort());
}

/** The README and all in docs/ that its links lead to, so that nobody's own notes there are handed on. */
function manualFiles(root: string): Set<string> {
  const found = new Set(['README.md']);
  for (const page of found) {
    const text =
      page.endsWith('.md') && existsSync(join(root, page)) ? readFileSync(join(root, page), 'utf8') : '';
    for (const [, link = ''] of text.matchAll(/\]\(([^):#]+)[)#]/g)) {
      const path = posix.join(posix.dirname(page), link);
      if (path.startsWith('docs/')) found.add(path);
    }
  }
  return found;
}
