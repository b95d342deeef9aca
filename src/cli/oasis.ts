// The commands that put the module into an installed Oasis: for one run, or for good.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { DEB_FOLDER, findOasis, isOasis } from '../hosts/oasis/find.ts';
import {
  installedLauncher,
  installedService,
  installLauncher,
  installService,
  SYSTEM_DIRS,
  type SystemDirs,
  uninstall,
} from '../hosts/oasis/install.ts';
import { OASIS_PATHS } from '../hosts/oasis/paths.ts';
import { runOasis } from '../hosts/oasis/run.ts';
import { VARIABLES } from '../hosts/oasis/settings.ts';
import { type ModuleFlags, withModuleOptions } from './options.ts';

const FOLDER_HELP = `Oasis's folder, the one that holds ${OASIS_PATHS.launcher}`;
const ARGS_HELP = 'what follows -- goes to Oasis, such as --port 3001 or --no-open';

export function oasisCommand(): Command {
  const command = new Command('oasis')
    .description('start an installed Oasis with these games inside it, changing none of its files')
    .usage('[options] <dir> [-- args...]')
    .argument('<dir>', FOLDER_HELP)
    .argument('[args...]', ARGS_HELP);
  return withModuleOptions(command).action((dir: string, args: string[]) =>
    runOasis(resolve(dir), args, variablesOf(command)),
  );
}

export function installCommand(): Command {
  const command = new Command('install')
    .description("write a launcher, oasis-with-games, or add the games to the service of Oasis's .deb")
    .usage('[options] [dir] [-- args...] | --service')
    .argument('[dir]', `${FOLDER_HELP}; without it, an earlier install is updated, or Oasis is looked for`)
    .argument('[args...]', ARGS_HELP)
    .option('--service', 'write a drop-in for oasis.service instead of a launcher; needs sudo');
  return withModuleOptions(withSystemDirs(command)).action(() => {
    const [first, ...rest] = command.args;
    const [dir, args] = first?.startsWith('-') ? [undefined, command.args] : [first, rest];
    if (command.opts().service) print(installForService(command, args));
    else if (dir !== undefined) print(installLauncher(resolve(dir), args, variablesOf(command)));
    else print(installWhereFound(command, args));
  });
}

/** An update keeps the earlier options, since a data folder among them holds the user's data. */
function installWhereFound(command: Command, args: string[]): string[] {
  const [launcher, service] = [installedLauncher(), installedService(systemDirsOf(command).unitDir)];
  const withLauncher = (root: string): string[] =>
    installLauncher(root, args.length > 0 ? args : (launcher?.args ?? []), {
      ...launcher?.variables,
      ...variablesOf(command),
    });
  if (launcher && isOasis(launcher.root)) return withLauncher(launcher.root);
  if (service) return installForService(command, args, service);

  const [root, ...others] = findOasis(process.cwd(), homedir());
  const nameIt = "Name Oasis's folder after install, or pass --service if Oasis came as a .deb";
  if (root === undefined)
    throw new Error(`Found no Oasis in this folder, in your home or in ${DEB_FOLDER}. ${nameIt}`);
  if (others.length > 0)
    throw new Error(`Found more than one Oasis: ${[root, ...others].join(', ')}. ${nameIt}`);
  const isDeb = root === DEB_FOLDER && !existsSync(join(root, '.git'));
  return isDeb ? installForService(command, args) : withLauncher(root);
}

function installForService(command: Command, args: string[], earlier: Record<string, string> = {}): string[] {
  if (args.length > 0) throw new Error('The service passes its own options to Oasis, so give none here');
  return installService(systemDirsOf(command), { ...earlier, ...variablesOf(command) });
}

export function uninstallCommand(): Command {
  const command = new Command('uninstall').description(
    'remove all that install wrote; scores, matches and saves stay',
  );
  return withSystemDirs(command).action(() => print(uninstall(systemDirsOf(command))));
}

function withSystemDirs(command: Command): Command {
  return command
    .option('--unit-dir <dir>', "where systemd looks for the service's drop-ins", SYSTEM_DIRS.unitDir)
    .option(
      '--lib-dir <dir>',
      "where the service's copy of a package that npx runs is kept",
      SYSTEM_DIRS.libDir,
    );
}

function systemDirsOf(command: Command): SystemDirs {
  const { unitDir, libDir } = command.opts<SystemDirs>();
  return { unitDir: resolve(unitDir), libDir: resolve(libDir) };
}

function print(lines: string[]): void {
  console.log(lines.join('\n'));
}

/** The options that were given, as the variables that the preload reads. An option outranks its variable. */
function variablesOf(command: Command): Record<string, string> {
  const { dataDir, partyListen, commentaryUrl, commentaryModel } = command.opts<ModuleFlags>();
  const folder =
    command.getOptionValueSource('dataDir') === 'default' ? process.env[VARIABLES.dataDir] : dataDir;
  const host = partyListen?.host.includes(':') ? `[${partyListen.host}]` : partyListen?.host;
  return {
    ...(folder && { [VARIABLES.dataDir]: resolve(folder) }),
    ...(partyListen && { [VARIABLES.partyListen]: `${host}:${partyListen.port}` }),
    ...(commentaryUrl && { [VARIABLES.commentaryUrl]: commentaryUrl }),
    ...(commentaryModel && { [VARIABLES.commentaryModel]: commentaryModel }),
  };
}
