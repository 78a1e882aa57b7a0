// The tests that need no build, for `test:quick` and `test:coverage`. A test that makes a repository skips itself under `NO_BUILD`.
import everything from '../vitest.config.mjs';

const SLOW_PROPERTY_TESTS = ['test/fuzz*', 'test/edit/series.test.ts'];

export default {
  ...everything,
  test: {
    ...everything.test,
    exclude: ['test/{e2e,managers,docutils,browser,node_modules}/**', ...SLOW_PROPERTY_TESTS],
    env: { NO_BUILD: '1' },
    isolate: false,
    maxWorkers: '100%',
    coverage: {
      include: ['src/**/*.ts'],
      reporter: ['text-summary', 'html'],
      // The other layers are mostly tested through the built command line, which coverage cannot see.
      thresholds: { 'src/{site,edit,rules,log,record,languages,formats,base}/**': { lines: 90, branches: 80 } },
    },
  },
};
