// The English words in a record's id, file name or URL. This file has no imports, so it is cheap to load.

export const DECISION_WORD = /decisions?\b/i;

export const ADR_WORD = /^adrs?$/;

export const CONTAINS_ADR_ID = /adr\W?\d/i;

/** "ADR" and its synonyms. In the prefix of an id, they do not name a series. */
export const GENERIC_ID_WORD = /^(?:m?adrs?|decision|dec|dr|ad|d)$/;

/** Matches a URL path that goes into a folder such as `adr/` or `design-decisions/`. */
export const IN_DECISIONS_FOLDER = /\/[\w-]*(?:adrs?|decisions?|decision-records?)\/./i;

/**
 * Matches a URL fragment that points to a part of a record. A link to its status or decision means the whole record.
 */
export const FRAGMENT_OF_PART = /#(?!(?:status|decision|decision-outcome)?$)/i;
