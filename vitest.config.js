import { defineConfig } from 'vitest/config';
import { WxtVitest } from 'wxt/testing/vitest-plugin';

export default defineConfig({
  plugins: [WxtVitest()],
  test: {
    include: ['tests/unit/**/*.test.js'],
    globalSetup: 'tests/unit/worker/support/bundle.js',
    setupFiles: 'tests/unit/set-up.js',
    testTimeout: 30_000,
    maxWorkers: '100%',
  },
});
