import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const INSTALL_HINT =
  'No Chromium was found. Install one (on Debian: "sudo apt-get install chromium"), or name it in CHROME_PATH.';

/** The sizes that Oasis gives a game's frame. */
export const FRAME_SIZES = [
  { width: 835, height: 630 },
  { width: 328, height: 692 },
  { width: 298, height: 525 },
  { width: 313, height: 320 },
] as const;

/** The program at the path that the user `named`, or else the first of these commands on PATH. */
export function findProgram(commands: readonly string[], named: string | undefined): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = folders.flatMap((folder) => commands.map((command) => join(folder, command)));
  return (named ? [named] : onPath).find((path) => existsSync(path));
}

export function findChromium(): string | undefined {
  return findProgram(COMMANDS, process.env.CHROME_PATH);
}

/** Takes the place of Playwright's own list, with which a frame of another site has no storage. */
export const AS_SHIPPED = '--disable-features=WebRtcHideLocalIpsWithMdns';

export function launchChromium(more: string[] = []): Promise<Browser> {
  return chromium.launch(chromiumOptions(more));
}

/** For a Chromium that can reach loopback only. Names that end in `.test` lead there too. */
export function chromiumOptions(more: string[] = []): { executablePath: string; args: string[] } {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(INSTALL_HINT);
  const names =
    'MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1';
  return {
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--no-proxy-server', `--host-resolver-rules=${names}`, ...more],
  };
}
