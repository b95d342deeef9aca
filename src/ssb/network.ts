import * as v from 'valibot';
import { FeedId } from './message.ts';

/** The key of Oasis's network. Peers with different keys cannot connect. */
export const OASIS_CAPS = 'H5EC+V5BU9s0lWxCkt4z8a095Sj8a6TgiLKPYi1JD7s=';

export interface PeerAddress {
  id: string;
  /** Null for a peer that does not listen, which can only be followed. */
  address: string | null;
}

export function isCaps(key: string): boolean {
  return /^[A-Za-z0-9+/]{43}=$/.test(key);
}

/** Reads `net:HOST:PORT~shs:KEY` or `@KEY.ed25519`. */
export function parsePeerAddress(text: string): PeerAddress | null {
  const trimmed = text.trim();
  if (v.is(FeedId, trimmed)) return { id: trimmed, address: null };
  const [, port, key] = /^net:[\w.:%-]{1,253}:(\d{1,5})~shs:(\S+)$/.exec(trimmed) ?? [];
  const id = `@${key}.ed25519`;
  return v.is(FeedId, id) && Number(port) > 0 && Number(port) < 65536 ? { id, address: trimmed } : null;
}

export function makePeerAddress(host: string, port: number, id: string): string {
  return `net:${host}:${port}~shs:${id.slice(1, -'.ed25519'.length)}`;
}
