import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          exclude: ['**/node_modules/**', '.cache/**', '**/*.servers.test.ts'],
          testTimeout: 60_000,
        },
      },
    ],
  },
});
