import type { Range } from '../base/spans.js';
import type { Claim, RecordReference, TaskLink } from '../languages/claim.js';
import type { Status } from '../languages/status.js';
import type { HeadingId, OwnIdFacts } from './own-id-facts.js';
import type { ReferenceClues } from './references/reference.js';

// The facts of one file. They are plain JSON and depend only on the file's content and format, so they can be cached by
// blob id.

export type { HeadingId };

export type StatusForm = 'front-matter' | 'section' | 'field' | 'table' | 'heading' | 'banner';

/** The status that one field, section or notice of a record states. The range is that of the status word. */
export interface StatusStatement extends Range {
  kind: Status;
  /** The text of the current status entry, without markup. */
  text: string;
  /**
   * In a status history, the text of the first entry with this status. Set only if the current entry is a later one.
   */
  earlierText?: string;
  form: StatusForm;
  /**
   * True if the record may not be in force despite `kind`: an earlier entry retires it, or other words hint at that.
   */
  mayNotHold?: true;
  /** True for an `other` status whose meaning is known, such as "on hold". */
  understood?: true;
  /**
   * True if the status is uncertain: it is inside a remark, it follows words that the parser skipped, or its label may
   * mean something else.
   */
  isWeak?: true;
  /** True if the decision was reverted, which says more than "deprecated". */
  isUndone?: true;
  /** True if the status says that the record is in force again. */
  isReinstated?: true;
}

export interface LinkFact extends Range {
  url: string;
  /** True if `url` is also the label of a link definition in the file, so the author probably meant `[text][label]`. */
  isLabel?: true;
}

/** A record's id or file path that is written as plain text, and not as a link. */
export type MentionFact = Range &
  ReferenceClues & {
    /** The number of digits in the id. Set only if the number has leading zeros. */
    width?: number;
    /** True if the text presents the id as no longer in use, as in "formerly ADR-17". */
    isFormer?: true;
  };

/** A reference to a record, with its position in the file. */
export type ReferenceFact = Range & RecordReference;

export interface ExcerptFact extends Range {
  text: string;
}

export interface Waiver {
  /** The rules that are waived. An empty list waives every rule. */
  rules: string[];
  /** The first and last line that the waiver covers. Absent if it covers the whole file. */
  lines?: [number, number];
}

/** A table row or list item that links to a record, as on an index page. The range is that of the link. */
export interface IndexEntry extends Range {
  url: string;
  status?: Status;
  /** If this entry is a duplicate, the range of the first such entry in the same list. */
  repeats?: Range;
  /** Absent if the row is about the linked record. See `LinkRole` for the other values. */
  role?: 'cited' | 'remark';
}

/** A table row or list item that starts with a record's id, but does not link to the record. */
export interface UnlinkedId extends Range {
  number: number;
  /** The text at the start of the row. */
  text: string;
}

/** A file or folder that a record names. The range is that of the path. */
export interface NamedPath extends Range {
  /** The path exactly as the record writes it. */
  path: string;
  symbol?: string;
  /**
   * True if the record removes the path, or mentions it only in passing, such as in the past tense or as an example.
   */
  isPassing?: true;
  /** True if the path is only suggested reading, as in "see `README.md`". */
  isToRead?: true;
  /**
   * True if the path describes the situation before the decision, or the work to do. Such a file may change or go away.
   */
  isBackground?: true;
  /** True if the path is in the Consequences section, which mostly describes follow-up work. */
  isConsequence?: true;
  /** True if the path is in the Decision section, or in a field such as "Scope" or "Enforced by". */
  isCentral?: true;
  /** True if the path is in a field that contains only paths, so it can be edited without changing a sentence. */
  isValue?: true;
  /** True if the path is the `path_glob` of an enforced pattern. */
  isEnforced?: true;
  /** True for a glob that excludes files, which is written with a leading `!`. */
  isException?: true;
}

export interface LinkedPath extends Pick<NamedPath, 'isCentral'> {
  /** The link's address, without its `#fragment`. */
  path: string;
}

/** One pattern of an Enforcement block. */
export interface EnforcedPattern extends Range {
  kind: 'forbid' | 'require';
  pattern: string;
  globs: string[];
  message?: string;
  /** Why the pattern cannot be used. Absent if it is valid. */
  fault?: string;
}

/** An excerpt that contains a date. `day` is that date as YYYY-MM-DD. */
interface Dated extends ExcerptFact {
  day: string;
}

/** The facts that every file of a log has, whether it is a record or another page. */
export interface FileFacts {
  /** Why the file could not be read. It has a range only if the fault is at one place in the file. */
  unreadable?: { text: string } & Partial<Range>;
  /** True if the file's bytes are neither UTF-8 nor UTF-16. */
  notUnicode?: true;
  links?: LinkFact[];
  /** True if some links use page names or labels instead of file paths, which only a site generator can resolve. */
  namesPages?: true;
  images?: LinkFact[];
  /** The labels of reference-style links, such as `[text][label]`, that have no definition. */
  undefinedLinks?: ExcerptFact[];
  labels?: ReferenceFact[];
  /** The anchors that a link to this file can use, in the form `|a|b|`. Absent if they cannot be determined. */
  anchors?: string;
  waivers?: Waiver[];
}

export interface RecordFacts extends FileFacts, OwnIdFacts {
  title?: string;
  titleRange?: Range;
  /**
   * True if `title` may not be a real title: it has no id, and is a lower-level heading or a name such as "Context".
   */
  looseTitle?: true;
  headingId?: HeadingId;
  /** The code of the language that the record is written in. Absent for English. */
  language?: string;
  /** One statement for each place that gives a status, in file order. */
  statuses?: StatusStatement[];
  /** True if the record names its successor, which may be a record, an issue or any link. */
  namesSuccessor?: true;
  /**
   * Possible successors and predecessors that the record names, by reference or title, without a verb such as
   * "supersedes". For example "Deprecated. See ADR-7."
   */
  pointers?: Claim[];
  /** True if the record is retired, and the text about its retirement refers to a record, an issue or any link. */
  pointsOn?: true;
  /** True if no status was recognised, but some text at the top of the record looks like one. */
  mayStateStatus?: true;
  /** True if the record says why it is retired. */
  explainsRetirement?: true;
  /** True if the record is retired, but says that a part of it still applies. */
  partStands?: true;
  /** True if the record is about the ADR process itself, and says that accepted records must not be edited. */
  freezesRecords?: true;
  /**
   * True if the file has no sections and has a web address, so it probably only points to a decision kept elsewhere.
   */
  isSignpost?: true;
  /** The first value of the Category field, as written. */
  category?: ExcerptFact;
  /** Every name in the Category or Categories field. */
  categories?: ExcerptFact[];
  tags?: string[];
  invalidDates?: ExcerptFact[];
  /** The standard names of the record's sections, joined by `|`. */
  sections?: string;
  emptySections?: ExcerptFact[];
  /** A hash of the Decision section's words. */
  decision?: number;
  decisionHeading?: Range;
  /**
   * A hash of the record's text without its title, status and other fields. Set only if there is no Decision section.
   */
  body?: number;
  /** The text of a Decision section that contains only a placeholder, such as "TBD". */
  undecided?: ExcerptFact;
  mentions?: MentionFact[];
  claims?: Claim[];
  amendments?: Claim[];
  /** The records that this record says it depends on. */
  dependencies?: ReferenceFact[];
  taskLinks?: TaskLink[];
  names?: NamedPath[];
  /** The files and folders that the record links to, except those that it removes or mentions only in passing. */
  linkedPaths?: LinkedPath[];
  /** Each glob in the record's scope and enforced patterns, without a leading `!`. */
  globs?: NamedPath[];
  /** The globs of the files that the record governs. A glob that starts with `!` excludes files. */
  scope?: string[];
  enforces?: EnforcedPattern[];
  /** The date on which the record was decided, or else written, as it appears in the text. */
  date?: string;
  /** The Date field or a similar one, if it contains a date and nothing else. */
  plainDate?: ExcerptFact;
  /** The latest day, as YYYY-MM-DD, that the record's Date, Created or Proposed fields can mean. */
  day?: string;
  reviewBy?: Dated;
  saysDone?: ExcerptFact;
  placeholders?: (ExcerptFact & { isStatus?: true })[];
  /** A message for each size limit that caused a part of the record to be skipped. */
  pastLimits?: string[];
}

export interface PageFacts extends FileFacts {
  /** Absent when the page could not be read. */
  index?: {
    /**
     * True if the page has a matching pair of index markers. If only `hasMarkers` is true, its markers do not pair up.
     */
    marked: boolean;
    hasMarkers: boolean;
    entries: IndexEntry[];
    unlinked?: UnlinkedId[];
    conflict?: Range;
    /** True if the page says that accepted records must not be edited. */
    freezesRecords: boolean;
    /** True if the page says that it is generated by a program. */
    isGenerated?: true;
    /** Only for MkDocs navigation: the folder that contains the pages (`docs_dir`), relative to the config file. */
    top?: string;
  };
}

export function relationsOf({ claims = [], amendments = [] }: RecordFacts): Claim[] {
  return [...claims, ...amendments];
}

/** Returns the references to other records in this record's claims and pointers, each with its claim. */
export function partiesOf(facts: RecordFacts): { party: RecordReference; claim: Claim }[] {
  return [...relationsOf(facts), ...(facts.pointers ?? [])].flatMap((claim) =>
    [claim.newer, claim.older].flatMap((party) => (party === 'self' ? [] : { party, claim })),
  );
}
