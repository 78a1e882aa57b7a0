import { describe, expect, test } from 'vitest';
import { draftName, parseName } from '../../src/languages/record-name.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf, logsOf } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf } from '../support/records.js';

const draft = (heading: string, status = 'Proposed'): string => nygard(1, { status }).replace(/.*/, `# ${heading}`);

describe('a name with a stand-in for its number', () => {
  test.each([
    'XXXX-use-queues.md',
    'xxx_use_queues.md',
    'NNNN-use-queues.adoc',
    '00XX-use-queues.md',
    'ADR-XXXX-use-queues.md',
    'adrNNN-use-queues.md',
    'ACME-ADR-Billing-XXXX-use-queues.md',
    'pep-XXXX.rst',
    'draft-use-queues.md',
    'ADR-DRAFT-use-queues.md',
    'TBD-use-queues.md',
  ])('%s is a draft', (name) => expect(draftName(parseName(name)) !== undefined).toBe(true));

  test.each([
    '0011-draft-invoices.md',
    '0011-xxx-domains.md',
    'first-draft-rules.md',
    'drafting-rules.md',
    'draft.md',
    'xxxl-sizes.md',
    'use-queues.md',
  ])('%s is none', (name) => expect(draftName(parseName(name)) !== undefined).toBe(false));
});

describe('a draft', () => {
  test.each([
    ['XXXX-use-queues', 'XXXX. Use queues', '6. Use queues'],
    ['nnnn_use-queues', 'NNNN - Use queues', '6 - Use queues'],
    ['XXX-use-queues', 'XXX. Use queues', '6. Use queues'],
    ['ADR-XXXX-use-queues', 'ADR-XXXX: Use queues', 'ADR-0006: Use queues'],
    ['draft-use-queues', 'ADR-DRAFT: Use queues', 'ADR-0006: Use queues'],
    ['draft-use-queues', 'Use queues', 'Use queues'],
    ['XXXX-use-queues', '5. Use queues', '6. Use queues'],
  ])('%s, headed "%s", is quiet and gets the next number', async (stem, heading, numbered) => {
    const path = `docs/adr/${stem}.md`;
    const before = { ...cleanLog(), [path]: draft(heading) };
    expect(await findingsOf(before)).toEqual([]);
    expect((await listingOf(before)).records.find((one) => one.path === path)).toMatchObject({
      number: null,
      title: 'Use queues',
    });
    expect((await afterEdit(before, EDITS.renumber(path))).files).toEqual({
      ...cleanLog(),
      'docs/adr/0006-use-queues.md': draft(numbered),
    });
  });

  test('gets the number in its fields, its attachments and the links to it', async () => {
    const citing = (id: string, stem: string): Record<string, string> => ({
      [pathOf(2)]: nygard(2, { context: `See [${id}](${stem}.md#context) and [ADR-XXXX](XXXX-use-tiles.md).` }),
      'src/mail.ts': `// See docs/adr/${stem}.md.\n`,
      'docs/adr/XXXX-use-tiles.md': draft('XXXX. Use tiles'),
      [`docs/adr/${stem}.png`]: 'image',
      [`docs/adr/${stem}.md`]: `---\nid: ${id}\ntitle: "${id}: Use queues"\n---\n${draft(`${id}: Use queues`)}\n![Flow](${stem}.png)\n`,
    });
    const before = { ...cleanLog(), ...citing('ADR-XXXX', 'XXXX-use-queues') };
    expect(await findingsOf(before)).toEqual([]);
    const { files } = await afterEdit(before, EDITS.renumber('XXXX-use-queues'));
    expect(files).toEqual({ ...cleanLog(), ...citing('ADR-0006', '0006-use-queues') });
  });

  test("is named as its log's records are", async () => {
    const log = Object.fromEntries(
      [1, 2].map((number) => [`docs/adr/PAY-ADR-00${number}_x${number}.md`, nygard(number)]),
    );
    const { files } = await afterEdit({ ...log, 'docs/adr/XXXX-tea.md': draft('Tea') }, EDITS.renumber('XXXX-tea'));
    expect(Object.keys(files)).toContain('docs/adr/PAY-ADR-003_tea.md');
  });

  test('may be one of many, or the first record', async () => {
    const drafts = Object.fromEntries(
      ['tea', 'toast', 'jam'].map((slug) => [`docs/adr/XXXX-${slug}.md`, draft(`XXXX. Buy ${slug}`)]),
    );
    expect(await findingsOf({ ...cleanLog(1), ...drafts })).toEqual([]);
    expect((await afterEdit(drafts, EDITS.renumber('XXXX-tea'))).files['docs/adr/0001-tea.md']).toMatch(
      /^# 1\. Buy tea/,
    );
  });

  test('is no model for a new record', async () => {
    const drafts = Object.fromEntries(
      ['tea', 'jam'].map((slug) => [`docs/adr/XXXX-${slug}.md`, draft(`XXXX. Buy ${slug}`)]),
    );
    const { files } = await afterEdit({ ...cleanLog(1), ...drafts }, EDITS.new('Use queues'));
    expect(files['docs/adr/0002-use-queues.md']).toMatch(/^# 2\. Use queues/);
  });

  test('may have a folder of its own', async () => {
    const inFolder = (stem: string, heading: string): Record<string, string> => ({
      [`docs/adr/${stem}/README.md`]: draft(heading),
      [`docs/adr/${stem}/flow.png`]: 'image',
    });
    const before = { ...cleanLog(), ...inFolder('XXXX-tea-decision', '[ADR-XXXX] Tea') };
    expect(await findingsOf(before)).toEqual([]);
    const { files } = await afterEdit(before, EDITS.renumber('XXXX-tea-decision'));
    expect(files).toEqual({ ...cleanLog(), ...inFolder('0006-tea-decision', '[ADR-0006] Tea') });
  });

  test('needs no row in the index, and has its row renumbered', async () => {
    const rows = [1, 2].map((number) => `| 000${number} | [Choice](${nameOf(number)}) |\n`).join('');
    const index = (more: string): Record<string, string> => ({
      'docs/adr/README.md': `# Log\n\n| No | Title |\n| --- | --- |\n${rows}${more}`,
    });
    const log = { ...cleanLog(2), 'docs/adr/XXXX-tea.md': draft('XXXX. Tea') };
    expect(await findingsOf({ ...log, ...index('') })).toEqual([]);
    const { files } = await afterEdit(
      { ...log, ...index('| XXXX | [Tea](XXXX-tea.md) |\n') },
      EDITS.renumber('XXXX-tea'),
    );
    expect(files).toMatchObject(index('| 0003 | [Tea](0003-tea.md) |\n'));
  });

  test('is told to take a number once it is accepted', async () => {
    const files = { ...cleanLog(), 'docs/adr/XXXX-tea.md': draft('XXXX. Tea', 'Accepted') };
    expect(await findingsOf(files)).toEqual(['warning odd-file-name']);
  });

  test('leaves a stand-in in a numbered record a placeholder', async () => {
    expect(await findingsOf({ ...cleanLog(), [pathOf(6)]: draft('XXXX. Tea') })).toEqual([
      'warning leftover-placeholder',
    ]);
  });

  test('is no draft where records have no numbers', async () => {
    const files = { 'docs/adr/draft-invoices.md': draft('Draft invoices'), 'docs/adr/tea.md': draft('Tea') };
    await expect(afterEdit(files, EDITS.renumber('draft-invoices'))).rejects.toThrow('has no number in its name');
  });

  test.each(['XXXX-template', 'NNNN-title-with-dashes', 'adr-template', 'ADR-XXX-short-title', 'draft-template'])(
    '%s is a template',
    async (stem) => {
      const { templates, records } = await logsOf({ ...cleanLog(), [`docs/adr/${stem}.md`]: draft('XXXX. Title') });
      expect([templates, records.length]).toEqual([[`docs/adr/${stem}.md`], 5]);
    },
  );

  test.each(['XXXX-short-lived-tokens', 'XXXX-title-search', 'XXXX-email-templates'])('%s is none', async (stem) =>
    expect((await logsOf({ ...cleanLog(), [`docs/adr/${stem}.md`]: draft('XXXX. Tea') })).records).toHaveLength(6),
  );
});
