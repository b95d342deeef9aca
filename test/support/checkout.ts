import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { start, tempDir } from './serve.ts';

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
