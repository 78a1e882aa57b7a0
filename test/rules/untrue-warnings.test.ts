import { describe, expect, it } from 'vitest';
import { blameWriting, findingsOf } from '../support/memory.js';
import { cleanLog, linkTo, nameOf, nygard, pathOf, upTo } from '../support/records.js';

const STALE = ['warning stale-index'];
const README = 'docs/adr/README.md';
const added = (number, options = {}) => ({ [pathOf(number)]: nygard(number, options) });

describe('a site whose pages are named x.html.md', () => {
  const page = (number) => nameOf(number).replace('.md', '');
  const site = (options) => ({
    'config.rb': '',
    'docs/guides/mail.html.md.erb': '# Mail\n',
    ...Object.fromEntries(upTo(5).map((n) => [`docs/adr/${page(n)}.html.md`, nygard(n, n === 2 ? options : {})])),
  });

  it.each([`../${page(4)}`, `../${page(4)}/`, `/adr/${page(4)}/`, `${page(4)}.html`])(
    'leads %s to the record',
    async (url) => {
      expect(await findingsOf(site({ context: `See [the other](${url}).` }))).toEqual([]);
      expect(await findingsOf(site({ status: `Superseded by [the other](${url})` }))).toEqual(
        await findingsOf(site({ status: `Superseded by [the other](${page(4)}.html.md)` })),
      );
    },
  );

  it('has other pages, and lacks some', async () => {
    expect(await findingsOf(site({ context: 'See [mail](../../guides/mail/).' }))).toEqual([]);
    expect(await findingsOf(site({ context: 'See [post](../../guides/post/).' }))).toEqual(['warning broken-link']);
  });
});

describe('a page outside the log', () => {
  const list = (paths) => `# Notes\n\n${paths.map((path) => `- [A record](${path.replace('docs/', '')})\n`).join('')}`;
  const first = (count) => list(upTo(count).map((n) => pathOf(n)));

  it('is an index of a young log only by its name', async () => {
    expect(await blameWriting({ ...cleanLog(3), 'docs/survey.md': first(3) }, added(4))).toEqual([]);
    expect(await blameWriting({ ...cleanLog(3), 'docs/DECISIONS.md': first(3) }, added(4))).toEqual(STALE);
    expect(await blameWriting({ ...cleanLog(4), 'docs/survey.md': first(4) }, added(5))).toEqual(STALE);
  });

  it('is no index for citing all of one folder', async () => {
    const filed = (n) => `docs/adr/billing/00${n}-pick-${n}.md`;
    const record = (path, n) => [path, nygard(n, { title: `Pick ${n}` })];
    const billing = upTo(6).map((n) => n + 20);
    const base = Object.fromEntries([
      ...upTo(20).map((n) => record(pathOf(n, `Pick ${n}`), n)),
      ...billing.map((n) => record(filed(n), n)),
      ['docs/billing.md', list(billing.map(filed))],
    ]);
    expect(await blameWriting(base, Object.fromEntries([record(filed(27), 27)]))).not.toContain(STALE[0]);
  });
});

describe('a row', () => {
  const index = (third) =>
    `| Record | Status |\n|---|---|\n${upTo(5)
      .map((n) => `| ${linkTo(n)} | ${n === 3 ? third : ''} |\n`)
      .join('')}`;

  it.each([
    [`廃止（${linkTo(4)}）`, `廃止（${linkTo(4)} により置換）`, false],
    ['Deprecated', `Deprecated (superseded by ${linkTo(4)})`, false],
    ['Deprecated', 'Accepted', true],
    ['Accepted', `Accepted, superseded by ${linkTo(4)}`, true],
  ])('that says %s of a record that says %s is stale: %s', async (row, status, isStale) => {
    const found = await findingsOf({ ...cleanLog(), ...added(3, { status }), [README]: index(row) });
    expect(found.includes('warning stale-index')).toBe(isStale);
  });

  it('is not asked of a change for a second file under a listed id', async () => {
    const second = { 'docs/adr/0003-measurements.md': nygard(3, { title: 'Measurements' }) };
    expect(await blameWriting({ ...cleanLog(), [README]: index('') }, second)).not.toContain(STALE[0]);
  });
});

describe('left to plain verify', () => {
  it.each([
    ['the next number', added(7, { context: 'A later ADR-0008 may follow.' }), 'unknown-reference'],
    ['a number that was passed over', added(7, { context: 'ADR-0006 was dropped.' }), 'unknown-reference'],
    ['another separator', { [pathOf(6).replace('0006-', '0006_')]: nygard(6) }, 'odd-file-name'],
  ])('is %s', async (_, files, rule) => {
    expect(await blameWriting(cleanLog(), files)).toEqual([]);
    expect(await findingsOf({ ...cleanLog(), ...files })).toEqual([`warning ${rule}`]);
  });
});

it.each([
  ['Tentative', []],
  ['Accepted', ['warning leftover-placeholder']],
])('weighs an open point in a record that is %s', async (status, expected) => {
  expect(await blameWriting(cleanLog(), added(6, { status, context: 'TBD' }))).toEqual(expected);
});

it('does not blame an edit for a section that was missing before the log had the habit', async () => {
  const lacking = nygard(2).replace('## Decision\n', '');
  const base = { ...cleanLog(4), [pathOf(2)]: lacking };
  const after = { [pathOf(2)]: `${lacking}\nOne more line.\n`, ...added(5) };
  expect(await findingsOf({ ...base, ...after })).toEqual(['warning missing-section']);
  expect(await blameWriting(base, after)).toEqual([]);
});

describe('a new record', () => {
  const dated = (date) => nygard(6).replace('## Status', `Date: ${date}\n\n## Status`);
  const sixth = (text) => ({ [pathOf(6)]: text });

  it.each([
    ['a hint beside its date', sixth(dated('2024-03-05 (yyyy-mm-dd)'))],
    ['references still to come', sixth(`${nygard(6)}\n## References\n\n- TBD\n`)],
    ['a hidden template beside it', { 'docs/adr/.template.md': nygard(0, { title: 'Title', context: 'TBD' }) }],
    ['its choice in bold', added(6, { status: 'Proposed | **Accepted** | Rejected' })],
  ])('has no fault for %s', async (_, files) => {
    expect(await findingsOf({ ...cleanLog(), ...files })).toEqual([]);
  });

  it.each([
    ['Acepted', ['warning unknown-status']],
    ['Simmering', []],
  ])('with the status %s interrupts with %j', async (status, expected) => {
    expect(await blameWriting(cleanLog(), added(6, { status }))).toEqual(expected);
    expect(await findingsOf({ ...cleanLog(), ...added(6, { status }) })).toEqual(['warning unknown-status']);
    const strict = { rules: { 'unknown-status': 'error' } };
    expect(await blameWriting(cleanLog(), added(6, { status }), strict)).toEqual(['error unknown-status']);
  });

  it.each([
    ['missing-section', nygard(6).replace('## Consequences\n', '')],
    ['conflicting-status', `---\nstatus: deprecated\n---\n${nygard(6, { status: 'Rejected' })}`],
  ])('leaves a slight %s to plain verify', async (rule, text) => {
    expect(await blameWriting(cleanLog(), sixth(text))).toEqual([]);
    expect(await findingsOf({ ...cleanLog(), ...sixth(text) })).toEqual([`warning ${rule}`]);
  });

  it('that repeats a number and a title is one fault', async () => {
    expect(await blameWriting(cleanLog(), { 'docs/adr/0003-again.md': nygard(3) })).toEqual(['error duplicate-number']);
  });
});

it.each([
  ['Retired', 'Withdrawn', []],
  ['Abandoned', 'Rolled back', []],
  ['Rejected', 'Deprecated', STALE],
  ['Accepted', 'Withdrawn', STALE],
])('holds a row that says %s against a record that says %s', async (listed, status, expected) => {
  const rows = upTo(4).map((n) => `| ${linkTo(n)} | ${n === 2 ? listed : 'Accepted'} |`);
  const index = ['# Decisions', '', '| Record | Status |', '| --- | --- |', ...rows, ''].join('\n');
  expect(await findingsOf({ ...cleanLog(4), ...added(2, { status }), [README]: index })).toEqual(expected);
});
