// A socket between `oasis-games oasis` and each Node process that oasis.sh starts. The script does not always `exec`
// the backend, so the command learns here whom to signal and how it ended. The backend learns here that the command
// is gone, even by SIGKILL.
import { fstatSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { attempt } from '../../games/kit/attempt.ts';

export const LIFELINE_VARIABLE = 'OASIS_GAMES_LIFELINE';
/** A shell leaves this descriptor alone, and passes it on. */
export const LIFELINE_FD = 7;

/** Each is sent as a line of JSON. A process that dies of a signal reports no exit. */
export type Report = { started: number } | { exited: number };

export function holdLifeline(): void {
  const isOffered = process.env[LIFELINE_VARIABLE] !== undefined;
  delete process.env[LIFELINE_VARIABLE];
  if (!isOffered || !attempt(() => fstatSync(LIFELINE_FD).isSocket())) return;

  const report = (news: Report): unknown =>
    attempt(() => writeSync(LIFELINE_FD, `${JSON.stringify(news)}\n`));
  report({ started: process.pid });
  process.on('exit', (exited) => report({ exited }));
  // Left running, Oasis would keep its ports unseen.
  const stop = (): unknown => process.kill(process.pid, 'SIGTERM');
  new Socket({ fd: LIFELINE_FD, writable: false }).on('end', stop).on('error', stop).resume().unref();
}
