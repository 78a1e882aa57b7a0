import { describe, expect, it } from 'vitest';
import { cleanLog, LOG_ABOUT_CODE, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const CITING = '// Runs each minute, as ADR-0002 asks.\n';
const LICENCE = '# Use it freely.\n# No warranty is given for it.\n# Keep this notice in every copy.\n';
const BOOT = 'def boot():\n    listen()\n    serve()\n';

const FILES = {
  ...LOG_ABOUT_CODE,
  [pathOf(3)]: nygard(3, { decision: 'It starts in `src/host/boot.py:boot`, by [the unit](../../ops/shop.service).' }),
  'src/host/boot.py': BOOT,
  'ops/shop.service': '[Unit]\n',
  'src/other.py': 'x = 1\n',
  'lib/spare.py': 'y = 1\n',
};

describe('a commit of code', () => {
  /** With the list of what records name in its cache. */
  function warmedUp() {
    const box = guardedRepository(FILES).write({ 'src/first.py': '' });
    expect(box.ok(COMMIT)).toBe('');
    return box;
  }
  const listsTree = (box) =>
    /ls-(?:files|tree)/.test(
      box.ok('git add -A && GIT_TRACE="$PWD/../trace" adr-guard pre-commit && cat ../trace && rm ../trace'),
    );

  it('reads no tree when it concerns no record', () => {
    const box = warmedUp().write({ 'lib/log.py': 'def log(): ...\n' });
    box.ok('rm lib/spare.py');
    expect(listsTree(box)).toBe(false);
    expect(listsTree(box.write({ 'lib/a.py': '# ADR-0003\n' }))).toBe(false);
    expect(listsTree(box.write({ 'lib/a.py': '# ADR-0002\n' }))).toBe(true);
  });

  it.each([
    ['retired-citation', 'echo "# As ADR-0002 asks" >> src/other.py'],
    ['unknown-reference', 'echo "# As ADR-0044 asks" > src/new.py'],
    ['stale-path', 'git rm -qr src/host'],
    ['stale-path', 'echo "def start(): ..." > src/host/boot.py'],
    ['broken-link', 'git rm -q ops/shop.service'],
    ['violated-decision', 'echo "sleep(1)" >> src/other.py'],
  ])('still hears of %s: %s', (rule, change) => {
    expect(warmedUp().ok(`${change} && ${COMMIT}`)).toContain(`warning[${rule}]`);
  });

  it('hears of a record that came without the hook', () => {
    const box = warmedUp().record(7, { decision: 'It is all in `src/other.py`.' }).save();
    expect(box.ok(`git rm -q src/other.py && ${COMMIT}`)).toContain('ADR-0007 names src/other.py, which is gone');
  });

  it('is judged the same with a damaged list', () => {
    const box = warmedUp().write({ '.git/adr-guard/watch': '[1,', 'src/a.py': 'sleep(1)\n' });
    expect(box.ok(COMMIT)).toContain('violated-decision');
  });
});

it('fails --strict on every warning that it shows', () => {
  const box = repository(FILES).write({ 'src/a.ts': CITING }).save();
  expect(box.json('verify --strict')).toMatchObject({ ok: true, findings: [] });
  expect(box.ok('adr-guard verify --base origin/main')).toContain('warning[retired-citation]');
  box.fails('adr-guard verify --base origin/main --strict');
});

it('follows a move through history: it mends the link, and gives the new path for the sentence', () => {
  const box = guardedRepository(FILES);
  expect(box.ok(`git mv src/host src/server && git mv ops deploy && ${COMMIT}`)).toContain('write src/server/boot.py');
  box.ok(`git mv src/server/boot.py src/server/main.py && ${COMMIT}`);
  expect(box.json('verify --drift --fix').findings).toMatchObject([
    { rule: 'stale-path', help: 'write src/server/main.py, if the record should point to the current location' },
  ]);
  expect(box.read(pathOf(3))).toBe(FILES[pathOf(3)].replace('ops/', 'deploy/'));
});

it('changes the target of a link, and never its text', () => {
  const record = (folder) => nygard(1, { context: `| Before |\n|---|\n| [ops/](../../${folder}/) |` });
  const box = repository({ ...cleanLog(), 'ops/shop.service': '[Unit]\n', [pathOf(1)]: record('ops') });
  box.ok('git mv ops deploy && adr-guard verify --drift --fix');
  expect(box.read(pathOf(1))).toBe(record('deploy'));
});

it.each([
  ['an empty file of the same name', 'src/a/__init__.py', '', 'tests/__init__.py', ''],
  [
    'a file with the same licence',
    'src/mail.py',
    `${LICENCE}send(mail, 1)\n`,
    'tools/args.py',
    `${LICENCE}parse(the, arguments, that, are, given)\n`,
  ],
])('takes %s for no proof of a move', (_, path, text, other, otherText) => {
  const record = nygard(3, { decision: `**Files**: \`${path}\`` });
  const box = repository({ ...cleanLog(), [pathOf(3)]: record, [path]: text }).write({ [other]: otherText });
  expect(box.ok(`git rm -q ${path} && git add -A && adr-guard verify --drift --fix`)).toContain('probably moved');
  expect(box.read(pathOf(3))).toBe(record);
});

it("relinks a record under a new name where git's history has the rename, also without --drift", () => {
  const box = repository({ ...cleanLog(), [pathOf(1)]: nygard(1, { context: `See ${linkTo(3)}.` }) });
  box.ok(`git mv ${pathOf(3)} docs/adr/0003-hosting.md`);
  expect(box.save().ok('adr-guard verify --fix')).toContain('No findings');
  expect(box.read(pathOf(1))).toContain('See [ADR-0003](0003-hosting.md).');
});

it.each([
  ['a split folder', 'src/mail/', 'mkdir post && git mv src/mail/[ab].py post && git mv src/mail/c.py lib', 'probably'],
  ['a folder that joined another', 'src/mail/', 'git mv src/mail/* lib', 'has probably moved to lib'],
  ['an empty file', 'src/py.typed', 'git mv src/py.typed lib/.gitkeep', 'is gone'],
  [
    'a file whose new place was cleared',
    'src/mail/a.py',
    `git mv src/mail/a.py lib && ${COMMIT} && rm lib/a.py && ${COMMIT} && echo other > lib/a.py`,
    'has probably moved to lib/a.py',
  ],
])('does not guess where %s went', (_, path, change, said) => {
  const record = nygard(3, { decision: `It is all in \`${path}\`.` });
  const code = Object.fromEntries(['src/mail/a', 'src/mail/b', 'src/mail/c', 'lib/d'].map((to) => [`${to}.py`, to]));
  const box = repository({ ...cleanLog(), [pathOf(3)]: record, ...code, 'src/py.typed': '' });
  box.ok(change);
  expect(box.ok('git add -A && adr-guard verify --drift --fix')).toContain(said);
  expect(box.save().ok('adr-guard verify --drift --fix')).toContain(said);
  expect(box.read(pathOf(3))).toBe(record);
});

it('does not send a link from outside to the next holder of its number', () => {
  const citing = {
    'docs/a.md': `See [why](adr/${nameOf(3)}) and [how](adr/0002-pay-in-shells.md).\n`,
    'src/a.ts': `// ${pathOf(3)}\n`,
  };
  const box = repository({ ...cleanLog(), ...citing });
  box.ok(`git mv ${pathOf(3)} docs/adr/0009-hosting.md`);
  box.save().write({ 'docs/adr/0003-pin-images.md': nygard(3, { title: 'Pin every base image' }) });
  const said = box.save().ok('adr-guard verify --drift --fix');
  expect(said).toContain('it has probably moved to adr/0009-hosting.md');
  expect(said).toContain('only the number in the link matches a record, and the name does not');
  for (const [path, text] of Object.entries(citing)) expect(box.read(path)).toBe(text);
});

it('counts the age of an undated proposal from its first name', () => {
  const box = repository(cleanLog()).record(6, { status: 'Proposed' });
  box.ok(`export GIT_AUTHOR_DATE=2020-02-03T12:00:00 && ${COMMIT} && git mv ${pathOf(6)} docs/adr/0006-queues.md`);
  expect(box.save().rules('verify --drift')).toEqual(['stuck-proposal']);
});

it.each([
  ['Accepted records are immutable.', 0],
  ['Keep records up to date.', 1],
])('takes a record of a rename as its remedy only in a log that is never edited: %s', (policy, count) => {
  const box = repository({ ...FILES, 'docs/adr/README.md': `# Decisions\n\n${policy}\n` });
  box.record(7, { decision: 'We rename `src/host/` to `src/server/`.' }).ok('git mv src/host src/server');
  expect(
    box
      .save()
      .json('verify --drift')
      .findings.filter(({ rule }) => rule === 'stale-path'),
  ).toHaveLength(count);
});

it('counts a path as stale only if the repository had it, and nothing else stands in for it', () => {
  const decision = 'See `src/gone.py`, `src/never.py`, `build/out.js` and `lib/a.py`.';
  const box = repository({ ...cleanLog(), 'src/gone.py': '1', 'build/out.js': '2', 'lib/a.py': '3' });
  box.record(3, { decision }).write({ '.gitignore': 'build/\n' });
  box.ok('git rm -qr src build && git mv lib shared && ln -s shared lib');
  expect(box.save().json('verify --drift').findings).toMatchObject([
    { message: 'ADR-0003 names src/gone.py, which is gone' },
  ]);
  box.ok('git clone -q --depth 1 "file://$PWD" ../shallow');
  expect(box.ok('cd ../shallow && adr-guard verify --drift')).toContain('this clone is shallow');
});

it('mends links and an index page outside the log, only with --drift', () => {
  const rows = (numbers) => numbers.map((n) => `- [ADR-000${n}](adr/${nameOf(n)})\n`).join('');
  const box = repository({ ...cleanLog(), 'docs/all.md': rows([1, 2, 3, 4, 5]), 'src/a.ts': `// ${pathOf(3)}\n` });
  box.record(6).ok(`git mv ${pathOf(3)} docs/adr/0003-hosting.md && adr-guard verify --base origin/main --fix`);
  expect(box.ok('git status --short docs/all.md src')).toBe('');
  expect(box.json('verify --drift --fix').findings).toMatchObject([
    { path: 'src/a.ts', help: 'it has moved to docs/adr/0003-hosting.md' },
  ]);
  expect(box.read('docs/all.md')).toBe(rows([1, 2, 3, 4, 5, 6]).replace(nameOf(3), '0003-hosting.md'));
  expect(box.read('src/a.ts')).toBe(`// ${pathOf(3)}\n`);
});

it('makes one finding of many places, in every format', () => {
  const code = Object.fromEntries(Array.from({ length: 48 }, (_, n) => [`src/job${n}.ts`, CITING]));
  const box = repository({ ...FILES, ...code, '.gitattributes': 'src/job0.ts linguist-generated\n' });
  const [finding, ...others] = box.json('verify --drift').findings;
  expect([finding.message, others]).toEqual([expect.stringContaining('in 47 places'), []]);
  expect(new Set([finding, ...finding.related].map(({ path }) => path)).size).toBe(48);
  for (const format of ['text', 'sarif', 'github', 'gitlab'])
    expect(box.ok(`adr-guard verify --drift --format ${format}`)).toContain('still cited in 47 places');
});

it('says at an edit what code cites the record or the number', () => {
  const box = repository({ ...cleanLog(), 'src/a.ts': CITING, 'src/b.ts': '\n// Ties share a place (ADR-0006).\n' });
  expect(box.ok('adr-guard new "Pin every base image"')).toContain('ADR-0006 is already cited in 1 place: src/b.ts:2');
  expect(box.ok('adr-guard status 2 deprecated --dry-run')).toContain('ADR-0002 is still cited in 1 place: src/a.ts:1');
  expect(box.ok('adr-guard supersede 2 --by 5')).toContain('src/a.ts:1');
});

it('answers `for` from a sub-folder, and for the staged files', () => {
  const box = repository(FILES);
  const { stdout } = box.run('cd src && adr-guard for host/boot.py --format json');
  const [file] = JSON.parse(stdout).files;
  expect([file.path, file.decisions[0]]).toEqual([
    'src/host/boot.py',
    {
      path: pathOf(3),
      id: 'ADR-0003',
      title: 'Host the shop on bare metal',
      status: 'accepted',
      reasons: ['names src/host/boot.py'],
    },
  ]);
  box.ok('git rm -q ops/shop.service');
  expect(box.json('for --staged').files).toMatchObject([{ path: 'ops/shop.service', decisions: [{ id: 'ADR-0003' }] }]);
  expect(box.ok('ln -s "$PWD" ../alias && cd ../alias && adr-guard for "$PWD/src/new/a.py"')).toContain('ADR-0004');
  expect(box.fails('adr-guard for ../elsewhere.ts', 2)).toContain('outside the repository');
});

it('tells a commit that a path outside the decision has moved, and leaves its deletion to --drift', () => {
  const record = `${nygard(3)}\n## References\n\n- \`src/host/boot.py\`\n`;
  const files = { ...cleanLog(), [pathOf(3)]: record, 'src/host/boot.py': BOOT };
  const box = guardedRepository(files);
  expect(box.ok('git mv src/host/boot.py src/start.py && adr-guard pre-commit 2>&1')).toContain('warning[stale-path]');
  expect(box.ok(`git rm -qf src/start.py && ${COMMIT}`)).toBe('');
  expect(box.ok('adr-guard verify --drift')).toContain('warning[stale-path]');
});
