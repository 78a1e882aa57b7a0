import { hasLetter, wordsOf } from '../base/words.js';
import { type Inline, type InlineLink, labelOf, plainText } from '../formats/inline.js';
import { nameAtPath } from '../languages/record-name.js';
import { pagePath } from '../languages/references.js';
import { splitTitle } from './title.js';

// What a row of a table is about. Tasks, risks and questions link records too, and have statuses of their own.

/**
 * `subject`: the row is about the record. `cited`: the link has a cell to itself in a row about something else, as in a
 * table of topics. `remark`: it comes up in a sentence, or in a row that has another id.
 */
export type LinkRole = 'subject' | 'cited' | 'remark';

const LONE_NUMBER = /^\W*(\d{1,7})[a-z]?\W*$/;
const ITEM_ID = /^\W*[A-Z]{1,10}-?(\d{1,7})\b/;

/** The number that these words are, or that they open with as an id. */
export function numberIn(words: string): number | undefined {
  const digits = splitTitle(words).id?.digits ?? LONE_NUMBER.exec(words)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const openingOf = (part: Inline): string => plainText(part).slice(0, 200);

/** Whether the text is much the same as the words of a file's name. */
function isTitleOf(slug: string, text: string): boolean {
  const [named, written] = [wordsOf(slug), new Set(wordsOf(splitTitle(text).text))];
  return named.filter((word) => written.has(word)).length * 2 > Math.max(named.length, written.size);
}

/** `home` is the cell that holds the link. `listsRecords` says that the header of the first column names records. */
export function roleInRow(row: readonly Inline[], home: Inline, link: InlineLink, listsRecords: boolean): LinkRole {
  const { number, slug } = nameAtPath(pagePath(link.url));
  const before = row.slice(0, row.indexOf(home)).map(openingOf);
  if (before.some((words) => numberIn(words) === number)) return 'subject';
  const lead = home.visible.slice(0, Math.min(link.start - home.start, 200)).trim();
  if (numberIn(lead) === number || (!before.length && isTitleOf(slug, lead))) return 'subject';
  if (wordsOf(lead).filter(hasLetter).length > 1) return before.length ? 'remark' : 'cited';
  const [first = ''] = before;
  if ([labelOf(home, link), ...row.map(openingOf)].some((words) => isTitleOf(slug, words)))
    return ITEM_ID.test(first) ? 'cited' : 'subject';
  // A first column may count the rows, and then its numbers are not padded.
  const hasOtherId = number !== null && (ITEM_ID.test(first) || /^\W*0\d+\W*$/.test(first));
  if (hasOtherId) return 'remark';
  return listsRecords || !before.some(hasLetter) ? 'subject' : 'cited';
}
