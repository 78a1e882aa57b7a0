import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, linkTo, nygard, pathOf, RETIRED_BY_6 } from '../support/records.js';
import { COMMIT, guardedRepository, Sandbox } from '../support/sandbox.js';

describe('it judges what git will record', () => {
  it('blocks a fault that is mended only on disk, and passes one that is only on disk', () => {
    const box = guardedRepository().record(6, CLAIMS_2);
    box.ok('git add -A');
    expect(box.record(2, RETIRED_BY_6).fails('git commit -qm half')).toMatch(
      /stale-status[\s\S]*unstaged changes.*0002-poll/,
    );
    box.ok('git add -A');
    expect(box.record(2).ok('git commit -qm staged')).toBe('');
  });

  it.each([
    'git commit -qam all',
    `git commit -qm one ${pathOf(5)}`,
    'cd docs && git commit -qam below',
    'git commit -qa --amend --no-edit',
  ])('sees the temporary index of `%s`', (command) => {
    expect(guardedRepository().record(5, CLAIMS_2).fails(command)).toContain('stale-status');
  });

  it('leaves out an intent-to-add file, but not an empty one that is staged', () => {
    const box = guardedRepository()
      .write({ 'docs/adr/0002-rival.md': nygard(2) })
      .record(3, { context: 'Edited.' });
    expect(box.ok(`git add ${pathOf(3)} && git add -N . && git commit -qm planned`)).toBe('');
    expect(box.write({ 'docs/adr/0002-rival.md': '' }).ok(COMMIT)).toContain('duplicate-number');
  });

  it('writes nothing to the work tree, the index or the stash', () => {
    const box = guardedRepository().record(6, CLAIMS_2);
    const state = 'cksum .git/index docs/adr/*; git stash list';
    const before = box.ok(`git add -A; touch docs/adr/*; ${state}`);
    box.fails('adr-guard pre-commit; adr-guard verify');
    expect(box.ok(state)).toBe(before);
  });

  it('accepts the file arguments that lint-staged passes', () => {
    const box = guardedRepository().record(6, CLAIMS_2);
    expect(box.fails(`git add -A && adr-guard pre-commit "$PWD/${pathOf(6)}"`)).toContain('stale-status');
  });
});

describe('it blocks only what is new', () => {
  const withOldFault = () =>
    guardedRepository({
      ...cleanLog(),
      [pathOf(6)]: nygard(6, CLAIMS_2),
      [pathOf(4)]: nygard(4, { context: 'See [it](0040-gone.md).' }),
    });

  it.each([
    ['moved lines', `printf '\\n\\n' | cat - ${pathOf(6)} > ../moved && mv ../moved ${pathOf(6)}`],
    ['a rename', `git mv ${pathOf(6)} docs/adr/0006-new-name.md`],
    ['a renumbering', 'adr-guard renumber 6 && adr-guard renumber 2'],
    ['a moved log', 'git mv docs/adr decisions'],
  ])('counts old faults through %s', (_, change) => {
    const box = withOldFault();
    box.ok(`${change} && git add -A`);
    expect(box.json('pre-commit')).toMatchObject({ ok: true, findings: [], existing: 2 });
    expect(box.ok('git commit -qm change')).toBe('');
  });

  it('counts old faults when the log moves and `dirs` follows it, and still judges a branch from before', () => {
    const box = withOldFault()
      .configure({ dirs: ['docs/adr'] })
      .save();
    box.ok('git push -q && git checkout -qb old');
    box.record(7, { context: 'This supersedes ADR-3.' }).save().ok('git checkout -q main && git mv docs/adr notes');
    expect(box.configure({ dirs: ['notes'] }).ok(`${COMMIT} && git push -q`)).toBe('');
    expect(box.fails('git push -q origin old')).toContain('ADR-0003 is still Accepted');
  });

  it('blocks a second fault of the same kind, and a warning that becomes an error', () => {
    expect(withOldFault().record(6, { context: 'This ADR supersedes ADR-2 and ADR-3.' }).fails(COMMIT)).toMatch(
      /^error\[stale-status\]: ADR-0003[\s\S]*2 older findings/,
    );
    const box = guardedRepository().record(6, { context: 'This effectively supersedes ADR-2.' }).save();
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('error[stale-status]');
  });

  it('blocks a pending claim when its record is accepted', () => {
    const box = guardedRepository().record(6, { ...CLAIMS_2, status: 'Proposed' });
    expect(box.ok(COMMIT)).toBe('');
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  });

  it('blames a third holder of a number, and not the removal of one', () => {
    const rival = (title) => ({ [pathOf(5, title)]: nygard(5, { title }) });
    const box = guardedRepository({ ...cleanLog(), ...rival('Archive invoices yearly') }).write(
      rival('Bill in whole cents'),
    );
    expect(box.fails(COMMIT)).toContain(`renumber ${pathOf(5, 'Bill in whole cents')}`);
    expect(box.save().ok(`git rm -q ${pathOf(5)} && git commit -qm fewer`)).toBe('');
  });

  it('does not validate the title of a record that is only renamed or retitled', () => {
    const box = guardedRepository({ ...cleanLog(), 'docs/adr/0006-db.md': nygard(6, { title: 'DB' }) });
    box.configure({ preCreate: { minLength: 10 } }).ok('git rm -q docs/adr/0006-db.md');
    expect(box.record(6, { title: 'SQL' }).ok(COMMIT)).toBe('');
    expect(box.record(7, { title: 'ORM' }).fails(COMMIT)).toContain('topic-length');
  });

  it('does not validate the title of a record that comes from another format', () => {
    const box = guardedRepository({ ...cleanLog(), 'docs/adr/0006-db.adoc': '= 6. DB\n' });
    box.ok('git rm -q docs/adr/0006-db.adoc');
    expect(box.record(6, { title: 'DB' }).ok(COMMIT)).toBe('');
  });

  it('allows a category that the log used before the change', () => {
    const categorised = (number, category) => ({
      [pathOf(number)]: `---\ncategory: ${category}\n---\n${nygard(number)}`,
    });
    const box = guardedRepository({ ...cleanLog(), ...categorised(5, 'Back Office') });
    expect(box.write(categorised(6, 'back-office')).ok(COMMIT)).toBe('');
    expect(box.write(categorised(7, 'gardening')).ok(COMMIT)).toContain('warning[unknown-category]');
  });
});

describe('deleting a record', () => {
  it.each([
    ['source code', { 'src/mail.ts': '// see ADR 2\n' }, 'src/mail.ts:1'],
    ['a file name', { 'NOTES.txt': `\nRead ${pathOf(2)}.` }, 'NOTES.txt:2'],
    ['a file in UTF-16', { 'mail.ps1': Buffer.from('\uFEFF# see ADR-2\n', 'utf16le') }, 'mail.ps1:1'],
    [
      'one of two places, the other waived,',
      {
        [pathOf(3)]: nygard(3, { context: '<!-- adr-guard-disable-next-line -->\nADR-2' }),
        'a.ts': 'ADR-2',
      },
      'a.ts:1',
    ],
    ['a link', { [pathOf(4)]: nygard(4, { context: linkTo(2) }) }, `${pathOf(4)}:9`],
  ])('blocks once while %s cites it', (_, files, place) => {
    const box = guardedRepository({ ...cleanLog(), ...files });
    expect(box.fails(`git rm -q ${pathOf(2)} && git commit -qm gone`)).toContain(place);
    expect(box.rules('pre-commit')).toEqual(['removed-record']);
  });

  it.each([
    ['the citation is waived', '// adr-guard-disable-next-line removed-record\nADR-2', `git rm -q ${pathOf(2)}`],
    ['its path is waived', `// adr-guard-disable-next-line removed-record\n// ${pathOf(2)}`, `git rm -q ${pathOf(2)}`],
  ])('passes when %s', (_, text, change) => {
    expect(guardedRepository({ ...cleanLog(), 'a.ts': text }).ok(`${change} && git commit -qm gone`)).toBe('');
  });

  it('passes with a note when it only becomes another format', () => {
    const box = guardedRepository({ ...cleanLog(), 'a.ts': 'ADR-2' });
    expect(box.ok(`git mv ${pathOf(2)} docs/adr/0002-poll.org && git commit -qm gone`)).toBe(
      'note: these records are no longer checked, since their format is not read: docs/adr/0002-poll.org\n',
    );
  });

  it('passes when it only moves to an archive outside the log', () => {
    const box = guardedRepository({ ...cleanLog(), 'a.ts': 'ADR-2', [pathOf(6)]: nygard(6, CLAIMS_2) });
    expect(box.ok(`mkdir docs/archive && git mv ${pathOf(2)} docs/archive && git commit -qm archived`)).toBe('');
  });

  it.each([
    { 'q.sql': 'SELECT adr1, adr2 FROM customer;' },
    { 'a.md': '[ADR-2](https://code.invalid/other/docs/adr/0002-other.md)' },
    { [pathOf(4)]: nygard(4, { context: 'Based on Acme SDK ADR-2.' }) },
  ])('only warns when %j may mean something else', (files) => {
    const box = guardedRepository({ ...cleanLog(), ...files });
    expect(box.ok(`git rm -q ${pathOf(2)} && git commit -qm gone`)).toContain('warning[removed-record]');
  });

  it('passes when only lookalikes remain', () => {
    const box = guardedRepository({
      ...cleanLog(),
      'a.txt': 'ADR-20, QUADR-2, #2',
      'vendor/lib/b.txt': 'ADR-2',
      [pathOf(4)]: nygard(4, { context: '```\nADR-2\n```' }),
    });
    expect(box.ok(`git rm -q ${pathOf(2)} && git commit -qm gone`)).toBe('');
  });
});

it('says so when the log moves to a folder where it will not be found', () => {
  expect(guardedRepository().ok('git mv docs/adr docs/choices && git commit -qm moved')).toContain(
    'moved to docs/choices are no longer checked',
  );
});

it.each([
  ['docs/adr/0006-polling-again.md', '# ADR-0002 Revisited: polling intervals\n\nStatus: Accepted\n'],
  [
    'docs/adr/0006-queues.md',
    '---\ntitle: Use queues for mail\nstatus: accepted\n---\n# 1. Context\nSo.\n# 2. Decision\nYes.\n',
  ],
  ['docs/adr/0002-poll-for-new-mail-timings.md', '# Timings\n\nFigures.\n'],
  ['court/decisions/2024-01-01-smith.md', '# Smith\n\nThe appeal failed.\n'],
])('does not block the new file %s', (path, text) => {
  expect(
    guardedRepository()
      .write({ [path]: text })
      .ok(COMMIT),
  ).not.toContain('error');
});

describe('a repository with no records', () => {
  it('commits in silence, unless `dirs` says that there should be some', () => {
    const box = guardedRepository({ 'README.md': '# Shop\n' }).write({ 'NOTES.md': 'Hello\n' });
    expect(box.ok(COMMIT)).toBe('');
    expect(box.configure({ dirs: ['adr'] }).fails(COMMIT)).toContain('found no records in adr');
  });

  it('is named in the error when it is checked from another folder', () => {
    const box = guardedRepository({ 'README.md': '# Shop\n' });
    expect(box.fails('mkdir ../blank && adr-guard verify ../blank', 2)).toMatch(/found no records in \S+blank\n/);
  });
});

it.each(['sha1', 'sha256'])('judges the first commit and push of a %s repository', (format) => {
  const box = new Sandbox().write(cleanLog()).record(6, CLAIMS_2);
  box.ok(`git init -q --object-format=${format} . && git init -q --bare --object-format=${format} ../origin.git`);
  expect(box.installHooks().fails(COMMIT)).toContain('stale-status');
  expect(box.save().ok('git push -q ../origin.git main')).toContain('may be older than the hooks');
  box.record(2, RETIRED_BY_6).ok(`${COMMIT} && git push -q ../origin.git main`);
});

it('loads no parser and no editing code for a record that the cache knows', () => {
  const box = guardedRepository().record(6);
  box.write({ '../loaded.cjs': "process.on('exit', () => console.log(Object.keys(require.cache).join('\\n')));" });
  const loadedBy = (command) =>
    box
      .ok(`git add -A && NODE_OPTIONS="-r ${box.base}/loaded.cjs" adr-guard ${command}`)
      .match(/.*dist.*\.cjs$/gm)
      .map((file) => readFileSync(file, 'utf8'))
      .join('');
  const holds = (code) =>
    ['adr-guard:index:', 'its status cannot be set', 'Map keys must be unique'].map((words) => code.includes(words));
  const holdsOtherMarkup = (code) => /list-table|ifeval/.test(code);
  expect(holds(loadedBy('pre-commit'))).toEqual([true, false, false]);
  expect(holds(loadedBy('pre-commit'))).toEqual([false, false, false]);
  expect(holds(loadedBy('status 2 deprecated'))).toEqual([true, true, false]);
  expect(holdsOtherMarkup(loadedBy('new "Rotate the keys"'))).toBe(false);
  box.write({ 'docs/adr/0009-fly.rst': '9. Fly\n======\n' });
  expect(holdsOtherMarkup(loadedBy('list'))).toBe(true);
});
