import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/base/errors.js';
import { loosenings } from '../../src/repo/config/loosening.js';
import { toSettings } from '../../src/repo/config/schema.js';
import { blame, blameWriting, findingsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf, without } from '../support/records.js';

const BODY = '\n## Decision\n\nWe do it.\n';
const markdown = (head) => ({ 'docs/adr/0001-keep-a-log.md': `# 1. Keep a decision log\n\n${head}\n${BODY}` });
const withData = (data, fence = '---') => ({
  'docs/adr/0001-keep-a-log.md': `${fence}\n${data}\n${fence}\n# 1. Keep a decision log\n${BODY}`,
});
const rst = (head) => ({
  'docs/adr/0001-keep-a-log.rst': `1. Keep a decision log\n======================\n\n${head}\n\nDecision\n--------\n\nWe do it.\n`,
});
const asciidoc = (head) => ({
  'docs/adr/0001-keep-a-log.adoc': `= 1. Keep a decision log\n${head}\n\n== Decision\n\nWe do it.\n`,
});
const messagesOf = async (files, config, rule) =>
  (await verdictsOf(files, config)).filter((one) => one.rule === rule).map(({ message }) => message);

describe('missing-field', () => {
  const lacks = (files, name = 'Sponsors') => messagesOf(files, { requiredFields: [name] }, 'missing-field');

  it.each([
    ['a line', markdown('Sponsors: Ann')],
    ['a bold item', markdown('- **Sponsors**: Ann')],
    ['the singular', markdown('**Sponsor:** Ann')],
    ['both numbers', markdown('Sponsor(s): Ann')],
    ['a line of several', markdown('**Status:** Accepted | Sponsors: Ann')],
    ['a line below prose', markdown('Written at the spring meeting.\nSponsors: Ann')],
    ['bold with no colon', markdown('**Sponsors** Ann and Bo')],
    ['a definition list', markdown('Sponsors\n: Ann')],
    ['a list below', markdown('Sponsors:\n\n- Ann\n- Bo')],
    ['a nested list', markdown('- Sponsors:\n  - Ann')],
    ['a row', markdown('| | |\n|-|-|\n| Status | Accepted |\n| Sponsors | Ann |')],
    ['a column', markdown('| Status | Sponsors |\n|-|-|\n| Accepted | Ann |')],
    ['a section', markdown('## Sponsors\n\nAnn')],
    ['a link', markdown('Sponsors: <ann@example.com>')],
    ['names in brackets', markdown('Sponsors: [Ann, Bo]')],
    ['an answer of none', markdown('Sponsors: none')],
    ['YAML', withData('sponsors:\n  - Ann')],
    ['YAML tables', withData('sponsors:\n  - name: Ann\n    team: ops')],
    ['a YAML table', withData('sponsors:\n  lead: Ann')],
    ['TOML', withData('sponsors = ["Ann"]', '+++')],
    ['a field list', rst(':Sponsors: Ann')],
    ['an attribute', asciidoc(':sponsors: Ann')],
    ['a description list', asciidoc('\nSponsors:: Ann')],
  ])('finds it in %s', async (_, files) => {
    expect(await lacks(files)).toEqual([]);
  });

  it.each([
    ['code', markdown('```\nSponsors: Ann\n```')],
    ['a comment', markdown('<!-- Sponsors: Ann -->')],
    ['an option', markdown('## Options\n\n### Queues\n\nSponsors: Ann')],
  ])('does not take it from %s', async (_, files) => {
    expect(await lacks(files)).toEqual(['ADR-0001 has no "Sponsors" field, which `requiredFields` asks for']);
  });

  it.each([
    ['is empty', markdown('Sponsors:')],
    ['is empty', markdown('Sponsors:\n\nWe met in spring.')],
    ['is empty', markdown('- Sponsors:\n- Date: 2026-01-31')],
    ['is empty', markdown('Sponsors: <!-- who pays -->')],
    ['is empty', markdown('Sponsors: -')],
    ['is empty', markdown('## Sponsors')],
    ['is empty', withData('sponsors: []')],
    ['is empty', withData('sponsors: ""')],
    ['is empty', rst(':Sponsors:')],
    ...['TBD', 'TODO: ask', '???', '…', '[list everyone who pays]', '{sponsors}', '<names>', '{{ sponsors }}'].map(
      (value) => ['is still a placeholder', markdown(`Sponsors: ${value}`)],
    ),
  ])('says that it %s in %j', async (words, files) => {
    expect(await lacks(files)).toEqual([
      `the "Sponsors" field of ADR-0001 ${words}, and \`requiredFields\` asks for it`,
    ]);
  });

  it('knows a name in any spelling, and in another language', async () => {
    expect(await lacks(withData('decisionMakers: Ann'), 'Decision-makers')).toEqual([]);
    expect(await lacks(markdown('Status: Angenommen\nEntscheider: Ann'), 'Entscheider')).toEqual([]);
    expect(await lacks(markdown('Status: Angenommen\nEntscheider: Ann'), 'Deciders')).toEqual([]);
  });

  it('takes a dash for "none" in a relation', async () => {
    expect(await lacks(markdown('Supersedes: —'), 'Supersedes')).toEqual([]);
  });

  it.each([
    ['Status: Open', 0],
    ['> Superseded by https://example.com/adr/9', 0],
    ['Status: TBD', 1],
    ['Status: Proposed | Accepted | Rejected', 1],
    ['The status of the project is good.', 1],
  ])('judges the status in %j', async (head, count) => {
    const found = await findingsOf(markdown(head), { requiredFields: ['Status'] });
    expect(found.filter((one) => one.includes('missing-field'))).toEqual(Array(count).fill('error missing-field'));
  });

  it('blames a change for a new record and for a field that it takes away, and for nothing old', async () => {
    const config = { requiredFields: ['Sponsors'] };
    const sponsored = nygard(2).replace('## Status', 'Sponsors: Ann\n\n## Status');
    const log = { ...cleanLog(), [pathOf(2)]: sponsored };
    expect(await blame([log], { ...log, [pathOf(1)]: nygard(1, { context: 'More.' }) }, config)).toEqual([[], 4]);
    expect(await blameWriting(log, { [pathOf(6)]: nygard(6) }, config)).toEqual(['error missing-field']);
    expect(await blameWriting(log, { [pathOf(2)]: nygard(2) }, config)).toEqual(['error missing-field']);
  });
});

describe('disallowed-status', () => {
  const config = { allowedStatuses: ['Accepted', 'In review', 'Superseded by ADR-NNNN', 'Parked', '🟢', 'Banana'] };
  const found = (status) => findingsOf({ ...cleanLog(), [pathOf(6)]: nygard(6, { status }) }, config);

  it.each([
    'accepted',
    '✅ **Accepted** on 2026-01-31',
    'In Review',
    'Proposed 2026-01-02\n\nAccepted 2026-01-09',
    'Accepted 2026-01-09\n\nAmended 2026-03-01: it now covers mail',
    'Superceded by https://example.com/adr/9',
    '🟢',
    'Banana',
  ])('allows %j', async (status) => {
    expect(await found(status)).toEqual([]);
  });

  it.each(['Approved', 'Acepted', 'In progress', 'Accepted 2026-01-09\n\nDeprecated 2026-03-01', '🔴'])(
    'refuses %j, once',
    async (status) => {
      expect(await found(status)).toEqual(['error disallowed-status']);
    },
  );

  it('names the allowed word that means the same', async () => {
    const [verdict] = await verdictsOf(markdown('Status: Approved'), config);
    expect(verdict.help).toBe('write "Accepted"');
  });

  it('spares an old word, and blames a change to another', async () => {
    const log = { ...cleanLog(), [pathOf(2)]: nygard(2, { status: 'Approved' }) };
    const edited = (options) => blameWriting(log, { [pathOf(2)]: nygard(2, options) }, config);
    expect(await edited({ status: 'Approved', context: 'More.' })).toEqual([]);
    expect(await edited({ status: 'Adopted' })).toEqual(['error disallowed-status']);
  });
});

describe('file-name-pattern', () => {
  const config = { fileNamePattern: '^\\d{4}-[a-z-]+\\.md$' };
  const adding = (name, text = nygard(6)) => blameWriting(cleanLog(), { [`docs/adr/${name}`]: text }, config);

  it('refuses a name that does not match, once', async () => {
    expect(await adding('0006-Use_Queues.md')).toEqual(['error file-name-pattern']);
    expect(await adding('6-use-queues.md')).toEqual(['error file-name-pattern']);
  });

  it('judges a draft by the name that it will have', async () => {
    const draft = nygard('XXXX', { title: 'Use queues for mail', status: 'Proposed' });
    expect(await adding('XXXX-use-queues.md', draft)).toEqual([]);
    expect(await adding('XXXX-Use_Queues.md', draft)).toEqual(['error file-name-pattern']);
  });

  it('lets an old name take a new number', async () => {
    const log = { ...cleanLog(), 'docs/adr/0006-Use_Queues.md': nygard(6) };
    const moved = { ...cleanLog(), 'docs/adr/0007-Use_Queues.md': nygard(6).replace('# 6', '# 7') };
    expect(await blame([log], moved, config)).toEqual([[], 1]);
  });

  it('runs a pattern that would make others backtrack', async () => {
    const files = { [`docs/adr/0001-${'a'.repeat(200)}_.md`]: nygard(1) };
    expect(await findingsOf(files, { fileNamePattern: '^0001-(a+)+\\.md$' })).toEqual(['error file-name-pattern']);
  });

  it.each([
    ['(', 'missing closing )'],
    ['^(?!draft)', 'lookahead and backreferences are not supported, since they cannot run in linear time'],
    ['/^\\d+/', 'it is written between slashes'],
  ])('refuses the pattern %s', (fileNamePattern, cause) => {
    expect(() => toSettings({ fileNamePattern }, 'c.json')).toThrow(`\`fileNamePattern\` cannot be used: ${cause}`);
  });
});

describe('date-format', () => {
  const helpOn = async (files) =>
    (await verdictsOf(files, { isoDates: true })).map(({ rule, help }) => `${rule}: ${help}`);

  it.each([
    markdown('Date: 2026-01-31'),
    markdown('Date: 2026-01-31 (written later)'),
    withData('date: 2026-01-31T09:00:00Z'),
    markdown('Date: TBD\nStatus: Proposed'),
    markdown('Approved by: Ann\nReview date: after the launch'),
    markdown('## Context\n\nLaunch date: 3 May 2026'),
  ])('passes %j', async (files) => {
    expect(await helpOn(files)).toEqual([]);
  });

  it.each([
    [markdown('Date: 31 January 2026'), '2026-01-31'],
    [markdown('## Date\n\n2026/01/31'), '2026-01-31'],
    [markdown('Status: Angenommen\nDatum: 31.01.2026'), '2026-01-31'],
    [markdown('Last updated: Jan 31, 2026'), '2026-01-31'],
    [withData('date: 2026-1-31'), '2026-01-31'],
    [rst(':Date: 31/01/2026'), '2026-01-31'],
    [asciidoc(':date: 31/01/2026'), '2026-01-31'],
    [markdown('Date: 01/02/2026'), 'it as year-month-day, such as 2026-01-31'],
    [markdown('Date: 2026-02-30'), 'it as year-month-day, such as 2026-01-31'],
  ])('refuses %j, once', async (files, answer) => {
    expect(await helpOn(files)).toEqual([`date-format: write ${answer}`]);
  });
});

describe('unsettled-dependency', () => {
  const log = {
    ...cleanLog(),
    [pathOf(2)]: nygard(2, { status: 'Proposed' }),
    [pathOf(3)]: nygard(3, { status: 'Rejected' }),
  };
  const said = (text) => messagesOf({ ...log, [pathOf(6)]: text }, undefined, 'unsettled-dependency');
  const on = (number, state) => `ADR-0006 is accepted, but depends on ADR-000${number}, which is ${state}`;

  it.each([
    nygard(6, { status: `Accepted\n\nDepends on: ${linkTo(1)} (the log), ADR-2 and ADR-0003` }),
    nygard(6, { status: 'Accepted\n\nDepends on ADR-2, ADR-3' }),
    nygard(6, { status: 'Accepted\n\n**Requires:**\n\n- ADR-2: polling\n- ADR-3' }),
    nygard(6, { context: 'This decision depends on ADR-2 and ADR-3, and not on ADR-4.' }),
    `---\ndepends_on: [2, 3]\n---\n${nygard(6)}`,
    `${nygard(6)}\n## Dependencies\n\n- ${linkTo(2)}\n- ADR-3\n`,
  ])('reads %j', async (text) => {
    expect(await said(text)).toEqual([on(2, 'only proposed'), on(3, 'rejected')]);
  });

  it.each([
    nygard(6, { status: 'Proposed\n\nDepends on: ADR-2' }),
    nygard(6, { status: 'Accepted\n\nDepends on: ADR-1 (unlike ADR-3)' }),
    nygard(6, { status: 'Accepted\n\nDepends on: nothing, now that ADR-3 is rejected' }),
    nygard(6, { context: 'This decision no longer depends on ADR-3. The other option depends on ADR-2.' }),
    nygard(6, { status: 'Accepted\n\nDepends on: 2 servers' }),
  ])('is quiet about %j', async (text) => {
    expect(await said(text)).toEqual([]);
  });

  it('speaks at the change that retires the other record', async () => {
    const before = { ...cleanLog(), [pathOf(5)]: nygard(5, { status: 'Accepted\n\nDepends on: ADR-4' }) };
    const retired = { [pathOf(4)]: nygard(4, { status: 'Deprecated' }) };
    expect(await blameWriting(before, retired)).toEqual(['warning unsettled-dependency']);
  });
});

describe('overrides', () => {
  const files = {
    'docs/adr/0001-a.md': nygard(1),
    'shop/adr/0001-b.md': nygard(1, { title: 'Sell gift cards online' }),
    'shop/adr/old/0002-c.md': nygard(2),
  };
  const places = async (config) =>
    (await verdictsOf(files, config)).map(({ severity, at }) => `${severity} ${at.path}`).sort();

  it('holds a policy in its folders alone, and lets a later entry win', async () => {
    const overrides = [
      { dirs: ['./shop/'], requiredFields: ['Sponsors'] },
      { dirs: ['*/adr/old'], rules: { 'missing-field': 'warning' } },
    ];
    expect(await places({ overrides })).toEqual(['error shop/adr/0001-b.md', 'warning shop/adr/old/0002-c.md']);
  });

  it('lifts a policy, and switches on a rule that is off elsewhere', async () => {
    const lifted = { requiredFields: ['Sponsors'], overrides: [{ dirs: ['shop'], requiredFields: [] }] };
    expect(await places(lifted)).toEqual(['error docs/adr/0001-a.md']);
    expect(await places({ overrides: [{ dirs: ['docs'], requiredSections: ['Risks'] }] })).toEqual([
      'warning docs/adr/0001-a.md',
    ]);
    const frozen = { overrides: [{ dirs: ['docs/adr'], rules: { 'frozen-record': 'error' } }] };
    expect((await blame([files], without(files, 'shop/adr/0001-b.md'), frozen))[0]).toEqual([]);
    expect((await blame([files], without(files, 'docs/adr/0001-a.md'), frozen))[0]).toEqual(['error frozen-record']);
  });

  it.each([
    [
      { dirs: ['a'], requiredField: [] },
      'unknown key `overrides[0].requiredField`; the nearest valid one is `requiredFields`',
    ],
    [{ dirs: ['a'], rules: { 'frozen-records': 'error' } }, 'the nearest valid one is `frozen-record`'],
    [{ isoDates: true }, '`overrides[0].dirs` must be a list'],
  ])('refuses %j', (override, message) => {
    expect(() => toSettings({ overrides: [override] }, 'c.json')).toThrow(UserError);
    expect(() => toSettings({ overrides: [override] }, 'c.json')).toThrow(message);
  });

  it('counts as a loosening of the config, as a weaker policy does', () => {
    const strict = { requiredFields: ['Date', 'Owner'], allowedStatuses: ['Accepted'], isoDates: true };
    const lax = { requiredFields: ['Date'], allowedStatuses: ['Accepted', 'Done'], isoDates: true };
    const overrides = [{ dirs: ['shop'], isoDates: false }];
    expect(loosenings(toSettings(strict, 'c'), toSettings({ ...lax, overrides }, 'c'))).toEqual([
      '`requiredFields` loses Owner',
      '`allowedStatuses` gains Done',
      'in shop, `isoDates` is gone',
    ]);
  });
});
