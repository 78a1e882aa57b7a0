import { expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { CLAIMS_2, cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const withRecords = (records) => ({
  ...cleanLog(),
  ...Object.fromEntries(
    Object.entries(records).map(([number, options]) => [pathOf(number), options.text ?? nygard(number, options)]),
  ),
});
const conflicted = (number, options) => ({ text: `---\nstatus: proposed\n---\n${nygard(number, options)}` });

it.each([
  [
    'the two records name different successors',
    { 2: { status: 'Superseded by ADR-3' }, 4: CLAIMS_2 },
    'both ADR-0003 and ADR-0004',
  ],
  ['two records claim one', { 3: CLAIMS_2, 4: CLAIMS_2 }, 'both ADR-0003 and ADR-0004'],
  ['the successor is no record', { 2: { status: 'Superseded by #12' }, 4: CLAIMS_2 }, 'names a successor other than'],
  ["the old record's statuses conflict", { 2: conflicted(2), 4: CLAIMS_2 }, 'is both "proposed" and "Accepted"'],
  [
    "the new record's statuses conflict",
    { 4: { text: `---\nstatus: accepted\n---\n${nygard(4, { ...CLAIMS_2, status: 'Rejected' })}` } },
    'is both',
  ],
  ['the claim is not plain', { 4: { context: 'This effectively supersedes ADR-2.' } }, 'neither record clearly says'],
  [
    'the claim may not hold yet',
    { 4: { context: 'This supersedes ADR-2 from January 2099.' } },
    'takes effect only on January 2099',
  ],
  [
    'its day is in brackets',
    { 4: { status: 'Accepted\n\nSupersedes ADR-2 (effective 30/06/2099)' } },
    'takes effect only on',
  ],
  [
    'the old record says both all and a part',
    { 2: { status: 'Accepted\n\nSuperseded in part by ADR-4', context: 'This ADR is superseded by ADR-4.' } },
    'other text says only a part',
  ],
  [
    'a page is about the record in its heading',
    { 4: { text: nygard(4, { context: 'We split ADR-0002 in two.' }).replace('4. ', 'ADR-0002 ') } },
    'its text mentions ADR-0002 too',
  ],
  ['only a third record says so', { 5: { context: 'ADR-4 supersedes ADR-2.' } }, 'neither record clearly says'],
  ['the direction may be the other', { 4: { status: 'Superseded ADR-2' } }, 'is the earlier record'],
  [
    'a link fits two records',
    { 4: { context: 'See [it](0003-poll-for-new-mail.md).' } },
    "one record's number and another's name",
  ],
])('changes nothing, and says why, where %s', async (_, records, reason) => {
  const before = withRecords(records);
  const { files, notes } = await afterEdit(before, EDITS.fix());
  expect([files, notes.join('\n')]).toEqual([before, expect.stringContaining(reason)]);
});

it('takes no example for a claim', async () => {
  const before = withRecords({ 4: { context: `For example:\n\n${CLAIMS_2.context}` } });
  expect(await afterEdit(before, EDITS.fix())).toEqual({ files: before, notes: [] });
});

it("leaves a heading alone while the file's number is held twice", async () => {
  const before = { ...cleanLog(), 'docs/adr/0005-queue-mail.md': nygard(6) };
  expect(await afterEdit(before, EDITS.fix())).toEqual({
    files: before,
    notes: [expect.stringContaining('the heading may be')],
  });
});

it.each([
  ['a split that the old record states', { 2: { status: 'Superseded by ADR-3 and ADR-4' } }, [3, 4]],
  ['a claim whose day has come', { 4: { context: 'This supersedes ADR-2 as of 2020-03-01.' } }, [2]],
  ['a claim beside a mere proposal', { 3: { ...CLAIMS_2, status: 'Proposed' }, 4: CLAIMS_2 }, [2]],
])('mends %s', async (_, records, numbers) => {
  const before = withRecords(records);
  const { files } = await afterEdit(before, EDITS.fix());
  expect(Object.keys(files).filter((path) => files[path] !== before[path])).toEqual(
    numbers.map((number) => pathOf(number)),
  );
});

it('keeps the row of a record whose statuses conflict, and still lists a new one', async () => {
  const PAGE = 'docs/adr/README.md';
  const page = (await afterEdit(cleanLog(), EDITS.index())).files[PAGE];
  const before = { ...withRecords({ 2: conflicted(2) }), [PAGE]: page };
  expect((await afterEdit(before, EDITS.fix())).files[PAGE]).toBe(page);
  const grown = (await afterEdit({ ...before, [pathOf(6)]: nygard(6) }, EDITS.fix())).files[PAGE];
  expect([grown.includes('ADR-0006'), grown.replace(/.*ADR-0006.*\n/, '')]).toEqual([true, page]);
});

it('files no record under the heading of another status', async () => {
  const before = {
    ...withRecords({ 5: { status: 'Rejected' } }),
    'docs/adr/README.md': `## Accepted\n\n${[1, 2, 3, 4].map((number) => `- ${linkTo(number)}\n`).join('')}`,
  };
  expect(await afterEdit(before, EDITS.fix())).toEqual({
    files: before,
    notes: [expect.stringContaining('no rows for the status of ADR-0005')],
  });
});

it('keeps a part that the old record names beside its whole successor a part', async () => {
  const files = withRecords({ 2: { status: 'Superseded by ADR-3\n\nSuperseded in part by ADR-4' } });
  expect((await afterEdit(files, EDITS.fix())).files[pathOf(4)]).toContain('Supersedes in part');
});

it('says in a dry run which findings would remain, and fails as the unmended log does', () => {
  const box = repository(withRecords({ 4: CLAIMS_2, 5: { context: 'Compare ADR-0040.' } }));
  const { ok, findings, remaining } = box.json('verify --fix --dry-run');
  expect([ok, findings.length, remaining.map(({ rule }) => rule)]).toEqual([false, 2, ['unknown-reference']]);
  const text = box.fails('adr-guard verify --fix --dry-run');
  expect(text).toMatch(/\+Superseded by[\s\S]*unknown-reference[\s\S]*1 warning would remain/);
  expect([text.includes('stale-status'), box.ok('git status --porcelain')]).toEqual([false, '']);
});
