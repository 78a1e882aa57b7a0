import { describe, expect, it } from 'vitest';
import { readRecordText } from '../../src/record/read.js';
import { listingOf } from '../support/memory.js';
import { MARKDOWN } from '../support/records.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const kindsOf = (text) =>
  [...new Set(readRecordText(text, MARKDOWN).statuses?.map(({ kind }) => kind) ?? ['none'])].join();
const record = (body) => `# Poll for new mail\n\n${body}\n`;

describe('status forms', () => {
  it.each(Object.entries(STATUS_FORMS))('%s', (_, form) => {
    expect(['Accepted', 'Rejected', 'Deprecated'].map((word) => kindsOf(form(word)))).toEqual([
      'accepted',
      'rejected',
      'deprecated',
    ]);
  });
});

describe('status values', () => {
  it.each([
    ['Implemented', 'accepted'],
    ['In review', 'proposed'],
    ['Abandoned.', 'rejected'],
    ['Obsolete', 'deprecated'],
    ['Replaced by ADR-9', 'superseded'],
    ['Superseded by: ADR-9 (partial)', 'accepted'],
    ['| Step | Done |\n|-|-|\n| Approved | ⏳ |', 'proposed'],
    ['| Step | Done |\n|-|-|\n| Approved | yes |\n| Implemented | no |', 'accepted'],
    ['Proposed\n\nApproved by: TBD', 'proposed'],
    ['Draft\n\n**Accepted by:**', 'proposed'],
    ['Proposed\n\nApproved by: the board', 'accepted'],
    ['Provisional\n\nImplemented by: [a trial](https://example.invalid/1)', 'other'],
    ['Superseded by ADR-9 — implemented', 'superseded'],
    ['Superseded by ADR-9, accepted 2025-02-03', 'superseded'],
    ['Superceded [0009](0009-x.md)', 'superseded'],
    ['Tentatively superseded by ADR-9', 'superseded'],
    [':white_check_mark: Accepted', 'accepted'],
    ['![Accepted](https://badges.invalid/badge/status-accepted-green)', 'accepted'],
    ['Accepted (it was proposed in May)', 'accepted'],
    ['Accepted, mostly superseded by ADR-9/10', 'accepted'],
    ['Partly superseded', 'accepted'],
    ['superseded-in-part by 0009', 'accepted'],
    ['§4 superseded by 0009', 'accepted'],
    ['amended-in-part by 0009', 'accepted'],
    ['Accepted\n\nSupersedes ADR-1', 'accepted'],
    ['Accepted\n\nSuperseded by ADR-9', 'superseded'],
    ['Accepted\n\nSuperseded by: none', 'accepted'],
    ['Proposed → Accepted', 'accepted'],
    ['Accepted (now superseded by ADR-9)', 'superseded'],
    ['Accepted (will be superseded by ADR-9)', 'accepted'],
    ['Angenommen (accepted)', 'accepted'],
    ['~~Accepted~~ → Superseded by ADR-9 on 2024-05-01', 'superseded'],
    ['2024-06-01 Deprecated\n\n2023-01-01 Accepted', 'deprecated'],
    ['Accepted\n\nProposed by the mail team', 'accepted'],
    ['Accepted\n\nThe old poller was\nsuperseded long ago.', 'accepted'],
    ['Accepted\n\nRejected options are below.', 'accepted'],
    ['- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected', 'accepted'],
    ['Provisional\n\n**Final criteria:** none yet', 'other'],
    ['On hold', 'other'],
    ['> Accepted or Rejected', 'none'],
    ['{proposed | accepted | superseded by ADR-0123}', 'none'],
    ['<!-- Accepted -->', 'none'],
  ])('%j is %s', (value, kind) => {
    expect(kindsOf(record(`## Status\n\n${value}`))).toBe(kind);
  });
});

describe('what is not the status of the record', () => {
  it.each([
    '## Context\n\n```yaml\nstatus: rejected\n```',
    '## Context\n\nThe job then reports\nstatus: rejected to its caller.',
    '## Plan\n\nWork.\n\n### Step one\n\nStatus: rejected\n\n### Step two\n\nStatus: pending',
    'Rollout status: Pending',
    'Previous status: Proposed',
    '## Approvals\n\n| Reviewer | Status |\n|---|---|\n| Security | Pending |',
    '## Status history\n\n- Proposed 2024-01-01',
    '## Related\n\n**ADR-1: Logs**\n\nStatus: Deprecated',
  ])('%j', (text) => {
    expect(kindsOf(record(`Status: Accepted\n${text.startsWith('#') ? '\n' : ''}${text}`))).toBe('accepted');
  });
});

it.each([
  '## Superseded by [Queues](0009-queues.md)',
  '> **Superseded by ADR-9.**',
  '## No longer current. This record was superceded by [9](./009-queues)',
])('takes the banner %j as the status when there is no other', (banner) => {
  expect(kindsOf(record(`${banner}\n\n## Context\n\nMail is late.`))).toBe('superseded');
});

it('reads a definition list and an HTML table', () => {
  expect(kindsOf(record('Status\n: Rejected'))).toBe('rejected');
  expect(kindsOf(record('<table><tr><th>Status</th><td>Rejected</td></tr></table>'))).toBe('rejected');
});

it('reads a Status section that a stray first-level heading has taken in', async () => {
  const text =
    '# 1. Pin it\n\n## Context\n\nA.\n\n# Implementation\n\n## Status\n\nIn review\n\n## Consequences\n\nB.\n';
  expect((await listingOf({ 'adr/0001-pin-it.md': text })).records[0].status).toBe('proposed');
});
