import { expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';
import { nygard } from '../support/records.js';

test('a link to a record with no number is as certain as any other', async () => {
  const dated = (number: number, context?: string): string => nygard(number, { context }).replace(`${number}. `, '');
  const files = {
    'docs/adr/2024-01-05-poll.md': dated(2),
    'docs/adr/2024-03-09-push.md': dated(3, 'This ADR supersedes [Poll for new mail](2024-01-05-poll.md).'),
  };
  expect(await findingsOf(files)).toEqual(['error stale-status']);
});
