import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository, Sandbox } from '../support/sandbox.js';

const SIXTH = nygard(6, CLAIMS_2);

it('works in a linked worktree, also from a hook that changes folder', () => {
  const box = repository();
  box.script('.git/hooks/pre-commit', 'cd docs && exec adr-guard pre-commit');
  box.ok('git worktree add -q ../linked');
  expect(box.write({ [`../linked/${pathOf(6)}`]: SIXTH }).fails(`cd ../linked && ${COMMIT}`)).toContain(
    `${pathOf(6)}:9`,
  );
  expect(box.has('.git/adr-guard')).toBe(true);
});

it('keeps a submodule and its parent apart', () => {
  const box = guardedRepository();
  box
    .record(5, { context: 'See [theirs](../../lib/docs/adr/0009-any.md).' })
    .ok('git submodule -q add ../origin.git lib');
  expect(box.ok(COMMIT)).toContain(
    'warning[broken-link]: the link to ../../lib/docs/adr/0009-any.md leads to no record of lib',
  );
  box.write({ [`lib/${pathOf(6)}`]: SIXTH });
  expect([box.json('verify').ok, box.run('cd lib && adr-guard verify').status]).toEqual([true, 1]);
});

it('counts the records outside a sparse checkout', () => {
  const box = guardedRepository().record(6, CLAIMS_2);
  box.ok(`git sparse-checkout set --no-cone '/*' '!/${pathOf(2)}'`);
  expect(box.has(pathOf(2))).toBe(false);
  expect(box.fails(COMMIT)).toContain('stale-status');
  expect(box.json('verify').records).toBe(6);
});

it('says what a shallow clone cannot compare', () => {
  const box = repository();
  box.ok('git checkout -qb topic');
  box.record(6, CLAIMS_2).save().ok('git push -q origin topic && git checkout -q main');
  box
    .record(7)
    .save()
    .ok('git push -q && git clone -q --depth 1 --no-single-branch -b topic "file://$PWD/../origin.git" ../shallow');
  expect(box.fails('cd ../shallow && adr-guard verify --base origin/main')).toMatch(
    /stale-status[\s\S]*no merge base with origin\/main/,
  );
});

it('fetches nothing into a partial clone, and says what it could not read', () => {
  const box = repository().record(3, { context: 'Reworded.' }).save();
  box.ok(
    'git push -q && git -C ../origin.git config uploadpack.allowFilter true && git clone -q --filter=blob:none "file://$PWD/../origin.git" ../partial',
  );
  const objects = 'cd ../partial && git count-objects -v';
  const before = box.ok(objects);
  expect(box.ok('cd ../partial && adr-guard verify --rev HEAD~1')).toMatch(/1 record of commit \w+ could not be read/);
  expect(box.ok(objects)).toBe(before);
});

it('does not read through a symbolic link, which still holds its number', () => {
  const box = guardedRepository().write({ '../secret.md': SIXTH }).record(7, { context: 'This supersedes ADR-6.' });
  box.ok(`ln -s ../../../secret.md ${pathOf(6)}`);
  expect(box.json('verify')).toMatchObject({ records: 6, findings: [] });
  expect(box.ok(COMMIT)).toBe('');
});

it('prints names as they are, whatever git is set to print', () => {
  const box = guardedRepository().write({ 'docs/adr/0006-日本語 größe.md': SIXTH });
  const settings = [
    'core.quotePath true',
    'diff.relative true',
    'diff.renames copies',
    'color.ui always',
    'diff.noprefix true',
    'status.showUntrackedFiles no',
    'grep.fullName false',
    'core.autocrlf input',
  ];
  box.ok(settings.map((setting) => `git config ${setting}`).join(' && '));
  expect(box.fails('cd docs && adr-guard verify')).toContain('docs/adr/0006-日本語 größe.md:9');
  expect(box.fails(COMMIT)).toContain('docs/adr/0006-日本語 größe.md:9');
});

describe('verify', () => {
  it('reads the work tree: edited, untracked and assumed-unchanged files, and no ignored or deleted one', () => {
    const box = repository().record(6).record(7).write({ '.gitignore': '0007-*' });
    box.ok(`git update-index --assume-unchanged ${pathOf(5)} && rm ${pathOf(4)}`);
    expect(box.record(5, CLAIMS_2).json('verify')).toMatchObject({ records: 5, findings: [{ rule: 'stale-status' }] });
  });

  it('reads the index with --staged, a commit with --rev, and only the new with --base', () => {
    const box = repository().record(6, CLAIMS_2).save().record(7, { context: 'This supersedes ADR-3.' });
    const count = (flags) => box.rules(`verify ${flags}`).length;
    expect(['', '--staged', '--rev HEAD~1', '--base HEAD', '--base origin/main --rev HEAD'].map(count)).toEqual([
      2, 1, 0, 1, 1,
    ]);
  });

  it('works outside git, and on a folder elsewhere', () => {
    const box = new Sandbox().write(cleanLog());
    expect(box.ok('adr-guard verify')).toBe('No findings in 5 records\n');
    expect(box.ok('cd ../home && adr-guard verify ../work/docs/adr')).toBe('No findings in 5 records\n');
  });

  it('never passes on nothing, and names a likely folder', () => {
    const box = repository({ 'notes/0001-a.md': nygard(1) });
    expect(box.fails('adr-guard verify', 2)).toContain('run `adr-guard verify notes`');
    box.ok('adr-guard verify notes');
  });

  it('fails on a warning only with --strict', () => {
    const box = repository().record(6, { context: 'See ADR-40.' });
    expect([box.run('adr-guard verify').status, box.run('adr-guard verify --strict').status]).toEqual([0, 1]);
  });

  it('colours on request, and NO_COLOR wins', () => {
    const box = repository().record(6, CLAIMS_2);
    expect(box.fails('FORCE_COLOR=1 adr-guard verify')).toContain('\u001b[31merror');
    expect(box.fails('FORCE_COLOR=1 NO_COLOR=1 adr-guard verify') + box.fails('adr-guard verify')).not.toContain(
      '\u001b',
    );
  });
});

it('reads from disk what git stores only a pointer to, and names it where the disk has another version', () => {
  const box = repository().record(6, CLAIMS_2).write({ '.gitattributes': '0006-* filter=pointer\n' });
  box.ok(`git config filter.pointer.clean 'cat > /dev/null; echo version https://git-lfs.github.com/spec/v1'`);
  expect(box.save().rules()).toEqual(['stale-status']);
  expect(box.rules('verify --staged')).toEqual(['stale-status']);
  expect(box.record(6).json('verify --staged')).toMatchObject({
    findings: [],
    notes: [expect.stringContaining('Git LFS')],
  });
});
