/** Every rule. Where two report one cause, the earlier one speaks. */
export const RULE_NAMES = [
  'unreadable-record',
  'removed-record',
  'duplicate-number',
  'number-mismatch',
  'conflicting-status',
  'supersession-cycle',
  'stale-status',
  'unknown-target',
  'premature-supersession',
  'one-sided-supersession',
  'missing-successor',
  'broken-link',
  'unknown-reference',
  'leftover-placeholder',
  'unknown-status',
  'invalid-date',
  'empty-section',
  'missing-status',
  'missing-section',
  'odd-file-name',
  'stale-index',
  'rewritten-decision',
  'status-regression',
  'topic-length',
  'topic-question',
  'similar-title',
  'unknown-category',
] as const;

export type RuleName = (typeof RULE_NAMES)[number];

export type Severity = 'error' | 'warning';
