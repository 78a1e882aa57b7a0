import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT, repository, type Sandbox } from '../support/sandbox.js';

const CACHE = '../copy/dist/compile-cache';
const CLI = 'node --require ../spy.cjs ../copy/dist/bin.cjs';

/** Node 20 lacks the function, so the spy notes each call, and passes it on where it can. */
const SPY = `const modules = require('node:module');
const real = modules.enableCompileCache;
modules.enableCompileCache = (folder) => {
  require('node:fs').writeFileSync(__dirname + '/enabled', folder);
  return real?.(folder);
};`;

/** A repository, and beside it a copy of the package. */
function withCopy(): Sandbox {
  const box = repository().write({ '../spy.cjs': SPY });
  box.ok(`mkdir ../copy && cp -R ${PROJECT}/dist ${PROJECT}/package.json ../copy`);
  return box;
}

function builtByAnotherNode(box = withCopy()): Sandbox {
  box.ok('mv ../copy/dist/bytecode-* ../copy/dist/bytecode-v0');
  return box;
}

it("uses Node's compile cache only under a Node that did not build it, in a private folder beside the code", () => {
  const box = withCopy();
  const said = box.ok(`${CLI} verify`);
  expect(box.has('../enabled')).toBe(false);
  builtByAnotherNode(box);
  expect(box.ok(`umask 0 && ${CLI} verify`)).toBe(said);
  expect(box.read('../enabled')).toBe(join(box.root, CACHE));
  expect(statSync(join(box.root, CACHE)).mode & 0o777).toBe(0o700);
  expect(box.ok(`${CLI} verify`)).toBe(said);
  box.ok(`find ${CACHE} -type f -exec sh -c 'head -c 200 "$0" > ../cut && mv ../cut "$0"' {} ';'`);
  expect(box.ok(`${CLI} verify`)).toBe(said);
});

it('does without where the folder cannot be made', () => {
  const box = builtByAnotherNode().write({ [CACHE]: '' });
  expect(box.ok(`${CLI} verify`)).toBe(box.ok('adr-guard verify'));
  expect(box.has('../enabled')).toBe(false);
});

it.runIf(process.getuid?.() === 0)("leaves another user's install alone", () => {
  const box = builtByAnotherNode();
  box.ok(`chown -R 12345 ../copy && ${CLI} verify`);
  expect([box.has('../enabled'), box.has(CACHE)]).toEqual([false, false]);
});

it('does not switch it on for an operator command, or for the host of the library', () => {
  const box = builtByAnotherNode();
  box.write({ '../host.mjs': "import { verify } from './copy/dist/index.js';\nawait verify();" });
  box.ok('node --require ../spy.cjs ../host.mjs');
  expect(box.has('../enabled')).toBe(false);
  box.configure({ hooks: { enabled: true, before: ['env > ../variables'] } }).ok(`${CLI} verify --hooks`);
  expect(box.has('../enabled')).toBe(true);
  expect(box.read('../variables')).not.toContain('COMPILE_CACHE');
});
