// Reads src/games/registry.json, and checks that each game in it has its files.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { WEBXDC_TAG } from '../src/games/kit/webxdc.ts';
import { BuildError } from './error.ts';

export const REGISTRY_FILE = 'src/games/registry.json';

/** Taken by src/games/kit/ and by the module's words in i18n/. */
const RESERVED_IDS = ['kit', 'module'];

const Text = v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty'));
/** A private message reaches at most seven people. */
const People = v.picklist([2, 3, 4, 5, 6, 7], 'must be a whole number from 2 to 7');
const Friends = v.pipe(
  v.object({ min: People, max: People }),
  v.check(({ min, max }) => min <= max, 'min must not be above max'),
);
const Entry = v.object({
  id: v.string(),
  title: Text,
  description: Text,
  scoring: v.boolean(),
  friends: v.optional(Friends),
});
export type RegistryEntry = v.InferOutput<typeof Entry>;

export function readJson(root: string, path: string): unknown {
  try {
    return JSON.parse(readFileSync(join(root, path), 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new BuildError(path, (error as Error).message);
  }
}

export function checkId(id: string): void {
  if (!/^[a-z0-9]+$/.test(id)) throw new BuildError(id, 'an id is lower-case letters and digits');
  if (RESERVED_IDS.includes(id)) throw new BuildError(id, 'this id is reserved');
}

export function hasSource(root: string, id: string, file: string): boolean {
  return existsSync(join(root, 'src/games', id, file));
}

export function asksForWebxdc(root: string, id: string): boolean {
  const page = join(root, 'src/games', id, 'index.html');
  return existsSync(page) && WEBXDC_TAG.test(readFileSync(page, 'utf8'));
}

export function readRegistry(root: string): RegistryEntry[] {
  const list = readJson(root, REGISTRY_FILE);
  if (!Array.isArray(list)) throw new BuildError(REGISTRY_FILE, 'must be an array of games');
  const games: RegistryEntry[] = [];
  for (const [index, item] of list.entries()) {
    const parsed = v.safeParse(Entry, item);
    if (!parsed.success) {
      const [issue] = parsed.issues;
      const field = v.getDotPath(issue) ?? 'the entry';
      throw new BuildError(
        item?.id ?? `entry ${index + 1}`,
        `${field} in ${REGISTRY_FILE}: ${issue.message}`,
      );
    }
    const { id } = parsed.output;
    checkId(id);
    if (games.some((game) => game.id === id))
      throw new BuildError(id, `the id is repeated in ${REGISTRY_FILE}`);
    checkFiles(root, id);
    if (asksForWebxdc(root, id) && !parsed.output.friends)
      throw new BuildError(
        id,
        'its page asks for webxdc.js, so its entry needs "friends", such as { "min": 2, "max": 7 }',
      );
    games.push(parsed.output);
  }
  return games;
}

function checkFiles(root: string, id: string): void {
  if (!hasSource(root, id, 'thumbnail.svg') && !hasSource(root, id, 'app.xdc'))
    throw new BuildError(id, `src/games/${id}/thumbnail.svg is missing`);
  const pages = ['main.tsx', 'index.html', 'app.xdc'].filter((file) => hasSource(root, id, file));
  if (pages.length === 0) throw new BuildError(id, `src/games/${id}/main.tsx or index.html is missing`);
  if (pages.length > 1)
    throw new BuildError(id, `src/games/${id}/ has both ${pages[0]} and ${pages[1]}: keep one`);
  if (pages[0] === 'app.xdc' && hasSource(root, id, 'server.ts'))
    throw new BuildError(id, 'an app.xdc runs its own rules, and can have no server.ts');
}
