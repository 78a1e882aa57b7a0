import { describe, expect, it } from 'vitest';
import { expectBlocksAndPasses } from '../support/packed.js';
import { fromConda, fromNpm, online, tarball, typed } from '../support/programs.js';
import { CLAIMS_2, pathOf } from '../support/records.js';
import { BIN, COMMIT } from '../support/sandbox.js';
import { shortPath } from '../support/short-path.js';

const FRAMEWORKS = { 'pre-commit': () => fromConda('pre-commit'), prek: () => fromNpm('@j178/prek') };
const LOGGED = `{ id: ours, name: ours, language: system, entry: "sh -c 'echo x >> ../ran'", always_run: true`;
const ownHook = (more = '') => `repos:\n  - repo: local\n    hooks:\n      - ${LOGGED}${more} }\n`;

function expectOtherBranchBlocked(box) {
  box.ok('git checkout -qb topic');
  box.record(7, { context: 'This ADR supersedes ADR-0003.' }).save();
  expect(box.fails('git checkout -q main && git push -q origin topic')).toContain('stale-status');
  box.record(7, { title: 'Archive invoices for ten years' }).ok('git add -A && git commit -qm other --no-verify');
  expect(box.fails('git merge -q topic')).toContain('duplicate-number');
  box.ok('git merge --abort');
}

describe.each([
  ["the system's git", () => []],
  ['the newest git', () => [fromConda('git')]],
])('with %s', (_, git) => {
  function installed(files, ...folders) {
    const box = online(files, ...folders, ...git());
    box.ok(`npm install --global "${tarball()}"`);
    return box;
  }

  it.each(['husky', 'git'])('guards through %s', (manager) => {
    const box = installed({});
    box.ok(`adr-guard init --manager ${manager} && adr-guard doctor && ${COMMIT} --allow-empty`);
    expectBlocksAndPasses(box);
    expectOtherBranchBlocked(box);
  });

  it('guards a bare repository', () => {
    const box = installed({});
    box.ok(`cd ../origin.git && ${typed('docs/guides/server.md', /```sh\n([\s\S]*?)```/)}`);
    expect(box.record(6, CLAIMS_2).save().fails('git push -q --no-verify')).toContain('stale-status');
    box.ok(`adr-guard supersede 2 --by 6 && ${COMMIT} && git push -q`);
  });

  it.each([
    ['lefthook.yml', 'pre-commit:\n  commands:\n    ours:\n      run: touch ../ran\n'],
    ['lefthook.toml', '[pre-commit.commands.ours]\nrun = "touch ../ran"\n'],
    [
      'lefthook.json',
      '{\n  "pre-commit": {\n    "commands": {\n      "ours": {\n        "run": "touch ../ran"\n      }\n    }\n  }\n}\n',
    ],
  ])('guards through %s, also a deletion and a push of another branch', (file, text) => {
    const box = installed({ [file]: text, 'a.ts': '// ADR-4\n' }, fromNpm('lefthook'));
    box.ok(`adr-guard init && adr-guard doctor && test ! -e ../ran && ${COMMIT} && test -e ../ran`);
    expectBlocksAndPasses(box);
    expectOtherBranchBlocked(box);
    expect(box.fails(`git rm -q ${pathOf(4)} && git commit -qm gone`)).toContain('removed-record');
    box.ok('git reset -q --hard && adr-guard init --uninstall');
    expect([box.read(file), box.has('.lefthook')]).toEqual([text, false]);
  });

  describe.each(Object.entries(FRAMEWORKS))('%s', (name, framework) => {
    it("guards, and runs the team's own hook at a commit alone", () => {
      const box = installed({ '.pre-commit-config.yaml': ownHook() }, framework());
      expect(box.ok(`adr-guard init && adr-guard doctor && ${COMMIT}`)).toContain(`runs through ${name}`);
      box.ok('git push -q');
      expect(box.read('../ran')).toBe('x\n');
      expectBlocksAndPasses(box);
      expectOtherBranchBlocked(box);
      expect(box.read('../ran')).toBe('x\nx\nx\n');
      expect(box.fails('SKIP=adr-guard-pre-commit adr-guard doctor')).toContain('told to skip');
    });

    it("guards a teammate's clone where the team's hooks name their stages", () => {
      const box = installed({ '.pre-commit-config.yaml': ownHook(', stages: [pre-commit]') }, framework());
      box.ok(
        `adr-guard init && ${COMMIT} && git push -q && rm .git/hooks/pre-* && ${name} install && adr-guard doctor`,
      );
      expectBlocksAndPasses(box);
      expectOtherBranchBlocked(box);
      expect(box.read('../ran')).toBe('x\nx\nx\n');
    });

    it('leaves a hand-written pre-push to git', () => {
      const box = installed({ '.pre-commit-config.yaml': ownHook(', stages: [pre-commit]') }, framework());
      box.script('.git/hooks/pre-push', 'touch ../pushed');
      const theirs = box.read('.git/hooks/pre-push');
      box.ok(`adr-guard init && adr-guard doctor && ${COMMIT}`);
      expectBlocksAndPasses(box);
      box.ok('test -e ../pushed && adr-guard init --uninstall');
      expect(box.read('.git/hooks/pre-push')).toBe(theirs);
    });

    it('installs adr-guard itself', () => {
      // Neither may download a Node of its own here.
      const config = `${typed('docs/guides/hook-managers.md', /```yaml\n([\s\S]*?)```/)}default_language_version: { node: system }\n`;
      const box = online({ '.pre-commit-config.yaml': config }, framework(), ...git());
      box.ok(`${name} install && node "${BIN}" doctor`);
      expectBlocksAndPasses(box, `node "${BIN}"`);
    });
  });

  it('keeps a hook running that lefthook would move aside', () => {
    const box = installed({ 'lefthook.yml': '' }, fromNpm('lefthook'));
    box.script('.git/hooks/pre-push', 'touch ../ran');
    box.ok(`adr-guard init && ${COMMIT} && git push -q && test -e ../ran && adr-guard doctor`);
    expectBlocksAndPasses(box);
  });

  it('guards through a config that pre-commit does not find by itself', () => {
    const box = installed({ '.pre-commit-config.yml': 'repos: []\n' }, FRAMEWORKS['pre-commit']());
    box.ok(`adr-guard init && ${COMMIT}`);
    expectBlocksAndPasses(box);
  });

  it("does not run the hooks of a prek workspace's other projects at a push", () => {
    const files = { '.pre-commit-config.yaml': 'repos: []\n', 'app/.pre-commit-config.yaml': ownHook() };
    const box = installed(files, FRAMEWORKS.prek());
    box.ok(`adr-guard init && ${COMMIT} && rm ran && git push -q && test ! -e ran`);
  });

  it('guards through prek.toml', () => {
    const text = '[[repos]]\nrepo = "builtin"\nhooks = [{ id = "check-json", stages = ["pre-commit"] }]\n';
    const box = installed({ 'prek.toml': text }, FRAMEWORKS.prek());
    expect(box.ok(`adr-guard init && adr-guard doctor && ${COMMIT}`)).toContain('pre-push: runs through prek');
    expectBlocksAndPasses(box);
    box.ok('adr-guard init --uninstall');
    expect(box.read('prek.toml')).toBe(text);
  });

  it("counts the hooks of git's config only where git runs them", () => {
    const box = installed({});
    for (const hook of ['pre-commit', 'pre-merge-commit', 'pre-push'])
      box.ok(`git config hook.adr-${hook}.event ${hook} && git config hook.adr-${hook}.command 'adr-guard ${hook}'`);
    const expectTruth = () => {
      const isBlocked = box.record(6, CLAIMS_2).run(COMMIT).status !== 0;
      box.ok('git reset -q --hard origin/main');
      expect(box.json('doctor').ok).toBe(isBlocked);
      return isBlocked;
    };
    if (git().length) expect([expectTruth(), box.json('init --manager git').changes]).toEqual([true, []]);
    else expectTruth();
    box.ok('git config hook.adr-pre-commit.enabled false');
    expect(expectTruth()).toBe(false);
  });
});

describe("a teammate's GUI client, after an install", () => {
  it.each([
    ['husky', {}, ''],
    ['lefthook 2', { 'lefthook.yml': '' }, 'lefthook@2'],
    ['lefthook 1', { 'lefthook.yml': '' }, 'lefthook@1'],
  ])('is guarded through %s', (_, files, manager) => {
    const box = online(files);
    box.ok(`npm install --save-dev "${tarball()}" ${manager} && npx --no adr-guard init && ${COMMIT} && git push -q`);
    box.ok('cd .. && rm -rf work && git clone -q -c core.autocrlf=true origin.git work');
    box.ok(`npm ci${manager && ' && npx --no lefthook install'}`);
    const client = shortPath(box);
    box.write({ 'a.ts': '' }).ok(`${client} ${COMMIT}`);
    expect(box.record(6, CLAIMS_2).fails(`${client} ${COMMIT}`)).toContain('stale-status');
    expect(box.save().fails(`${client} git push -q`)).toContain('stale-status');
    expect(box.ok('git status --porcelain && npx --no adr-guard doctor')).toMatch(/^ok[\s\S]*ok +git clients: use/);
  });
});

it.each(Object.keys(FRAMEWORKS))("%s starts the project's own copy", (name) => {
  const box = online({ '.pre-commit-config.yaml': 'repos: []\n' }, FRAMEWORKS[name]());
  box.ok(`npm install --save-dev "${tarball()}" && npx --no adr-guard init && npx --no adr-guard doctor && ${COMMIT}`);
  expectBlocksAndPasses(box, 'npx --no adr-guard');
});

describe('doctor agrees with lefthook', () => {
  const script = (more) => `pre-commit:\n  scripts:\n    adr-guard.sh:\n      ${more}\n`;

  it.each([
    ['pre-commit:\n  skip: true\n', '', false],
    ['pre-commit:\n  exclude_tags: [adr-guard.sh]\n', '', false],
    [script('skip: true'), '', false],
    [script('skip: [{ ref: "ma*" }]'), '', false],
    [script('skip: [{ ref: release }, rebase]'), '', true],
    [script('only: [{ ref: release }]'), '', false],
    [script('only: [{ ref: main }]'), '', true],
    [script('tags: [docs]'), 'export LEFTHOOK_EXCLUDE=docs', false],
    ['', 'export LEFTHOOK=0', false],
    ['', 'rm .lefthook/pre-commit/*', false],
  ])('on a local config of %j, after `%s`', (local, command, isGuarded) => {
    const box = online({ 'lefthook.yml': '' }, fromNpm('lefthook'));
    box.script('../bin/adr-guard', `exec node "${BIN}" "$@"`);
    box.ok(`adr-guard init && ${COMMIT}`);
    box.write({ 'lefthook-local.yml': local }).record(6, CLAIMS_2);
    const { output, status } = box.run(`${command}\nadr-guard doctor`);
    expect([status === 0, box.run(`${command}\n${COMMIT}`).output.includes('stale-status')], output).toEqual([
      isGuarded,
      isGuarded,
    ]);
  });

  it('on a `run` job at a push, which `init` then mends', () => {
    const job = '[pre-push.commands.adr]\nrun = "adr-guard pre-push"\nuse_stdin = true\n';
    const box = online({ 'lefthook.toml': job }, fromNpm('lefthook'));
    box.script('../bin/adr-guard', `exec node "${BIN}" "$@"`);
    expect(box.fails('lefthook install && adr-guard doctor')).toMatch(/fault +pre-push: lefthook skips a `run` job/);
    expect(box.ok(`adr-guard init && ${COMMIT} && git push -q`)).toContain('can be removed');
    expect(box.read('lefthook.toml')).toContain(typed('docs/guides/hook-managers.md', /```toml\n([\s\S]*?)```/));
    expectOtherBranchBlocked(box);
  });
});
