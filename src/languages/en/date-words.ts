import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { CODE, LINK } from '../../formats/inline.js';

export const MONTH = anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?, aug(?:ust)?,
  sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);

const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
/** Such as "of" in "3rd of May". */
const SHORT_WORD = '(?:[a-z]{2} )?';

/** A day or a month with its year, in running text. */
export const WRITTEN_DATE = `(?<![\\w#/-])(?:${[
  String.raw`${YEAR}[-/.]\d\d?[-/.]\d\d?|${YEAR}-\d\d|\d\d?[-/.]\d\d?[-/.]${YEAR}`,
  String.raw`${YEAR} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?`,
  String.raw`(?:${DAY}\.?[ -]${SHORT_WORD})?${MONTH}[.,]?[ -](?:${DAY},? )?${SHORT_WORD}${YEAR}`,
].join('|')})(?!\\d)`;

/** The labels of the day of the decision. */
export const DECISION_DAY =
  '(?:decision|acceptance|approval) date|date (?:of decision|decided|accepted|approved)|(?:decided|accepted|approved)(?: on| at)?';

/** Where a clause opens, or a label or a step of a history ends. */
const OPENING = String.raw`(?:^\W*|[.,;:(（→>|·—–。-]\s*)`;
const ON = '(?:on|in|at|as of)';
const OTHER_EVENT = anyOf('until, effective, from, pending, for, due, and, implemented, amended, updated, revised');

/** What the words beside a date say of it. These match text as a reader sees it. */
function wordsOfVerdict(verdict: string): Record<'anywhere' | 'before' | 'after', LazyPattern> {
  const byWhom = String.raw`(?: (?:by|at|in|after|during) (?:(?!\b${OTHER_EVENT}\b)[^.;:()]){1,80}?(?=\W*$| ${ON} $)(?<!\bby))?`;
  return {
    anywhere: new LazyPattern(String.raw`${OPENING}${verdict}\b`, 'i'),
    // "Accepted by the board on"
    before: new LazyPattern(
      String.raw`(?:${OPENING}|\b(?:was|originally|previously) )${verdict}${byWhom}[^\w${CODE}${LINK}]*(?:${ON} )?$`,
      'i',
    ),
    // ": marked as accepted", and not ": accepted changes from the review"
    after: new LazyPattern(
      String.raw`(?:^\W*(?:(?:adr|decision|proposal) )?|[→>|,;]\s*|\b(?:mark(?:ed)?(?: \w+)?(?: as)?|status:?|to|and) )${verdict}(?=\s*(?:$|[.,;:()@|—–-])| (?:by|at|in|after|with|as)\b)`,
      'i',
    ),
  };
}

/** How a record says on which day it was decided. */
export const DATE_WORDS = {
  date: new LazyPattern(WRITTEN_DATE, 'gi'),
  accepted: wordsOfVerdict(anyOf('accepted, approved, adopted, ratified, decided, agreed')),
  rejected: wordsOfVerdict(anyOf('rejected, declined, decided')),
  /** The label in front of a date, also in the middle of a line. */
  label: new LazyPattern(String.raw`(?:^|[.,;(（|·—–。)${LINK}]|\s-)\s*(\p{L}+(?: \p{L}+){0,2}) ?[:：]\s*$`, 'u'),
  /** Labels that give the day of the decision and no other, as lower-case words. */
  decisionLabel: new RegExp(`^(?:${DECISION_DAY})$`),
  /** The sentence is about another record, or about an amendment. */
  ofOther: new RegExp(String.raw`adr\W?\d|${LINK}|amend|addend`, 'i'),
  /** After it, a date is that of the record's retirement. */
  retires: /(?:super[sc]ee?ded|replaced|deprecated|retired|withdrawn|amended|updated|revised)\b/i,
  /** In front of a date that lay ahead when it was written. */
  liesAhead: new LazyPattern(
    String.raw`\b${anyOf(`until, till, expir\\w+, valid, deadline, due(?! to), sunset\\w*, target\\w*, planned, scheduled, expected,
      ends?, closes, will, eol, eta`)}\b|\b(?:by|before|through) (?:\d\d?\w{0,2}\W)?(?:${MONTH}\W{1,2})?(?:\d\d?\w{0,2}\W{1,2})?$`,
    'i',
  ),
  /** An entry of a changelog, without its date, that only reworks the text. */
  reworks: new LazyPattern(
    String.raw`^\W*${anyOf(`reword\\w*, rewr[io]te, rewritten, rephras\\w*, updated?, revised?, amended, edit(?:ed)?, fix(?:ed)?, typos?,
      correct(?:ed)?, clarif\\w*, renamed?, reformat\\w*, superseded, deprecated`)}\b`,
    'i',
  ),
};
