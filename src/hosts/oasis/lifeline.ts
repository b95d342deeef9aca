// `oasis-games oasis` passes signals on to Oasis, but nothing can pass on SIGKILL.
const VARIABLE = 'OASIS_GAMES_COMMAND_PID';
const WATCH_MS = 500;

/** For the environment of the Oasis that this process starts. */
export function lifeline(): NodeJS.ProcessEnv {
  return { [VARIABLE]: String(process.pid) };
}

/** Stops this Oasis once the command that started it is gone, so that it does not keep its ports unseen. */
export function followLifeline(): void {
  const command = Number(process.env[VARIABLE]);
  delete process.env[VARIABLE];
  if (!command) return;
  const watch = setInterval(() => {
    if (process.ppid === command) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, WATCH_MS).unref();
}
