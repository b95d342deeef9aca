// Runs programs and tests in a network that nothing enters or leaves.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { start } from './serve.ts';

/** What goes before a command, to run it in a new namespace that these `ip` commands set up. Null if none can be made. */
export function ownNetwork(setUp: string[]) {
  const script = `PATH=$PATH:/usr/sbin; ${setUp.join(' && ')} && exec "$@"`;
  const args = ['--map-root-user', '--net', 'sh', '-c', script, 'sh'];
  return spawnSync('unshare', [...args, 'true']).status === 0 ? ['unshare', ...args] : null;
}

/** Firefox makes no WebRTC call from a machine that has nothing but loopback. */
const LIKE_A_HOME = [
  'ip link add name home type veth peer name world',
  'ip address add 192.168.1.20/24 dev home',
  ...['lo', 'home', 'world'].map((name) => `ip link set dev ${name} up`),
  'ip route add default dev home',
];

/** For tests that bind to every interface. The file runs itself again inside, and is skipped where it cannot. */
export function describeInOwnNetwork(name: string, file: string, body: () => void) {
  if (process.env.IN_OWN_NETWORK) return void describe(name, body);
  const prefix = ownNetwork(LIKE_A_HOME);
  test.runIf(prefix)(name, { timeout: 600_000 }, async () => {
    const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', file];
    const { code, stdout, stderr } = await start([...prefix, ...vitest], { env: { IN_OWN_NETWORK: '1' } })
      .ended;
    expect(code, stdout + stderr).toBe(0);
  });
}
