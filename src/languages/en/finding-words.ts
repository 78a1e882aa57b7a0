// English words that the rules use to decide whether something is a finding.

/** A template's prompt for a date, such as "YYYY-MM-DD", "{date}" or "[date]". */
export const DATE_PROMPT = /yyyy|[{[]/i;

/** The words after an id that make a title refer to another record, such as "Revisited" in "ADR-2 Revisited". */
export const FOLLOW_UP_TITLE =
  /^(?:revisit|revis[ei]|amend|addend|update[d:]|follow|reconsider|re-?evaluat|correction)/i;

/** An unknown status that is a letter or two away from one of these is probably a typo. */
export const COMMON_STATUS_WORDS = [
  'proposed',
  'draft',
  'accepted',
  'approved',
  'rejected',
  'deprecated',
  'superseded',
];
