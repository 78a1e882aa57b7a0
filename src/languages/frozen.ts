import { LazyPattern } from '../base/lazy-pattern.js';
import { LOG_NAMES, NEVER_EDITED } from './foreign/clues.js';
import { WORDS } from './registry.js';

// Whether a text says, in any language, that accepted records are not edited.

const { anywhere, onIndex, neverEdited } = WORDS.frozen;

/** It stays in one sentence, and out of the next cell or link, which may hold a record's title. */
const BETWEEN = String.raw`(?:(?!\n\s*\n)[^.。|[]){0,100}?`;

const saidOf = (subject: string): LazyPattern =>
  new LazyPattern(`(?:${subject})${BETWEEN}(?:${neverEdited}|${NEVER_EDITED})`, 'i');

const ON_INDEX = saidOf(`${anywhere}|${onIndex}|${LOG_NAMES}`);
/** In a record, "records" and "decisions" may be the program's data. */
const IN_RECORD = saidOf(anywhere);
const NAMES_RECORDS = new LazyPattern(`${anywhere}|${onIndex}|${LOG_NAMES}`, 'i');

export const indexFreezesRecords = (text: string): boolean => ON_INDEX.test(text);

/** Only a record on how decisions are kept speaks for the whole log. */
export function recordFreezesRecords(title: string, text: string): boolean {
  return NAMES_RECORDS.test(title) && IN_RECORD.test(text);
}
