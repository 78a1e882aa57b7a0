import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { needs } from '../support/needs.js';
import { CLAIMS_2, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

describe.each([
  ['gzip -n', 'gzip -d'],
  ['tr a-zA-Z n-za-mN-ZA-M', 'tr a-zA-Z n-za-mN-ZA-M'],
])('under the clean filter %s', (clean, smudge) => {
  function filtered() {
    const box = guardedRepository().write({ '.gitattributes': '*.md filter=hide\n' });
    box.ok(
      `git config filter.hide.clean '${clean}' && git config filter.hide.smudge '${smudge}' && git add --renormalize .`,
    );
    return box.save();
  }

  it('passes a sound record and blocks a faulty one', () => {
    const box = filtered();
    expect(box.record(7).ok(COMMIT)).toBe('');
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('error[stale-status]');
  });

  it('does not blame an edit for a fault that it cannot compare', () => {
    const box = filtered().record(6, CLAIMS_2).save();
    expect(box.record(6, { ...CLAIMS_2, decision: 'Reworded.' }).ok(COMMIT)).toContain('may not be new');
  });

  it('knows a renamed record, and blocks a new rival of an edited one', () => {
    const box = filtered().record(6, CLAIMS_2).save();
    expect(box.ok(`git mv ${pathOf(6)} docs/adr/0006-renamed.md && ${COMMIT}`)).toBe('');
    expect(box.record(3, { decision: 'Reworded.' }).record(3, { title: 'Cache the basket' }).fails(COMMIT)).toContain(
      'error[duplicate-number]',
    );
  });

  it('names the records in a clone that lacks the filter', () => {
    const output = filtered().fails('git clone -q . ../locked && cd ../locked && adr-guard verify', 2);
    expect(output).toContain(pathOf(1));
  });
});

it('passes with a note where `dirs` names records that a partial clone lacks', () => {
  const box = repository()
    .configure({ dirs: ['docs/adr'] })
    .save();
  box.ok('git config uploadpack.allowFilter true && git clone -q --sparse --filter=blob:none "file://$PWD" ../thin');
  expect(box.ok('cd ../thin && echo x > notes.md && git add notes.md && adr-guard pre-commit')).toContain(
    '5 records of this tree could not be read',
  );
  box.write({ '../thin/docs/adr/0003-dns.md': nygard(3, { title: 'DNS' }) });
  expect(box.ok('cd ../thin && git add --sparse docs && adr-guard pre-commit').match(/^\w+\[[\w-]+/gm)).toEqual([
    'warning[duplicate-number',
    'warning[topic-length',
  ]);
});

it('reads and names a record whose name is not UTF-8, and refuses to edit it', () => {
  needs('names kept byte for byte');
  const box = repository();
  writeFileSync(Buffer.from(`${box.root}/docs/adr/0006-na\xefve.md`, 'latin1'), nygard(6, CLAIMS_2));
  expect(box.json('verify')).toMatchObject({
    findings: [{ rule: 'stale-status' }],
    notes: [expect.stringContaining('not UTF-8')],
  });
  expect(box.fails('adr-guard status 6 rejected', 2)).toContain('its name is not UTF-8');
});

it('judges the commit that is pushed, and not its replacement', () => {
  const box = guardedRepository().record(7).save();
  box.ok('git tag sound && git reset -q --hard HEAD~1');
  expect(box.record(6, CLAIMS_2).save().fails('git replace HEAD sound && git push -q')).toContain(
    'error[stale-status]',
  );
});

it.each(['--ff-only', '--no-ff'])('warns of a fault that only another remote has, after a merge with %s', (how) => {
  const box = guardedRepository();
  box.ok('git checkout -qb theirs');
  box.record(6, CLAIMS_2).save().ok('git update-ref refs/remotes/fork/main HEAD && git checkout -q main');
  const output = box.ok(`git merge -q ${how} --no-edit theirs && git push -q`);
  expect(output).toMatch(/warning\[stale-status\][\s\S]*another remote/);
});

it('does not miss a record that another branch adds, and does miss one that was deleted here', () => {
  const box = guardedRepository();
  box.ok('git checkout -qb other');
  box
    .record(6)
    .save()
    .ok(`git checkout -q main && git rm -q ${pathOf(3)}`);
  box.save().record(7, { context: 'See ADR-6 and ADR-3.' }).record(8, { context: 'This ADR supersedes ADR-6.' });
  expect(box.json('verify').findings).toMatchObject([
    { rule: 'unknown-reference', message: 'ADR-0003 matches no record' },
    { rule: 'unknown-target', severity: 'warning', spared: 'another branch has that record' },
  ]);
});

it('warns a commit that cites a record deleted earlier, and not one that cites a planned record', () => {
  const box = guardedRepository();
  box.ok(`git rm -q ${pathOf(3)}`);
  box.save().record(6, { context: 'See ADR-0003 and ADR-0007.' });
  const output = box.ok('git add -A && git commit -qm cite');
  expect(output).toContain('ADR-0003 matches no record');
  expect(output).not.toContain('ADR-0007 matches no record');
});
