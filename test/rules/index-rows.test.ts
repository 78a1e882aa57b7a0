import { describe, expect, it } from 'vitest';
import { remedyText } from '../../src/base/remedy.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { auditChange, blameWriting, findingsOf } from '../support/memory.js';
import { cleanLog, linkTo, nameOf, nygard, pathOf, upTo } from '../support/records.js';

const LOG = cleanLog(8);
const NINTH = { [pathOf(9)]: nygard(9) };
const STALE = ['warning stale-index'];
const README = 'docs/adr/README.md';
const table = (header: string, rows: string[]): string =>
  `${[header, header.replace(/[^|]+/g, '---'), ...rows].map((row) => `| ${row} |\n`).join('')}\n`;
const index = (numbers: number[], statusOf = (_: number): string => 'Accepted'): string =>
  `# Log\n\n${table(
    'ADR | Status',
    numbers.map((n) => `${linkTo(n)} | ${statusOf(n)}`),
  )}`;
const withPage = (text: string) => ({ ...LOG, [README]: text });
const withTable = (header: string, row: (n: number) => string) =>
  withPage(`# Log\n\n${table(header, upTo(8).map(row))}`);
const titleOf = (n: number): string => nameOf(n).slice(5, -3).replaceAll('-', ' ');
const verdicts = async (base, files) => (await auditChange([base], { ...base, ...files })).verdicts;

describe("a row's status", () => {
  it.each([
    ['Id | Task | Status | Notes', `T-12 | Wire it up | Rejected | As agreed in ${linkTo(3)}`],
    ['Id | Task | Status | Notes', `T-3 | Wire it up | Rejected | ${linkTo(3)}`],
    ['Id | Task | Status | Notes', `12 | Wire it up | Draft | ${linkTo(3)}`],
    ['Risk | ADR | Status', `The vendor folds | ${linkTo(3)} | Open`],
    ['Task | Status', `Try out the idea of ${linkTo(3)} | Rejected`],
    ['ADR | Title | Status | By', `0002 | An old plan | Superseded | ${linkTo(3)}`],
    ['ADR | Implementation', `${linkTo(3)} | Pending`],
    ['ADR | Status | Review', `${linkTo(3)} | Accepted in part | Pending`],
    ['ADR | Review | Status', `${linkTo(3)} | Pending | Accepted`],
    ['ADR | From | To', `${linkTo(3)} | Proposed | Accepted`],
    ['Point | Status', `[Point 2](${nameOf(3)}#decision) | Superseded`],
  ])("is not the record's under %s: %s", async (header, row) => {
    expect(await findingsOf(withPage(`${index(upTo(8))}## More\n\n${table(header, [row])}`))).toEqual([]);
  });

  it.each<[string, (n: number) => string]>([
    ['Status | No | Link', (n) => `${n === 3 ? 'Proposed' : 'Accepted'} | ${n} | [read](${nameOf(n)})`],
    ['Area | Link | Status', (n) => `Shop | [${titleOf(n)}](${nameOf(n)}) | ${n === 3 ? 'Proposed' : 'Accepted'}`],
    ['Decision | Status | Link', (n) => `A choice | ${n === 3 ? 'Proposed' : 'Accepted'} | ${linkTo(n)}`],
    ['What | Where it stands', (n) => `${titleOf(n)} (${linkTo(n)}) | ${n === 3 ? 'Proposed' : 'Accepted'}`],
    ['Date | Link | Status', (n) => `2024-01-02 | ${linkTo(n)} | ${n === 3 ? 'Proposed' : 'Accepted'}`],
  ])("is the record's under %s", async (header, row) => {
    expect(await findingsOf(withTable(header, row))).toEqual(STALE);
  });

  it.each([
    `Supersedes the nightly export`,
    `Superseded orders are kept for a year`,
    `Replaced the cron job with a queue`,
    `Rejected mail goes to a second queue`,
    `Deprecated endpoints - how we retire them`,
    `Open-source licence`,
  ])('is not a summary such as "%s"', async (summary) => {
    const items = upTo(8).map((n) => `- ${linkTo(n)}: ${n === 3 ? summary : 'A choice'}\n`);
    expect(await findingsOf(withPage(`# Log\n\n${items.join('')}`))).toEqual([]);
    expect(await findingsOf(withTable('ADR | Summary', (n) => `${linkTo(n)} | ${n === 3 ? summary : ''}`))).toEqual([]);
  });

  it.each(['Superseded', 'Rejected'])('is not overwritten where it says %s before the record does', async (status) => {
    const page = { [README]: index(upTo(8), (n) => (n === 3 ? status : 'Accepted')) };
    const [verdict] = await verdicts(withPage(index(upTo(8))), page);
    expect(remedyText(verdict.help)).toMatch(/^if the index is right, bring the record up to date/);
    const { files, notes } = await afterEdit({ ...LOG, ...page }, EDITS.fix());
    expect(files[README]).toBe(page[README]);
    expect(notes).toEqual([expect.stringContaining('the index may be right, and the record out of date')]);
  });
});

describe('a missing row', () => {
  it.each([
    `## Risks\n\n${table('Risk | Answer', [`The vendor folds | ${linkTo(8)}`])}`,
    `## To do\n\n${table('Id | Notes', [`T-1 | Follows from ${linkTo(8)}`])}`,
    `## Start here\n\n- ${linkTo(8)}\n`,
  ])('belongs to the index and not to what follows it, case %#', async (rest) => {
    const base = withPage(index(upTo(8)) + rest);
    expect((await verdicts(base, NINTH)).map(({ at }) => at.line)).toEqual([12]);
    expect((await afterEdit({ ...base, ...NINTH }, EDITS.fix())).files[README]).toBe(index(upTo(9)) + rest);
    const { files } = await afterEdit(base, EDITS.new('Cache the price list'));
    expect(files[README].split('\n')[12]).toContain('0009-cache-the-price-list.md');
  });

  it('is missed in a table of topics, and not in one of tasks', async () => {
    const topics = withTable('Topic | See', (n) => `Some topic | ${linkTo(n)}`);
    const tasks = withTable('Id | Notes', (n) => `T-2${n} | Follows from ${linkTo(n)}`);
    expect(await blameWriting(topics, NINTH)).toEqual(STALE);
    expect(await blameWriting(tasks, NINTH)).toEqual([]);
  });

  it.each([
    `${index(upTo(8)).trimEnd()}\n| 9 | Accepted |\n`,
    `${index(upTo(8))}## Searches\n\n${table('ADR | Title', ['0009 | Throttling'])}`,
    `${index(upTo(8))}- ADR-0009: Throttling\n`,
    `${index(upTo(8))}- \`${nameOf(9)}\`\n`,
  ])('is not one that only lacks its link, case %#', async (page) => {
    expect(await blameWriting(withPage(index(upTo(8))), { ...NINTH, [README]: page })).toEqual([]);
    expect(await findingsOf({ ...withPage(page), ...NINTH })).toEqual(STALE);
    expect((await afterEdit({ ...withPage(page), ...NINTH }, EDITS.fix())).files[README]).toBe(page);
  });

  it('is not made up for by a row that kept its number for another decision', async () => {
    const base = withPage(index(upTo(8)) + table('ADR | Planned', ['0009 | Choose some payment provider']));
    expect((await verdicts(base, NINTH)).map(({ message }) => message)).toEqual([
      'the index lists ADR-0009 under another title, and without a link',
    ]);
  });

  it('is not blamed on a change where a page outside the log only lacks the link', async () => {
    const page = `${index(upTo(8)).replaceAll('](', '](adr/').trimEnd()}\n| 0009 | Accepted |\n`;
    expect(await blameWriting({ ...LOG, 'docs/overview.md': page }, NINTH)).toEqual([]);
  });

  it('is not made up for by the ninth of some other things', async () => {
    const base = withPage(index(upTo(8)) + table('# | Question', ['9 | Who pays?']));
    expect(await blameWriting(base, NINTH)).toEqual(STALE);
  });

  it('is left to verify once the page has missed the three latest records', async () => {
    expect(await blameWriting(withPage(index(upTo(6))), NINTH)).toEqual(STALE);
    expect(await blameWriting(withPage(index([1, 2, 6, 7, 8])), NINTH)).toEqual(STALE);
    expect(await blameWriting(withPage(index(upTo(5))), NINTH)).toEqual([]);
    expect(await blameWriting(withPage(index(upTo(5))), { ...NINTH, [README]: index(upTo(8)) })).toEqual(STALE);
    expect(await findingsOf({ ...withPage(index(upTo(5))), ...NINTH })).toHaveLength(4);
  });

  it('is not missed on a page whose front matter names its generator', async () => {
    const page = `---\ntitle: Log\ngenerated_by: tools/list.sh\n---\n\n${index(upTo(8))}`;
    expect(await findingsOf({ ...withPage(page), ...NINTH })).toEqual([]);
  });
});
