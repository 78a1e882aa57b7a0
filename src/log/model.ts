import type { Range } from '../base/spans.js';
import type { Claim } from '../languages/claim.js';
import type { RecordName } from '../languages/record-name.js';
import type { Status } from '../languages/status.js';
import type { PageFacts, RecordFacts, StatusStatement } from '../record/facts.js';

import type { Sites } from './site-configs.js';

/**
 * Maps each path of a tree to its content id. Looking up one path is cheap, but iterating the keys is slow in a large
 * tree.
 */
export interface TreeFiles extends Pick<ReadonlyMap<string, string>, 'get' | 'has'> {
  keys(): IterableIterator<string>;
  /** True if the folder exists. Provided only by trees that can answer without iterating the keys. */
  hasFolder?(path: string): boolean;
}

/** The files of a commit, the index or the work tree. */
export interface FileTree {
  /** Content ids by path. An id is empty where the content has not been hashed. */
  files: TreeFiles;
  /**
   * Optional shorter lists of paths, which are faster to iterate. `documents` has every document, and `setups` has
   * every path for which `isSetup` is true.
   */
  documents?(): readonly string[];
  setups?(): readonly string[];
  /**
   * Set if the tree differs from the file listing `from` only at the `changed` paths. Two trees with the same `from`
   * can be compared quickly.
   */
  derived?: { from: unknown; changed: readonly string[] };
  /** The paths of symbolic links and submodules. They exist, but their targets must not be read. */
  opaque: ReadonlySet<string>;
}

/** The paths and names that have been looked up in a tree. */
export interface Lookups {
  /** The files and folders that were found. */
  present: Set<string>;
  absent: Set<string>;
  /** The file names that were searched for across all folders, in lower case. */
  names: Set<string>;
  /** True if some code iterated over all paths, so any path may have affected the result. */
  wasListed: boolean;
}

/** A file's facts, with the id of the content that they were read from. */
export interface ReadFile {
  facts: RecordFacts & PageFacts;
  contentId: string | undefined;
}

/** One record: the facts of its file, with its number, title and status as its log interprets them. */
export interface DecisionRecord {
  path: string;
  name: RecordName;
  facts: RecordFacts;
  /** The blob id of the file's content. Undefined if the content could not be read. */
  contentId: string | undefined;
  log: DecisionLog;
  number: number | null;
  /** The letter after the number, as in `0034a`, or ''. It is taken from the file name, or else from the heading. */
  suffix: string;
  title: string;
  status: Status;
  /** The status field or sentence that `status` was read from. */
  statement: StatusStatement | undefined;
  /** A second status statement in the record that contradicts `status`, if there is one. */
  conflict: StatusStatement | undefined;
  /**
   * Set only during an edit, on a record that git encrypts. Returns true if the file at `path` is not encrypted, so the
   * record's title must not be written into it.
   */
  isSecretFrom?: (path: string) => boolean;
}

/** How a log of RFCs, PEPs or the like writes its ids. */
export interface ProposalIds {
  /** The word that starts an id, in lower case, such as `rfc`. */
  series: string;
  /** The text before the number, such as `RFC ` or `EIP-`. */
  prefix: string;
  /** The number is padded with zeros to this many digits. */
  width: number;
}

/** A log: the records that share one numbering. */
export interface DecisionLog {
  /** The log's top folder, as found by its name or given in the config. */
  root: string;
  /** The same as `root`, or the sub-folder of it that has its own numbering. */
  folder: string;
  /**
   * The words other than "ADR" before the number in the log's file names: `billing` for `ADR-Billing-12`. Usually
   * empty.
   */
  series: string;
  proposals?: ProposalIds;
  /** False if the files only resemble a log, so they may not be records at all. */
  isSure: boolean;
  records: DecisionRecord[];
  byNumber: Map<number, DecisionRecord[]>;
  /**
   * The numbers of files that are not read: ignored files, other formats, symbolic links, and blobs that a partial
   * clone lacks.
   */
  reserved: Set<number>;
  /** Set if the log belongs to another repository. The log's paths are then relative to that repository. */
  external?: ExternalLog;
}

export interface IndexPage {
  path: string;
  root: string;
  facts: PageFacts;
}

/** A file other than an `IndexPage` that may list records: a page with any other name, or the navigation of a site. */
export interface ListingFile {
  path: string;
  facts: PageFacts;
  isNavigation?: boolean;
}

/** A location in a file. Without a line it means the whole file, and without a column the whole line. */
export interface Place extends Partial<Range> {
  path: string;
}

/** A claim whose two records are known. */
export interface ResolvedClaim {
  claim: Claim;
  author: DecisionRecord;
  partial: boolean;
  /** True if neither of the claim's references could mean another record. */
  sure: boolean;
  /** True if the claim is plain and is made by one of the two records. Only such a claim can block a change. */
  plain: boolean;
}

export interface Certainty {
  /** If false, the relation is shown as uncertain and does not affect what is in force. */
  certain: boolean;
  /** Why the relation is certain or uncertain, as shown to the user. */
  reason: string;
}

/** A supersession or an amendment between two records, combined from all the claims about them. */
export interface Relation extends Certainty {
  kind: 'supersedes' | 'amends';
  newer: DecisionRecord;
  older: DecisionRecord;
  /** True if the older record stays in force. Always true for an amendment. */
  partial: boolean;
  /**
   * `pending` while the newer record is proposed. `void` if the newer record is rejected, or if it is retired and the
   * older one has been restored.
   */
  state: 'effective' | 'pending' | 'void';
  claims: ResolvedClaim[];
}

export type Supersession = Relation & { kind: 'supersedes' };
export type Amendment = Relation & { kind: 'amends' };

/** A plain claim that refers to a record which does not exist. */
export interface DanglingClaim {
  claim: Claim;
  author: DecisionRecord;
  /** The log in which the missing record should be. */
  log: DecisionLog;
  number: number | undefined;
  url: string | undefined;
}

/** The logs of another repository. */
export interface ExternalLog {
  /** The name that citations use for this log, such as `org` in `org:ADR-4`. */
  name: string;
  /** True if a log is expected there. False for a submodule that may well contain none. */
  isExpected(): boolean;
  /** True if the other repository has been fetched or checked out. */
  isAtHand(): boolean;
  /** The folder of the other repository, if that is inside this one, as a submodule is. */
  folder?: string | undefined;
  ref?: string | undefined;
  enforce?: boolean;
  /** The addresses of the other repository, each normalized by `repositoryKey`. */
  addresses(): readonly string[];
  /**
   * Reads the logs on the first call. If this clone does not have them, returns undefined and adds a note for the user.
   */
  logs(): LogSet | undefined;
}

/** What the resolver needs to know about the repository, apart from its logs. */
export interface RepositoryContext {
  /** Each remote of the clone, as `host/owner/name` in lower case. */
  remotes: () => readonly string[];
  /** Returns the page that has the decision with this number as one of its sections, if any. */
  sectionPage: (number: number) => string | undefined;
  /** The pages that `sectionPage` has parsed so far. */
  parsedPages: ReadonlySet<string>;
  externals: readonly ExternalLog[];
}

/** The records of a tree, ready for lookup. */
export interface Catalogue extends RepositoryContext {
  tree: FileTree;
  logs: DecisionLog[];
  /** The root folders of the logs, without duplicates. */
  roots: string[];
  /** All records, sorted by path. */
  records: DecisionRecord[];
  byPath: Map<string, DecisionRecord>;
  byStem: () => Map<string, DecisionRecord[]>;
  bySlug: () => Map<string, DecisionRecord[]>;
  byTitle: () => Map<string, DecisionRecord[]>;
  byPageName: () => Map<string, DecisionRecord[]>;
  byAlias: () => Map<string, { path: string }[]>;
  /** Returns the path of the only file with this name, ignoring case. Undefined if there are none or several. */
  fileNamed: (name: string) => string | undefined;
  /** The folders of the tree, including the root (''). */
  folders: () => Pick<ReadonlySet<string>, 'has'>;
  /** What has been looked up in the tree so far. */
  lookups: Lookups;
  /** The numbers of the records in archive folders that are not part of a log. */
  archived: () => Set<number>;
  /** The site generators that the repository has a config for. */
  sites: () => Sites;
  /** Every file that was read: records, index pages, and the pages that they link into. */
  read: ReadonlyMap<string, ReadFile>;
  /** The paths of the record candidates whose content is unavailable, as in a partial clone. */
  absent: string[];
  /** The pages whose file name marks them as an index, such as a README. */
  indexPages: IndexPage[];
  /** The site navigations, and the other pages in the log folders, that have rows which link to records. */
  listings: () => ListingFile[];
  templates: string[];
  /** The paths of the files in folders that are only a copy of a log. */
  copies: ReadonlySet<string>;
  /**
   * Returns the reason why discovery did not take a file as a record. Undefined for a record or a possible index page.
   */
  whyLeftOut: (path: string) => string | undefined;
}

/** Every log of a tree, with its claims resolved. */
export interface LogSet extends Catalogue {
  supersessions: Supersession[];
  danglingClaims: DanglingClaim[];
  amendments: Amendment[];
  /**
   * The relations between this repository's records and external ones. They apply only in this repository, and only
   * queries and enforced patterns use them.
   */
  crossings?: Relation[];
}
