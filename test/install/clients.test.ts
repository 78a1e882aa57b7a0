import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog } from '../support/records.js';
import { BIN, COMMIT, PROJECT, repository } from '../support/sandbox.js';
import { shortPath } from '../support/short-path.js';

const DEPENDENT = { 'package.json': '{ "devDependencies": { "adr-guard": "1" } }\n', '.gitignore': 'node_modules\n' };
const project = (files = {}) => repository({ ...cleanLog(), ...files });

/** As an installer leaves it. */
function install(box, folder = '.') {
  box.ok(
    `mkdir -p ${folder}/node_modules/.bin && cd ${folder}/node_modules && rm -f adr-guard && ln -s "${PROJECT}" adr-guard`,
  );
  box.ok(`ln -sf ../adr-guard/dist/bin.cjs ${folder}/node_modules/.bin/adr-guard && rm -f ../bin/adr-guard`);
  return box;
}

function expectGuardedFromClient(box, folder = '.') {
  const client = `cd ${folder} && ${shortPath(box)}`;
  expect(box.ok(`${client} git add -A && git commit -q --allow-empty -m code`)).toBe('');
  box.record(6, CLAIMS_2).ok(`[ ${folder} = . ] || cp -R docs ${folder}`);
  expect(box.fails(`${client} ${COMMIT}`)).toContain('stale-status');
  expect(box.fails(`${client} git commit -qnm forced && git push -q origin HEAD:main`)).toContain('stale-status');
}

describe('a client whose PATH lacks Node', () => {
  it.each([
    ['plain git', {}],
    ['husky', { 'package.json': '{}' }],
  ])('is guarded under %s by a global copy, with no path of this machine in a tracked file', (_, files) => {
    const box = project(files);
    box.ok('adr-guard init');
    expectGuardedFromClient(box);
    box.fails(`git grep -F -e "${box.base}" -e "${PROJECT}" -e "${process.execPath}"`);
    expect(box.ok('adr-guard doctor')).toMatch(/ok +git clients: use .*node/);
  });

  it.each([
    ['husky', 'true', 'install-husky'],
    [
      "the team's own husky",
      `npm pkg set scripts.prepare="node ${PROJECT}/node_modules/husky/bin.js"`,
      'install-launcher',
    ],
    [
      'a tracked folder',
      'git config core.hooksPath hooks && npm pkg set scripts.prepare="git config core.hooksPath hooks"',
      'install-launcher',
    ],
  ])("is guarded in a teammate's clone under %s, after an install", (_, setUp, command) => {
    const box = install(project(DEPENDENT));
    box.ok(
      `${setUp} && node_modules/.bin/adr-guard init && ${COMMIT} && git push -q && git clone -q ../origin.git ../mate`,
    );
    expect(JSON.parse(box.read('package.json')).scripts.prepare).toContain(command);
    install(box, '../mate').ok('cd ../mate && npm run --silent prepare');
    expectGuardedFromClient(box, '../mate');
    box.ok('node_modules/.bin/adr-guard init --uninstall');
    expect([box.read('package.json').includes(command), box.has('.git/adr-guard-launcher')]).toEqual([false, false]);
  });

  it('is guarded in a worktree where nothing is installed', () => {
    const box = install(project(DEPENDENT));
    box.ok('node_modules/.bin/adr-guard init --manager git && git worktree add -q ../fresh');
    expectGuardedFromClient(box, '../fresh');
    expect(box.ok(`cd ../fresh && node "${BIN}" doctor`)).toMatch(/warning +pre-commit: .*so it uses /);
  });

  it("is guarded through husky's files of an earlier release, after an install", () => {
    const block = (hook) => `# adr-guard:begin\nadr-guard ${hook} "$@" || exit $?\n# adr-guard:end\n`;
    const box = install(
      project({ ...DEPENDENT, '.husky/pre-commit': block('pre-commit'), '.husky/pre-push': block('pre-push') }),
    );
    box.ok('node_modules/.bin/adr-guard install-husky');
    expectGuardedFromClient(box);
  });

  it('does not use a Node that is too old', () => {
    const box = install(project(DEPENDENT));
    box.ok('node_modules/.bin/adr-guard init');
    shortPath(box);
    box.script('../client/node', 'echo SyntaxError; exit 1');
    expectGuardedFromClient(box);
  });

  it.each([
    ['is missing', 'rm -r .git/adr-guard-launcher'],
    ['lists a Node that is gone', 'echo "node /gone/node" > .git/adr-guard-launcher/places'],
  ])('is guarded again after one commit from a terminal, where the launcher %s', (_, damage) => {
    const box = project();
    box.ok(`adr-guard init && ${damage}`);
    expect(box.ok('adr-guard doctor')).toMatch(/warning +git clients: .*skips the checks/);
    box.ok(`${COMMIT} --allow-empty`);
    expectGuardedFromClient(box);
  });

  it('is warned of by doctor under the plain hooks of an earlier release, until `init`', () => {
    const box = project();
    box.ok('adr-guard init');
    box.script('.git/hooks/pre-commit', '# adr-guard:begin\nadr-guard pre-commit || exit $?\n# adr-guard:end');
    expect(box.ok('adr-guard doctor')).toMatch(/warning +git clients: .*cannot commit\n +help: run `adr-guard init`/);
    box.ok('adr-guard init');
    expectGuardedFromClient(box);
  });
});

it.each([
  [{}, "then run 'adr-guard init'"],
  [DEPENDENT, "'npm install'"],
])('tells a teammate in one line how to get adr-guard, and runs the rest of the hook %#', (files, advice) => {
  const box = project(files);
  box.script('hooks/pre-commit', 'echo theirs');
  box.ok(
    `git config core.hooksPath hooks && adr-guard init && ${COMMIT} && git clone -q -c core.hooksPath=hooks . ../mate`,
  );
  const lines = box.ok(`cd ../mate && ${shortPath(box)} git commit -q --allow-empty -m code`).split('\n');
  expect(lines).toEqual([expect.stringContaining(advice), 'theirs', '']);
});

describe('a tracked hook', () => {
  const modes = (box) => box.ok('git ls-files --stage "hooks/pre-*" | cut -c1-6').trim().split('\n');

  it.each([
    ['hooks/pre-commit', {}, 'git config core.hooksPath hooks'],
    ['.husky/pre-commit', { 'package.json': '{}', '.gitattributes': '* text eol=crlf\n' }, 'true'],
    ['.lefthook/pre-commit/adr-guard.sh', { 'lefthook.yml': '# Ours\n' }, 'true'],
  ])('keeps LF under autocrlf: %s', (path, files, setUp) => {
    const box = project(files);
    box.run(`${setUp} && adr-guard init`);
    box.save().ok('git clone -q -c core.autocrlf=true . ../mate');
    expect(box.read(`../mate/${path}`)).not.toContain('\r');
    expect(box.json('init').changes).toEqual([]);
    expect(box.ok('adr-guard init --uninstall > /dev/null && git diff --stat origin/main')).toBe('');
  });

  it('gets no attributes where the repository has them, or git ignores it', () => {
    for (const files of [{ '.gitattributes': '* text=auto eol=lf\n' }, { '.gitignore': 'hooks\n' }]) {
      const box = project(files);
      box.ok('git config core.hooksPath hooks && adr-guard init');
      expect(box.has('hooks/.gitattributes')).toBe(false);
    }
  });

  it('gets its run bit where git ignores modes, and what else is unstaged stays so', () => {
    const box = project();
    box.script('hooks/pre-commit', 'true');
    box.ok('git config core.fileMode false && git config core.hooksPath hooks');
    box.save().ok('echo "# unstaged" >> hooks/pre-commit && adr-guard init');
    expect(modes(box)).toEqual(['100755', '100755', '100755']);
    expect(box.ok('git show :hooks/pre-commit')).not.toContain('unstaged');
  });

  it('leaves the index again with --uninstall, if it was never committed', () => {
    const box = project();
    box.ok('git config core.fileMode false && git config core.hooksPath hooks && adr-guard init');
    expect(box.ok('adr-guard init --uninstall > /dev/null && git status --porcelain')).toBe('');
  });

  it('stays as it is where `init` runs before the dependencies are installed', () => {
    const box = install(project(DEPENDENT));
    box.ok(`git config core.hooksPath hooks && node_modules/.bin/adr-guard init && ${COMMIT} && rm -r node_modules`);
    expect(box.ok(`node "${BIN}" init > /dev/null 2>&1 && git status --porcelain`)).toBe('');
  });

  it('is a fault without that bit, and the remedy mends it', () => {
    const box = project();
    box.ok(`git config core.fileMode false && git config core.hooksPath hooks && adr-guard init && ${COMMIT}`);
    const said = box.fails('git update-index --chmod=-x hooks/pre-push && adr-guard doctor');
    box.ok(`${/help: run `(git add --chmod.*?)`/.exec(said)[1]} && adr-guard doctor`);
  });
});

it('gives pre-commit an entry that Windows can start, and names one that it cannot', () => {
  const box = install(project({ ...DEPENDENT, '.pre-commit-config.yaml': 'repos: []\n' }));
  box.script('../bin/pre-commit', 'true');
  box.script('.git/hooks/pre-commit', 'exec pre-commit hook-impl');
  box.run('node_modules/.bin/adr-guard init');
  const config = box.read('.pre-commit-config.yaml');
  expect(config).toContain('entry: "node node_modules/adr-guard/dist/bin.cjs pre-commit"');
  const doctor = () => box.run('node_modules/.bin/adr-guard doctor').output;
  expect(doctor()).toMatch(/ok +pre-commit: runs through pre-commit/);
  box.write({ '.pre-commit-config.yaml': config.replaceAll(/node \S+cjs/g, 'node_modules/.bin/adr-guard') });
  expect(doctor()).toContain('cannot start a file in node_modules/.bin on Windows');
  box.run('node_modules/.bin/adr-guard init');
  expect(box.read('.pre-commit-config.yaml')).toBe(config);
});

it('finds the lefthook that a hook names by a quoted path', () => {
  const box = project({ 'lefthook.yml': '# Ours\n' });
  box.run('adr-guard init');
  box.script("../Kim's tools/lefthook", `echo '{ "pre-commit": { "scripts": { "adr-guard.sh": {} } } }'`);
  const call = `'${box.base}/Kim'"'"'s tools/lefthook'`;
  box.script(
    '.git/hooks/pre-commit',
    `if false; then :\n  elif ${call} -h; then :; fi\ncall_lefthook run "pre-commit"`,
  );
  expect(box.run('adr-guard doctor').output).toMatch(/ok +pre-commit: runs through lefthook/);
});
