import { LazyPattern } from '../base/lazy-pattern.js';
import { LOG_NAMES, NEVER_EDITED } from './foreign/clues.js';
import { WORDS } from './registry.js';

// Detects whether a text says, in any language, that accepted records are never edited.

const { anywhere, onIndex, neverEdited } = WORDS.frozen;

/**
 * The text allowed between the subject ("ADRs") and "never edited". It stays within one sentence, and stops at the next
 * table cell or link, which may contain a record's title.
 */
const BETWEEN = String.raw`(?:(?!\n\s*\n)[^.。|[]){0,100}?`;

const neverEditedPattern = (subject: string): LazyPattern =>
  new LazyPattern(`(?:${subject})${BETWEEN}(?:${neverEdited}|${NEVER_EDITED})`, 'i');

const ON_INDEX = neverEditedPattern(`${anywhere}|${onIndex}|${LOG_NAMES}`);
/** Stricter than `ON_INDEX`: inside a record, the words "records" and "decisions" may mean the application's data. */
const IN_RECORD = neverEditedPattern(anywhere);
const NAMES_RECORDS = new LazyPattern(`${anywhere}|${onIndex}|${LOG_NAMES}`, 'i');

export const indexFreezesRecords = (text: string): boolean => ON_INDEX.test(text);

/**
 * True if the record says that accepted records are never edited. Its title must mention records or decisions, because
 * only such a record sets rules for the whole log.
 */
export function recordFreezesRecords(title: string, text: string): boolean {
  return NAMES_RECORDS.test(title) && IN_RECORD.test(text);
}
