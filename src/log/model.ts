import type { Range } from '../base/spans.js';
import type { Claim } from '../languages/claim.js';
import type { RecordName } from '../languages/record-name.js';
import type { Status } from '../languages/status.js';
import type { PageFacts, RecordFacts, StatusStatement } from '../record/facts.js';

import type { Sites } from './site-configs.js';

/** Going through the keys costs as much as the tree is large, and looking one up does not. */
export interface Files extends Pick<ReadonlyMap<string, string>, 'get' | 'has'> {
  keys(): IterableIterator<string>;
  /** Where that can be told without going through the keys. */
  hasFolder?(path: string): boolean;
}

/** The files of a commit, the index or the work tree. */
export interface FileTree {
  /** Content ids by path. An id is empty where the content has not been hashed. */
  files: Files;
  /** Shorter lists, where there are any. One holds every document, and the other every path that `isSetup`. */
  documents?(): readonly string[];
  setups?(): readonly string[];
  /** Where it is known to differ from some list at these paths alone. */
  derived?: { from: unknown; changed: readonly string[] };
  /** Symbolic links and submodules. They exist, but what they lead to is not ours to read. */
  opaque: ReadonlySet<string>;
}

/** What the readers of a tree have looked for in it. */
export interface Lookups {
  /** The files and folders that were found. */
  present: Set<string>;
  absent: Set<string>;
  /** The names that were looked for in every folder, in lower case. */
  names: Set<string>;
  /** Someone went through all of the paths, so any of them may have mattered. */
  wasListed: boolean;
}

/** A file's facts, and the id of the content that they are of. */
export interface ReadFile {
  facts: RecordFacts & PageFacts;
  contentId: string | undefined;
}

/** One file's facts, in its place in a log. */
export interface DecisionRecord {
  path: string;
  name: RecordName;
  facts: RecordFacts;
  /** The blob id of its content. Absent when that could not be read. */
  contentId: string | undefined;
  log: DecisionLog;
  number: number | null;
  /** The letter of `0034a`, from the file's name or else the heading. */
  suffix: string;
  title: string;
  status: Status;
  /** The statement that gave `status`. */
  statement: StatusStatement | undefined;
  /** Another status field that says something else. */
  conflict: StatusStatement | undefined;
  /** Set during an edit, on a record that git encrypts: true for a file that would hold its words in clear. */
  isSecretFrom?: (path: string) => boolean;
}

/** How a log of RFCs, PEPs or the like writes its ids. */
export interface ProposalIds {
  /** In lower case: `rfc`. */
  series: string;
  /** `RFC ` or `EIP-`. */
  prefix: string;
  /** The number is padded to so many digits. */
  width: number;
}

/** The records of one numbering space. */
export interface DecisionLog {
  /** The folder that was found or configured. */
  root: string;
  /** The root, or the sub-folder that runs this series. */
  folder: string;
  /** What its file names have in front of their numbers. */
  series: string;
  proposals?: ProposalIds;
  /** False where the files only resemble a log. */
  isSure: boolean;
  records: DecisionRecord[];
  byNumber: Map<number, DecisionRecord[]>;
  /** Numbers held by files that are not read: ignored ones, other formats, links, and blobs that a partial clone lacks. */
  reserved: Set<number>;
  /** Set where it is another repository's. Its paths are then those of that repository. */
  external?: ExternalLog;
}

export interface IndexPage {
  path: string;
  root: string;
  facts: PageFacts;
}

/** Any other file that may list records: a page by another name, or the navigation of a site. */
export interface Listing {
  path: string;
  facts: PageFacts;
  isNavigation?: boolean;
}

/** A path alone is the whole file, and a line without a column is the whole line. */
export interface Place extends Partial<Range> {
  path: string;
}

/** A claim whose two records are known. */
export interface ResolvedClaim {
  claim: Claim;
  author: DecisionRecord;
  partial: boolean;
  /** Neither of its references could mean another record. */
  sure: boolean;
  /** Plain, and made by one of the two records. Only these can block. */
  plain: boolean;
}

export interface Certainty {
  /** An uncertain relation is worded as such, and changes nothing about what is in force. */
  certain: boolean;
  /** Why it is certain, or why not. */
  reason: string;
}

/** What the claims of a log say about two records. */
export interface Relation extends Certainty {
  kind: 'supersedes' | 'amends';
  newer: DecisionRecord;
  older: DecisionRecord;
  /** The older record stays in force. That is true of every amendment. */
  partial: boolean;
  /**
   * `pending` while the newer record is proposed. `void` when it is rejected, or is deprecated and the older one has been
   * restored.
   */
  state: 'effective' | 'pending' | 'void';
  claims: ResolvedClaim[];
}

export type Supersession = Relation & { kind: 'supersedes' };
export type Amendment = Relation & { kind: 'amends' };

/** A plain claim on a record that does not exist. */
export interface DanglingClaim {
  claim: Claim;
  author: DecisionRecord;
  /** The log that lacks it. */
  log: DecisionLog;
  number: number | undefined;
  url: string | undefined;
}

/** The logs of another repository. */
export interface ExternalLog {
  /** What a citation calls it. */
  name: string;
  /** False for a submodule that may well hold no log. */
  isExpected(): boolean;
  /** It has been fetched, or is checked out. */
  isAtHand(): boolean;
  /** Where it lies in this repository, if it does. */
  folder?: string | undefined;
  ref?: string | undefined;
  enforce?: boolean;
  /** Each as `repositoryKey` gives it. */
  addresses(): readonly string[];
  /** Read at the first call. Undefined, with a note, where this clone does not have them. */
  logs(): LogSet | undefined;
}

/** What the rest of the repository says about a reference. */
export interface Surroundings {
  /** Each remote of the clone, as `host/owner/name` in lower case. */
  remotes: () => readonly string[];
  /** The page that keeps the decision of this number as a section. */
  sectionPage: (number: number) => string | undefined;
  /** The pages that have been parsed so far to tell that. */
  parsedPages: ReadonlySet<string>;
  externals: readonly ExternalLog[];
}

/** The records of a tree, ready for lookup. */
export interface Catalogue extends Surroundings {
  tree: FileTree;
  logs: DecisionLog[];
  /** The roots of the logs, each once. */
  roots: string[];
  /** In path order. */
  records: DecisionRecord[];
  byPath: Map<string, DecisionRecord>;
  byStem: () => Map<string, DecisionRecord[]>;
  bySlug: () => Map<string, DecisionRecord[]>;
  byTitle: () => Map<string, DecisionRecord[]>;
  byPageName: () => Map<string, DecisionRecord[]>;
  byAlias: () => Map<string, { path: string }[]>;
  /** The one file of the tree that has this name, in any case. */
  fileNamed: (name: string) => string | undefined;
  /** The folders of the tree, with the root. */
  folders: () => Pick<ReadonlySet<string>, 'has'>;
  /** What has been looked up in the tree so far. */
  lookups: Lookups;
  /** The numbers of the records in an archive that is no part of a log. */
  archived: () => Set<number>;
  /** The generators that may publish it. */
  sites: () => Sites;
  /** Every file that was read: records, index pages, and the pages that they link into. */
  read: ReadonlyMap<string, ReadFile>;
  /** The likely records whose text is not at hand. */
  absent: string[];
  /** The pages that are an index by their name, such as a README. */
  indexPages: IndexPage[];
  /** The navigations, and the other pages beside the records that have rows. */
  listings: () => Listing[];
  templates: string[];
  /** The files of a folder that mirrors a log. */
  copies: ReadonlySet<string>;
  /** Why discovery took a file for no record. Undefined for a record, and for a page that may be an index. */
  whyLeftOut: (path: string) => string | undefined;
}

/** Every log of a tree, with its claims resolved. */
export interface LogSet extends Catalogue {
  supersessions: Supersession[];
  danglingClaims: DanglingClaim[];
  amendments: Amendment[];
  /** Those between our records and external ones. They hold in this repository alone, and only questions and enforcement ask for them. */
  crossings?: Relation[];
}
