import { defineConfig } from 'vitest/config';

const WINDOW_TESTS = 'test/window/**/*.test.ts';

export default defineConfig({
  test: {
    setupFiles: ['test/support/isolate.ts'],
    // Real servers and windows on a busy machine are slow, and no test here measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'headless',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: [WINDOW_TESTS],
          maxWorkers: '100%',
        },
      },
      // Windows share one display and its keyboard focus, so they open one at a time.
      {
        extends: true,
        test: {
          name: 'window',
          include: [WINDOW_TESTS],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
