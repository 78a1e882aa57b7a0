import { describe, expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const withConfig = (config, files = {}) => ({
  ...cleanLog(),
  'adr-guard.config.json': JSON.stringify(config),
  ...files,
});

describe('missing-decision', () => {
  const PUSH = 'git push -q origin topic';

  function withSchemaChange(config = { requireDecisionFor: ['db/**', '!db/seeds'] }) {
    const files = { [pathOf(3)]: nygard(3, { status: 'Rejected' }), 'db/old.sql': '-- ADR-0002\nselect 1;\n' };
    const box = guardedRepository(withConfig(config, files));
    box.ok('git checkout -qb topic');
    box.write({ 'db/orders.sql': 'create table orders ();\n' }).ok(COMMIT);
    return box;
  }

  it('blocks the push and `verify --base`, and neither the commit nor plain `verify`', () => {
    const box = withSchemaChange();
    expect(box.fails(PUSH)).toContain(
      'error[missing-decision]: the branch changes db/orders.sql, for which `requireDecisionFor` asks for a decision',
    );
    expect([box.rules('verify --base main'), box.rules('verify')]).toEqual([['missing-decision'], []]);
  });

  it.each([
    ['a new record', (box) => box.record(6, { status: 'Proposed' }).ok(COMMIT)],
    ['a commit message', (box) => box.ok('git commit -q --allow-empty -m "Follow ADR-2"')],
    ['an added line', (box) => box.write({ 'src/orders.ts': '// As ADR-0002 decided.\n' }).ok(COMMIT)],
    ['a trailer', (box) => box.ok('git commit -q --allow-empty -m Orders -m "No-Decision: only a new table"')],
  ])('is answered by %s, also for later pushes', (_, answer) => {
    const box = withSchemaChange();
    answer(box);
    expect(box.ok(PUSH)).toBe('');
    expect(box.write({ 'db/more.sql': 'select 2;\n' }).ok(`${COMMIT} && ${PUSH}`)).toBe('');
    expect(box.ok('git checkout -q main && git merge -q --no-ff -m Merge topic && git push -q')).toBe('');
  });

  it.each([
    [
      'a rejected record',
      'git commit -q --allow-empty -m "Follow ADR-3"',
      'it cites only records that are not in force: ADR-0003',
    ],
    [
      'a trailer with no reason',
      'git commit -q --allow-empty -m Orders -m "No-Decision:" -m Later',
      'missing-decision',
    ],
    ['a citation that only moves', `git mv db/old.sql db/new.sql && ${COMMIT}`, 'db/new.sql and 2 more'],
    ['a record that only moves', `git mv ${pathOf(1)} docs/adr/0001-log.md && ${COMMIT}`, 'missing-decision'],
  ])('is not answered by %s', (_, command, words) => {
    const box = withSchemaChange();
    box.ok(command);
    expect(box.fails(PUSH)).toContain(words);
  });

  it('leaves alone what is left out, what is pushed already, and what the default branch brings', () => {
    const box = withSchemaChange();
    box.ok('git push -q --no-verify origin topic && git checkout -q main');
    box.write({ 'db/main.sql': 'select 3;\n' }).save().ok('git push -q --no-verify && git checkout -q topic');
    box.write({ 'db/seeds/a.sql': 'select 4;\n' }).ok(`${COMMIT} && git merge -q -m Merge main`);
    expect(box.ok(PUSH)).toBe('');
  });

  it('judges the work tree under `verify --base`, and a direct push to the default branch', () => {
    const box = guardedRepository(withConfig({ requireDecisionFor: ['db'] }, { 'db/old.sql': 'select 1;\n' }));
    expect(box.write({ 'db/old.sql': 'select 1;\n' }).rules('verify --base main')).toEqual([]);
    box.ok('rm db/old.sql');
    expect(box.rules('verify --base main')).toEqual(['missing-decision']);
    expect(box.fails(`${COMMIT} && git push -q`)).toContain('missing-decision');
  });

  it("asks for a record of an override's own log", () => {
    const box = withSchemaChange({ overrides: [{ dirs: ['data/adr'], requireDecisionFor: ['db'] }] });
    box.record(6).ok(COMMIT);
    expect(box.fails(PUSH)).toContain('asks for a decision in data/adr');
    expect(box.write({ 'data/adr/0001-keep-orders.md': nygard(1) }).ok(`${COMMIT} && ${PUSH}`)).toBe('');
  });
});

describe('frozen-record', () => {
  const frozen = () => guardedRepository(withConfig({ rules: { 'frozen-record': 'error' } }));

  it('leaves a record open on its branch until it lands', () => {
    const box = frozen();
    box.ok('git checkout -qb topic');
    box.record(6).record(7).ok(`${COMMIT} && git push -q origin topic`);
    box.record(6, { decision: 'We do it well.' }).ok(`git rm -q ${pathOf(7)} && ${COMMIT} && git push -q origin topic`);
    expect(box.record(2, { decision: 'We skip it.' }).fails(COMMIT)).toContain('frozen-record');
    box.ok('git reset -q --hard && git checkout -q main && git merge -q topic');
    expect(box.record(6).fails(COMMIT)).toContain('"well" is removed');
  });

  it('blocks the push of a forced commit, and lets the words be put back', () => {
    const box = frozen();
    box.ok('git checkout -qb topic');
    box.record(2, { decision: 'We skip it.' }).save();
    expect(box.fails('git push -q origin topic')).toContain('frozen-record');
    expect(box.record(2).ok(`${COMMIT} && git push -q origin topic`)).toBe('');
  });

  it("lets a branch take the default branch's words without a merge", () => {
    const box = frozen();
    box.ok('git branch topic');
    box.record(2, { decision: 'We do it well.' }).save().ok('git push -q --no-verify && git checkout -q topic');
    expect(box.record(2, { decision: 'We do it well.' }).ok(`${COMMIT} && git push -q origin topic`)).toBe('');
  });

  it('gives a command that brings a deleted record back', () => {
    const box = frozen();
    const restore = /`(git checkout .*?)`/.exec(box.fails(`git rm -q ${pathOf(2)} && ${COMMIT}`))[1];
    expect(box.ok(`${restore} && git status --short`)).toBe('');
  });
});

describe('policy', () => {
  it('shows the policy and what breaks it, writes it once, and then holds new records to it', () => {
    const box = guardedRepository(cleanLog(7));
    box.ok(`git mv ${pathOf(7)} docs/adr/0007-Odd_Name.md`);
    box.save();
    const shown = box.ok('adr-guard policy');
    expect(shown).toContain('violated by 1 of 7 records\n      docs/adr/0007-Odd_Name.md');
    expect(box.has('adr-guard.config.json')).toBe(false);
    const { config } = box.json('policy');
    expect(box.ok(`adr-guard policy --write && ${COMMIT}`)).toContain('created adr-guard.config.json');
    expect(JSON.parse(box.read('adr-guard.config.json'))).toEqual(config);
    expect(box.json('policy --write')).toMatchObject({ config, changes: [] });
    expect(box.record(8, { status: 'Approved' }).fails(COMMIT)).toContain('disallowed-status');
  });

  it('names an override that covers nothing', () => {
    const box = repository(withConfig({ overrides: [{ dirs: ['doc/adr'], isoDates: true }] }));
    expect(box.json('verify').notes).toEqual([
      '`overrides` names doc/adr, which contains no file; correct or remove that entry',
    ]);
  });
});

it('filters `list` and `search` by tag, and `list` by category', () => {
  const tagged = (number, fields) =>
    nygard(number, { context: 'Mail is slow.' }).replace('## Status', `${fields}\n\n## Status`);
  const box = repository({
    ...cleanLog(),
    [pathOf(2)]: tagged(2, 'Tags: Mail, Cloud Platform\nCategory: Backend'),
    [pathOf(3)]: tagged(3, 'Tags: mail'),
    [pathOf(4)]: tagged(4, ''),
  });
  const numbers = (flags) => box.json(`list ${flags}`).records.map(({ number }) => number);
  expect(['--tag MAIL', '--tag mail --tag cloud-platform', '--category backend'].map(numbers)).toEqual([
    [2, 3],
    [2],
    [2],
  ]);
  expect(box.json('search slow --tag cloud-platform')).toMatchObject({
    results: [{ path: pathOf(2), tags: ['Mail', 'Cloud Platform'] }],
    matches: 1,
  });
  expect(box.ok('adr-guard list --tag male')).toContain(
    'no record has the tag male; the log has Mail and Cloud Platform\n',
  );
});
