import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { CLAIMS_2, cleanLog } from '../support/records.js';
import { BIN, COMMIT, repository } from '../support/sandbox.js';

const MANIFEST = '{\n\t"name": "shop",\n\t"scripts": {\n\t\t"prepare": "make"\n\t}\n}\n';
const withPackage = (files = {}) => repository({ ...cleanLog(), 'package.json': MANIFEST, ...files });

function expectGuarded(box) {
  expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  expect(box.save().fails('git push -q')).toContain('stale-status');
  box.ok(`adr-guard verify --fix && ${COMMIT} && git push -q`);
}

describe('through husky', () => {
  it('adds to the hook files and to `prepare`, once, and takes back only that', () => {
    const box = withPackage({ '.husky/pre-push': 'cat > ../refs\nexit 0\n' });
    expect(box.ok('adr-guard init --dry-run && git status --porcelain')).toContain(
      '+adr_guard_start adr-guard pre-commit',
    );
    expect(box.has('.husky/_')).toBe(false);
    box.ok('adr-guard init');
    expect(box.read('package.json')).toBe(MANIFEST.replace('make', 'make && (adr-guard install-husky || exit 0)'));
    expect(box.ok('adr-guard init')).toMatch(/^Nothing to change/);
    expectGuarded(box);
    expect(box.read('../refs')).toMatch(/^refs\/heads\/main \w+ refs\/heads\/main \w+\n$/);
    box.ok('adr-guard init --uninstall');
    expect([box.read('package.json'), box.read('.husky/pre-push'), box.has('.husky/pre-commit')]).toEqual([
      MANIFEST,
      'cat > ../refs\nexit 0\n',
      false,
    ]);
  });

  it('keeps the hooks in .git/hooks running, and gives them back', () => {
    const box = withPackage();
    box.script('.git/hooks/commit-msg', 'echo "$1" >> ../called');
    expect(box.ok('adr-guard init')).toContain('(commit-msg) still run');
    box.ok(`${COMMIT} && adr-guard init --uninstall && ${COMMIT}`);
    expect(box.read('../called').trim().split('\n')).toHaveLength(2);
    expect([box.has('.husky'), box.run('git config core.hooksPath').stdout]).toEqual([false, '']);
  });

  it('says that taking husky out stops the hooks in the other worktrees', () => {
    const box = withPackage();
    box.ok(`adr-guard init && ${COMMIT} && git worktree add -q ../second`);
    expect(box.ok('adr-guard init --uninstall')).toContain('the hooks stop in the others too');
  });

  it('keeps them running where the husky file already calls adr-guard', () => {
    const box = withPackage({ '.husky/pre-commit': 'adr-guard pre-commit\n' });
    box.script('.git/hooks/pre-commit', 'touch ../called');
    box.ok(`adr-guard init && ${COMMIT}`);
    expect([box.has('../called'), box.read('.husky/pre-commit').match(/adr-guard pre-commit/g).length]).toEqual([
      true,
      1,
    ]);
  });

  it('finds a package in a sub-folder', () => {
    const box = repository({
      ...cleanLog(),
      'web/package.json': '{ "devDependencies": { "adr-guard": "1" } }',
      '.gitignore': 'node_modules',
    });
    box.ok(
      `mkdir -p web/node_modules/.bin && ln -s "${BIN}" web/node_modules/.bin/adr-guard && cd web && adr-guard init`,
    );
    expect(box.read('.husky/pre-commit')).toContain('web/node_modules/.bin/adr-guard pre-commit');
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('`web/node_modules/.bin/adr-guard supersede 2 --by 6`');
    expectGuarded(box);
  });

  it('uses postinstall under a Yarn that runs no prepare script', () => {
    const box = withPackage({ '.yarnrc.yml': '' });
    box.ok('adr-guard init');
    expect(JSON.parse(box.read('package.json')).scripts).toEqual({
      prepare: 'make',
      postinstall: 'adr-guard install-husky || exit 0',
    });
  });

  it('writes --hooks on request, and says what that means', () => {
    const box = withPackage().configure({ hooks: { enabled: true, before: ['touch ../ran'] } });
    expect(box.ok(`adr-guard init --hooks && ${COMMIT}`)).toContain('every contributor');
    expect(box.has('../ran')).toBe(true);
    expect(box.json('init').changes).toEqual([]);
    expect(box.ok('adr-guard init --no-hooks && cat .husky/pre-*')).not.toContain('--hooks');
  });
});

describe('through git', () => {
  it('writes plain hooks where there is no package, and starts a log where there is none', () => {
    const box = repository({ 'main.go': 'package main\n' });
    box.ok(`adr-guard init && ${COMMIT}`);
    expect(box.ok('adr-guard verify --strict')).toBe('No findings in 1 record\n');
    expectGuarded(box.record(2));
  });

  it('adds to the hooks that core.hooksPath names', () => {
    const box = withPackage();
    box.script('tools/hooks/pre-commit', 'touch ../ran');
    box.ok('git config core.hooksPath tools/hooks && adr-guard init');
    expectGuarded(box);
    expect([box.has('../ran'), box.ok('git config core.hooksPath')]).toEqual([true, 'tools/hooks\n']);
  });

  it('leaves hooks that other repositories share, unless it is told to', () => {
    const box = repository();
    box.ok('git config --global core.hooksPath ~/hooks && adr-guard init --manager git');
    expect(box.ok('adr-guard init --uninstall && test -f ~/hooks/pre-commit')).toContain('--manager git');
    box.ok('adr-guard init --uninstall --manager git && test ! -f ~/hooks/pre-commit');
  });

  it('names a hook that is a link, and takes it once it calls adr-guard', () => {
    const box = repository();
    box.script('tools/check', 'true');
    expect(box.fails('ln -s ../../tools/check .git/hooks/pre-commit && adr-guard init', 2)).toContain(
      '.git/hooks/pre-commit is a symbolic link',
    );
    box.script('tools/check', 'adr-guard pre-commit');
    box.ok('adr-guard init');
    expectGuarded(box);
    box.ok('adr-guard init --uninstall && test -L .git/hooks/pre-commit');
  });

  it('changes nothing where it would break something', () => {
    const box = repository().write({ '.git/hooks/pre-push': '#!/usr/bin/env python3\n' });
    expect(box.fails('chmod +x .git/hooks/pre-push && adr-guard init', 2)).toContain('not a shell script');
    expect(box.fails('git config --global core.hooksPath ~/hooks && adr-guard init', 2)).toContain(
      'other repositories may use',
    );
    expect([box.has('.git/hooks/pre-commit'), box.has('../home/hooks')]).toEqual([false, false]);
  });
});

// test/managers runs the real programs. These pin the edits to their configs.
describe("another manager's config keeps every byte", () => {
  it.each([
    [
      'lefthook.yml',
      '# ours\npre-commit:\n    commands:\n        lint:\n            run: make\n',
      (config) => [config['pre-commit'].commands.lint.run, config['pre-push'].scripts['adr-guard.sh'].use_stdin],
      ['make', true],
    ],
    [
      '.pre-commit-config.yaml',
      'repos:\n- repo: meta # ours\n  hooks: [{ id: identity }]\n',
      (config) => config.repos.map(({ hooks }) => hooks.length),
      [3, 1],
    ],
    ['.pre-commit-config.yaml', 'repos: []\n', (config) => config.repos.map(({ repo }) => repo), ['local']],
  ])('%s', (file, text, look, expected) => {
    const box = withPackage({ [file]: text });
    box.run('adr-guard init');
    expect(look(parse(box.read(file)))).toEqual(expected);
    expect(box.json('init').changes).toEqual([]);
    expect(box.ok('adr-guard init --uninstall > /dev/null && git status --porcelain')).toBe('');
  });
});

it.each([
  ['lefthook.yml', '  parallel: true\n', { 'pre-push': { parallel: true } }],
  ['lefthook.yml', '    mine.sh:\n      runner: sh\n', { 'pre-push': { scripts: { 'mine.sh': { runner: 'sh' } } } }],
])('--uninstall keeps the keys in %s that %j was added under', (file, added, expected) => {
  const box = withPackage({ [file]: '' });
  box.run('adr-guard init');
  box.write({ [file]: box.read(file) + added }).ok('adr-guard init --uninstall');
  expect(parse(box.read(file))).toEqual(expected);
});

describe('doctor', () => {
  const installed = () => {
    const box = withPackage();
    box.ok(`adr-guard init && ${COMMIT}`);
    return box;
  };

  it('reports the hooks, the log, the default branch and trust', () => {
    const box = installed().configure({ hooks: { enabled: true, after: ['make'] } });
    expect(box.ok('adr-guard doctor')).toMatch(
      /pre-push: runs through husky[\s\S]*docs\/adr \(5 records\)[\s\S]*origin\/main[\s\S]*not trusted yet/,
    );
  });

  it('finds no fault where the hooks do run: with CRLF under husky, or with --hooks in place of trust', () => {
    const box = withPackage().configure({ hooks: { enabled: true, after: ['true'] } });
    box.ok('adr-guard init --hooks && adr-guard trust --yes');
    box
      .configure({ hooks: { enabled: true, after: ['echo'] } })
      .write({ '.husky/pre-commit': 'adr-guard pre-commit --hooks\r\n' });
    expect(box.ok(`${COMMIT} && adr-guard doctor`)).toMatch(/warning .*CRLF[\s\S]*run for everyone/);
  });

  it.each([
    ['git worktree add -q ../fresh && cd ../fresh', 'silently skips'],
    ['git config --unset core.hooksPath', 'husky is not activated'],
    ['export HUSKY=0', 'HUSKY=0'],
    [
      "git config core.hooksPath .husky/x && mkdir .husky/x && printf '#!/bin/sh\\r\\nadr-guard pre-commit' > .husky/x/pre-commit && chmod +x .husky/x/*",
      'CRLF',
    ],
    ["printf 'exit 0\\nadr-guard pre-push\\n' > .husky/pre-push", 'exits before'],
    ["echo 'gone/adr-guard pre-push' > .husky/pre-push", 'not installed where'],
    ['echo [ > adr-guard.config.json', 'not valid JSON'],
  ])('finds the fault after `%s`', (damage, message) => {
    expect(installed().fails(`${damage} && adr-guard doctor`)).toMatch(new RegExp(`fault .*${message}.*\\n +help: `));
  });
});
