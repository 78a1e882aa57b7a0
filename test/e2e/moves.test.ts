import { expect, it } from 'vitest';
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
