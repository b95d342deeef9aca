// Makes <id>.xdc of a kit game: a file that anyone can add, and that then travels with their invitations.
import { readFileSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { stringify as toToml } from 'smol-toml';
import { ZipFile } from 'yazl';
import { BuildError, reportBuildError } from '../build/error.ts';
import { buildExportedPage } from '../build/pages.tsx';
import { hasSource, REGISTRY_FILE, type RegistryEntry, readRegistry } from '../build/registry.ts';

/** A game's id is the hash of its file, so the same sources must give the same bytes, in any time zone. */
const ENTRY_OPTIONS = { mtime: new Date(2020, 0), forceDosTimestamp: true };

function manifestOf({ title, description, friends }: RegistryEntry): string {
  const players = friends && { min_players: friends.min, max_players: friends.max };
  return toToml({ name: title, description, 'oasis-games': { left_updates: true, ...players } });
}

/** Without the thumbnail's lettering, which would differ with a machine's fonts. */
async function iconOf(id: string): Promise<Uint8Array> {
  await initWasm(readFileSync(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
  return new Resvg(readFileSync(`src/games/${id}/thumbnail.svg`)).render().asPng();
}

async function exportGame([id, ...more]: string[]): Promise<void> {
  if (id === undefined || more.length > 0) throw new BuildError('usage', 'npm run export-game -- <id>');
  const games = readRegistry('.');
  const game = games.find((each) => each.id === id);
  if (!game) throw new BuildError(id, `${REGISTRY_FILE} has no such game`);
  if (!hasSource('.', id, 'main.tsx'))
    throw new BuildError(id, 'only a game with a main.tsx can be exported');

  const files = {
    'index.html': await buildExportedPage({ root: process.cwd(), games }, game),
    'manifest.toml': manifestOf(game),
    'icon.png': await iconOf(id),
  };
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, ENTRY_OPTIONS);
  zip.end();
  writeFileSync(`${id}.xdc`, await buffer(zip.outputStream));
  console.log(`Made ${id}.xdc. Add it in the lobby, and it goes to each friend whom you invite`);
}

await exportGame(process.argv.slice(2)).catch(reportBuildError);
