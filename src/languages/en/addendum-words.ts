import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { WRITTEN_DATE } from './date-words.js';

const NOUN = anyOf('update, amendment, addendum, erratum, correction, revision, edit');
const PARTICIPLE = anyOf('updated, amended, corrected, revised, edited');
/** Marks, and the caption of a notice. */
const LEAD = String.raw`^\W*(?:!?${anyOf('note, important, warning, caution, info')}\W+)?`;
const ON = '(?: (?:on|in|of|from|as of))?';
/** A date in brackets may have a few words beside it. */
const IN_BRACKETS = String.raw`(?: ?[—–][^():.]{0,40}| )?\([^()]{0,40}?${WRITTEN_DATE}[^()]{0,200}\)?`;
const WHEN = String.raw`(?:${IN_BRACKETS}|${ON}[\s,:—–[-]+${WRITTEN_DATE}\]?)`;

/** How a record amends itself in place. These match text as a reader sees it, unless they say otherwise. */
export const ADDENDUM_WORDS = {
  /** As the name of a section: it may as well be about a product's updates. */
  unclearHeading: /^(?:updates?|revision)$/,
  /** As a heading: the word is part of another subject, as in "Correction factor" or "Update 2.0 rollout". */
  runsIntoTopic: new LazyPattern(
    String.raw`^\W*(?:\d[\d.]* )?(?:amendments?|correction|updates?|revision)(?: \d+(?:\.\d+)+)? (?!${anyOf(
      'to, for, on, after, following, from, and, re, no, history, log, notes?, record, [ivx]+, one, two, three, of (?:adr|this)',
    )}\b)[a-z]{2}`,
    'i',
  ),
  /** As the name of a section: it amends the record of this number. */
  ofRecord: /^\w+ (?:to|of) adr ?(\d+)/,
  /** All that a section says while it waits for its first amendment. */
  noneYet: /^\W*(?:none|no (?:amendments|updates)|n\/a|append-only)\b/i,
  opensWithDate: new LazyPattern(String.raw`^\W*${WRITTEN_DATE}`, 'i'),
  /** "Update June 12, 2020", "Amended (2022-01-01)", "2021-03-04 update:" */
  dated: new LazyPattern(
    String.raw`${LEAD}(?:(?:(?<noun>${NOUN})(?: note| #?\d\d?)?|${PARTICIPLE})${WHEN}|${WRITTEN_DATE}\W+${NOUN}(?=\s*[:：—–)]))`,
    'i',
  ),
  /** With no date, only a sentence after the bare word tells of a change. */
  undated: new LazyPattern(String.raw`${LEAD}${NOUN}\s*[:：]\s*(?:\S+\s+){4}`, 'i'),
  /** After the date of "Updated 2021-03-04": who did it, and not what changed. */
  onlyCredit: /^\W*by\b[^:—–]*$/i,
  /** After the date of "Update 2021-03 invoices": the word was a verb. */
  runsOn: /^ [a-z]/,
};
