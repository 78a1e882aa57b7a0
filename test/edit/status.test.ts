import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withRelation } from '../../src/edit/relation/write-relation.js';
import { withStatus } from '../../src/edit/status/write-status.js';
import { commonLanguage } from '../../src/edit/style/language.js';
import { readRecordText } from '../../src/record/read.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { MARKDOWN, nygard, pathOf } from '../support/records.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const LINK = '[9. Queue: "all" mail](0009-queue.md)';
const HISTORY_TABLE =
  '# T\n## Status\n| Date | Status | By |\n|-|-|-|\n| 2024-01-05 | Draft | web |\n| 2024-02-01 | Accepted | all |\n';
const form = fc.constantFrom(...Object.keys(STATUS_FORMS));
const newline = fc.constantFrom('\n', '\r\n');
const set = (text, word) =>
  withStatus(text, MARKDOWN, () => ({
    word,
    language: commonLanguage([]),
    today: '2026-01-01',
    ...(word === 'superseded' && { tail: () => ` by ${LINK}` }),
  }));

const relate = (text, format, relation) => withRelation(text, format, { ...relation, language: commonLanguage([]) });

function expectRestKept(edited, ending) {
  expect(edited).toContain('## Context\n\nMail is late.\n\n## Decision\n\nWe poll.\n'.replaceAll('\n', ending));
  expect(edited.replaceAll(ending, '')).not.toMatch(/[\r\n]/);
}

it('reads back any run of statuses, in every form', () => {
  const words = fc.array(fc.constantFrom('accepted', 'rejected', 'deprecated', 'superseded', 'proposed'), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(form, newline, words, (name, ending, wanted) => {
      const edited = wanted.reduce(set, STATUS_FORMS[name]('Accepted').replaceAll('\n', ending));
      const { statuses, claims } = readRecordText(edited, MARKDOWN);
      expect([...new Set(statuses.map(({ kind }) => kind))]).toEqual([wanted.at(-1)]);
      if (wanted.at(-1) === 'superseded')
        expect(claims.at(-1)).toMatchObject({ older: 'self', newer: { url: '0009-queue.md' }, partial: false });
      expectRestKept(edited, ending);
    }),
    { numRuns: Math.max(600, fc.readConfigureGlobal().numRuns) },
  );
});

it('adds a relation beside a field that holds a long link and a remark', () => {
  const field = '- Supersedes: [3. Poll the mailbox once a minute for new mail](0003-poll.md) (in part)\n';
  const relation = { direction: 'supersedes', partial: true, reference: () => LINK };
  expect(relate(`# T\n\n- Status: Accepted\n${field}`, MARKDOWN, relation)).toBe(
    `# T\n\n- Status: Accepted\n- Supersedes in part: ${LINK}\n${field}`,
  );
});

it('reads back any relation, in every form, and leaves the status', () => {
  fc.assert(
    fc.property(
      form,
      newline,
      fc.constantFrom('supersedes', 'superseded by'),
      fc.boolean(),
      (name, ending, direction, isPartial) => {
        const partial = isPartial || direction === 'superseded by';
        const text = STATUS_FORMS[name]('Accepted').replaceAll('\n', ending);
        const edited = relate(text, MARKDOWN, {
          direction,
          partial,
          reference: (kind) => (kind === 'data' ? 'ADR-0009' : LINK),
        });
        const { statuses, claims } = readRecordText(edited, MARKDOWN);
        expect([...new Set(statuses.map(({ kind }) => kind))]).toEqual(['accepted']);
        expect(claims).toMatchObject([
          { [direction === 'supersedes' ? 'newer' : 'older']: 'self', partial, plain: true },
        ]);
        expectRestKept(edited, ending);
      },
    ),
    { numRuns: Math.max(600, fc.readConfigureGlobal().numRuns) },
  );
});

it.each([
  ['---\nstatus: accepted # keep\n---\n', '---\nstatus: deprecated # keep\n---\n'],
  ["---\nstatus: 'Accepted'\n---\n", "---\nstatus: 'Deprecated'\n---\n"],
  ['# T\n**Status: Superseded by ADR-9**\n', '# T\n**Status: Deprecated**\n'],
  ['# T\n\nAccepted\n', '# T\n\nDeprecated\n'],
  ['# T\n**Status**: **ACCEPTED**  \n', '# T\n**Status**: **DEPRECATED**  \n'],
  [
    '# T\nStatus: Accepted — implemented in May\n',
    '# T\nStatus: Deprecated; previously accepted — implemented in May\n',
  ],
  [
    '# T\n## Status\n- 2024-01-05: Draft\n- 2024-02-01: Accepted\n',
    '# T\n## Status\n- 2024-01-05: Draft\n- 2024-02-01: Accepted\n- 2026-01-01: Deprecated\n',
  ],
  [
    '# T\n## Status\n- [ ] Proposed\n- [x] Accepted\n- [ ] Deprecated\n',
    '# T\n## Status\n- [ ] Proposed\n- [ ] Accepted\n- [x] Deprecated\n',
  ],
  ['# T\n![Status](b/badge/status-accepted-green)\n', '# T\n![Status](b/badge/status-deprecated-green)\n'],
  [
    '# T\n## Status\n| Date | Status |\n|-|-|\n| 2024-02-01 | Accepted |\n',
    '# T\n## Status\n| Date | Status |\n|-|-|\n| 2024-02-01 | Accepted |\n| 2026-01-01 | Deprecated |\n',
  ],
  [HISTORY_TABLE, `${HISTORY_TABLE}| 2026-01-01 | Deprecated |  |\n`],
  ['# T\n\n## Context\n', '# T\n\n## Status\n\nDeprecated\n\n## Context\n'],
])('changes only what it must in %j', (text, edited) => {
  expect(set(text, 'deprecated')).toBe(edited);
});

it.each([
  [`Superseded by ${LINK} and ADR-10`, 'Accepted'],
  [
    'Superseded by ADR-9 because polling cost too much',
    'Accepted; previously superseded by ADR-9 because polling cost too much',
  ],
])('takes back %j without losing a reason', (status, edited) => {
  const result = set(`# 2. T\n## Status\n${status}\n`, 'accepted');
  expect(result).toBe(`# 2. T\n## Status\n${edited}\n`);
  const { statuses, claims = [] } = readRecordText(result, MARKDOWN);
  expect([statuses[0].kind, claims]).toEqual(['accepted', []]);
});

it.each([
  ['  status: accepted', '  status: accepted\n  supersedes: ADR-0009'],
  ['{status: accepted}', '{supersedes: ADR-0009, status: accepted}'],
  ['supersedes: []', 'supersedes: [ADR-0009]'],
  ['supersedes: [3]', 'supersedes: [3, 9]'],
  ['supersedes: [ "ADR-3", ]', 'supersedes: [ "ADR-3", "ADR-0009", ]'],
  ['supersedes:\n  - ADR-3 # old', 'supersedes:\n  - ADR-3 # old\n  - ADR-0009'],
  ["supersedes: 'ADR-3'", "supersedes: 'ADR-3, ADR-0009'"],
])('keeps the front matter %j valid and of its type', (fields, edited) => {
  const relation = { direction: 'supersedes', partial: false, reference: () => 'ADR-0009', number: 9 };
  expect(relate(`---\n${fields}\n---\n`, MARKDOWN, relation)).toBe(`---\n${edited}\n---\n`);
});

describe('what stands with a status', () => {
  const section = (status) => `# 2. T\n\n## Status\n\n${status}\n`;
  const BADGE = (word) => `![${word}](b/badge/status-${word.toLowerCase()}-green)`;

  it.each([
    ['Aceptd', 'Deprecated'],
    ['承認済み', 'Deprecated'],
    ['経営会議で承認済み', 'Deprecated; previously 経営会議で承認済み'],
    ['@ann', 'deprecated; previously @ann'],
    ['MAIL-12', 'Deprecated; previously MAIL-12'],
    ['Ann agreed', 'Deprecated; previously Ann agreed'],
    ['![ok](green.png) Board vote', '![ok](green.png) Deprecated; previously Board vote'],
    ['[The minutes](m.md)', 'Deprecated; previously [The minutes](m.md)'],
    ['> [!NOTE]\n> Accepted', '> [!NOTE]\n> Deprecated'],
    [':::tip\nAccepted\n:::', ':::tip\nDeprecated\n:::'],
    [':::tip\n\nAccepted\n\n:::', ':::tip\n\nDeprecated\n\n:::'],
    ['!!! success\n    Accepted', '!!! success\n    Deprecated'],
    ['<span style="color: green">Accepted</span>', '<span style="color: green">Deprecated</span>'],
    ['[Accepted](pr/7)', 'Deprecated; previously [Accepted](pr/7)'],
    ['[Accepted][pr]\n\n[pr]: pr/7', 'Deprecated; previously [Accepted][pr]\n\n[pr]: pr/7'],
    ['[Accepted]\n\n[accepted]: pr/7', 'Deprecated; previously [Accepted]\n\n[accepted]: pr/7'],
    ['[Superseded by ADR-9](0009-q.md)', 'Deprecated; previously [Superseded by ADR-9](0009-q.md)'],
    [`[${BADGE('Accepted')}](pr/7)`, `[${BADGE('Deprecated')}](pr/7)`],
    [`[${BADGE('Accepted')}](pr/7) by Ann`, `[${BADGE('Deprecated')}](pr/7) Deprecated; previously accepted by Ann`],
    [
      '![Accepted in May](b/badge/status-accepted-green)',
      '![Deprecated; previously accepted in May](b/badge/status-deprecated-green)',
    ],
  ])('stays whole and true in %j', (before, after) => {
    expect(set(section(before), 'deprecated')).toBe(section(after));
    const { statuses, claims = [] } = readRecordText(section(after), MARKDOWN);
    expect([statuses.map(({ kind }) => kind), claims]).toEqual([['deprecated'], []]);
  });

  it.each([
    [section('<Badge text="Accepted" /> Ann Lee'), '`<Badge text="Accepted" />` shows its status'],
    [section('<b class="is-accepted">Accepted</b>'), 'shows its status'],
    [section('![Accepted](accepted.svg)'), 'shows its status'],
    [section('![Accepted][b]\n\n[b]: b/badge/status-accepted'), 'shows its status'],
    [section('!!! note\n\n    Accepted'), 'shows its status'],
    [section('{{< status accepted >}}'), 'its status comes from a template tag'],
    [section('{% include status.html %}'), 'its status comes from a template tag'],
    ['---\nstatus:\n  value: accepted\n  since: 2020\n---\n', 'has several values under `status`'],
    [`---\nstatus: [draft, accepted, rejected]\n---\n${section('Rejected')}`, 'may be a history'],
    ['---\nstatus:\n  - draft\n  - accepted\n  - rejected\n  - superseded\n---\n', 'may be a history'],
  ])('is not guessed at in %j', (text, cause) => {
    expect(() => set(text, 'deprecated')).toThrow(cause);
  });

  it.each([
    (word) => `---\nstatus: ${word}\n---\n${section('{{ page.status }}')}`,
    (word) => `---\nstatus: ${word}\nmetadata:\n  status: draft\n---\n`,
    (word) => `+++\nstatus = "${word}"\n[extra]\nstatus = "rejected"\n+++\n`,
    (word) => `+++\n[taxonomies]\nstatus = ["${word}"]\n+++\n`,
    (word) => `---\nstatus: published\nadr:\n  status: ${word}\n---\n`,
  ])('is left alone where it is not the status %#', (text) => {
    expect(set(text('accepted'), 'deprecated')).toBe(text('deprecated'));
    expect(readRecordText(text('deprecated'), MARKDOWN).statuses.at(-1).kind).toBe('deprecated');
  });
});

it.each([
  ['- **Status:** Draft | **Accepted** | Rejected', EDITS.status(2, 'rejected'), 'line 3 lists several statuses'],
  ['- **Status:** Draft | **Accepted** | Rejected', EDITS.supersede(2, 3), 'line 3 lists several statuses'],
  ['> **Superseded**\n\n- **Status:** Accepted', EDITS.status(2, 'accepted'), 'banner on line 3 says "Superseded"'],
  ['> **Superseded**\n\n- **Status:** Accepted', EDITS.status(2, 'deprecated'), 'banner on line 3 says "Superseded"'],
])('refuses to restate %j, and names the line', async (head, edit, cause) => {
  const text = `# 2. Poll for mail\n\n${head}\n\n## Context\n\nMail is late.\n\n## Decision\n\nWe poll.\n`;
  const log = { [pathOf(1)]: nygard(1), [pathOf(2)]: text, [pathOf(3)]: nygard(3) };
  await expect(afterEdit(log, edit)).rejects.toThrow(cause);
});

it('gives a successor its own row, though the row of the old record links it', async () => {
  const rows = [1, 2, 3].map((number) => `| [${number}](${pathOf(number).slice(9)}) | Accepted |\n`);
  const log = Object.fromEntries([1, 2, 3, 4].map((number) => [pathOf(number), nygard(number)]));
  const index = `# Decisions\n\n| ADR | Status |\n|-|-|\n${rows.join('')}`;
  const { files } = await afterEdit({ ...log, 'docs/adr/README.md': index }, EDITS.supersede(2, 4));
  const fixed = await afterEdit(files, EDITS.fix());
  expect(fixed.files['docs/adr/README.md']).toContain(`| [4](${pathOf(4).slice(9)}) | Accepted |`);
});
