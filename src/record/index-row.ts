import { hasLetter, wordsOf } from '../base/words.js';
import { type Inline, type InlineLink, labelOf, plainText } from '../formats/inline.js';
import { nameAtPath } from '../languages/record-name.js';
import { pagePath } from '../languages/references.js';
import { splitTitle } from './title.js';

// Decides whether a table row is about the record that it links to. Rows for tasks, risks and questions link to records
// too, and have statuses of their own.

/**
 * How a table row relates to the record that it links to:
 * - `subject`: the row is about the record.
 * - `cited`: the row is about something else and has the link in a cell, as in a table of topics.
 * - `remark`: the link is part of a sentence, or the row has a different id.
 */
export type LinkRole = 'subject' | 'cited' | 'remark';

const LONE_NUMBER = /^\W*(\d{1,7})[a-z]?\W*$/;
const ITEM_ID = /^\W*[A-Z]{1,10}-?(\d{1,7})\b/;

/** Returns the number if the text is only a number, or starts with an id such as "ADR-12". */
export function numberIn(words: string): number | undefined {
  const digits = splitTitle(words).id?.digits ?? LONE_NUMBER.exec(words)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const leadingTextOf = (part: Inline): string => plainText(part).slice(0, 200);

/** True if the text has mostly the same words as `slug`, the title part of a file name. */
function isTitleOf(slug: string, text: string): boolean {
  const [named, written] = [wordsOf(slug), new Set(wordsOf(splitTitle(text).text))];
  return named.filter((word) => written.has(word)).length * 2 > Math.max(named.length, written.size);
}

/**
 * `linkCell` is the cell that contains the link. `listsRecords` is true if the first column has a header like "ADR".
 */
export function roleInRow(row: readonly Inline[], linkCell: Inline, link: InlineLink, listsRecords: boolean): LinkRole {
  const { number, slug } = nameAtPath(pagePath(link.url));
  const before = row.slice(0, row.indexOf(linkCell)).map(leadingTextOf);
  if (before.some((words) => numberIn(words) === number)) return 'subject';
  const lead = linkCell.visible.slice(0, Math.min(link.start - linkCell.start, 200)).trim();
  if (numberIn(lead) === number || (!before.length && isTitleOf(slug, lead))) return 'subject';
  if (wordsOf(lead).filter(hasLetter).length > 1) return before.length ? 'remark' : 'cited';
  const [first = ''] = before;
  if ([labelOf(linkCell, link), ...row.map(leadingTextOf)].some((words) => isTitleOf(slug, words)))
    return ITEM_ID.test(first) ? 'cited' : 'subject';
  // A first cell such as "3" may be a row number. Only a zero-padded number or one with a prefix counts as another id.
  const hasOtherId = number !== null && (ITEM_ID.test(first) || /^\W*0\d+\W*$/.test(first));
  if (hasOtherId) return 'remark';
  return listsRecords || !before.some(hasLetter) ? 'subject' : 'cited';
}
