import { execFileSync } from 'node:child_process';
import { homedir } from 'node:os';
import { expect, it } from 'vitest';
import { consumer, expectBlocksAndPasses, packed } from '../support/packed.js';
import { pathOf } from '../support/records.js';
import { COMMIT, PROJECT } from '../support/sandbox.js';

// `npm run test:managers`. These fetch the real programs, so they need the network, and pre-commit on PATH.

const tarballs = packed();
const registry = execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim();

function online(files, tool = undefined) {
  const box = consumer(files);
  const network = Object.entries(process.env).filter(([name]) => /proxy|^NODE_EXTRA_CA_CERTS$/i.test(name));
  Object.assign(box.env, Object.fromEntries(network), {
    npm_config_userconfig: `${homedir()}/.npmrc`,
    npm_config_cache: `${homedir()}/.npm`,
    YARN_NPM_REGISTRY_SERVER: registry,
  });
  if (tool) box.ok(`npm install --global --prefix .. ${tool}`);
  return box;
}

function cloneAgain(box) {
  box.ok(`${COMMIT} && git push -q && cd .. && rm -rf work && git clone -q origin.git work`);
}

it.each([
  ['pnpm@10', 'pnpm', ''],
  ['yarn@1', 'yarn', `--registry ${registry}`],
  ['@yarnpkg/cli-dist@4', 'yarn', ''],
])('guards a fresh clone under %s', (tool, program, flags) => {
  const box = online({}, tool);
  box.ok(`${program} add -D ${flags} "adr-guard@file:${tarballs.guard}" && ${program} adr-guard init`);
  cloneAgain(box);
  box.ok(`${program} install ${flags}`);
  expectBlocksAndPasses(box, `${program} adr-guard`);
});

it('guards after an install from a git URL', () => {
  const box = online({});
  box.ok(`npm install --save-dev "git+file://${PROJECT}" && npx --no adr-guard init && ${COMMIT}`);
  expectBlocksAndPasses(box);
});

it('guards through lefthook, also a commit that only deletes', () => {
  const box = online({
    'lefthook.yml': 'pre-commit:\n  commands:\n    ours:\n      run: touch ../ran\n',
    'a.ts': '// ADR-3\n',
  });
  box.ok(
    `npm install --save-dev lefthook "${tarballs.guard}" && npx --no adr-guard init && npx --no adr-guard doctor && ${COMMIT}`,
  );
  expectBlocksAndPasses(box);
  expect(box.has('../ran')).toBe(true);
  expect(box.fails(`git rm -q ${pathOf(3)} && git commit -qm gone`)).toContain('removed-record');
});

it('guards through the pre-commit framework, as a local hook', () => {
  const box = online({ '.pre-commit-config.yaml': 'repos: []\n' });
  box.ok(
    `npm install --save-dev "${tarballs.guard}" && npx --no adr-guard init && npx --no adr-guard doctor && ${COMMIT}`,
  );
  expectBlocksAndPasses(box);
});

it('guards through the pre-commit framework, from .pre-commit-hooks.yaml', () => {
  const rev = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: PROJECT, encoding: 'utf8' }).trim();
  const hooks = ['pre-commit', 'pre-push'].map((hook) => ({ id: `adr-guard-${hook}`, language_version: 'system' }));
  const box = online({ '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: PROJECT, rev, hooks }] }) });
  box.ok('pre-commit install --hook-type pre-commit --hook-type pre-push');
  expectBlocksAndPasses(box, `node "${PROJECT}/dist/bin.cjs"`);
});
