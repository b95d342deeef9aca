// Runs Oasis as a child, as if this process were Oasis: signals go in, and its way of ending comes out.
import { type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '../../data/package.ts';
import { attempt } from '../../games/kit/attempt.ts';
import { LIFELINE_FD, LIFELINE_VARIABLE, type Report } from './lifeline.ts';
import { notFound, OASIS_PATHS, warnNotJoined } from './paths.ts';

/** An exit code, or the signal of which a process died. */
type Ending = number | NodeJS.Signals;

const STOP_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
const PASSED_SIGNALS: NodeJS.Signals[] = [...STOP_SIGNALS, 'SIGUSR2'];
/** A shell exits with this plus the number of the signal that killed its child. */
const SIGNALLED = 128;
/** How long a backend may go on after oasis.sh has ended. */
const LINGER_MS = 10_000;

export function checkIsOasis(root: string): void {
  if (![OASIS_PATHS.backend, OASIS_PATHS.launcher].some((file) => existsSync(join(root, file))))
    throw new Error(
      `${root} is not an Oasis: looked for ${OASIS_PATHS.backend} and ${OASIS_PATHS.launcher} in it`,
    );
}

/** The part of NODE_OPTIONS that loads a file. */
export function requireOption(path: string): string {
  return `--require ${JSON.stringify(path)}`;
}

export async function runOasis(root: string, args: string[], settings: NodeJS.ProcessEnv): Promise<void> {
  checkIsOasis(root);
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...settings,
    NODE_OPTIONS: `${requireOption(packageFile('dist/preload.cjs'))} ${process.env.NODE_OPTIONS ?? ''}`,
    // Last, so that oasis.sh finds the same Node as without us, and at least one.
    PATH: [process.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter),
    [LIFELINE_VARIABLE]: '1',
  };
  const backend = join(root, OASIS_PATHS.backend);
  if (!existsSync(backend)) {
    warnNotJoined(notFound(OASIS_PATHS.backend, root));
    delete env.OASIS_GAMES_COMMENTARY_KEY;
  }
  const hasScript = process.platform !== 'win32' && existsSync(join(root, OASIS_PATHS.launcher));
  const ending = await (hasScript
    ? supervise('sh', [OASIS_PATHS.launcher, ...args], root, env)
    : supervise(process.execPath, [basename(backend), ...args], dirname(backend), env));

  // The shell's code for a signal stands in where Node ignores the signal itself, as it does SIGPIPE.
  process.exitCode = typeof ending === 'number' ? ending : SIGNALLED + constants.signals[ending];
  if (typeof ending !== 'number') process.kill(process.pid, ending);
}

async function supervise(
  program: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<Ending> {
  const stdio: StdioOptions = Array.from({ length: LIFELINE_FD + 1 }, (_, fd) =>
    fd <= 2 ? 'inherit' : fd === LIFELINE_FD ? 'pipe' : 'ignore',
  );
  const child = spawn(program, args, { cwd, env, stdio });
  const lifeline = child.stdio.at(LIFELINE_FD) as Socket;
  /** The latest Node process, which is the backend once Oasis is up. */
  let latest: { pid: number; exitCode?: number } | undefined;
  let stopSignal: NodeJS.Signals | undefined;

  const send = (signal: NodeJS.Signals): void => {
    const pid = latest?.exitCode === undefined && latest?.pid;
    if (pid && attempt(() => process.kill(pid, signal))) return;
    // No backend is running, as in the middle of a switch of accounts.
    latest = undefined;
    if (STOP_SIGNALS.includes(signal)) child.kill(signal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    if (STOP_SIGNALS.includes(signal)) stopSignal = signal;
    send(signal);
  };
  const reports = createInterface({ input: lifeline }).on('line', (line) => {
    const report: Report = JSON.parse(line);
    if ('started' in report) {
      latest = { pid: report.started };
      if (stopSignal) send(stopSignal);
    } else if (latest) latest.exitCode = report.exited;
  });
  const allGone = once(reports, 'close').catch(() => {});

  for (const name of PASSED_SIGNALS) process.on(name, onSignal);
  const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
  // Ctrl-C reaches the shell too, which dies at once while the backend is still closing its log.
  if (!stopSignal && signal !== 'SIGINT') lifeline.end();
  await Promise.race([allGone, sleep(LINGER_MS, null, { ref: false })]);
  lifeline.destroy();
  for (const name of PASSED_SIGNALS) process.off(name, onSignal);

  if (signal !== null) return (stopSignal ? latest?.exitCode : undefined) ?? signal;
  const killedBy = Object.entries(constants.signals).find(([, number]) => number === code - SIGNALLED);
  return killedBy && latest && latest.exitCode === undefined ? (killedBy[0] as NodeJS.Signals) : code;
}
