import { isIPv6 } from 'node:net';
import type { networkInterfaces } from 'node:os';

export interface ListenAddress {
  /** Every interface when left out. */
  host?: string | undefined;
  port: number;
}

export type Interfaces = ReturnType<typeof networkInterfaces>;

const EVERY_INTERFACE = [undefined, '', '0.0.0.0', '::'];
const VIRTUAL = /^(?:docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|tailscale|zt)|virtual|vmware/i;
const HOME_NETWORK = /^(?:192\.168|10|172\.(?:1[6-9]|2\d|3[01]))\./;

/** The one host that the listener is bound to, as written in a URL, or null for every interface. */
export function boundHost({ host }: ListenAddress): string | null {
  if (host === undefined || EVERY_INTERFACE.includes(host)) return null;
  return isIPv6(host) ? `[${host}]` : host;
}

/** The hosts at which a phone may find the listener, the likeliest first. Loopback when there is no network. */
export function joinHosts(listen: ListenAddress, interfaces: () => Interfaces): string[] {
  const bound = boundHost(listen);
  if (bound) return [bound];
  const found = Object.entries(interfaces())
    .flatMap(([name, addresses = []]) => addresses.map((address) => ({ name, ...address })))
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ name, address }) => ({
      address,
      doubt: (VIRTUAL.test(name) ? 2 : 0) + (HOME_NETWORK.test(address) ? 0 : 1),
    }))
    .sort((a, b) => a.doubt - b.doubt)
    .map(({ address }) => address);
  return found.length > 0 ? [...new Set(found)] : ['127.0.0.1'];
}

/** What a game's page needs in `connect-src`. It is loaded before any room opens, so port 0 means any. */
export function connectSources(listen: ListenAddress, pageHostname: string): string[] {
  const host = boundHost(listen) ?? pageHostname;
  const port = listen.port === 0 ? '*' : listen.port;
  // A policy has no way to name an IPv6 address.
  if (isIPv6(host.replace(/^\[|\]$/g, ''))) return [`ws://*:${port}`];
  return /^[a-z0-9.-]+$/i.test(host) ? [`ws://${host}:${port}`] : [];
}
