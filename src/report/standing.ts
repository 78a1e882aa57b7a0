import { listed } from '../base/prose.js';
import type { Headline } from './answers.js';

export function statusWord({ status, statusText = 'other' }: Pick<Headline, 'status' | 'statusText'>): string {
  return status === 'none' ? 'no status' : status === 'other' ? statusText : status;
}

/** Undefined for a record that is simply in force. */
export function standingOf(record: Headline): string | undefined {
  const { status, changedBy, replacedBy } = record;
  if (replacedBy) return `replaced by ${listed(replacedBy)}`;
  return status === 'accepted' || status === 'none'
    ? changedBy && `changed by ${listed(changedBy)}`
    : statusWord(record);
}
