import { listed } from '../base/prose.js';
import type { Headline } from './answers.js';

/** Shown when no decision was found for a file, so that the reader does not conclude that none applies. */
export const EMPTY_ANSWER_CAUTION =
  'An empty answer is not permission: many decisions apply to code that they never name.';

/** The record's id, followed by the folder of its log if several logs have that id. */
export function shownId({ id, folder }: Pick<Headline, 'id' | 'folder'>): string {
  return folder ? `${id} (${folder})` : id;
}

export function statusWord({ status, statusText = 'other' }: Pick<Headline, 'status' | 'statusText'>): string {
  return status === 'none' ? 'no status' : status === 'other' ? statusText : status;
}

/** Describes an uncertain relation, for example "may be superseded by ADR-3". */
export function uncertainRelationText({ relation, by }: NonNullable<Headline['uncertain']>[number]): string {
  return `may be ${relation} by ${by}`;
}

/**
 * Summarizes the record's status and what affects it, such as "proposed" or "changed by" with ids. Returns an empty
 * string for a record that is simply in force.
 */
export function statusSummary(record: Headline): string {
  const { status, changedBy, replacedBy, exceptionTo, uncertain = [] } = record;
  if (replacedBy) return `replaced by ${listed(replacedBy)}`;
  const known =
    status === 'accepted' || status === 'none' ? changedBy && `changed by ${listed(changedBy)}` : statusWord(record);
  return [
    known,
    exceptionTo && `this repository's exception to ${listed(exceptionTo)}`,
    listed(uncertain.map(uncertainRelationText)),
  ]
    .filter(Boolean)
    .join('; ');
}

/** The `statusSummary` in parentheses after a space, to append to the record's name. Empty if the summary is empty. */
export function statusSuffix(record: Headline): string {
  const words = statusSummary(record);
  return words && ` (${words})`;
}
