// `npm run test:quick`: the tests that need no build and start no program, with fewer runs of each property test.
import everything from '../vitest.config.mjs';

export default {
  ...everything,
  test: {
    ...everything.test,
    exclude: ['test/{e2e,managers,docutils,browser,node_modules}/**'],
    env: { NO_BUILD: '1', FUZZ_RUNS: '15' },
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
