import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { CODE, LINK } from '../../formats/inline.js';
import { SUPERSEDED } from './supersede.js';

export const MONTH = anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?, aug(?:ust)?,
  sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);

const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
/** An optional two-letter word inside a date, such as "of" in "3rd of May". */
const SHORT_WORD = '(?:[a-z]{2} )?';

/** Pattern source for a date in prose: a full date, or a month with its year. */
export const WRITTEN_DATE = `(?<![\\w#/-])(?:${[
  String.raw`${YEAR}[-/.]\d\d?[-/.]\d\d?|${YEAR}-\d\d|\d\d?[-/.]\d\d?[-/.]${YEAR}`,
  String.raw`${YEAR} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?`,
  String.raw`(?:${DAY}\.?[ -]${SHORT_WORD})?${MONTH}[.,]?[ -](?:${DAY},? )?${SHORT_WORD}${YEAR}`,
].join('|')})(?!\\d)`;

/** Pattern source for the labels of the date on which the decision was made. */
export const DECISION_DAY =
  '(?:decision|acceptance|approval) date|date (?:of decision|decided|accepted|approved)|(?:decided|accepted|approved)(?: on| at)?';

/** The start of the text, or punctuation that ends a clause, a label or a step of a status history. */
const OPENING = String.raw`(?:^\W*|[.,;:(（→>|·—–。-]\s*)`;
const ON = '(?:on|in|at|as of)';
const OTHER_EVENT = anyOf('until, effective, from, pending, for, due, and, implemented, amended, updated, revised');

/**
 * Builds patterns that find a verdict such as "accepted" in visible text: anywhere, just before a date, and just after
 * one.
 */
function wordsOfVerdict(verdict: string): Record<'anywhere' | 'before' | 'after', LazyPattern> {
  const byWhom = String.raw`(?: (?:by|at|in|after|during) (?:(?!\b${OTHER_EVENT}\b)[^.;:()]){1,80}?(?=\W*$| ${ON} $)(?<!\bby))?`;
  return {
    anywhere: new LazyPattern(String.raw`${OPENING}${verdict}\b`, 'i'),
    // For example "Accepted by the board on", followed by the date.
    before: new LazyPattern(
      String.raw`(?:${OPENING}|\b(?:was|originally|previously) )${verdict}${byWhom}[^\w${CODE}${LINK}]*(?:${ON} )?$`,
      'i',
    ),
    // After the date, this matches ": marked as accepted", but not ": accepted changes from the review".
    after: new LazyPattern(
      String.raw`(?:^\W*(?:(?:adr|decision|proposal) )?|[→>|,;]\s*|\b(?:mark(?:ed)?(?: \w+)?(?: as)?|status:?|to|and) )${verdict}(?=\s*(?:$|[.,;:()@|—–-])| (?:by|at|in|after|with|as)\b)`,
      'i',
    ),
  };
}

/** Patterns for finding the date on which a record was decided. */
export const DATE_WORDS = {
  date: new LazyPattern(WRITTEN_DATE, 'gi'),
  accepted: wordsOfVerdict(anyOf('accepted, approved, adopted, ratified, decided, agreed')),
  rejected: wordsOfVerdict(anyOf('rejected, declined, decided')),
  /** Captures the label before a date, such as "Decided:", even in the middle of a line. */
  label: new LazyPattern(String.raw`(?:^|[.,;(（|·—–。)${LINK}]|\s-)\s*(\p{L}+(?: \p{L}+){0,2}) ?[:：]\s*$`, 'u'),
  /** Labels, as lower-case words, that can only mean the date of the decision. */
  decisionLabel: new RegExp(`^(?:${DECISION_DAY})$`),
  /** Matches a sentence that is about another record or about an amendment. */
  ofOther: new RegExp(String.raw`adr\W?\d|${LINK}|amend|addend`, 'i'),
  /** Words after which a date is that of the record's retirement or of a later change, and not that of the decision. */
  retires: new RegExp(
    String.raw`(?:${SUPERSEDED}|replaced|deprecated|retired|withdrawn|amended|updated|revised)\b`,
    'i',
  ),
  /** Words before a date which show that it was in the future when it was written, such as "until". */
  liesAhead: new LazyPattern(
    String.raw`\b${anyOf(`until, till, expir\\w+, valid, deadline, due(?! to), sunset\\w*, target\\w*, planned, scheduled, expected,
      ends?, closes, will, eol, eta`)}\b|\b(?:by|before|through) (?:\d\d?\w{0,2}\W)?(?:${MONTH}\W{1,2})?(?:\d\d?\w{0,2}\W{1,2})?$`,
    'i',
  ),
  /** A changelog entry, with its date removed, that reports only a later edit such as "Fixed typos". */
  reworks: new LazyPattern(
    String.raw`^\W*${anyOf(`reword\\w*, rewr[io]te, rewritten, rephras\\w*, updated?, revised?, amended, edit(?:ed)?, fix(?:ed)?, typos?,
      correct(?:ed)?, clarif\\w*, renamed?, reformat\\w*, ${SUPERSEDED}, deprecated`)}\b`,
    'i',
  ),
};
