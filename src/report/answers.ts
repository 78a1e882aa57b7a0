import type { Effect } from '../log/family.js';
import type { LeftAlone } from '../log/references/upkeep.js';
import type { ListedRecord, RelationState } from './report.js';

// The JSON of the questions. Fields may be added, and never removed.

export interface Headline extends Pick<ListedRecord, 'path' | 'id' | 'log' | 'title' | 'status'> {
  /** The folder of its log, where another log of this repository has a record with the same id. */
  folder?: string;
  /** Its own words for a status that is `other`. */
  statusText?: string;
  /** The ids of the records in force that amend it, or supersede a part of it. */
  changedBy?: string[];
  /** The ids of the records in force in its place, where its own status does not say that it is retired. */
  replacedBy?: string[];
  /** The ids of the external records that it supersedes or amends. That holds in this repository alone. */
  exceptionTo?: string[];
  /** What may have happened to it, going by claims that are not certain. `by` is an id. */
  uncertain?: { relation: Effect; by: string; reason: string }[];
}

/** A record's own words, without markup but for the backticks around code. */
export interface Quotation {
  text: string;
  line: number;
  /** The record goes on where the text ends. */
  cut: boolean;
}

/** A deprecated record with no successor in force, which a file cites or which names the file. */
export type Deprecated = Headline & { reasons: string[]; advice?: Quotation };

export interface GovernedFile {
  path: string;
  /** Most specific first. */
  decisions: (Headline & { reasons: string[] })[];
  /** Up to three more records in force that may bear on it, best first. They are suggestions: nothing links them to the file. */
  related: (Headline & { reasons: string[] })[];
  deprecated?: Deprecated[];
}

export interface SearchResult extends Headline {
  excerpt: string;
  line: number;
  /** The heading that the excerpt stands under. */
  section?: string;
  /** The paths in force at the end of its chain: its own, if it is in force. */
  current: string[];
  /** Of a deprecated record, as in `show`. */
  advice?: Quotation;
}

export interface Relative extends Headline, RelationState {
  /** Only a part of the older record is replaced. */
  partial?: boolean;
}

interface CitingLines {
  path: string;
  lines: number[];
  leftAlone?: LeftAlone;
}

/** The files of an external repository that cite one of our records. */
export interface CitingRepository {
  log: string;
  files: CitingLines[];
}

export interface ShownRecord {
  record: ListedRecord & Headline;
  /** Why it has its status, and the day on which it got it, where the record says so. */
  reason: { text: string; line: number } | null;
  statusDate: string | null;
  /** What a deprecated record tells its reader, at its status or at its top. */
  advice?: Quotation;
  current: string[];
  /** The records of `current` other than this one, each with the opening of its decision. */
  replacements: (Headline & { decision: Quotation })[];
  /** Those that change a part of a record that is in force. */
  changes: (Headline & { decision: Quotation })[];
  /** `source` says where it is from: a record that marks no decision is quoted from its summary or its opening. */
  decision: Quotation & { source: 'decision' | 'summary' | 'opening' };
  /** Its chain of supersessions, oldest first. Empty if it is in none. */
  lineage: (Headline & { date: string | null; supersededBy: Relative[] })[];
  amends: Relative[];
  amendedBy: Relative[];
  /** The sections that amend it in place. */
  addenda: Quotation[];
  /** Only certain citations. `leftAlone` says why no edit or hook acts on those of a file. */
  citedBy: { records: Headline[]; files: CitingLines[]; repositories?: CitingRepository[] };
  governs: { path: string; how: 'scope' | 'enforced' | 'named' }[];
}

/** What matters most first. */
export const CHANGE_KINDS = [
  'added',
  'removed',
  'status',
  'reworded',
  'enforcement',
  'addendum',
  'supersedes',
  'amends',
  'unlinked',
  'scope',
  'annotated',
  'retitled',
  'moved',
  'edited',
] as const;

export interface LogChange extends Headline {
  kind: (typeof CHANGE_KINDS)[number];
  /** The path, title, status or wording as it was, and as it is. An added record has its decision in `to`. */
  from?: string;
  to?: string;
  /** What became of an entry of its Enforcement block. One has `lapsed` when the record is no longer in force. */
  how?: 'added' | 'removed' | 'weakened' | 'changed' | 'invalid' | 'lapsed';
  /** How many more sentences differ. */
  more?: number;
  /** The id that a moved record had, if that was another. */
  formerId?: string;
  /** The record that it has come to supersede or amend, or no longer does. */
  other?: Relative;
}

export interface BranchChanges {
  base: string;
  changes: LogChange[];
  /** The decisions that govern the other changed files, or did at the base. */
  governing: Governing[];
  /** The changed pages that are tied to many decisions. Only those that a changed line cites are in `governing`. */
  overviews: { path: string; decisions: number }[];
}

export interface Governing extends Headline {
  files: string[];
}
