// English word patterns for updating index pages and site navigation.

import { SUPERSEDED } from './supersede.js';

/** A navigation label that is only an id, such as "12" or "ADR-12". */
export const NUMBER_OR_ADR_ID = /^(?:adr\W?)?\d+$/i;

export const SUPERSEDED_BY = new RegExp(`${SUPERSEDED} by`, 'i');

/** The start of a detail that belongs to the status before it: a bracket, "by", or a date. */
export const STATUS_DETAIL_START = /^[*_ ]*(?:\(|by |(?:, |on )?\d{4}-\d\d-\d\d)/;

/** A link label or cell that is only an id, such as "0012", "ADR-12a" or "web-adr-12". */
export const ID_ONLY_LABEL = /^(?:[a-z-]*adr[a-z-]*[- ]?)?[\d-]+[a-z]?$/i;
