import { readerVersion } from './scripts/reader-version.mjs';

export default {
  define: { READER_VERSION: JSON.stringify(readerVersion()) },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
};
