import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BuildError } from './error.ts';
import type { Bundle } from './words.ts';

/**
 * Fails on a key that no source names, and on a `t('key')` that has no words. A key counts as named
 * when it stands in quotes, or fits a template that starts with fixed text, such as `refusal.${reason}`.
 */
export function checkWordUsage(root: string, bundles: Map<string, Bundle>): void {
  for (const owner of new Set([...bundles.keys()].map(ownerOf))) {
    const source = sourceOf(root, owner);
    const templates = [...source.matchAll(/`([a-z][\w.-]*\.)((?:\$\{[^}]+\}[\w.-]*)+)`/g)].map(
      ([, start = '', rest = '']) =>
        new RegExp(
          `^${(start + rest.replace(/\$\{[^}]+\}/g, '*')).replaceAll('.', '\\.').replaceAll('*', '.+')}$`,
        ),
    );
    const keys = new Set<string>();
    for (const [name, bundle] of bundles) {
      if (ownerOf(name) !== owner) continue;
      for (const key of Object.keys(bundle.en)) {
        keys.add(key);
        const named = source.includes(`'${key}'`) || source.includes(`"${key}"`);
        if (!named && !templates.some((template) => template.test(key))) {
          throw new BuildError(`i18n/en/${name}.json`, `"${key}" is unused`);
        }
      }
    }
    for (const [, key = ''] of source.matchAll(/\bt\(\s*['"]([^'"]+)['"]/g)) {
      if (!keys.has(key)) throw new BuildError(`i18n/en/${owner}.json`, `"${key}" is missing`);
    }
  }
}

/** `tribunal.json` and `tribunal-cases.json` both belong to Tribunal. */
function ownerOf(bundle: string): string {
  return bundle.replace(/-.*/, '');
}

function sourceOf(root: string, owner: string): string {
  const folders = owner === 'module' ? ['src/module', 'src/hosts'] : [`src/games/${owner}`];
  return folders
    .map((folder) => join(root, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((file) => /\.tsx?$/.test(file))
        .map((file) => readFileSync(join(folder, file), 'utf8')),
    )
    .join('\n');
}
