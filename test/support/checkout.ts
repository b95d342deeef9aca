import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { start, tempDir } from './serve.ts';
import { PNG, xdc } from './xdc.ts';

/** A copy of the sources that a test may change and build. */
export function copyCheckout() {
  const root = tempDir();
  for (const path of [
    'src',
    'build',
    'scripts',
    'i18n',
    'package.json',
    'tsconfig.json',
    'biome.json',
    '.gitignore',
  ]) {
    cpSync(path, join(root, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  const script = (...args: string[]) => start([process.execPath, '--import', 'tsx', ...args], { cwd: root });
  const tool = (name: string, ...args: string[]) =>
    start([resolve('node_modules/.bin', name), ...args], { cwd: root }).ended;
  return { root, script, tool };
}

/** Builds a copy with two more games: Notes, a finished page that asks for webxdc.js, and the same as an .xdc. Gives the command that runs it. */
export async function buildWithNotes() {
  const { root, script } = copyCheckout();
  cpSync('test/support/webxdc-page.html', join(root, 'src/games/notes/index.html'));
  cpSync('scripts/game-template/thumbnail.svg.txt', join(root, 'src/games/notes/thumbnail.svg'));
  const registry = join(root, 'src/games/registry.json');
  const games = JSON.parse(readFileSync(registry, 'utf8'));
  const entry = { id: 'notes', title: 'Notes', description: 'Pass notes.', scoring: false };
  writeFileSync(registry, JSON.stringify([...games, entry]));
  expect((await script('build/main.ts').ended).stderr).toContain('its entry needs "friends"');
  const friends = { min: 2, max: 7 };
  writeFileSync(
    registry,
    JSON.stringify([...games, { ...entry, friends }, { ...entry, id: 'zipped', friends }]),
  );
  const page = readFileSync('test/support/webxdc-page.html');
  mkdirSync(join(root, 'src/games/zipped'));
  writeFileSync(join(root, 'src/games/zipped/app.xdc'), await xdc({ 'index.html': page, 'icon.png': PNG }));
  expect(await script('build/main.ts').ended).toMatchObject({ code: 0 });
  return [process.execPath, join(root, 'dist/cli.cjs')];
}
