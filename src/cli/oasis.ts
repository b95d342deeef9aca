import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { packageFile } from '../data/package.ts';
import { VARIABLES } from '../hosts/oasis/environment.ts';
import { lifeline } from '../hosts/oasis/lifeline.ts';
import { notFound, stayOut, TREE } from '../hosts/oasis/tree.ts';
import { type ModuleFlags, withModuleOptions } from './options.ts';

const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

export function oasisCommand(): Command {
  const command = new Command('oasis')
    .description('start an installed Oasis with these games inside it, changing none of its files')
    .usage('[options] <dir> [-- args...]')
    .argument('<dir>', `Oasis's folder, the one that holds ${TREE.launcher}`)
    .argument('[args...]', 'what follows -- goes to Oasis, such as --port 3001 or --no-open');
  return withModuleOptions(command).action((dir: string, args: string[]) =>
    startOasis(resolve(dir), args, environmentOf(command)),
  );
}

async function startOasis(root: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const backend = join(root, TREE.backend);
  if (existsSync(backend)) {
    // Not through its launcher, which edits its configuration.
    const preloaded = ['--require', packageFile('dist/preload.cjs'), basename(backend), ...args];
    return standIn(process.execPath, preloaded, dirname(backend), { ...env, ...lifeline() });
  }
  if (!existsSync(join(root, TREE.launcher))) {
    throw new Error(`${root} is not an Oasis: looked for ${TREE.backend} and ${TREE.launcher} in it`);
  }
  stayOut(notFound(TREE.backend, root));
  return standIn('sh', [TREE.launcher, ...args], root, { ...env, OASIS_GAMES_COMMENTARY_KEY: undefined });
}

/** An option outranks its variable, and the variable outranks the option's default. */
function environmentOf(command: Command): NodeJS.ProcessEnv {
  const { dataDir, partyListen, commentaryUrl, commentaryModel } = command.opts<ModuleFlags>();
  const inherited = command.getOptionValueSource('dataDir') === 'default' && process.env[VARIABLES.dataDir];
  const host = partyListen?.host.includes(':') ? `[${partyListen.host}]` : partyListen?.host;
  return {
    ...process.env,
    [VARIABLES.dataDir]: resolve(inherited || dataDir),
    ...(partyListen && { [VARIABLES.partyListen]: `${host}:${partyListen.port}` }),
    ...(commentaryUrl && { [VARIABLES.commentaryUrl]: commentaryUrl }),
    ...(commentaryModel && { [VARIABLES.commentaryModel]: commentaryModel }),
  };
}

/** Runs a program as if this process were it: signals go in, and its way of ending comes out. */
async function standIn(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<void> {
  const child = spawn(program, args, { cwd, env, stdio: 'inherit' });
  const pass = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const name of PASSED_SIGNALS) process.on(name, pass);
  const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
  for (const name of PASSED_SIGNALS) process.off(name, pass);
  // The shell's code for a signal stands in where Node ignores the signal itself, as it does SIGPIPE.
  process.exitCode = signal === null ? code : 128 + constants.signals[signal];
  if (signal !== null) process.kill(process.pid, signal);
}
