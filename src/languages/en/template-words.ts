// English word patterns for reading templates and filling in records. Labels and section names are in lower case.

import { SUPERSEDE_STEM, SUPERSEDED } from './supersede.js';

/** The labels of the fields that may contain a record's own number. */
export const OWN_NUMBER_LABEL = /^(?:id|number|adr|adr id|adr number|nav order|sidebar position|weight)$/;

/** The labels of the fields that give the date on which a record was written. */
export const OWN_DATE_LABEL = /^(?:date|created)$/;

/** The labels of other date fields that get today's date in a new record. */
export const CREATED_OR_UPDATED_LABEL =
  /^(?:(?:date )?(?:created|proposed|(?:last )?(?:updated|modified))(?: on| at| date)?|status date)$/;

/** The labels of the fields whose value a new record never copies from other records. */
export const RECORD_SPECIFIC_LABEL =
  /super|replac|relat|amend|approv|decid|decision|author|review|owner|consult|inform|contact|tag|reason|\bby$/;

/** The names of the sections that form a record's header. The empty name is the text before the first section. */
export const HEADER_SECTION = /^(?:|metadata|status)$/;

export const AUTHOR_OR_CONTACT_LABEL = /^(?:authors?|contact)$/;

/** A label that ends in a template's sample id, such as "adr-NNNN" or "adr_000". */
export const ENDS_IN_SAMPLE_ID = /adr[-_]?(?:n+|x+|0+)$/i;

/** The placeholder for the number in a sample id: the "NNNN" of "adr-NNNN". */
export const SAMPLE_ID_NUMBER = /(?<=adr[-_]?)(?:n+|x+|0+)\b/i;

/** A folder for records that are already decided or retired. A new record does not belong there. */
export const SETTLED_RECORDS_FOLDER = new RegExp(`accepted|${SUPERSEDED}|rejected|deprecated|archive`, 'i');

export const AUTHOR_LABEL = /^authors?$/;

/** Sections about one record's history, such as "Superseded by" or "Status update". A new record does not copy them. */
export const RELATION_OR_STATUS_NOTE_SECTION = new RegExp(`^${SUPERSEDE_STEM}|^amend|^status .`);

/** A cross-reference label that is a record's id, such as "adr-0007". */
export const ADR_ID_LABEL = /^adr[-_]?\d+$/i;

/** The source line that defines an `ADR_ID_LABEL`, with the blank line after it. */
export const ADR_ID_LABEL_LINE = /^.*adr[-_]?\d+\W*?\n(?:\r?\n)?/im;

export const TEMPLATE_FOLDER = /templates?$/i;

/** Separates the statuses that a template offers, as in "proposed | accepted or rejected". */
export const CHOICE_SEPARATOR = /[|,/]| or /;

/** A template's comment which says that a field may be left out. */
export const OPTIONAL_HINT = /^\W*optional\b/i;

/** The word "status" itself, left as the value of a status field by a template. */
export const STATUS_PROMPT = /^status$/i;

/** A template's sample id, such as "ADR-NNNN" or "XXX". */
export const SAMPLE_ID = /^\W*(?:adr\W?)?(?:n{3,}|x{3,})\b/i;

/** The section headings of the two common record formats: Michael Nygard's original, and MADR. */
export const NYGARD_SECTIONS = ['Context', 'Decision', 'Consequences'];
export const MADR_SECTIONS = ['Context and Problem Statement', 'Considered Options', 'Decision Outcome'];
