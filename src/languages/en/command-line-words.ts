// Patterns for what a user types on the command line.

/** An argument that is only a number, with or without the prefix "ADR". It names a record and not a folder. */
export const RECORD_ID_ARGUMENT = /^(?:adr\W?)?\d+$/i;

/** The new number for `renumber`, with or without a prefix. The group is the digits. */
export const NEW_NUMBER_ARGUMENT = /^(?:adr[- ]?)?(\d{1,7})$/i;

/** A last word of a topic that may be meant as one more id, such as the 7 in `new Use queues --supersedes 6 7`. */
export const ID_AFTER_TOPIC = /^(?:adr-?)?\d+$/i;

export const YES_ANSWER = /^y(?:es)?$/i;

/** Matches a search query that is only a record's id, such as "ADR-6" or "0006". Group 1 is the number. */
export const ID_ONLY_QUERY = /^\s*(?:adr\W?|(?=0))(\d{1,7})\s*$/i;
