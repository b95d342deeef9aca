import { load } from '../data/package.ts';
import { call } from './calls.ts';
import type { Keys } from './keys.ts';

export interface Client {
  closed: boolean;
  close(force: true, cb: () => void): void;
}

export interface Dialling {
  remote: string;
  keys: Keys;
  caps: string;
  /** The methods to call there. Given up front, because asking a hung peer for its own would never return. */
  manifest: object;
}

export function openClient<Methods>({ remote, keys, caps, manifest }: Dialling): Promise<Client & Methods> {
  // ssb-client's main file would load ssb-config, which reads argv and creates ~/.ssb.
  return call((cb) =>
    load('ssb-client/client')({ remote, keys, manifest, config: { caps: { shs: caps } } }, cb),
  );
}
