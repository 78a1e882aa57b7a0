import fc from 'fast-check';
import { watchTests } from './needs.js';

watchTests();

// Run from a hook, a test that kept git's variables would commit into the real repository.
for (const name of Object.keys(process.env))
  if (/^(?:GIT_(?!SSL)|GITHEAD_|ADR_GUARD_|PRE_COMMIT|HUSKY)/.test(name)) delete process.env[name];
process.env.GIT_CONFIG_GLOBAL = '/dev/null';
process.env.GIT_CONFIG_NOSYSTEM = '1';

fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
