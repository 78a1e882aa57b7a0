import { describe, expect, it } from 'vitest';
import { remedyText } from '../../src/base/remedy.js';
import { grouped } from '../../src/engine/check/grouping.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { auditChange, blameWriting, findingsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nameOf, nygard, pathOf, upTo } from '../support/records.js';

const LOG = cleanLog();
const README = 'docs/adr/README.md';
const rows = (numbers) => numbers.map((number) => `- ${linkTo(number)}: Accepted\n`).join('');
const saying = (context, number = 6) => ({ [pathOf(number)]: nygard(number, { context }) });
const messages = async (base, files) =>
  grouped((await auditChange([base], files)).verdicts).map(({ message }) => message);

describe('an unknown id', () => {
  const UNKNOWN = ['warning unknown-reference'];

  it('that is padded unlike the log is left to verify', async () => {
    expect(await blameWriting(LOG, saying('See ADR-040.'))).toEqual([]);
    expect(await findingsOf({ ...LOG, ...saying('See ADR-040.') })).toEqual(UNKNOWN);
    expect(await blameWriting(LOG, saying('See ADR-0040.'))).toEqual(UNKNOWN);
  });

  it.each(['Formerly ADR-0040.', '**Consolidates**: ADR-0002 (mail), ADR-0040 (racks)'])(
    'that is given as a former one is left to verify: %s',
    async (text) => {
      expect(await blameWriting(LOG, saying(text))).toEqual([]);
      expect(await findingsOf({ ...LOG, ...saying(text) })).toEqual(UNKNOWN);
    },
  );

  it('in a working note may be planned', async () => {
    expect(await blameWriting(LOG, { 'docs/rfcs/racks.md': 'Leads to ADR-0040.\n' })).toEqual([]);
    expect(await blameWriting(LOG, { 'docs/racks.md': 'Leads to ADR-0040.\n' })).toEqual(UNKNOWN);
  });

  it('among several is taken for another project, unless the config blocks it', async () => {
    const code = { 'src/a.ts': '// See ADR-0031.\n// See ADR-0032.\n// See ADR-0040.\n' };
    expect(await blameWriting(LOG, code)).toEqual([]);
    expect(await blameWriting(LOG, code, { rules: { 'unknown-reference': 'error' } })).toHaveLength(3);
  });

  it('that the code already uses is not news', async () => {
    const citing = (...names) =>
      Object.fromEntries(names.map((name) => [`src/${name}.ts`, `// The ${name} follows ADR-0031.\n`]));
    expect(await blameWriting({ ...LOG, ...citing('cart') }, citing('till'))).toEqual(UNKNOWN);
    expect(await blameWriting({ ...LOG, ...citing('cart', 'shelf') }, citing('till'))).toEqual([]);
  });
});

describe('one cause gives one warning', () => {
  it('for records that an index lacks, while verify shows each', async () => {
    const base = { ...LOG, [README]: rows(upTo(5)) };
    const files = { ...base, ...cleanLog(7) };
    expect(await messages(base, files)).toEqual(['the index is out of date for 2 records']);
    expect(grouped(await verdictsOf(files))).toHaveLength(2);
  });

  it('for a deleted file that records link to', async () => {
    const files = { ...LOG, ...saying('[a](../plan.md)'), ...saying('[a](../plan.md)', 7) };
    expect(await messages({ ...files, 'docs/plan.md': '# Plan\n' }, files)).toEqual([
      '2 links to docs/plan.md lead nowhere',
    ]);
  });

  it('for a page whose links all broke', async () => {
    const files = { ...LOG, ...saying('[a](a.png) [b](b.png) [c](c.png)') };
    expect(await messages(LOG, files)).toEqual([`3 links in ${nameOf(6)} lead nowhere`]);
  });

  it('for missing files that a page with many dead links shares with another page', async () => {
    const files = { ...LOG, ...saying('[a](a.png) [b](b.png) [c](c.png)'), ...saying('[a](a.png) [b](b.png)', 7) };
    expect(await messages(LOG, files)).toEqual(['5 links in 2 files lead nowhere']);
  });

  it('but two for two missing files', async () => {
    expect(await messages(LOG, { ...LOG, ...saying('[a](a.png) [b](b.png)') })).toHaveLength(2);
  });

  it('for the links of a moved page outside the log', async () => {
    const page = `[mail](../docs/adr/${nameOf(2)}) and [hosts](../docs/adr/${nameOf(3)})\n`;
    const change = await auditChange([{ ...LOG, 'shop/GUIDE.md': page }], { ...LOG, 'apps/shop/GUIDE.md': page });
    expect(grouped(change.verdicts).map(({ message, help }) => [message, remedyText(help)])).toEqual([
      ['2 links in GUIDE.md lead nowhere', 'run `adr-guard verify --drift --fix` to fix them'],
    ]);
  });

  it('or none, for a moved record whose errors list it', async () => {
    const text = nygard(6, { context: `${[1, 2, 3].map(linkTo).join(', ')}, [plan](../plan.md)` });
    const base = { ...LOG, 'docs/plan.md': '# Plan\n' };
    const moved = { ...base, [`docs/adr/old/${nameOf(6)}`]: text };
    const { verdicts } = await auditChange([{ ...base, [pathOf(6)]: text }], moved);
    expect(verdicts.map(({ severity }) => severity)).toEqual(['error', 'error', 'error']);
    expect(verdicts[0].related.map(({ message }) => message)).toEqual(['the link to ../plan.md leads nowhere']);
  });

  it('and none when a dead link only gets another extension', async () => {
    const base = { ...LOG, ...saying('[a](../plan.html#costs)') };
    expect(await blameWriting(base, saying('[a](../plan.md#costs)'))).toEqual([]);
    expect(await blameWriting({ ...base, 'docs/plan.html': '' }, saying('[a](../plan.md#costs)'))).toEqual([
      'warning broken-link',
    ]);
  });

  it('for one wrong number in the heading and the front matter, which --fix mends in both', async () => {
    const files = { ...LOG, [pathOf(6)]: `---\nid: ADR-0009\n---\n${nygard(6).replace('6.', '9.')}` };
    expect(await findingsOf(files)).toEqual(['error number-mismatch']);
    expect(await findingsOf((await afterEdit(files, EDITS.fix())).files)).toEqual([]);
  });

  it('for links that were all pointed at one record', async () => {
    const files = { ...LOG, ...saying(`[ADR-0002](${nameOf(5)}) and [ADR-0003](${nameOf(5)})`) };
    expect(await messages(LOG, files)).toEqual(['2 links lead to ADR-0005, but their texts name other records']);
  });

  it("for a row with another record's link", async () => {
    const row = `- [ADR-0002](${nameOf(3)}): Rejected\n`;
    expect(await findingsOf({ ...LOG, [README]: `${rows(upTo(5))}\n## Again\n\n${row}` })).toEqual([
      'warning mislabelled-link',
    ]);
  });
});

it('asks for a number in the name once a draft is accepted', async () => {
  const draft = (status) => ({ 'docs/adr/draft-rotate-keys.md': nygard(6, { status }).replace('6. ', '') });
  expect(await blameWriting(LOG, draft('Proposed'))).toEqual([]);
  expect(await blameWriting({ ...LOG, ...draft('Proposed') }, draft('Accepted'))).toEqual(['warning odd-file-name']);
});
