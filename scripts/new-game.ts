// Scaffolds a small working game from scripts/game-template/, lists it in the registry, and builds.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { BuildError, reportBuildError } from '../build/error.ts';
import { buildProject } from '../build/project.ts';
import { checkId, REGISTRY_FILE, readRegistry } from '../build/registry.ts';

async function scaffold([id, ...more]: string[]): Promise<void> {
  if (id === undefined || more.length > 0) throw new BuildError('usage', 'npm run new-game -- <id>');
  checkId(id);
  const games = readRegistry('.');
  const taken = [`src/games/${id}`, `i18n/en/${id}.json`].find((path) => existsSync(path));
  if (taken) throw new BuildError(id, `${taken} already exists`);

  const title = id.charAt(0).toUpperCase() + id.slice(1);
  const targets = {
    ...Object.fromEntries(
      ['main.tsx', 'rules.ts', 'style.css', 'thumbnail.svg'].map((file) => [file, `src/games/${id}/${file}`]),
    ),
    'words.json': `i18n/en/${id}.json`,
  };
  for (const [template, path] of Object.entries(targets)) {
    const text = readFileSync(new URL(`game-template/${template}.txt`, import.meta.url), 'utf8');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.replaceAll('__ID__', id).replaceAll('__TITLE__', title));
  }
  const entry = { id, title, description: 'Roll a die as often as you dare.', scoring: true };
  writeFileSync(REGISTRY_FILE, `${JSON.stringify([...games, entry], null, 2)}\n`);
  await buildProject(process.cwd());
  console.log(`Made src/games/${id}/ and i18n/en/${id}.json. Play it with: npm run dev`);
}

await scaffold(process.argv.slice(2)).catch(reportBuildError);
