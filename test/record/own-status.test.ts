import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf } from '../support/memory.js';

const MARKUPS = {
  md: { heading: (level, text) => `${'#'.repeat(level)} ${text}`, field: (name, value) => `* ${name}: ${value}` },
  rst: {
    heading: (level, text) => `${text}\n${'=-~'[level - 1].repeat(text.length)}`,
    field: (name, value) => `:${name}: ${value}`,
  },
  adoc: { heading: (level, text) => `${'='.repeat(level)} ${text}`, field: (name, value) => `${name}:: ${value}` },
};

describe.each(Object.entries(MARKUPS))('in %s', (extension, { heading, field }) => {
  const path = `docs/adr/0001-run-jobs.${extension}`;
  const logOf = (...parts) => ({ [path]: `${parts.filter(Boolean).join('\n\n')}\n` });
  const statusIn = async (files) => (await listingOf(files)).records[0].status;
  const title = heading(1, '1. Run jobs at night');
  const body = ['Context', 'Decision'].map((name) => `${heading(2, name)}\n\nSo it is.`).join('\n\n');
  const own = field('Status', 'Accepted');

  describe.each([
    ['a field', `${heading(2, 'Canary')}\n\n${field('Status', 'Draft')}\n${field('Date', '2026-01-05')}`],
    ['a heading', `${heading(2, 'Canary')}\n\n${heading(3, 'Status')}\n\nDraft`],
    ['nested metadata', `${heading(2, 'Canary')}\n\n${heading(3, 'Metadata')}\n\n${field('Status', 'Draft')}`],
  ])("a section's status in %s", (_, section) => {
    it.each([
      ['first', [title, own, section, body], 'accepted'],
      ['last', [title, own, body, section], 'accepted'],
      ['above the Status section', [title, section, heading(2, 'Status'), 'Accepted', body], 'accepted'],
      ['first, with no other', [title, section, body], 'none'],
      ['last, with no other', [title, body, section], 'none'],
    ])('is neither read nor edited when it comes %s', async (_, parts, status) => {
      const log = logOf(...parts);
      expect([await statusIn(log), await findingsOf(log)]).toEqual([status, []]);
      const { files } = await afterEdit(log, EDITS.status(1, 'deprecated'));
      expect(files[path]).toContain(section);
      expect(await statusIn(files)).toBe('deprecated');
    });
  });

  it.each([
    ['a subtitle', [heading(1, 'ADR-1'), heading(2, 'Run jobs at night'), own, body]],
    ['a header of any name', [title, heading(2, 'Key facts'), `${own}\n${field('Deciders', 'ops')}`, body]],
    ['a standard section', [title, body, heading(3, 'Status'), 'Accepted']],
  ])("reads the record's status under %s", async (_, parts) => {
    expect(await statusIn(logOf(...parts))).toBe('accepted');
  });
});

it.each([
  ['---\ntitle: Run jobs\nstatus: accepted\n---\n\n## Canary\n\nStatus: Draft\n\n## Context\n\nLate.\n'],
  ['---\nstatus: accepted\n---\n\n# Run jobs\n\n## Canary\n\nStatus: Draft\n\n## Context\n\nLate.\n'],
  ['# Run jobs\n\n## Context\n\nLate.\n\n## Notes\n\nNone.\n\n---\n\nStatus: Accepted\n'],
])('takes only the accepted status of %j', async (text) => {
  const log = { 'docs/adr/0001-run-jobs.md': text };
  expect([(await listingOf(log)).records[0].status, await findingsOf(log)]).toEqual(['accepted', []]);
});
