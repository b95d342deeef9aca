import { defineConfig } from 'vitest/config';

// `npm run screenshots` borrows the test runner for its servers, peers and game drivers.
export default defineConfig({
  test: {
    include: ['test/screenshots/docs.ts'],
    testTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
