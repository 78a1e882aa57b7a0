import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT } from './support/sandbox.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');

it('has an install from git fetch only packages that the source or the build names', () => {
  const sources = readdirSync(join(PROJECT, 'src'), { recursive: true }).filter((path) => path.endsWith('.ts'));
  const code = [...sources.map((path) => `src/${path}`), 'scripts/build.mjs'].map(read).join('\n');
  const isNamed = (name) => new RegExp(`(?:from |resolve\\()'${name.replace('@types/', '')}['/:]`).test(code);
  expect(Object.keys(JSON.parse(read('package.json')).devDependencies).filter((name) => !isNamed(name))).toEqual([]);
});
