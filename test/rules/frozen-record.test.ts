import { expect, it } from 'vitest';
import { CONVERSIONS } from '../support/conversions.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { auditChange, blame } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf, without } from '../support/records.js';

const CONFIG = { rules: { 'frozen-record': 'error' } };

const RECORD = `# 2. Poll for new mail

- Status: Accepted
- Date: 2026-01-15
- Deciders: Ann, Bo

## Context

Mail comes in bursts, as [the report](https://example.com/report) shows. A delay of < 5 minutes is fine.

## Decision

We poll the server once a minute.

\`\`\`sh
poll --every 60
\`\`\`

## Consequences

Some work follows.
`;
const LOG = { ...cleanLog(), [pathOf(2)]: RECORD };

async function frozenIn(before, after) {
  const { verdicts } = await auditChange([before], after, CONFIG);
  return verdicts.filter(({ rule }) => rule === 'frozen-record');
}

const changesTo = async (text, was = RECORD) =>
  (await frozenIn({ ...LOG, [pathOf(2)]: was }, { ...LOG, [pathOf(2)]: text })).map(
    ({ severity, at, excerpt }) => `${severity} ${at.line} ${excerpt}`,
  );

it.each([
  ['once a minute', 'once an hour', 'error 13 "a minute" becomes "an hour"'],
  ['# 2. Poll for new mail', '# 2. Poll for all mail', 'error 1 "Poll for new mail" becomes "Poll for all mail"'],
  ['Ann, Bo', 'Ann', 'error 5 "Ann Bo" becomes "Ann"'],
  ['2026-01-15', '2025-01-15', 'error 4 "2026-01-15" becomes "2025-01-15"'],
  ['< 5', '> 5', 'error 9 "<" becomes ">"'],
  ['< 5', '< -5', 'error 9 "-" is added'],
  ['a minute.\n', 'a minute.\n\nNote: we do not.\n', 'error 15 "Note we do not" is added'],
  ['--every 60', '--every 600', 'error 15 "60" becomes "600"'],
  ['[the report]', '[our survey]', 'error 9 "the report" becomes "our survey"'],
  ['work follows.', 'work follows. It is cheap.', 'error 21 "It is cheap" is added'],
  ['Some work follows.', '<!-- Some work follows. -->', 'error 19 "Some work follows" is removed'],
  ['## Consequences', '## Exceptions\n\nNone.\n\n## Consequences', 'error 19 "Exceptions None" is added'],
])('blocks the change of %j to %j', async (from, to, expected) => {
  expect(await changesTo(RECORD.replace(from, to))).toEqual([expected]);
});

it.each([
  ['the status', 'Status: Accepted', 'Status: Deprecated, since mail is gone'],
  ['the date with the status', 'Accepted\n- Date: 2026-01-15', 'Deprecated\n- Date: 2026-06-01'],
  ['the form of the date', '2026-01-15', '15 January 2026'],
  ['a new field', '- Deciders', '- Tags: mail\n- Sponsor: Cy\n- Deciders'],
  ['a relation', '- Deciders', '- Amended by: ADR-0004\n- Deciders'],
  ['a link target', 'example.com/report', 'example.org/reports/1'],
  ['wrapping and emphasis', 'the server once a minute', '**the server**\nonce a _minute_'],
  ['a list', 'Some work follows.', '* Some work follows'],
  ['line ends', /\n/g, '\r\n'],
  [
    'the form of the fields',
    /- Status.*Bo/s,
    '| Status | Date | Deciders |\n|-|-|-|\n| Accepted | 2026-01-15 | Ann, Bo |',
  ],
  ['a table of contents', '## Context', '## Contents\n\n- [Context](#context)\n\n## Context'],
  ['a notice', '## Context', '> The server has moved since.\n\n## Context'],
  ['an amendment', /$/, '\n## Amendment, 2026-06-01\n\nWe now poll twice.\n\n- Even at night.\n'],
  ['an amendment of two paragraphs', /$/, '\n**Amendment**\n\nWe poll twice.\n\nIt is cheap.\n'],
  ['any last section', /$/, '\n## What we learnt\n\nIt works.\n'],
  ['a dated note', 'a minute.\n', 'a minute.\n\n**Update (2026-06-01):** twice now. It is cheap.\n'],
  ['a sentence about a relation', 'a minute.', 'a minute. This ADR is amended by ADR-0004.'],
  ['links', /$/, '\n## Links\n\n- [Mail](https://example.com/mail)\n'],
])('lets %s change', async (_, from, to) => {
  expect(await changesTo(RECORD.replace(from, to))).toEqual([]);
});

it('keeps an amendment once it is there, and lets it grow', async () => {
  const amended = `${RECORD}\n## Amendment\n\nWe now poll twice.\n`;
  expect(await changesTo(`${amended}\nAnd at night.\n\n## Amendment\n\nNo more.\n`, amended)).toEqual([]);
  expect(await changesTo(amended.replace('twice', 'thrice'), amended)).toHaveLength(1);
});

it('lets a waiver cover its own place, and no other', async () => {
  const waived = RECORD.replace('We poll', '<!-- adr-guard-disable-next-line frozen-record -->\nWe will poll');
  expect(await changesTo(waived)).toEqual([]);
  expect(await changesTo(waived.replace('Some work', 'No work'))).toEqual(['error 22 "Some" becomes "No"']);
});

it('leaves a proposal open, also in the change that accepts it, and only warns of a retired record', async () => {
  const reworded = RECORD.replace('Some work', 'No work');
  const as = (status, text) => text.replace('Accepted', status);
  expect(await changesTo(reworded, as('Proposed', RECORD))).toEqual([]);
  expect(await changesTo(as('Proposed', reworded))).toEqual(['error 21 "Some" becomes "No"']);
  expect(await changesTo(as('Deprecated', reworded), as('Deprecated', RECORD))).toEqual([
    'warning 21 "Some" becomes "No"',
  ]);
});

it('blocks a deletion, and lets a record move or a proposal go', async () => {
  const gone = without(LOG, pathOf(2));
  expect((await frozenIn(LOG, gone)).map(({ message }) => message)).toEqual([
    'ADR-0002 is deleted, though it was accepted (an error by `rules.frozen-record`)',
  ]);
  expect(await frozenIn(LOG, { ...gone, 'docs/adr/mail/0002-polling.md': RECORD })).toEqual([]);
  expect(await frozenIn({ ...LOG, [pathOf(2)]: nygard(2, { status: 'Proposed' }) }, gone)).toEqual([]);
});

it('blocks a move out of the log, and warns of a return to proposed', async () => {
  const said = async (after) => (await frozenIn(LOG, after)).map(({ severity, message }) => `${severity}: ${message}`);
  expect(await said({ ...without(LOG, pathOf(2)), 'old/0002-poll-for-new-mail.md': RECORD })).toEqual([
    expect.stringContaining('error: ADR-0002 is moved out of the log to old/0002-poll-for-new-mail.md'),
  ]);
  expect(await said({ ...LOG, [pathOf(2)]: RECORD.replace('Accepted', 'Proposed') })).toEqual([
    'warning: ADR-0002 goes back to proposed, which would allow its text to be changed',
  ]);
});

it.each(['ADRs 0001 and 0003', `[3. Host the shop](${nameOf(3)})`, 'decision 0003'])(
  'lets `renumber` move the citation in %j, and nobody else',
  async (citation) => {
    const log = { ...LOG, [pathOf(2)]: RECORD.replace('Some work follows', `See ${citation}`) };
    const { files } = await afterEdit(log, EDITS.renumber(3, 9));
    expect(await frozenIn(log, files)).toEqual([]);
    expect(await frozenIn(log, { ...log, [pathOf(2)]: files[pathOf(2)] })).toHaveLength(1);
  },
);

it('does not blame a merge for what one side did', async () => {
  const reworded = RECORD.replace('Some work', 'No work');
  const [theirs, merged] = [reworded, reworded.replace('Accepted', 'Deprecated')].map((text) => ({
    ...without(LOG, pathOf(3)),
    [pathOf(2)]: text,
  }));
  expect((await blame([LOG, theirs], merged, CONFIG))[0]).toEqual([]);
});

it('names the first place of a rewrite that is too large to compare', async () => {
  const long = (word) =>
    RECORD.replace('Some work follows.', Array.from({ length: 2000 }, (_, n) => word + n).join(' '));
  expect(await changesTo(long('b'), long('a'))).toEqual([
    expect.stringMatching(/^error 21 "a0 a1 .*" becomes "b0 b1 /),
  ]);
});

it.each([['Markdown', (files) => files], ...Object.entries(CONVERSIONS)])(
  "passes each of our own edits, and blocks another's, in %s",
  async (_, convert) => {
    const log = convert(cleanLog());
    const edits = [
      EDITS.status(2, 'deprecated'),
      EDITS.supersede(2, 4),
      EDITS.supersede(2, 4, true),
      EDITS.amend(2, 4),
      EDITS.renumber(2, 9),
    ];
    for (const edit of edits) expect(await frozenIn(log, (await afterEdit(log, edit)).files)).toEqual([]);
    const reworded = convert({ ...cleanLog(), [pathOf(2)]: nygard(2, { decision: 'We skip it.' }) });
    expect((await frozenIn(log, reworded)).map(({ excerpt }) => excerpt)).toEqual(['"do" becomes "skip"']);
  },
);
