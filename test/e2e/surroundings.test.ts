import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { needs } from '../support/needs.js';
import { CLAIMS_2, cleanLog } from '../support/records.js';
import { COMMIT, repository } from '../support/sandbox.js';

const PACKAGE = { ...cleanLog(), 'package.json': '{}\n' };
const inEnvironment = (key, value) => `GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=${key} GIT_CONFIG_VALUE_0=${value}`;

describe('PATH', () => {
  it('may name a folder of the clone in full, whose git runs only if it is not tracked', () => {
    const box = repository(PACKAGE);
    box.script('bin/git', `touch "${box.base}/ran"; exec ${box.ok('command -v git').trim()} "$@"`);
    box.ok('PATH=$PWD/bin:$PATH adr-guard verify && rm ../ran');
    box.save().ok('export PATH=$PWD/bin:$PATH && adr-guard verify && adr-guard init && adr-guard doctor');
    expect(box.has('../ran')).toBe(false);
  });

  it.each([':$PATH', '.:$PATH', 'tools:$PATH', '$PWD/node_modules/.bin:$PATH'])(
    '%s starts nothing of the clone',
    (path) => {
      const box = repository({ ...PACKAGE, 'lefthook.yml': '', '.gitattributes': '*.md filter=tidy\n' });
      for (const folder of ['.', 'tools', 'node_modules/.bin'])
        for (const name of ['git', 'lefthook', 'tidy']) box.script(`${folder}/${name}`, `touch "${box.base}/ran"`);
      box.save().record(2, { context: 'Reworded.' }).record(2, { title: 'Archive invoices for ten years' });
      box.ok('git config filter.tidy.clean tidy && touch docs/adr/*');
      const commands = ['verify', 'renumber docs/adr/0002-arch* --dry-run', 'init', 'init --manager husky', 'doctor'];
      for (const args of commands) expect(box.run(`PATH=${path} adr-guard ${args}`).status, args).toBeLessThan(2);
      expect([box.has('../ran'), box.has('.husky/_/h')]).toEqual([false, true]);
    },
  );

  it('may hold a file, a loop of links and a quoted folder', () => {
    const box = repository().write({ '../plain': '' });
    box.ok(
      `ln -s loop ../loop && export PATH='${box.base}/plain:${box.base}/loop:"/a b"':$PATH && adr-guard init && adr-guard doctor`,
    );
    expect(box.fails('PATH=. ../bin/adr-guard verify', 2)).toContain('git was not found');
  });
});

it('ends an operator command on SIGQUIT', () => {
  needs('signals');
  const box = repository().configure({
    hooks: { enabled: true, before: ['echo $$ > ../pid; kill -QUIT $PPID; sleep 60'] },
  });
  box.fails('adr-guard verify --hooks', 131);
  box.fails('kill -0 $(cat ../pid)');
});

describe('git config from the environment', () => {
  it.each(['../none', '/dev/null', ''])(
    'hides the hooks with a core.hooksPath of %j, and init and doctor say so',
    (path) => {
      const box = repository();
      const hidden = inEnvironment('core.hooksPath', path);
      expect(box.fails(`adr-guard init && ${hidden} adr-guard doctor`)).toContain(
        'the environment sets core.hooksPath',
      );
      expect(box.fails(`${hidden} adr-guard init`, 2)).toContain('nothing was changed');
    },
  );

  it('reaches every call to git', () => {
    const box = repository().record(2, { title: 'Archive invoices for ten years' });
    const untrusted = 'GIT_TEST_ASSUME_DIFFERENT_OWNER=1';
    expect(box.fails(`${untrusted} adr-guard doctor`, 2)).toContain('dubious ownership');
    box.script('../bin/git', `${untrusted} exec ${box.ok('command -v git').trim()} "$@"`);
    box.ok(`${inEnvironment('safe.directory', '"*"')} adr-guard renumber docs/adr/0002-arch*`);
  });
});

describe('a tracked .githooks', () => {
  function withTeamHooks() {
    const box = repository(PACKAGE);
    box.script('.githooks/pre-commit', 'touch ../ran');
    return box.save();
  }

  it('is guarded before and after git is pointed at it, and is not turned on', () => {
    const box = withTeamHooks();
    expect(box.run('adr-guard doctor').output).toContain('.githooks: these hooks do not call adr-guard');
    expect(box.ok(`adr-guard init && adr-guard doctor && ${COMMIT}`)).toContain(
      '`git config core.hooksPath .githooks`',
    );
    expect([box.has('../ran'), box.has('.husky')]).toEqual([false, false]);
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
    expect(box.fails('rm .git/hooks/pre-commit && adr-guard doctor')).toContain(
      'core.hooksPath does not name its folder',
    );
    expect(box.fails(`git config core.hooksPath .githooks && adr-guard doctor && ${COMMIT}`)).toContain('stale-status');
    box.ok('adr-guard init --uninstall && test ! -e .git/hooks/pre-push && test ! -e .githooks/pre-push');
  });

  it('may be linked from .git/hooks, and is given back as it was', () => {
    const box = withTeamHooks();
    box.ok('ln -s ../../.githooks/pre-commit .git/hooks && adr-guard init && adr-guard init --uninstall');
    expect(box.ok('git status --porcelain && test -L .git/hooks/pre-commit')).toBe('');
  });
});

describe('doctor', () => {
  function withHusky() {
    const box = repository(PACKAGE);
    box.ok('adr-guard init');
    return box;
  }

  it("runs none of the team's lines, and no adr-guard that the clone brought", () => {
    const box = withHusky();
    box.write({ '.husky/pre-commit': `touch ../ran\n${box.read('.husky/pre-commit')}touch ../ran\n` });
    box.script('node_modules/.bin/adr-guard', `touch "${box.base}/ran"`);
    box.save().ok('adr-guard doctor');
    expect(box.has('../ran')).toBe(false);
  });

  it.each([
    ['mkdir -p ~/.config/husky && echo export HUSKY=0 > ~/.config/husky/init.sh', 'husky exits before'],
    ['rm .husky/_/h', 'is missing'],
    ["printf '#!/bin/sh\\ntrue\\n' > .husky/_/pre-commit", 'does not call'],
    ["sed -i.bak '1s/sh$/nosuchshell/' .husky/_/pre-commit", 'names a program that is not installed'],
    ['mkdir -p node_modules/.bin && ln -s /bin/echo node_modules/.bin/adr-guard', 'does not run, or is not'],
    ["echo 'adr-guard pre-commit || true' > .husky/pre-commit", 'passes even when'],
  ])('agrees with a real commit after `%s`', (damage, words) => {
    const box = withHusky();
    expect(box.fails(`${damage} && adr-guard doctor`)).toMatch(new RegExp(`fault +pre-commit: .*${words}`));
    expect(box.record(6, CLAIMS_2).run(COMMIT).stderr).not.toMatch(/stale-status[\s\S]*script failed/);
  });

  it("finds an adr-guard that only husky's start-up file puts on PATH", () => {
    const box = withHusky();
    box.ok('mv ../bin ../own');
    expect(box.ok('../own/adr-guard doctor')).toContain('not installed where the hook looks');
    box.write({ '../home/.config/husky/init.sh': 'PATH=$HOME/../own:$PATH\n' });
    expect(box.ok('../own/adr-guard doctor')).not.toContain('not installed');
  });

  it('names a call whose failure is lost, which init mends', () => {
    const box = repository();
    box.script('.git/hooks/pre-commit', 'adr-guard pre-commit\necho done');
    expect(box.fails('adr-guard doctor')).toContain('passes even when');
    box.ok('adr-guard init');
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  });
});

// test/managers runs the real programs.
it.each([
  ['repo: local', '', '', false],
  ['repo: local', ', stages: [push]', '', false],
  ['repo: local', '', 'default_stages: [commit]\n', true],
  ['repo: elsewhere', '', 'default_stages: [pre-commit]\n', false],
  ['repo: elsewhere', ', stages: [pre-commit]', '', true],
  ['repo: elsewhere', '', 'default_install_hook_types: [pre-commit, pre-push]\n', true],
])('with %s, a hook with %j and %j, the pre-commit framework gets the push: %s', (repo, keys, top, getsPush) => {
  const config = `${top}repos:\n  - ${repo}\n    hooks: [{ id: lint${keys} }]\n`;
  const box = repository({ ...cleanLog(), '.pre-commit-config.yaml': config });
  box.script('../bin/pre-commit', 'echo "$@" > ../asked');
  box.run('adr-guard init');
  const { default_install_hook_types: types = [] } = parse(box.read('.pre-commit-config.yaml'));
  expect([
    box.read('../asked').includes('pre-push'),
    types.includes('pre-push'),
    !box.has('.git/hooks/pre-push'),
  ]).toEqual([getsPush, getsPush, getsPush]);
  expect(box.json('init').changes).toEqual([]);
  box.ok('adr-guard init --uninstall');
  expect([box.read('.pre-commit-config.yaml'), box.has('.git/hooks/pre-push')]).toEqual([config, false]);
});

it.each([
  ['.pre-commit-config.yaml', 'repos: [] # none yet\nfail_fast: true\n'],
  ['lefthook.yml', 'colors: false\n...\n'],
  ['package.json', '{\n  "scripts": {\n    "prepare": "echo hi;"\n  }\n}\n'],
])('adds once to a %s of %j, and gives it back', (file, text) => {
  const box = repository({ ...cleanLog(), [file]: text });
  box.run('adr-guard init');
  const { scripts, repos, 'pre-push': job } = parse(box.read(file));
  expect(scripts ? box.ok(scripts.prepare) : JSON.stringify(repos ?? job)).toMatch(/^hi\n$|adr-guard/);
  expect(box.json('init').changes).toEqual([]);
  expect(box.ok('adr-guard init --uninstall > /dev/null && git status --porcelain')).toBe('');
});

it.each([
  ['lefthook.yml', 'base: &all\n  scripts:\n    team.sh: { runner: sh }\npre-commit:\n  <<: *all\n', 'merge key'],
  ['package.json', '{ "scripts": null }', 'package.json must be'],
  ['package.json', '[]', 'package.json must be'],
])('refuses a %s of %j', (file, text, words) => {
  const box = repository({ ...cleanLog(), [file]: text });
  expect(box.fails('adr-guard init', 2)).toContain(words);
  expect(box.ok('git status --porcelain')).toBe('');
});

it("takes back the stages that an earlier init gave the team's hooks, and says how to end them in this clone", () => {
  const ours =
    '# adr-guard:begin\ndefault_install_hook_types: [pre-commit, pre-merge-commit, pre-push]\n# adr-guard:end\n';
  const config = `repos:\n  - repo: local\n    hooks: [{ id: lint }]\n${ours}`;
  const box = repository({ ...cleanLog(), '.pre-commit-config.yaml': config });
  box.script('../bin/pre-commit', 'true');
  for (const hook of ['pre-commit', 'pre-push']) box.script(`.git/hooks/${hook}`, 'exec pre-commit hook-impl');
  expect(box.ok('adr-guard init')).toContain('`pre-commit uninstall --hook-type pre-push`');
  expect(box.read('.pre-commit-config.yaml')).not.toContain('default_install_hook_types');
});
