import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { WRITTEN_DATE } from './date-words.js';

const NOUN = anyOf('update, amendment, addendum, erratum, correction, revision, edit');
const PARTICIPLE = anyOf('updated, amended, corrected, revised, edited');
/** What may come before the first word: punctuation, and a notice's caption such as "Note:". */
const LEAD = String.raw`^\W*(?:!?${anyOf('note, important, warning, caution, info')}\W+)?`;
const ON = '(?: (?:on|in|of|from|as of))?';
/** A date in brackets, possibly with a few other words: "(reviewed 2022-01-01)". */
const IN_BRACKETS = String.raw`(?: ?[—–][^():.]{0,40}| )?\([^()]{0,40}?${WRITTEN_DATE}[^()]{0,200}\)?`;
const WHEN = String.raw`(?:${IN_BRACKETS}|${ON}[\s,:—–[-]+${WRITTEN_DATE}\]?)`;

/**
 * Patterns for an amendment that is written into the record itself. They match visible text, unless noted otherwise.
 */
export const ADDENDUM_WORDS = {
  /** Section names that may mean an amendment, but may also be about a product's updates. */
  unclearHeading: /^(?:updates?|revision)$/,
  /** Headings in which the word is part of another topic, as in "Correction factor" or "Update 2.0 rollout". */
  runsIntoTopic: new LazyPattern(
    String.raw`^\W*(?:\d[\d.]* )?(?:amendments?|correction|updates?|revision)(?: \d+(?:\.\d+)+)? (?!${anyOf(
      'to, for, on, after, following, from, and, re, no, history, log, notes?, record, [ivx]+, one, two, three, of (?:adr|this)',
    )}\b)[a-z]{2}`,
    'i',
  ),
  /** A section name such as "amendment to adr 4". The group captures the number of the amended record. */
  ofRecord: /^\w+ (?:to|of) adr ?(\d+)/,
  /** The text of an amendments section that is still empty, such as "None". */
  noneYet: /^\W*(?:none|no (?:amendments|updates)|n\/a|append-only)\b/i,
  opensWithDate: new LazyPattern(String.raw`^\W*${WRITTEN_DATE}`, 'i'),
  /** The start of a dated amendment: "Update June 12, 2020", "Amended (2022-01-01)", "2021-03-04 update:". */
  dated: new LazyPattern(
    String.raw`${LEAD}(?:(?:(?<noun>${NOUN})(?: note| #?\d\d?)?|${PARTICIPLE})${WHEN}|${WRITTEN_DATE}\W+${NOUN}(?=\s*[:：—–)]))`,
    'i',
  ),
  /** The start of an amendment without a date, such as "Update:". It counts only if a sentence follows the colon. */
  undated: new LazyPattern(String.raw`${LEAD}${NOUN}\s*[:：]\s*(?:\S+\s+){4}`, 'i'),
  /** Text after "Updated 2021-03-04" that says only who did it ("by Ann"), and not what changed. */
  onlyCredit: /^\W*by\b[^:—–]*$/i,
  /** A lower-case word after the date, as in "Update 2021-03 invoices". It shows that "Update" is a verb there. */
  runsOn: /^ [a-z]/,
};
