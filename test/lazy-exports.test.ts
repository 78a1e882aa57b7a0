import { expect, it } from 'vitest';
import { assertOnlyFunctions } from '../scripts/lazy-exports.mjs';

it('lets a lazily loaded module export functions, and names its constants and classes', () => {
  const functions = { read() {}, write: async () => {} };
  expect(() => assertOnlyFunctions('src/a.ts', functions)).not.toThrow();
  expect(() => assertOnlyFunctions('src/a.ts', { ...functions, LIMIT: 3, WORD: /a/, Reader: class {} })).toThrow(
    /^src\/a\.ts .*: LIMIT, WORD, Reader$/,
  );
});
