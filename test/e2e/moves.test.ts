import { describe, expect, it } from 'vitest';
import { cleanLog, nameOf, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';
import { pageOf } from '../support/site.js';

// A deletion, a dead link, `changes` and the dates give one answer to where a record went.

const linking = () => repository({ ...cleanLog(), 'docs/a.md': `See [why](adr/${nameOf(3)}).\n` });

function answersOf(box) {
  box.ok('git add -A');
  const { findings } = box.json('verify --staged --base HEAD');
  return {
    isDeleted: findings.some(({ rule }) => rule === 'removed-record'),
    help: findings.find(({ rule }) => rule === 'broken-link')?.help,
    changes: box.json('changes --staged --base HEAD').changes.map(({ kind, to }) => [kind, to]),
  };
}

it('follows a record that git does not see as renamed, since all but its title changed', () => {
  const box = linking();
  box.ok(`git rm -q ${pathOf(3)}`);
  box.write({ 'docs/hosting.md': `# Host the shop on bare metal\n\n${'We rent two machines.\n'.repeat(20)}` });
  expect(answersOf(box)).toEqual({
    isDeleted: false,
    help: 'it has probably moved to hosting.md',
    changes: [['removed', 'docs/hosting.md']],
  });
});

it('does not take a new record from the same template for one that was deleted', () => {
  const box = linking();
  box.configure({ rules: { 'removed-record': 'off' } }).save();
  box.ok(`git rm -q ${pathOf(3)}`);
  box.record(6);
  const { help, changes } = answersOf(box);
  expect(box.ok('git diff --cached --name-status')).toMatch(/^R/);
  expect(changes.map(([kind]) => kind)).toEqual(['removed', 'added']);
  expect(help).toBe('correct the link, or add the file');
});

it('says where a converted record went', () => {
  const box = repository(cleanLog());
  const converted = pathOf(3).replace('docs/adr', 'archive').replace('.md', '.org');
  box.ok(`git rm -q ${pathOf(3)}`);
  expect(answersOf(box.write({ [converted]: '* Hosting\n' }))).toMatchObject({
    isDeleted: false,
    changes: [['removed', converted]],
  });
});

it('deletes neither of two records of one name when their logs are joined', () => {
  const box = repository({
    [`a/adr/${nameOf(1)}`]: nygard(1),
    [`b/adr/${nameOf(1)}`]: nygard(1, { context: 'Ours.' }),
  });
  box.ok('git rm -qr b && git mv a docs');
  expect(answersOf(box).isDeleted).toBe(false);
});

it('dates a renumbered record by its first name, on the site as in a check', () => {
  const box = repository(cleanLog()).record(6, { status: 'Proposed' });
  box.ok('git add -A && git commit -qm add --date 2020-02-03T12:00:00');
  const renumbered = pathOf(6).replace('0006', '0007');
  box.ok(`git rm -q ${pathOf(6)}`);
  box.write({ [renumbered]: nygard(6, { status: 'Proposed' }).replace('# 6', '# 7') }).save();
  expect(box.rules('verify --drift')).toEqual(['stuck-proposal']);
  box.ok('adr-guard site --out ../site');
  expect(box.read(`../site/${pageOf(renumbered)}`)).toContain('>added 2020-02-03<');
});

describe('an undated record keeps its first day', () => {
  const commitOn = (day) => `git add -A && git commit -qm step --date ${day}T12:00:00`;
  const moved = (folder) => pathOf(6).replace('docs/adr', folder);
  const started = () => {
    const box = repository(cleanLog()).record(6);
    box.ok(commitOn('2019-03-04'));
    return box;
  };
  const dayOn = (box, path) => {
    box.ok('adr-guard site --out ../site');
    return />added ([\d-]+)</.exec(box.read(`../site/${pageOf(path)}`))?.[1];
  };

  it('through a staged move of its folder, and through the next', () => {
    const box = started();
    box.ok('git mv docs/adr docs/decisions');
    expect(dayOn(box, moved('docs/decisions'))).toBe('2019-03-04');
    box.save().ok('git mv docs/decisions adrs');
    expect(dayOn(box.save(), moved('adrs'))).toBe('2019-03-04');
  });

  it('through a new title, and a renumbering that rewrites it', () => {
    const box = started();
    const [renamed, renumbered] = [6, 7].map((number) => pathOf(number, 'Rotate keys'));
    box.ok(`git mv ${pathOf(6)} ${renamed}`);
    box.save().ok(`git rm -q ${renamed}`);
    box.write({ [renumbered]: nygard(7, { context: 'Keys leak.\n'.repeat(40) }) }).save();
    expect(dayOn(box, renumbered)).toBe('2019-03-04');
  });

  it('through a new number and name, if its text stays', () => {
    const box = started();
    box.ok(`git mv ${pathOf(6)} ${pathOf(7, 'Other')}`);
    expect(dayOn(box.save(), pathOf(7, 'Other'))).toBe('2019-03-04');
  });

  it('through a move on a merged branch, and a move by the merge itself', () => {
    const box = started();
    box.ok('git branch moving && git checkout -qb adding');
    box.record(7).ok(commitOn('2020-05-06'));
    box.ok(`git checkout -q moving && git mv docs/adr docs/decisions && ${commitOn('2021-01-01')}`);
    box.ok('git checkout -q main && git merge -q --no-ff --no-edit moving');
    box.ok('git -c merge.directoryRenames=true merge -q --no-edit adding');
    expect(dayOn(box, moved('docs/decisions'))).toBe('2019-03-04');
    expect(dayOn(box, pathOf(7).replace('adr', 'decisions'))).toBe('2020-05-06');
  });

  it('and leaves it to no record that takes its name or its template', () => {
    const box = started();
    box.ok(`git mv ${pathOf(6)} ${pathOf(6).replace('0006', '0008')}`);
    box.save().record(6).ok(commitOn('2022-02-02'));
    expect(dayOn(box, pathOf(6))).toBe('2022-02-02');
    box.ok(`git rm -q ${pathOf(6)}`);
    box.record(7).ok(commitOn('2023-03-03'));
    expect(dayOn(box, pathOf(7))).toBe('2023-03-03');
  });
});
