import type { Status } from './status/words.js';

// The facts of one file. They depend on its content alone and are plain JSON, so they can be cached by blob id.

export interface Position {
  line: number;
  column: number;
}

/** Offsets into the decoded text. */
export interface Span {
  start: number;
  end: number;
}

/** How one record names another. */
export interface Reference {
  number?: number;
  /** The letter of `0034a`, or the `.1` of `0034.1`. */
  suffix?: string;
  /** The words around "ADR" in a series id: `acme-billing` for `ACME-ADR-Billing-12`. */
  series?: string;
  url?: string;
  /** A file name, or a dated slug, written as text. */
  file?: string;
}

/** Words after a reference. They may be its title, which only the log can tell. */
export interface Gloss {
  text: string;
  /** Unless it is the title, it makes the claim partial. */
  narrows: boolean;
}

export type Party = Reference | 'self';

/** One statement that `newer` supersedes `older`. */
export interface Claim extends Position {
  newer: Party;
  older: Party;
  source: 'field' | 'status' | 'prose';
  partial: boolean;
  /** Recognised as affirmative from end to end, provided that each gloss is a title. */
  plain: boolean;
  glosses?: Gloss[];
  /** The wording leaves the subject open, so the claim counts only where the log agrees with it. */
  inferred?: true;
  excerpt: string;
}

export type StatusForm = 'front-matter' | 'section' | 'field' | 'table' | 'heading' | 'banner';

export interface StatusStatement extends Position {
  kind: Status;
  /** The entry that counts, without markup. */
  text: string;
  form: StatusForm;
  /** Some entry retires the record, even if a later one does not. */
  everRetired?: true;
  /** An `other` status whose meaning is known, such as "on hold". */
  understood?: true;
}

export interface Link extends Position {
  url: string;
}

export interface Mention extends Position, Reference {
  number: number;
  /** The words around it name another project. */
  foreign?: true;
}

export interface TaskLink {
  relation: 'supersedes' | 'superseded-by';
  number: number;
}

export interface Remark extends Position {
  text: string;
}

export interface HeadingId extends Position {
  number: number;
  /** As written: `ADR-0012`, `12`. */
  text: string;
  /** Written so that it can only be the record's own id. */
  firm: boolean;
}

export interface Waiver {
  /** Empty for every rule. */
  rules: string[];
  /** The first and last line that it covers. Absent for the whole file. */
  lines?: [number, number];
}

/** A row or list item that leads with a record, as on an index page. */
export interface IndexEntry extends Position {
  url: string;
  status?: Status;
}

export interface Adr {
  /** Why the file could not be read. */
  unreadable?: Remark;
  /** Its bytes are neither UTF-8 nor UTF-16. */
  notUnicode?: true;
  title?: string;
  titleLine?: number;
  headingId?: HeadingId;
  /** One per status field, in the order of the file. */
  statuses?: StatusStatement[];
  /** A successor is named: a record, an issue or any link. */
  namesSuccessor?: true;
  category?: Remark;
  invalidDates?: Remark[];
  /** The standard names of its sections, joined by `|`. */
  sections?: string;
  emptySections?: Remark[];
  /** A hash of the Decision section's words, and its line. */
  decision?: [hash: number, line: number];
  links?: Link[];
  mentions?: Mention[];
  claims?: Claim[];
  taskLinks?: TaskLink[];
  placeholders?: Remark[];
  waivers?: Waiver[];
  /** Only where the text was read as an index page. */
  index?: {
    /** It has a block between two markers. With `hasMarkers` alone, they do not pair up. */
    marked: boolean;
    hasMarkers: boolean;
    entries: IndexEntry[];
  };
}
