import { listed } from '../base/prose.js';
import type { Headline } from './answers.js';

/** What an answer with no decision does not mean. */
export const NOT_PERMISSION = 'An empty answer is not permission: many decisions hold for code that they never name.';

/** Its id, with the folder of its log where several logs have that id. */
export function shownId({ id, folder }: Pick<Headline, 'id' | 'folder'>): string {
  return folder ? `${id} (${folder})` : id;
}

export function statusWord({ status, statusText = 'other' }: Pick<Headline, 'status' | 'statusText'>): string {
  return status === 'none' ? 'no status' : status === 'other' ? statusText : status;
}

/** "may be superseded by ADR-3" */
export function doubtWords({ relation, by }: NonNullable<Headline['uncertain']>[number]): string {
  return `may be ${relation} by ${by}`;
}

/** Empty for a record that is simply in force. */
export function standingWords(record: Headline): string {
  const { status, changedBy, replacedBy, exceptionTo, uncertain = [] } = record;
  if (replacedBy) return `replaced by ${listed(replacedBy)}`;
  const known =
    status === 'accepted' || status === 'none' ? changedBy && `changed by ${listed(changedBy)}` : statusWord(record);
  return [
    known,
    exceptionTo && `this repository's exception to ${listed(exceptionTo)}`,
    listed(uncertain.map(doubtWords)),
  ]
    .filter(Boolean)
    .join('; ');
}

/** The same in brackets, to follow the record's name. */
export function standingNote(record: Headline): string {
  const words = standingWords(record);
  return words && ` (${words})`;
}
