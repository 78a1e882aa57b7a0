import { describe, expect, test } from 'vitest';
import { isUnnumberedDraft, parseName } from '../../src/languages/record-name.js';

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
  ])('%s is a draft', (name) => expect(isUnnumberedDraft(parseName(name))).toBe(true));

  test.each([
    '0011-draft-invoices.md',
    '0011-xxx-domains.md',
    'first-draft-rules.md',
    'drafting-rules.md',
    'draft.md',
    'xxxl-sizes.md',
    'use-queues.md',
  ])('%s is none', (name) => expect(isUnnumberedDraft(parseName(name))).toBe(false));
});
