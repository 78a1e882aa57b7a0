// English word patterns for editing existing records: their statuses, relations and numbers.

import { SUPERSEDE_STEM } from './supersede.js';

/** A field value that says that there is nothing to list. */
export const NONE_VALUE = /^(?:none|n\/a|null|[-–—])$/i;

/** The " by" of "superseded by". */
export const TRAILING_BY = / by$/i;

export const TRAILING_ADR_ID = /adr\W?\d+\W*$/i;

/** A line that only states a partial supersession, such as "Superseded in part by ADR-7". */
export const ONLY_SAYS_PARTIAL = new RegExp(
  String.raw`^\W*${SUPERSEDE_STEM}e[sd][ _-]in[ _-]part(?:[ _-]by)?\W*?[\w-]+\W*$`,
  'i',
);

/** Each word that is not directly followed by an id. In "org:adr-4", "org" does not match. */
export const WORD_NOT_BEFORE_ADR_ID = /[\w-]+(?![\w-]|[:/# ]adr)/g;

/** The labels of the fields whose value may repeat the record's file name. */
export const FILE_NAME_LABEL = /^(?:id|slug|permalink)$/;

/** The last word of a label such as "pep number" or "rfc id". */
export const NUMBER_LABEL_SUFFIX = / (?:id|number|no)$/;

/** One lower-case word of a phrase such as "by ADR 7 and ADR 8 on 2024-01-05". */
export const SUCCESSOR_OR_DATE_WORD = /^(?:by|and|on|adrs?|(?:adr)?\d+[a-z]?)$/;

/** The status words that are translated as "on hold". */
export const ON_HOLD_SYNONYM = /^(?:deferred|postponed|paused)$/;

export const STARTS_WITH_ADR_ID = /^ADR[- ]\d/i;

/** The synonyms that an edit writes in place of a standard status name, if the log mostly uses them. */
export const COMMON_STATUS_SYNONYM = /^(?:approved|adopted|draft|pending|declined)$/;
