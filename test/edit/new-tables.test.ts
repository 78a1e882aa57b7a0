import { describe, expect, it } from 'vitest';
import { localDay } from '../../src/engine/today.js';
import { formatOf } from '../../src/formats/registry.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf } from '../support/memory.js';

function recordOf(extension, number, top, { above = '', below = '' } = {}) {
  const { heading } = formatOf(`a.${extension}`).write;
  const sections = ['Context', 'Decision'].map((name) => `${heading(2, name)}\n\nReason ${number}.\n`);
  return `${above}${heading(1, `${number}. Case ${number}`)}\n\n${top}\n\n${sections.join('\n')}${below}`.replaceAll(
    '%',
    number,
  );
}

/** The record that `new` adds to a log whose records open with `top`, in which `%` stands for the number. */
async function added(extension, top, { count = 3, template = undefined, ...around } = {}) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const log = Object.fromEntries(
    numbers.map((number) => [`adr/000${number}-case.${extension}`, recordOf(extension, number, top, around)]),
  );
  if (template) log[`adr/template.${extension}`] = recordOf(extension, 0, template);
  const { files } = await afterEdit(log, EDITS.new('Use queues'));
  const statuses = (await listingOf(files)).records.map(({ status }) => status);
  expect([statuses, await findingsOf(files)]).toEqual([[...numbers.map(() => 'accepted'), 'proposed'], []]);
  return files[`adr/000${count + 1}-use-queues.${extension}`].replaceAll(localDay(), 'TODAY');
}

const wordsIn = (text) => text.replace(/[^\w-]+|(?<!\w)-+/g, ' ').replace(/ +/g, ' ');
const cellsOf = (rows) => rows.map((row) => row.split('|'));

describe.each(['md', 'rst', 'adoc'])('a status table in %s', (extension) => {
  const table = (rows) => formatOf(`a.${extension}`).write.table([], cellsOf(rows)).join('\n');

  it.each([
    ['rows', ['Status|Accepted', 'Squad|S%', 'Date|2020-01-1%'], 'Status Proposed Squad Date TODAY'],
    [
      'rows under captions',
      ['Field|Value', 'ID|ADR-000%', 'Status|Accepted'],
      'Field Value ID ADR-0004 Status Proposed',
    ],
    ['two columns', ['Status|Ticket', 'Accepted|X-%'], 'Status Ticket Proposed'],
    ['three columns', ['Date|Status|Owner', '2020-01-1%|Accepted|ops'], 'Date Status Owner TODAY Proposed'],
    ['pairs', ['Status|Accepted|Date|2020-01-1%', 'Owner|ops|Area|mail'], 'Status Proposed Date TODAY Owner Area'],
    [
      'pairs with a late status',
      ['Owner|ops|Area|mail', 'Date|2020-01-1%|Status|Accepted'],
      'Owner Area Date TODAY Status Proposed',
    ],
    ['labels in the cells', ['Status: Accepted|Date: 2020-01-1%'], 'Status Proposed Date TODAY'],
  ])('keeps its shape of %s, and no value of a neighbour', async (_, rows, expected) => {
    expect(wordsIn(await added(extension, table(rows)))).toContain(` ${expected} Context `);
  });

  it.each([
    [['Status|Ticket', 'Draft|TBD'], 'Status Ticket Proposed TBD'],
    [['Status|Date', '{proposed / accepted}|YYYY-MM-DD'], 'Status Date Proposed TODAY'],
    [['Status|Date', '<status>|<date>'], 'Status Date Proposed TODAY'],
    [['Status|Supersedes', 'Draft|ADR-0001'], 'Status Supersedes Proposed'],
    [['Status||Date|', 'Owner||Area|'], 'Status Proposed Date TODAY Owner Area'],
  ])('is filled in the template %j', async (rows, expected) => {
    const text = await added(extension, 'Status: Accepted', { template: table(rows) });
    expect(wordsIn(text)).toContain(` ${expected} Context `);
  });
});

it.each([
  [
    '## Status\n\n| Date | Status |\n|-|-|\n| 2020-01-0% | Draft |\n| 2020-02-0% | Accepted |',
    '| TODAY | Proposed |\n\n',
  ],
  [
    '<table>\n<tr><th>Status</th><td>Accepted</td></tr>\n<tr><th>Owner</th><td>Al</td></tr>\n</table>',
    '<td>Proposed</td></tr>\n<tr><th>Owner</th><td>-</td></tr>\n</table>',
  ],
])('fills the table of %j', async (top, expected) => {
  expect(await added('md', top)).toContain(expected);
});

describe('what all records carry', () => {
  const above = '---\nstatus: accepted\n---\n\nimport Chart% from "./chart";\nimport { Badge } from "@site/badge";\n\n';

  it("is kept, with the new record's status, and what one record has is not", async () => {
    const top = '<Badge text="Accepted" />\n\n<Chart% />\n\n> Records are never edited.\n\nAbout case %.';
    expect(await added('mdx', top, { above, below: '\n<Comments />\n' })).toMatch(
      /---\n\nimport { Badge } from "@site\/badge";\n\n# 4. Use queues\n\n<Badge text="Proposed" \/>\n\n> Records are never edited.\n\n## Context[\s\S]*TODO\n\n<Comments \/>\n$/,
    );
  });

  it.each([
    ['<Note>\nCase %.\n\n</Note>', /Note/],
    [':::note\n\nCase %.\n\n:::', /:::/],
  ])('leaves out a half of %j', async (top, half) => {
    expect(await added('mdx', top, { above })).not.toMatch(half);
  });

  it.each([
    '<Approved by="Security" />',
    '<Badge text="Approved" />',
    '<Badge text="Adopted" />',
    '<Approval by="Security" />',
    '<Meta acceptedBy="Security" />',
    '{% include signed-off.html %}',
    '> This record was approved by Security.',
  ])('leaves out %j, which claims an approval', async (top) => {
    expect(await added('mdx', `${top}\n\n<Toc />`, { above })).toContain('# 4. Use queues\n\n<Toc />\n\n## Context');
  });

  it.each([
    ['<Meta status="accepted" approver="Ann" />', '<Meta status="proposed" approver="" />'],
    ['<Approvals data={frontMatter} />', '<Approvals data={frontMatter} />'],
    ['<Seal shown={frontMatter.status === "accepted"} />', '<Seal shown={frontMatter.status === "accepted"} />'],
    ['Status: {{ page.status }}', 'Status: {{ page.status }}'],
    ['* Status: {{ page.status }}\n* Date: {{ page.date }}', '* Status: {{ page.status }}\n* Date: {{ page.date }}'],
    [
      '| Status | Date |\n| - | - |\n| {{ page.status }} | {{ page.date }} |',
      '| {{ page.status }} | {{ page.date }} |',
    ],
    ['Status: {{< badge accepted >}}', 'Status: Proposed'],
  ])('gives a new record %j as %j', async (top, expected) => {
    expect(await added('md', top, { above: '---\nstatus: accepted\n---\n\n' })).toContain(`\n${expected}\n`);
  });

  it('is only markup without values in a log of one record', async () => {
    const text = await added(
      'mdx',
      '<Badge data={frontMatter} />\n\n![Flow](https://images.invalid/flow.png)\n\nMail is late.',
      {
        above,
        count: 1,
      },
    );
    expect(text).toContain('# 2. Use queues\n\n<Badge data={frontMatter} />\n\n## Context');
  });

  it.each([
    ['rst', ':Status: Accepted', '.. contents::\n   :local:'],
    ['adoc', 'Status:: Accepted', 'toc::[]'],
    ['md', 'Status: Accepted', '{{< adr-status >}}'],
  ])('includes a directive in %s', async (extension, status, directive) => {
    expect(await added(extension, `${status}\n\n${directive}`)).toContain(`\n\n${directive}\n\n`);
  });
});
