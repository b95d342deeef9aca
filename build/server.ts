import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import type { Files } from './output.ts';
import type { RegistryEntry } from './registry.ts';

const ENTRIES = {
  index: 'src/index.ts',
  cli: 'src/cli/main.ts',
  preload: 'src/hosts/oasis/preload.ts',
  'replay-worker': 'src/hall/replay-worker.ts',
};

/** The files of dist/. They are CommonJS, which Node loads with `require` and `import` alike. */
export async function buildServer(root: string, games: RegistryEntry[]): Promise<Files> {
  const libraries = games.map(({ id }) => [`games/${id}`, `src/games/${id}/index.ts`] as const);
  const entries = [...Object.entries(ENTRIES), ...libraries].filter(([, file]) =>
    existsSync(join(root, file)),
  );
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries(entries),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    write: false,
    bundle: true,
    // Any other package is bundled, which is how an ES-only one gets into CommonJS.
    external: Object.keys(manifest.dependencies),
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    charset: 'utf8',
    // `createRequire`, the only reader of this, takes a path as well as a URL.
    define: { 'import.meta.url': '__filename' },
  });
  return new Map(outputFiles.map(({ path, text }) => [relative(join(root, 'dist'), path), text]));
}
