import { expect, test } from 'vitest';
import { type Interfaces, lanHosts } from '../../src/net/lan.ts';
import { isOwnCaller, ownInterfaces } from '../../src/net/own-networks.ts';
import { ownNetwork } from '../support/own-network.ts';
import { start } from '../support/serve.ts';

function machine(subnets: Record<string, string[]>): Interfaces {
  const describe = (cidr: string, scopeid: number) => {
    const [address] = cidr.split('/');
    return { cidr, address, scopeid, family: address.includes(':') ? 'IPv6' : 'IPv4' };
  };
  return Object.fromEntries(
    Object.entries(subnets).map(([name, all], at) => [name, all.map((cidr) => describe(cidr, at + 1))]),
  ) as Interfaces;
}

const MACHINES = {
  laptop: machine({ wlan0: ['192.168.1.20/24', '2001:db8::20/64', 'fd00::20/64', 'fe80::20/64'] }),
  server: machine({
    eth0: ['203.0.113.7/24', '10.19.0.5/16', 'fe80::7/64'],
    docker0: ['172.17.0.1/16', 'fe80::d/64'],
  }),
  'IPv6 server': machine({ eth0: ['2001:db8::7/64', 'fe80::7/64'] }),
  'machine on a shared address': machine({ eth0: ['100.64.0.7/10'] }),
};

test.each([
  ['laptop', '127.0.0.2', '127.0.0.1', true],
  ['laptop', '::1', '::1', true],
  ['laptop', '192.168.1.33', '192.168.1.20', true],
  ['laptop', '::ffff:192.168.1.33', '::ffff:192.168.1.20', true],
  ['laptop', 'fd00::33', 'fd00::20', true],
  ['laptop', 'fe80::33%wlan0', 'fe80::20%wlan0', true],
  ['laptop', 'fe80::33%1', 'fe80::20%1', true],
  ['laptop', '192.168.2.33', '192.168.1.20', false],
  ['laptop', '::ffff:198.51.100.9', '::ffff:192.168.1.20', false],
  ['laptop', '2001:db8::33', '2001:db8::20', false],
  ['laptop', undefined, '192.168.1.20', false],
  ['server', '203.0.113.7', '203.0.113.7', true],
  ['server', '172.17.0.2', '172.17.0.1', true],
  ['server', '198.51.100.9', '203.0.113.7', false],
  ['server', '203.0.113.8', '203.0.113.7', false],
  ['server', '10.19.0.6', '10.19.0.5', false],
  ['server', '172.17.0.2', '203.0.113.7', false],
  ['server', 'fe80::8%eth0', 'fe80::7%eth0', false],
  ['IPv6 server', 'fe80::8%eth0', 'fe80::7%eth0', false],
  ['machine on a shared address', '100.64.0.8', '100.64.0.7', false],
])('on a %s, a call from %s to %s is its own: %s', (name, remoteAddress, localAddress, isOwn) => {
  expect(isOwnCaller({ remoteAddress, localAddress }, MACHINES[name])).toBe(isOwn);
});

test('an address that would not answer is not offered to phones', () => {
  expect(lanHosts(ownInterfaces(MACHINES.laptop))).toEqual(['192.168.1.20']);
  expect(lanHosts(ownInterfaces(MACHINES.server))).toEqual(['172.17.0.1']);
  expect(lanHosts(ownInterfaces(MACHINES['machine on a shared address']))).toEqual(['127.0.0.1']);
});

const CALLS = [
  ['127.0.0.1', '127.0.0.1', true],
  ['192.168.1.33', '192.168.1.20', true],
  ['192.168.2.33', '192.168.1.20', false],
  ['198.51.100.9', '192.168.1.20', false],
  ['198.51.100.9', '203.0.113.7', false],
  ['203.0.113.8', '203.0.113.7', false],
] as const;

/** A local route lets a socket call from an address that no interface has. */
const NETWORK = ownNetwork([
  'ip link add name home type veth peer name world',
  'ip address add 192.168.1.20/24 dev home',
  'ip address add 203.0.113.7/24 dev world',
  ...['lo', 'home', 'world'].map((name) => `ip link set dev ${name} up`),
  ...CALLS.slice(1).map(([from]) => `ip route replace local ${from} dev lo`),
]);

test.runIf(NETWORK)(
  'the listener answers only its own networks, for pages and sockets, unless it is given an address',
  async () => {
    const request = { listens: [null, { port: 0 }, { host: '0.0.0.0', port: 0 }], calls: CALLS };
    const probe = [process.execPath, '--import', 'tsx', 'test/support/own-networks-probe.ts'];
    const { stdout, stderr } = await start([...NETWORK, ...probe, JSON.stringify(request)]).ended;
    expect(stdout, stderr).not.toBe('');
    const everyone = { joinHost: '192.168.1.20', answers: CALLS.map(() => [true, true]) };
    expect(JSON.parse(stdout)).toEqual([
      { joinHost: '192.168.1.20', answers: CALLS.map(([, , isOwn]) => [isOwn, isOwn]) },
      everyone,
      everyone,
    ]);
  },
);
