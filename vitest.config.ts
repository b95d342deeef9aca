import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    globalSetup: 'test/support/require-chromium.ts',
    setupFiles: 'test/support/seed.ts',
    // Many tests start real peers, servers and browsers. These limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
    // Node has a `localStorage` of its own since version 25, which would hide jsdom's.
    execArgv: 'localStorage' in globalThis ? ['--no-experimental-webstorage'] : [],
  },
});
