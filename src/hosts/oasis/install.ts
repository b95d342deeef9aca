// Installs the module once. Everything written is outside Oasis's folder, and starts plain Oasis if this package is gone.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { quote, join as shellJoin, split } from 'shlex';
import { packageFile, VERSION } from '../../data/package.ts';
import { isCopy, makeCopy, runsFromNpx } from './lasting-copy.ts';
import { OASIS_PATHS } from './paths.ts';
import { checkIsOasis, requireOption } from './run.ts';

/** Where the service's drop-ins go, and where its copy of the package does. */
export interface SystemDirs {
  unitDir: string;
  libDir: string;
}

export const SYSTEM_DIRS: SystemDirs = { unitDir: '/etc/systemd/system', libDir: '/usr/local/lib' };

const SERVICE = 'oasis.service';
/** Marks a file as ours to replace or remove. */
const SIGNATURE = 'Written by "oasis-games install". "oasis-games uninstall" removes it.';
const GONE =
  'oasis-games: The package cannot be loaded, so Oasis runs without it. Install it again, or uninstall it.';

type Variables = Record<string, string>;

function launcherPath(): string {
  return join(homedir(), '.local', 'bin', 'oasis-with-games');
}

function copyPath(libDir = join(homedir(), '.local', 'lib')): string {
  return join(libDir, 'oasis-games');
}

function serviceFiles(unitDir: string): { dropIn: string; loader: string } {
  const folder = join(unitDir, `${SERVICE}.d`);
  return { dropIn: join(folder, 'oasis-games.conf'), loader: join(folder, 'oasis-games.cjs') };
}

/** What the launcher was written with, if there is one. */
export function installedLauncher(): { root: string; args: string[]; variables: Variables } | undefined {
  if (!isOurs(launcherPath())) return undefined;
  const text = readFileSync(launcherPath(), 'utf8');
  const [, root = '', , , , , ...args] = split(text.slice(text.lastIndexOf('\ncd ')));
  const settings = split(text.slice(text.indexOf('\nPATH='), text.indexOf('\nif [')));
  return { root, args: args.slice(0, -1), variables: parseVariables(settings) };
}

/** The same for the drop-in. */
export function installedService(unitDir: string): Variables | undefined {
  const { dropIn } = serviceFiles(unitDir);
  if (!isOurs(dropIn)) return undefined;
  const settings = [...readFileSync(dropIn, 'utf8').matchAll(/^Environment=(".*")$/gm)];
  return parseVariables(settings.map(([, text = '']) => JSON.parse(text.replaceAll('%%', '%'))));
}

function parseVariables(settings: string[]): Variables {
  const found = settings.map((setting) => /^(OASIS_GAMES_\w+)=(.*)$/s.exec(setting)?.slice(1));
  return Object.fromEntries(found.filter((pair) => pair !== undefined));
}

/** Each of these three functions gives the lines to tell the user. */
export function installLauncher(root: string, args: string[], variables: Variables): string[] {
  checkIsOasis(root);
  const path = launcherPath();
  refuseIfTheirs(path);
  const cli = join(lastingPackage(copyPath()), 'dist/cli.cjs');
  writeOurs(path, 0o755, [
    '#!/bin/sh',
    `# ${SIGNATURE}`,
    `PATH="$PATH":${quote(dirname(process.execPath))}`,
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    `if [ -f ${quote(cli)} ]; then exec ${shellJoin(['node', cli, 'oasis', root, '--', ...args])} "$@"; fi`,
    `echo ${quote(GONE)} >&2`,
    `cd ${quote(root)} && exec ${shellJoin(['sh', OASIS_PATHS.launcher, ...args])} "$@"`,
  ]);
  const isOnPath = process.env.PATH?.split(delimiter).includes(dirname(path));
  return [
    `Installed oasis-games ${VERSION} for the Oasis in ${root}`,
    `Wrote ${path}`,
    `Stop Oasis if it is running. From now on, start it with: ${isOnPath ? 'oasis-with-games' : quote(path)}`,
  ];
}

/** The drop-in only sets variables, because the service's own command differs from one .deb to the next. */
export function installService({ unitDir, libDir }: SystemDirs, variables: Variables): string[] {
  const { dropIn, loader } = serviceFiles(unitDir);
  for (const path of [dropIn, loader]) refuseIfTheirs(path);
  const preload = join(lastingPackage(copyPath(libDir)), 'dist/preload.cjs');
  writeOurs(loader, 0o644, [
    `// ${SIGNATURE}`,
    'try {',
    `  require(${JSON.stringify(preload)});`,
    '} catch {',
    `  console.error(${JSON.stringify(GONE)});`,
    '}',
  ]);
  writeOurs(dropIn, 0o644, [
    `# ${SIGNATURE}`,
    '[Service]',
    // systemd quotes as JSON does, and gives % a meaning of its own.
    ...Object.entries({ NODE_OPTIONS: requireOption(loader), ...variables }).map(
      ([name, value]) => `Environment=${JSON.stringify(`${name}=${value}`).replaceAll('%', '%%')}`,
    ),
  ]);
  const closed = closedToOthers(preload);
  const advice = `The service's user may be unable to read ${closed}. If so, install this package for all users, with npm install -g, and run this again.`;
  return [`Wrote ${dropIn}`, restartService(), ...(closed ? [advice] : [])];
}

export function uninstall({ unitDir, libDir }: SystemDirs): string[] {
  const { dropIn, loader } = serviceFiles(unitDir);
  const found = [launcherPath(), dropIn, loader].filter(isOurs);
  found.push(...[copyPath(), ...(found.includes(dropIn) ? [copyPath(libDir)] : [])].filter(isCopy));
  for (const path of found) withAdvice(path, () => rmSync(path, { recursive: true }));
  const lines = found.map((path) => `Removed ${path}`);
  if (found.includes(dropIn)) {
    if (readdirSync(dirname(dropIn)).length === 0) rmdirSync(dirname(dropIn));
    lines.push(restartService());
  }
  return found.length > 0 ? lines : ['Nothing was installed.'];
}

function isOurs(path: string): boolean {
  return existsSync(path) && readFileSync(path, 'utf8').includes(SIGNATURE);
}

function refuseIfTheirs(path: string): void {
  if (existsSync(path) && !isOurs(path))
    throw new Error(`${path} is not ours to replace. Move it away first`);
}

/** The folder from which Oasis will load this package. */
function lastingPackage(copy: string): string {
  return runsFromNpx() ? withAdvice(copy, () => makeCopy(copy)) : packageFile();
}

function writeOurs(path: string, mode: number, lines: string[]): void {
  withAdvice(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${lines.join('\n')}\n`, { mode });
  });
}

function withAdvice<Result>(path: string, change: () => Result): Result {
  try {
    return change();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') throw error;
    throw new Error(`You may not change ${path}. Run this again with sudo`);
  }
}

function restartService(): string {
  const steps = [['daemon-reload'], ['try-restart', SERVICE]];
  return steps.every((args) => spawnSync('systemctl', args).status === 0)
    ? `${SERVICE} has the change, and was restarted if it was running.`
    : `systemctl failed. Finish with: ${steps.map((args) => `sudo systemctl ${args.join(' ')}`).join(' && ')}`;
}

/** The outermost folder on the way to a file that other users cannot enter. */
function closedToOthers(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return closedToOthers(folder) ?? (statSync(folder).mode & 0o001 ? undefined : folder);
}
