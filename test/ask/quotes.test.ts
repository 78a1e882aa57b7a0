import fc from 'fast-check';
import { remark } from 'remark';
import { expect, it } from 'vitest';
import { blockQuote } from '../../src/cli/answers/markdown.js';
import { formatOf } from '../../src/formats/registry.js';
import { addendaOf, decisionOf } from '../../src/record/prose.js';
import { quoteText } from '../../src/record/quote.js';
import { proseReader } from '../../src/record/read-prose.js';
import { listingOf } from '../support/memory.js';
import { nygard } from '../support/records.js';
import { piecesOf, soup } from '../support/soup.js';

const read = (text, extension = 'md') => proseReader()(text, formatOf(`a.${extension}`));
const quoted = (text, extension = 'md', length = Infinity) => quoteText(decisionOf(read(text, extension), length));

const READ = 'Keep `one` queue, see the guide.\n\n1. Drain it.\n2. Stop.\n\n    drain --all';

it.each([
  [
    'md',
    '# 1. A\n\n## Decision\n\nKeep `one` **queue**,\nsee [the guide](g.md). <!-- no -->\n\n1. Drain it.\n2. Stop.\n\n```sh\ndrain --all\n```\n\n## Consequences\n\nNone.\n',
  ],
  [
    'rst',
    '1. A\n====\n\nDecision\n--------\n\nKeep ``one`` **queue**,\nsee `the guide <g.rst>`_.\n\n1. Drain it.\n2. Stop.\n\n.. code-block:: sh\n\n   drain --all\n\nConsequences\n------------\n\nNone.\n',
  ],
  [
    'adoc',
    '= 1. A\n\n== Decision\n\nKeep `one` *queue*,\nsee xref:g.adoc[the guide].\n\n1. Drain it.\n2. Stop.\n\n[source,sh]\n----\ndrain --all\n----\n\n== Consequences\n\nNone.\n',
  ],
])('quotes a decision in %s as its reader sees it, with any line ends', (extension, text) => {
  expect([quoted(text, extension), quoted(text.replaceAll('\n', '\r\n'), extension)]).toEqual([READ, READ]);
});

it.each([
  [
    'md',
    '## Decision\n\nRun deploy <env> for 10<sup>6</sup> <kbd>rows</kbd>, <Note>at once</Note>.',
    'Run deploy <env> for 10^6 rows , <Note>at once</Note>.',
  ],
  ['rst', 'Decision\n--------\n\nUse |db| here.\n\n.. |db| replace:: SQLite\n', 'Use |db| here.'],
  ['adoc', '= A\n:db: SQLite\n\n== Decision\n\nUse {db} here.', 'Use {db} here.'],
])('keeps the words that %s hides or fills in', (extension, text, words) => {
  expect(quoted(text, extension)).toBe(words);
});

it.each([
  [
    '## Decision Outcome\n\nYes.\n\n### Consequences\n\nNo.\n\n### Rejected requests\n\nGet 429.',
    'decision',
    'Yes.\n\nRejected requests\n\nGet 429.',
  ],
  ['## Options\n\n### Oracle\n\n#### Decision\n\nRejected.\n\n## Decision\n\nYes.', 'decision', 'Yes.'],
  [
    '## Options\n\n### Option 1: Pull\n\nA.\n\n### Option 2: Push\n\nB.\n\n## Decision\n\nWe take option 2.',
    'decision',
    'We take option 2 [Push].',
  ],
  ['## Decision drivers\n\nSpeed.\n\n## Decision: one queue\n\nYes.', 'decision', 'Decision: one queue\n\nYes.'],
  ['## Context\n\nSlow.\n\n## Proposal\n\nYes.', 'decision', 'Yes.'],
  ['**Context:** Slow.\n\n**Decision:** Yes.\n\n**Consequences:** None.', 'decision', 'Decision: Yes.'],
  ['## Entscheidung\n\nJa.\n\n## Konsequenzen\n\nKeine.', 'decision', 'Ja.'],
  ['## Summary\n\nYes.\n\n## Details\n\nMany.', 'summary', 'Yes.'],
  ['* Status: accepted\n* Deciders:\n  * The board\n\nYes.', 'opening', 'Yes.'],
  [
    '## Options\n\n### Option 2: Push\n\nB.\n\n## Decision\n\nChosen option: "Option 2".',
    'decision',
    'Chosen option: "Option 2 [Push]".',
  ],
  ['Status: accepted\n\nYes, since it is slow.', 'opening', 'Yes, since it is slow.'],
])('finds the decision in %j', (body, source, words) => {
  const decision = decisionOf(read(`# 1. A\n\n${body}\n`), Infinity);
  expect([decision.source, quoteText(decision)]).toEqual([source, words]);
});

it.each([
  ['It is fine in the U.S. Region, unless it is not. Next.', 'It is fine in the U.S. Region, unless it is not.', true],
  ['One is here. Two is there. Three is gone.', 'One is here. Two is there.', true],
  [
    'Anyone may write to production, but only in an incident. Then not.',
    'Anyone may write to production, but only in an incident.',
    true,
  ],
  [
    'Anyone may write to production, but only in an incident.',
    'Anyone may write to production, but only in an incident.',
    undefined,
  ],
  ['It is short.\n\nIt has:\n\n- a first item that is far too long to fit', 'It is short.', true],
  [
    'It has:\n\n- a first item that is too long to fit\n- more',
    'It has:\n\n- a first item that is too long to fit',
    true,
  ],
])('cuts %j between sentences, and never after a lead-in', (decision, words, isCut) => {
  const quote = decisionOf(read(nygard(1, { decision })), 30);
  expect([quoteText(quote), quote.isCut]).toEqual([words, isCut]);
});

it('keeps an amendment in place apart from the decision', () => {
  const prose = read(nygard(1, { decision: 'Ten.\n\n### Amendment 2031-02-03\n\nTwenty.' }));
  expect([decisionOf(prose, 99), ...addendaOf(prose)].map((quote) => quoteText(quote))).toEqual([
    'Ten.',
    'Amendment 2031-02-03\n\nTwenty.',
  ]);
});

const HOSTILE = piecesOf([
  '\\<img src=x> \\[a\\]\\(b\\) `<b>` `` ` `` &lt;i&gt; \\# \\- 1\\. <env> \\*a\\* \u001b[2J\n\n- b\n\n```\n<p>\n```\n\n| a | b |\n',
]);
const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];

it('writes any quote as Markdown that holds no markup of the record', () => {
  fc.assert(
    fc.property(
      soup([...HOSTILE, '\\<img src=x>', '\\[a\\](b)', '\n\n\\# a', '\n\n```\n'], ''),
      fc.integer({ min: 5, max: 200 }),
      (decision, length) => {
        const markdown = blockQuote(decisionOf(read(`# 1. A\n\n## Decision\n\n${decision}`), length));
        const { children } = remark().parse(markdown);
        expect(children.map(({ type }) => type)).toEqual(['blockquote']);
        expect(
          children[0].children
            .flatMap(typesIn)
            .filter((type) => !/^(?:paragraph|text|inlineCode|code|list|listItem|strong)$/.test(type)),
        ).toEqual([]);
        expect(markdown).not.toMatch(/(?!\n)\p{Cc}/u);
      },
    ),
  );
});

const datesOf = async (...heads) => {
  const files = heads.map((head, index) => [
    `docs/adr/000${index + 1}-a.md`,
    `# ${index + 1}. A\n\n${head}\n\n## Decision\n\nYes.\n`,
  ]);
  return (await listingOf(Object.fromEntries(files))).records.map(({ date }) => date);
};

it.each([
  ['Date: 2031-02-03', '2031-02-03'],
  ['Created: 2031-01-01\n\nDecided: 3 February 2031', '2031-02-03'],
  ['Date: March 2031', '2031-03'],
  ['日付: 2031年2月3日', '2031-02-03'],
  ['## Status\n\nAccepted on 2031-02-03', '2031-02-03'],
  ['## Changelog\n\n- 2031-05-06: Shorter\n- 2031-02-03: First draft', '2031-02-03'],
  ['Date: 2031-02-03\n\n## Amendment\n\nDate: 2032-01-01', '2031-02-03'],
  ['## Status\n\nSuperseded by ADR-9 on 2031-02-03', null],
  ['## Status\n\nAccepted, and may change in 2031', null],
  ['Date: 2031-02-30', null],
  ['Date: 02/03/2031', null],
])('dates %j', async (head, date) => {
  expect(await datesOf(head)).toEqual([date]);
});

it("reads a day and a month in the order of the log's other dates, and a date in a file's name", async () => {
  expect(await datesOf('Date: 02/03/2031', 'Date: 25/03/2031')).toEqual(['2031-03-02', '2031-03-25']);
  expect(await datesOf('Date: 02/03/2031', 'Date: 03/25/2031')).toEqual(['2031-02-03', '2031-03-25']);
  expect((await listingOf({ 'docs/adr/20310203-a.md': nygard(1) })).records[0].date).toBe('2031-02-03');
});

it.each([
  [
    '## Context\n\n### Possible solutions\n\n#### A: Rent\n\nX.\n\n#### B: Own\n\nY.',
    'Take option B.',
    'Take option B [Own].',
  ],
  [
    '## Considered options\n\n1. Rent\n2. Own a rack. It is cheap.',
    'Chosen option: 2',
    'Chosen option: 2 [Own a rack]',
  ],
  [
    '## Context\n\n- **Option A** - Rent\n- **Option B** - Own',
    'Option A, not option B.',
    'Option A [Rent], not option B [Own].',
  ],
  ['## Context\n\n### Option two: Own', 'Take option 2. Option 2 wins.', 'Take option 2 [Own]. Option 2 wins.'],
  ['## Options\n\n- Option 1:\n  - One rack for all', 'Take option 1.', 'Take option 1 [One rack for all].'],
  ['## Options\n\n| | Way |\n|-|-|\n| Option 1 | Rent |', 'Take option 1.', 'Take option 1 [Rent].'],
  ['## Options\n\n### Option 1: Rent', 'Option 1 (renting) wins.', 'Option 1 (renting) wins.'],
  ['## Options\n\n### Option 1: Rent', 'We rent, which is option 1.', 'We rent, which is option 1.'],
  ['## Racks\n\n### Option 1: Rent\n\n## Disks\n\n### Option 1: Flash', 'Take option 1.', 'Take option 1.'],
  ['## Options\n\n### Option 1\n\nIt breaks.', 'Take option 1.', 'Take option 1.'],
  ['## Options\n\n### Option 1: Rent', 'Take option 1 of ADR-7.', 'Take option 1 of ADR-7.'],
  ['## Options\n\n### Option 1: Rent', "Take ADR-7's option 1.", "Take ADR-7's option 1."],
  ['## Steps\n\n1. Rent\n2. Own', 'Take option 2.', 'Take option 2.'],
])('names the option from %j in %j', (options, decision, quote) => {
  expect(quoteText(decisionOf(read(`# 1. A\n\n${options}\n\n## Decision\n\n${decision}\n`), Infinity))).toBe(quote);
});
