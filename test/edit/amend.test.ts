import { describe, expect, it } from 'vitest';
import { painter } from '../../src/report/colour.js';
import { renderGraph } from '../../src/report/graph.js';
import { listingText } from '../../src/report/table.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { blame, blameWriting, findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';

const LOG = cleanLog(6);
const AMENDS_2 = { [pathOf(6)]: nygard(6, { status: `Accepted\n\nAmends ${linkTo(2)}` }) };

async function pairsIn(files) {
  const numberOf = (path) => Number(/\d+/.exec(path));
  const { amendments, supersessions } = await listingOf(files);
  expect(supersessions).toEqual([]);
  return amendments.map((pair) => `${numberOf(pair.new)}>${numberOf(pair.old)}${pair.pending ? '?' : ''}`).join(' ');
}

describe('reading', () => {
  it.each([
    [6, { context: 'This ADR amends ADRs 2 and 3.' }, '6>2 6>3'],
    [6, { context: 'It amends, without superseding, the limits in ADR-2.' }, '6>2'],
    [6, { context: 'This is an amendment to ADR-2. ADR-3 is amended as follows.' }, '6>2 6>3'],
    [6, { status: 'Accepted\n\nAmended: 2025-03-01 (see ADR-2)' }, ''],
    [6, { status: 'Proposed\n\nAmends: ADR-2' }, '6>2?'],
    [6, { status: 'Rejected\n\nAmends: ADR-2' }, ''],
    [2, { status: 'Accepted (amended by ADR-6)' }, '6>2'],
    [2, { status: 'amended-in-part by 0006' }, '6>2'],
    [3, { context: 'ADR-2, as amended by ADR-6, holds.' }, '6>2'],
    [6, { context: 'This does not amend ADR-2. A later record may amend ADR-3.' }, ''],
    [6, { context: 'ADR-2 (amended 2025-03-01) holds.\n\n### Amendment\n\nSee ADR-3.' }, ''],
  ])('record %i with %j gives %j', async (number, options, pairs) => {
    expect(await pairsIn({ ...LOG, [pathOf(number)]: nygard(number, options) })).toBe(pairs);
  });
});

describe('a missing link back', () => {
  it('is told to the change that adds the amendment, and to no other', async () => {
    expect(await blameWriting(LOG, AMENDS_2)).toEqual(['warning one-sided-amendment']);
    expect(await findingsOf({ ...LOG, ...AMENDS_2 })).toEqual([]);
    expect(await blame([{ ...LOG, ...AMENDS_2 }], { ...LOG, ...AMENDS_2, [pathOf(7)]: nygard(7) })).toEqual([[], 0]);
  });

  it('waits until the proposal is accepted', async () => {
    const proposed = { [pathOf(6)]: AMENDS_2[pathOf(6)].replace('Accepted', 'Proposed') };
    expect(await blameWriting(LOG, proposed)).toEqual([]);
    expect(await blameWriting({ ...LOG, ...proposed }, AMENDS_2)).toEqual(['warning one-sided-amendment']);
  });

  it('is no fault where the log never links back', async () => {
    const habit = Object.fromEntries(
      [4, 5].map((number) => [pathOf(number), nygard(number, { context: 'Amends ADR-1.' })]),
    );
    expect(await blameWriting({ ...LOG, ...habit }, AMENDS_2)).toEqual([]);
  });
});

describe('writing', () => {
  const styled = (write) =>
    Object.fromEntries([2, 6].map((number) => [pathOf(number), write(`# ${number}. Choice ${number}\n`)]));

  it.each([
    ['a section', LOG, 'Accepted\n\nAmended by [6. Rotate'],
    ['fields', styled((title) => `${title}\n- **Status:** Accepted\n`), '- **Amended by:** ['],
    [
      'front matter',
      styled((title) => `---\nstatus: accepted\namended_by: []\n---\n${title}`),
      'amended_by: [ADR-0006]',
    ],
    ['no status', styled((title) => `${title}\nWords.\n`), 'Amended by ['],
  ])('with %s writes both sides once, and changes no status', async (_, before, written) => {
    const { files } = await afterEdit(before, EDITS.amend(2, 6));
    expect(files[pathOf(2)]).toContain(written);
    expect(await pairsIn({ ...files, [pathOf(2)]: before[pathOf(2)] })).toBe('6>2');
    expect((await listingOf(files)).records).toEqual((await listingOf(before)).records);
    expect((await afterEdit(files, EDITS.amend(2, 6))).files).toEqual(files);
  });

  it.each([
    [2, 2, {}, 'cannot amend itself'],
    [6, 2, AMENDS_2, 'already amends'],
    [2, 6, { [pathOf(6)]: nygard(6, { status: 'Rejected' }) }, 'amends nothing'],
    [2, 6, { [pathOf(2)]: nygard(2, { status: 'Superseded by ADR-4' }) }, 'nothing of it is left'],
  ])('refuses to amend %i by %i, case %#', async (older, newer, files, reason) => {
    await expect(afterEdit({ ...LOG, ...files }, EDITS.amend(older, newer))).rejects.toThrow(reason);
  });

  it('leaves the old record alone until a new proposal is accepted', async () => {
    const { files } = await afterEdit(LOG, EDITS.new('Poll less at night', { amends: ['2'], status: 'proposed' }));
    expect([await pairsIn(files), files[pathOf(2)]]).toEqual(['7>2?', LOG[pathOf(2)]]);
    expect((await afterEdit(files, EDITS.status(7, 'accepted'))).files[pathOf(2)]).toContain('Amended by [7. Poll');
  });

  it('shows it in the table, the graph and the index', async () => {
    const files = { ...LOG, ...AMENDS_2 };
    const listing = await listingOf(files);
    const ids = new Map(listing.records.map(({ path, id }) => [path, id]));
    expect(listingText(listing, ids, () => '', painter(false))).toContain('mail  (amended by ADR-0006)');
    expect(renderGraph(listing, 'text', false, painter(false))).toContain('└── amends ADR-0002');
    expect((await afterEdit(files, EDITS.index())).files['docs/adr/README.md']).toContain(
      `Accepted (amended by ${linkTo(6)})`,
    );
  });
});
