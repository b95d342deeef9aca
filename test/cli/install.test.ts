import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findOasis } from '../../src/hosts/oasis/find.ts';
import { digestsOf, editFile, installStandIn, startStandIn, VERSIONS, writeFiles } from '../support/oasis.ts';
import { start, tempDir } from '../support/serve.ts';

/** A machine with a copy of the package at an awkward path, and a `systemctl` that only notes its calls. */
function machine({ systemctlCode = 0, inNpx = false } = {}) {
  const [HOME, unitDir, bin] = [tempDir(), tempDir(), tempDir()];
  const libDir = tempDir();
  const copy = join(tempDir(), inNpx ? '_npx/0a1b/node_modules/oasis-games' : `it's 100% "$here"`);
  for (const part of ['dist', 'games', 'package.json']) cpSync(part, join(copy, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  writeFiles(bin, { systemctl: `#!/bin/sh\necho "$@" >> "$0.calls"; exit ${systemctlCode}` });
  chmodSync(join(bin, 'systemctl'), 0o755);
  const env = { HOME, PATH: bin + delimiter + process.env.PATH };
  return {
    HOME,
    unitDir,
    libDir,
    copy,
    launcher: join(HOME, '.local/bin/oasis-with-games'),
    run: (command: string, ...args: string[]) =>
      start(
        [
          process.execPath,
          join(copy, 'dist/cli.cjs'),
          command,
          '--unit-dir',
          unitDir,
          '--lib-dir',
          libDir,
          ...args,
        ],
        { env, cwd: HOME },
      ).ended,
    systemctlCalls: () => readFileSync(join(bin, 'systemctl.calls'), 'utf8').trim().split('\n'),
    /** The variables that systemd would give the service. */
    serviceVariables: () => {
      const dropIn = readFileSync(join(unitDir, 'oasis.service.d/oasis-games.conf'), 'utf8');
      const settings = [...dropIn.matchAll(/^Environment=(.*)$/gm)].map(([, text]) =>
        JSON.parse(text.replaceAll('%%', '%')),
      );
      return Object.fromEntries(settings.map((setting) => /^(\w+)=(.*)$/.exec(setting).slice(1)));
    },
  };
}

describe.each(VERSIONS)('for Oasis %s', (version) => {
  test('the launcher starts it with the games and the options given, and without them once the package is gone', async () => {
    const { run, launcher, copy, HOME, unitDir } = machine();
    const [root, dataDir] = [installStandIn({}, version), join(tempDir(), 'my games')];
    const before = digestsOf(root);
    const installed = await run('install', root, '--data-dir', dataDir, '--', '--port', 'a b');
    expect(installed).toMatchObject({ code: 0, stdout: expect.stringContaining(launcher), stderr: '' });
    expect([digestsOf(root), readdirSync(unitDir)]).toEqual([before, []]);

    const oasis = await startStandIn({ root, command: [launcher, '--no-open'], cwd: HOME });
    expect((await oasis.submit('tribunal', 5)).status).toBe(302);
    expect((await (await oasis.get('/process')).json()).args).toEqual(['--port', 'a b', '--no-open']);
    expect(readdirSync(dataDir)).toContain('account.json');
    expect(await oasis.close()).toMatchObject({ code: 7, stderr: '' });

    rmSync(copy, { recursive: true });
    const plain = await startStandIn({ root, command: [launcher] });
    expect(await plain.text('/games')).toBe('Its own games module');
    expect((await plain.close()).stderr).toMatch(/^oasis-games: The package cannot be loaded.*\n$/);
  });

  test("the drop-in adds the games to the service's own command, which still starts once the package is gone", async () => {
    const { run, serviceVariables, systemctlCalls, copy } = machine();
    const dataDir = join(tempDir(), '50% "off"');
    expect((await run('install', '--service', '--data-dir', dataDir)).code).toBe(0);
    expect(systemctlCalls()).toEqual(['daemon-reload', 'try-restart oasis.service']);

    const root = installStandIn({}, version);
    const service = { root, command: ['sh', 'oasis.sh'], cwd: root, env: serviceVariables() };
    const oasis = await startStandIn(service);
    expect((await oasis.submit('tribunal', 5)).status).toBe(302);
    expect(readdirSync(dataDir)).toContain('account.json');
    await oasis.close();

    rmSync(copy, { recursive: true });
    const plain = await startStandIn(service);
    expect(await plain.text('/games')).toBe('Its own games module');
    expect((await plain.close()).stderr).toContain('The package cannot be loaded');
  });
});

test('one command undoes both, however often they were installed, and leaves what is not ours', async () => {
  const { run, launcher, unitDir, systemctlCalls } = machine();
  const root = installStandIn();
  for (const args of [[root], ['--service'], [root], ['--service']])
    expect((await run('install', ...args)).code).toBe(0);
  expect((await run('uninstall')).stdout).toMatch(/^(Removed .*\n){3}oasis.service has the change/);
  expect([existsSync(launcher), readdirSync(unitDir), systemctlCalls().length]).toEqual([false, [], 6]);

  writeFiles('/', { [launcher]: 'my own script' });
  expect(await run('install', root)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not ours'),
  });
  expect((await run('uninstall')).stdout).toBe('Nothing was installed.\n');
  expect(readFileSync(launcher, 'utf8')).toBe('my own script');
});

test('Oasis is found in its usual places', () => {
  const [home, here, opt] = [tempDir(), tempDir(), tempDir()];
  const plant = (...path: string[]) => {
    writeFiles(join(...path), { 'oasis.sh': '', 'src/backend/backend.js': '' });
    return join(...path);
  };
  const found = (from = here) => findOasis(from, home, join(opt, 'oasis'));
  writeFiles(home, { 'oasis-games/package.json': '', 'oasis.txt': '' });
  plant(home, '.Trash/oasis');
  expect(found()).toEqual([]);
  const all = [
    plant(here, 'oasis'),
    plant(home, 'Oasis'),
    plant(home, 'Descargas/oasis-main'),
    plant(opt, 'oasis'),
  ];
  symlinkSync(all[1], join(home, 'oasis-link'));
  expect(found()).toEqual(all);
  expect(found(join(plant(home, 'social'), 'src'))).toEqual([join(home, 'social')]);
});

test('with no folder named, it finds Oasis or asks which, and an update keeps the options', async () => {
  const { run, launcher, HOME } = machine();
  for (const name of ['oasis', 'old-oasis']) symlinkSync(installStandIn(), join(HOME, name));
  expect((await run('install')).stderr).toMatch(/more than one Oasis: .*, .*Name Oasis's folder/);
  rmSync(join(HOME, 'old-oasis'));
  expect((await run('install', '--data-dir', `it's "my" $data`, '--', '--port', 'a b')).code).toBe(0);
  const written = readFileSync(launcher, 'utf8');
  expect(written).toMatch(/OASIS_GAMES_DATA_DIR=.*data.*--port 'a b'/s);
  rmSync(join(HOME, 'oasis'));
  expect((await run('install')).code).toBe(0);
  expect(readFileSync(launcher, 'utf8')).toBe(written);
});

test("from npx's cache, the service gets a copy that an update replaces, an older file leaves, and uninstall removes", async () => {
  const { run, copy, libDir, serviceVariables } = machine({ inNpx: true });
  const kept = join(libDir, 'oasis-games/node_modules/oasis-games');
  const keptVersion = () => JSON.parse(readFileSync(join(kept, 'package.json'), 'utf8')).version;
  const installVersion = (version: string) => {
    editFile(copy, 'package.json', /"version": ".*"/, `"version": "${version}"`);
    return run('install');
  };
  await run('install', '--service', '--data-dir', '50% "off"');
  const variables = serviceVariables();
  expect(readFileSync(JSON.parse(variables.NODE_OPTIONS.replace('--require ', '')), 'utf8')).toContain(kept);
  expect((await installVersion('9.0.0')).code).toBe(0);
  expect((await installVersion('8.0.0')).stderr).toContain('You have oasis-games 9.0.0');
  expect([serviceVariables(), keptVersion(), readdirSync(libDir)]).toEqual([
    variables,
    '9.0.0',
    ['oasis-games'],
  ]);
  await run('uninstall');
  expect(readdirSync(libDir)).toEqual([]);

  writeFiles(libDir, { 'oasis-games/notes.txt': 'my own' });
  expect((await run('install', '--service')).stderr).toContain('is not ours');
  expect(readdirSync(join(libDir, 'oasis-games'))).toEqual(['notes.txt']);
});

test('it says what is left to do when systemctl fails, or the service could not read the package', async () => {
  const { stdout } = await machine({ systemctlCode: 1 }).run('install', '--service');
  expect(stdout).toMatch(/sudo systemctl daemon-reload.*\n.*unable to read .*npm install -g/);
});

test.each([
  [[], /Name Oasis's folder/],
  [['no-such-folder'], /is not an Oasis/],
  [['--service', '--', 'dir', '--port', '1'], /give none here/],
])('install %j is refused, and writes nothing', async (args, cause) => {
  const { run, HOME, unitDir } = machine();
  expect(await run('install', ...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect([readdirSync(HOME), readdirSync(unitDir)]).toEqual([[], []]);
});
