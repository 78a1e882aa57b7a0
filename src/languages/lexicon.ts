import type { LabelWords } from '../formats/fields.js';
import type { TableWords } from '../formats/tables.js';
import type { Status } from './status.js';

/**
 * The words of one language, as data. Patterns match lower-case words joined by single spaces, unless they say otherwise.
 * Sections and labels are known to the rest of the code by their standard, English names.
 */
export interface Lexicon {
  /** Comma-separated phrases. */
  statuses: Record<Exclude<Status, 'none'>, string[]>;
  statusText: {
    /** In a template's advice on choosing a status. */
    guidance: RegExp;
    /** A first word that gives no status, known or unknown. */
    none: RegExp;
    /** Words that any reader takes for a status, though they do not say whether the record is in force. */
    ordinary: RegExp;
    /** Table cells as written: the header of a checklist, and a step that is not done. */
    checklist: RegExp;
    openStep: RegExp;
  };
  sections: {
    standard: [name: string, pattern: RegExp][];
    /** Other names under which a record does the job of a standard section. */
    standIns: [name: string, pattern: RegExp][];
    /** Those that speak of the record as a whole, that weigh options, and that name the option chosen. */
    head: RegExp;
    options: RegExp;
    chosen: RegExp;
    /** Where a field is the record's own, and where it is that of something else. */
    metadata: RegExp;
    overview: RegExp;
    withOwnStatus: RegExp;
    aboutOthers: RegExp;
    /** A heading that says what replaced the record. */
    notice: RegExp;
    /** A first heading, as written, that is no title. */
    untitled: RegExp;
  };
  labels: LabelWords & TableWords & { status: RegExp; parent: RegExp; ownId: RegExp };
  dates: { months: string[][]; none: RegExp };
  /** Templates' prompts as written: whole passages, values of a title or date, and those that a field keeps in braces. A Decision that is not made is wholly `undecided`, or opens as `stillToCome`, perhaps behind a label such as `chosen`. */
  placeholders: {
    passages: RegExp[];
    undecided: RegExp;
    stillToCome: RegExp;
    chosen: RegExp;
    inField: RegExp;
    inBraces: RegExp;
  };
  /** As written on an index page: that accepted records are not edited. */
  recordsAreFrozen: RegExp;
  /** A field's value as written, when it has none. */
  noValue: RegExp;
  /** `kind` is what a title, as written, calls its record. */
  titles: { kind: RegExp; filler: string[]; questionWords: string[] };
  /** What an edit writes, in lower case. */
  writes: Record<
    | 'status'
    | 'superseded'
    | 'by'
    | 'previously'
    | 'supersedes'
    | 'supersedesInPart'
    | 'supersededInPartBy'
    | 'amends'
    | 'amendedBy',
    string
  >;
}
