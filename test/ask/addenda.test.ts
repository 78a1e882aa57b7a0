import { expect, it } from 'vitest';
import { fitBrief } from '../../src/cli/answers/brief.js';
import { TextPage } from '../../src/cli/answers/page.js';
import { showText } from '../../src/cli/answers/show.js';
import { brief } from '../../src/engine/ask/brief.js';
import { show } from '../../src/engine/ask/show.js';
import { formatOf } from '../../src/formats/registry.js';
import { addendaOf, decisionOf } from '../../src/record/prose.js';
import { quoteText } from '../../src/record/quote.js';
import { proseReader } from '../../src/record/read-prose.js';
import { painter } from '../../src/report/colour.js';
import { runOn } from '../support/memory.js';
import { MARKDOWN, nygard, pathOf } from '../support/records.js';

const recordWith = (text) => nygard(1, { decision: `We poll.\n\n${text}` });
const read = (text) => proseReader()(recordWith(text), MARKDOWN);
const NOW = 'We now push the mail.';

it.each([
  `Update June 12, 2020: ${NOW}`,
  `**Update (2021-03-04):** ${NOW}`,
  `Amended 2022-01-01 - ${NOW}`,
  `> **Correction (review, 2021-03):** ${NOW}`,
  `> [!NOTE]\n> Updated on 4 March 2021: ${NOW}`,
  `:::note\nUpdate 2021-03-04: ${NOW}\n:::`,
  `- 2021-03-04 update: ${NOW}`,
  `Update: ${NOW}`,
  `**Update 2021-03-04:**\n\n- It was slow.\n- ${NOW}`,
  `> Update 2021-03-04: It was slow.\n>\n> ${NOW}`,
])('takes the paragraph %j for an amendment', (text) => {
  const prose = read(`${text}\n\nWe also log.`);
  expect(addendaOf(prose).map((quote) => [quote.blocks[0].kind, quoteText(quote).includes(NOW)])).toEqual([
    ['paragraph', true],
  ]);
  expect(quoteText(decisionOf(prose, 200))).toBe('We poll.\n\nWe also log.');
});

it.each([
  ['a.rst', `Poll\n====\n\nDecision\n--------\n\nWe poll.\n\n.. note:: Update 2021-03-04: ${NOW}\n`],
  ['a.adoc', `= Poll\n\n== Decision\n\nWe poll.\n\nNOTE: Update 2021-03-04: ${NOW}\n`],
])('finds one in a notice of %s', (name, text) => {
  expect(addendaOf(proseReader()(text, formatOf(name)))).toHaveLength(1);
});

it.each([
  `## Updates\n\n${NOW}`,
  `### Updates\n\n- 2021-03-04: ${NOW}`,
  `### Update June 12, 2020\n\n${NOW}`,
  `### 2021-03-04 update\n\n${NOW}`,
  ...['Amendment: push', 'Amendment 2', 'Amendment for Asia', 'Correction of March 2021'].map(
    (name) => `## ${name}\n\n${NOW}`,
  ),
])('takes the section %j for one', (text) => {
  expect(addendaOf(read(text)).map(({ blocks }) => blocks[0].kind)).toEqual(['heading']);
});

it.each([
  '### Updates\n\nOne server gets patches weekly, and the other got its last in May 2019.',
  '## Amendments\n\nNone yet.',
  ...['Correction factor', 'Correction of errors', 'Amendment Process', 'Update 2.0 rollout'].map(
    (name) => `## ${name}\n\n${NOW}`,
  ),
  '## Correction to ADR 7\n\nIts table is wrong.',
  'Updated: 2021-03-04',
  'Updated 2021-03-04 by the mail team',
  'Update 2021-03 invoices by hand.',
  'Update the poller before 2021-03-04.',
  'Updates: one server gets them every week.',
  '- Update: the client sends the whole row again.',
  'Create: the client sends a row.\n\nUpdate: the client sends the whole row again.',
  '## Changelog\n\n- Updated 2021-03-04: shorter context',
])('takes %j for none', (text) => {
  expect(addendaOf(read(text))).toEqual([]);
});

it('quotes a subsection on updates as a part of the decision', () => {
  expect(quoteText(decisionOf(read('### Updates\n\nWeekly.'), 99))).toBe('We poll.\n\nUpdates\n\nWeekly.');
});

it('words a paragraph without a heading', async () => {
  const note = 'Update 2021-03-04: It was slow.';
  const files = { [pathOf(1)]: recordWith(`> ${note}\n>\n> ${NOW}`) };
  const page = new TextPage({ paint: painter(false), columns: undefined });
  expect(showText(await show(runOn(files), '1', 2500), page, false)).toContain(`- ${note} ${NOW}`);
  expect(fitBrief(await brief(runOn(files), []), 9000).markdown).toMatch(
    /- Amended in place — .Update 2021-03-04: It was slow\. We now/,
  );
});
