import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { licences } from '../scripts/licences.mjs';
import { needsBuild } from './support/needs.js';
import { PROJECT, Sandbox } from './support/sandbox.js';

function built(path) {
  needsBuild();
  return readFileSync(join(PROJECT, 'dist', path), 'utf8');
}

it.each([
  ['zod', 'Colin McDonnell'],
  ['franc', 'Titus Wormer'],
  ['@asciidoctor/core', 'Dan Allen'],
  ['ajv', 'Evgeny Poberezkin'],
])('ships the notice of %s', (name, holder) => {
  const notices = built('THIRD-PARTY-LICENSES.txt').split(/\n-{80}\n\n/);
  expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(
    new RegExp(`Copyright.*${holder}[\\s\\S]*Permission is hereby granted`),
  );
});

it("puts the stemmer's notice into the script that a site publishes", () => {
  expect(built('assets/site.js')).toMatch(
    /\/\*![\s\S]*^stemmer [\s\S]*Titus Wormer[\s\S]*Permission is hereby[\s\S]*\*\/\n$/m,
  );
});

it('refuses a package with no notice, also one that another has taken in', () => {
  const box = new Sandbox().write({
    'node_modules/bare/package.json': '{ "name": "bare" }',
    'node_modules/bare/index.js': '',
    'node_modules/outer/package.json': '{ "name": "outer" }',
    'node_modules/outer/LICENSE': 'Do as you like.',
    'node_modules/outer/index.js': '//#region ../node_modules/.pnpm/x/node_modules/@team/inner/index.js\n',
  });
  const noticesOf = (name) => () => licences([join(box.root, 'node_modules', name, 'index.js')]);
  expect(noticesOf('bare')).toThrow('bare is bundled without a licence file');
  expect(noticesOf('outer')).toThrow('scripts/licences/team-inner.txt');
});
