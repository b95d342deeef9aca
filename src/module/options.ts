import type { Cooler } from '../ssb/handle.ts';
import type { Host } from './host.ts';

export interface GamesModuleOptions {
  /** Hands out the Scuttlebutt peer. The module never closes it. */
  cooler: Cooler;
  /** Where rooms and checked replays outlive the process. Without it no file is written. */
  dataDir?: string;
  /** Where phones join, while a room is open. Default: every interface, port 3301. */
  partyListen?: { host?: string; port: number };
  /** An OpenAI-compatible server for commentary. */
  commentary?: { url: string; model?: string; key?: string };
  host?: Host;
  /** Told of faults that no page shows. Default: standard error. */
  warn?(message: string): void;
}
