import { expect, test, vi } from 'vitest';
import { reachableHost } from '../../src/ssb/embedded/server.ts';

vi.mock('node:os', async (original) => ({
  ...(await original()),
  networkInterfaces: () => ({
    docker0: [{ address: '172.17.0.1', family: 'IPv4', internal: false }],
    wlan0: [{ address: '192.168.1.20', family: 'IPv4', internal: false }],
  }),
}));

test.each([
  ['0.0.0.0', '192.168.1.20'],
  ['::', '192.168.1.20'],
  ['127.0.0.1', '127.0.0.1'],
])("a peer that listens on %s gives friends %s, and never a container bridge's address", (host, given) => {
  expect(reachableHost({ host, port: 8008 })).toBe(given);
});
