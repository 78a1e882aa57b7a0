import type { Effect } from '../log/family.js';
import type { LeftAlone } from '../log/references/left-alone.js';
import type { ListedRecord, RelationState } from './report.js';

// The JSON output of `show`, `for`, `search` and `changes`. A release may add fields, but never removes one.

/** A short description of a record: its id, title and status, and the records that affect it. */
export interface Headline extends Pick<ListedRecord, 'path' | 'id' | 'log' | 'title' | 'status'> {
  /** The folder of the record's log. Set only if another log of this repository has a record with the same id. */
  folder?: string;
  /** The status as the record writes it. Set only if `status` is `other`. */
  statusText?: string;
  /** The ids of the records in force that amend this record or supersede a part of it. */
  changedBy?: string[];
  /**
   * The ids of the records in force that replace this record. Set only if the record's own status does not say that it
   * is superseded, deprecated or rejected.
   */
  replacedBy?: string[];
  /**
   * The ids of the records in external logs that this record supersedes or amends. Such an exception applies only in
   * this repository.
   */
  exceptionTo?: string[];
  /**
   * Uncertain claims that another record supersedes or amends this one. `by` is the other record's id, and `reason`
   * says why the claim is uncertain.
   */
  uncertain?: { relation: Effect; by: string; reason: string }[];
}

/** Text that is quoted from a record. Markup is removed, except for the backticks around code. */
export interface Quotation {
  text: string;
  line: number;
  /** True if the quote was shortened, so the record has more text. */
  cut: boolean;
}

/** A deprecated record that has no successor in force, and that a file cites or that names the file. */
export type Deprecated = Headline & { reasons: string[]; advice?: Quotation };

/** A file or folder, and the decisions that apply to it. */
export interface GovernedFile {
  path: string;
  /** The records in force that a citation, a named path or a scope links to the file, the most specific first. */
  decisions: (Headline & { reasons: string[] })[];
  /**
   * Up to three more records in force that may be relevant, the best first. They are only suggestions: nothing links
   * them to the file.
   */
  related: (Headline & { reasons: string[] })[];
  deprecated?: Deprecated[];
}

export interface SearchResult extends Headline {
  excerpt: string;
  line: number;
  /** The heading of the section that contains the excerpt. */
  section?: string;
  /** The paths in force for this record: its own path if it is in force, or else the paths of its successors. */
  current: string[];
  /** What a deprecated record tells its readers to do, as in `ShownRecord`. */
  advice?: Quotation;
}

/** The record at the other end of a supersession or an amendment. */
export interface Relative extends Headline, RelationState {
  /** True if only a part of the older record is superseded. */
  partial?: boolean;
}

/** A file that cites a record, with the numbers of the citing lines. */
interface CitingFileEntry {
  path: string;
  lines: number[];
  /** Set if edits and hooks ignore this file's citations. The value says why, for example `generated`. */
  leftAlone?: LeftAlone;
}

/** The files of an external log's repository that cite a record of this repository. */
export interface CitingRepository {
  log: string;
  files: CitingFileEntry[];
}

/** Everything that is known about one record: its decision, its relations and what cites it. */
export interface ShownRecord {
  record: ListedRecord & Headline;
  /** The reason that the record gives for its status, or null if it gives none. */
  reason: { text: string; line: number } | null;
  /** The date on which the record got its status, or null if the record does not say. */
  statusDate: string | null;
  /** What a deprecated record tells its readers to do. It is taken from the status or from the top of the record. */
  advice?: Quotation;
  /** The paths in force for this record: its own path if it is in force, or else the paths of its successors. */
  current: string[];
  /** The records in `current` other than this one, each with the start of its decision. */
  replacements: (Headline & { decision: Quotation })[];
  /** The records in force that amend this record or supersede a part of it. Empty if this record is not in force. */
  changes: (Headline & { decision: Quotation })[];
  /**
   * The text of the decision. If the record marks no decision, its summary or its opening is quoted, as `source` says.
   */
  decision: Quotation & { source: 'decision' | 'summary' | 'opening' };
  /** The chain of supersessions that includes this record, oldest first. Empty if it is in no such chain. */
  lineage: (Headline & { date: string | null; supersededBy: Relative[] })[];
  amends: Relative[];
  amendedBy: Relative[];
  /** The sections that were added to the record itself to amend it. */
  addenda: Quotation[];
  /** The records and files that cite this record. Uncertain citations are left out. */
  citedBy: { records: Headline[]; files: CitingFileEntry[]; repositories?: CitingRepository[] };
  /**
   * The paths and globs that the record applies to. `how` says whether each comes from the record's scope, from a
   * pattern that it enforces, or from a path that it names.
   */
  governs: { path: string; how: 'scope' | 'enforced' | 'named' }[];
}

/** The kinds of change to a record, the most important first. */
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

/** One change that a branch makes to a record. */
export interface LogChange extends Headline {
  kind: (typeof CHANGE_KINDS)[number];
  /** The old (`from`) and the new (`to`) path, title, status or text. For an added record, `to` is its decision. */
  from?: string;
  to?: string;
  /**
   * What happened to an entry of the record's Enforcement block. `lapsed` means that the entry stopped applying because
   * the record is no longer in force.
   */
  how?: 'added' | 'removed' | 'weakened' | 'changed' | 'invalid' | 'lapsed';
  /** How many more sentences differ, besides those in `from` and `to`. */
  more?: number;
  /** The previous id of a moved record. Set only if the id changed. */
  formerId?: string;
  /** The older record of a supersession or an amendment that was added, changed or removed. */
  other?: Relative;
}

export interface BranchChanges {
  base: string;
  changes: LogChange[];
  /** The decisions that govern the changed files outside the logs, or that governed them at the base commit. */
  governing: Governing[];
  /**
   * The changed pages that are linked to many decisions, with the number of those. For such a page, `governing` has
   * only the decisions that a changed line cites.
   */
  overviews: { path: string; decisions: number }[];
}

/** A decision, with the changed files that it governs. */
export interface Governing extends Headline {
  files: string[];
}
