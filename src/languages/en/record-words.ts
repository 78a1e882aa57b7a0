// English words that the readers in `record/` test for in titles, dates, fields, index pages and references.

/** Matches a heading that says just "Title". The real title is then in the text below it, or in a field. */
export const ONLY_THE_WORD_TITLE = /^title$/i;

/** Matches a title that is still a template's placeholder: any text in brackets, "Title" or "Short title". */
export const TITLE_PLACEHOLDER = /^(?:[[{<].*[\]}>]|(?:short )?title)$/i;

/** Captures the series in "This RFC" or "this PEP". It searches for the capitals first, since they are rarer. */
export const THIS_PROPOSAL = /([A-Z]{3,5})\b(?<=his \1)/;

/** Matches a heading or label that uses the English word "status". */
export const CONTAINS_STATUS = /status/i;

/** Matches each number in a lower-case date, with an ordinal ending ("3rd") or the "t" or "z" of an ISO timestamp. */
export const NUMBERS_IN_DATE = /\d+(?:st|nd|rd|th|t|z)?/g;

/** Matches one short word between "accepted" or "rejected" and a date, as in "accepted le 3 may 2024". */
export const SHORT_WORD_BEFORE_DATE = /(?<=(?:accep|rejec)ted) \S{1,2} (?=\d)/g;

/** Matches the label of a field that says when the record was written. */
export const WRITTEN_ON_LABEL = /^(?:date|created|proposed(?: on)?)$/;

/** Matches "Review date" and "Review on", which may give the day of a past review or of the next one. */
export const AMBIGUOUS_REVIEW_LABEL = /^\W*review\W?(?:date|on)/i;

/** Matches a value that starts with a number, as a pull request or a version does: "PR #12", "v2.1". */
export const STARTS_WITH_PR_OR_VERSION = /^\W*(?:pr\W*)?v?\d/i;

/** Matches the label of a front matter key such as `created_at`. */
export const TIMESTAMP_LABEL = /^(?:created|logged) at$/;

/** The tokens that may come before and between the references in a list of dependencies. */
export const DEPENDENCY_SEPARATORS = new Set([',', ';', 'and', '&', '+', '[', ']', '"', "'", 'both']);

/** Matches the word after an option that may introduce another record, as in "option B of ADR-2". */
export const OPTION_OWNER_FOLLOWS = /^ (?:of|in|from) /;

/** Matches words in an index row that limit a status to a part of the record, such as "in part" or "§2 only". */
export const LIMITS_TO_PART = /\bpart(?:ly|ial|ially)?\b|§|\bonly\b/i;

/** Matches the start of "superseded" in any of its spellings. */
export const STARTS_LIKE_SUPERSEDED = /^super/i;

/** Matches text between two ids that has only punctuation, spaces, "and" and "or". */
export const ONLY_LIST_SEPARATORS = /^(?:\W|and|or)+$/;

/** Matches an id whose prefix is a plural, as in "ADRs 2" or "RFCs 2". */
export const PLURAL_ID_PREFIX = /adrs|^[a-z]{3,5}s(?![a-z]|-adr)/i;

/** Matches a string literal, with its quotes, that has at least three words or starts with "see" or "per". */
export const SENTENCE_IN_QUOTES = /\S\s+\S+\s+\S|^.(?:see|per) /i;

/** Matches text after an id that starts a title, a remark in brackets or a section number, and not a sentence. */
export const STARTS_TITLE_OR_SECTION = /^(?:[(§"“]|[Ss]ection\b|\p{Lu})/u;

/** Matches the parts of an id to remove before its series is read: "architecture …", "record" and the number. */
export const NON_SERIES_PARTS_OF_ID = /architect.*|record|\d.*/gi;

/** Pattern source for a label like "Status (2024-01-05)". `foreign` matches "status" in other languages. */
export const datedStatusLabel = (foreign: string): string => String.raw`(?:status|${foreign}) \([\d./-]{8,10}\)`;
