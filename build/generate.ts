import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ShippedApps } from './apps.ts';
import type { Files } from './output.ts';
import { asksForWebxdc, hasSource, type RegistryEntry } from './registry.ts';
import type { Bundle, Dictionary } from './words.ts';

/** The TypeScript of src/generated/: the registry and the words, as typed values. */
export function generateSources(
  root: string,
  games: RegistryEntry[],
  dictionary: Dictionary,
  apps: ShippedApps,
): Files {
  return new Map([
    ['registry.ts', registrySource(root, games, dictionary, apps)],
    [
      'servers.ts',
      serversSource(
        root,
        games.map(({ id }) => id).filter((id) => hasSource(root, id, 'server.ts')),
      ),
    ],
    ...[...dictionary.bundles].map(([name, bundle]) => [`words/${name}.ts`, wordsSource(bundle)] as const),
  ]);
}

function registrySource(
  root: string,
  games: RegistryEntry[],
  { titles }: Dictionary,
  apps: ShippedApps,
): string {
  const translated = (key: string, english: string): Record<string, string> => {
    const texts: Record<string, string> = { en: english };
    for (const [language, phrases] of Object.entries(titles)) {
      const text = Object.entries(phrases).find(([name]) => name.toLowerCase() === key)?.[1];
      if (typeof text === 'string') texts[language] = text;
    }
    return texts;
  };
  const listed = games.map(({ id, title, description, scoring, friends }) => ({
    id,
    title: translated(`games${id}title`, title),
    description: translated(`games${id}desc`, description),
    scoring,
    friends,
  }));
  return `import type { Listing } from '../games/contract.ts';

export type GameId = ${games.map(({ id }) => `'${id}'`).join(' | ') || 'never'};
export const GAMES: readonly (Listing & { id: GameId })[] = ${JSON.stringify(listed, null, 2)};
/** The games whose finished page asks for webxdc.js. */
export const WEBXDC_GAMES: readonly string[] = ${JSON.stringify(games.map(({ id }) => id).filter((id) => asksForWebxdc(root, id)))};
/** The games that are an app.xdc, and what each one's manifest asks for. */
export const XDC_GAMES: ReadonlyMap<string, { wantsLeft: boolean }> = new Map(${JSON.stringify([...apps].map(([id, { wantsLeft }]) => [id, { wantsLeft }]))});
`;
}

function serversSource(root: string, ids: string[]): string {
  return `import type { GameServer } from '../games/contract.ts';
${ids.map((id) => `import { server as _${id} } from '../games/${id}/server.ts';`).join('\n')}

export const SERVERS: ReadonlyMap<string, GameServer> = new Map<string, GameServer>([
${ids.map((id) => `  ['${id}', _${id}],`).join('\n')}
]);

/** Changes with the code that decides how a match stands, so that nothing which other rules cached is believed. */
export const RULES_DIGEST = '${digestOfSources(root, ['src/games', 'src/matches'])}';
`;
}

function digestOfSources(root: string, folders: string[]): string {
  const hash = createHash('sha256');
  for (const folder of folders.map((path) => join(root, path))) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.ts'),
    );
    for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

function wordsSource(bundle: Bundle): string {
  const keys = Object.keys(bundle.en);
  const phrases = Object.entries(bundle).map(([language, all]) => [language, keys.map((key) => all[key])]);
  // With every "<" escaped, no text can end the page's <script> or open an HTML comment in it.
  const json = JSON.stringify({ keys, phrases: Object.fromEntries(phrases) }).replaceAll('<', '\\u003c');
  return `import type { Words } from '../../games/kit/words.ts';

export type Key = ${keys.map((key) => JSON.stringify(key)).join(' | ')};
export const words: Words<Key> = /* @__PURE__ */ JSON.parse(${JSON.stringify(json)});
`;
}
