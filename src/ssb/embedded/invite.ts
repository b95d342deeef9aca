import { call, within } from '../calls.ts';
import { openClient } from '../client.ts';
import type { Callback } from '../handle.ts';
import { generateKeys } from '../keys.ts';
import { type PeerAddress, parsePeerAddress } from '../network.ts';

export interface Invite {
  pub: PeerAddress;
  /** The seed of the one-off identity that the pub will let in. */
  seed: string;
}

interface Pub {
  invite: { use(request: { feed: string }, cb: Callback<unknown>): void };
}

const REDEEM_MS = 15_000;

/** Reads `HOST:PORT:@KEY.ed25519~SEED` or `net:HOST:PORT~shs:KEY:SEED`. */
export function parseInvite(text: string): Invite | null {
  const [, address = '', seed] = /^"?(.+)[~:]([A-Za-z0-9+/]{43}=)"?$/.exec(text.trim()) ?? [];
  const pub = parsePeerAddress(address.replace(/^(.+):@(.+)\.ed25519$/, 'net:$1~shs:$2'));
  return pub && seed ? { pub, seed } : null;
}

/**
 * Has the pub follow this feed. ssb-invite's own `accept` is not used because it also publishes, past
 * the checks that keep a feed from forking.
 */
export async function redeemInvite({ pub, seed }: Invite, feed: string, caps: string): Promise<void> {
  const redeem = async (): Promise<void> => {
    const manifest = { invite: { use: 'async' } };
    const client = await openClient<Pub>({
      remote: `${pub.address}:${seed}`,
      keys: generateKeys(),
      caps,
      manifest,
    });
    await call((cb) => client.invite.use({ feed }, cb)).finally(() => client.close(true, () => {}));
  };
  await within(REDEEM_MS, redeem()).catch((error: Error) => {
    if (error.message === 'already following') return;
    throw new Error(
      `The pub at ${pub.address} did not accept the invite: it is unreachable, on another network key, or the code is used up`,
    );
  });
}
