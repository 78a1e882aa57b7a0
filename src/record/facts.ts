import type { Range } from '../base/spans.js';
import type { Claim, Reference, TaskLink } from '../languages/claim.js';
import type { Status } from '../languages/status.js';
import type { HeadingId, OwnIdFacts } from './own-id-facts.js';
import type { Clues } from './references/reference.js';

// The facts of one file. They depend on its content and format alone and are plain JSON, so they can be cached by blob id.

export type { HeadingId };

export type StatusForm = 'front-matter' | 'section' | 'field' | 'table' | 'heading' | 'banner';

/** The range is that of the status word. */
export interface StatusStatement extends Range {
  kind: Status;
  /** The entry that counts, without markup. */
  text: string;
  /** In a history: the entry that first gave this status, where later ones only add to it. */
  earlierText?: string;
  form: StatusForm;
  /** An earlier entry retires the record, or by other words of its status it may be out of force. */
  mayNotHold?: true;
  /** An `other` status whose meaning is known, such as "on hold". */
  understood?: true;
  /** It stands in a remark, behind words that were passed over, or under a label that may mean something else. */
  isWeak?: true;
  /** The record was reverted, which is more than deprecated. */
  isUndone?: true;
  /** Its status says that it is in force again. */
  isReinstated?: true;
}

export interface Link extends Range {
  url: string;
  /** The file defines a label of that name. */
  isLabel?: true;
}

/** An id or a path that is no link. */
export type Mention = Range &
  Clues & {
    /** How many digits its number has, where that is padded. */
    width?: number;
    /** It is given as an id that is no longer in use. */
    isFormer?: true;
  };

/** A citation that gives two clues to which record it means. */
export type Label = Range & Reference;

export interface Excerpt extends Range {
  text: string;
}

export interface Waiver {
  /** Empty for every rule. */
  rules: string[];
  /** The first and last line that it covers. Absent for the whole file. */
  lines?: [number, number];
}

/** A row or list item that leads with a record, as on an index page. The range is that of its link. */
export interface IndexEntry extends Range {
  url: string;
  status?: Status;
  /** An earlier entry of the same list that says it too. */
  repeats?: Range;
  /** Absent where the row is about the record. */
  role?: 'cited' | 'remark';
}

/** A row or list item that opens with a record's id, and does not link it. */
export interface UnlinkedId extends Range {
  number: number;
  /** How the row begins. */
  text: string;
}

/** A file or folder that a record names. The range is that of the path. */
export interface NamedPath extends Range {
  /** As written. */
  path: string;
  symbol?: string;
  /** The record does away with it, or speaks of it only as it was or might be. */
  isPassing?: true;
  /** It is a page to which the reader is sent, as in "see `README.md`". */
  isToRead?: true;
  /** It is part of how things stood, or of the work that the decision orders, and so may change or go. */
  isBackground?: true;
  /** It stands among the consequences, which mostly tell of the work that followed. */
  isConsequence?: true;
  /** It stands in the Decision, or in a field that gives the record's files or checks. */
  isCentral?: true;
  /** It is the value of a field that holds only paths, so changing it changes no sentence. */
  isValue?: true;
  /** It is the `path_glob` of an enforced pattern. */
  isEnforced?: true;
  /** It is a glob that leaves files out. */
  isException?: true;
}

export interface LinkedPath extends Pick<NamedPath, 'isCentral'> {
  /** The link's address, without a fragment. */
  path: string;
}

/** One pattern of an Enforcement block. */
export interface EnforcedPattern extends Range {
  kind: 'forbid' | 'require';
  pattern: string;
  globs: string[];
  message?: string;
  /** Why it cannot be run. */
  fault?: string;
}

/** A day as year-month-day. */
export interface Dated extends Excerpt {
  day: string;
}

/** What is known of any file of a log. */
export interface FileFacts {
  /** Why the file could not be read, and where, unless the fault is the whole file's. */
  unreadable?: { text: string } & Partial<Range>;
  /** Its bytes are neither UTF-8 nor UTF-16. */
  notUnicode?: true;
  links?: Link[];
  /** Some go by pages' names or labels, which only a site generator understands. */
  namesPages?: true;
  images?: Link[];
  /** The labels of the links that have no definition. */
  undefinedLinks?: Excerpt[];
  labels?: Label[];
  /** The fragments that lead into it, joined by `|`. Absent where that cannot be told. */
  anchors?: string;
  waivers?: Waiver[];
}

export interface RecordFacts extends FileFacts, OwnIdFacts {
  title?: string;
  titleRange?: Range;
  /** It has no id, and is a lower heading or a section's usual name. */
  looseTitle?: true;
  headingId?: HeadingId;
  /** The code of the language that it is written in, unless that is English. */
  language?: string;
  /** One per status field, in the order of the file. */
  statuses?: StatusStatement[];
  /** A successor is named: a record, an issue or any link. */
  namesSuccessor?: true;
  /** The records, by a reference or a title, that the words about its retirement or a relation point to. No verb claims them. */
  pointers?: Claim[];
  /** It is retired, and the words about that point to something: a record, an issue or any link. */
  pointsOn?: true;
  /** None was read, though something at its top looks like one. */
  mayStateStatus?: true;
  /** It says why it is retired. */
  explainsRetirement?: true;
  /** It is retired, and says that some of it still holds. */
  partStands?: true;
  /** It is about how decisions are kept, and says that an accepted record is not edited. */
  freezesRecords?: true;
  /** It has no sections, and links to where the decision is kept. */
  isSignpost?: true;
  /** The first value of its Category field, as written. */
  category?: Excerpt;
  /** Each name in that field, or in a list of them. */
  categories?: Excerpt[];
  tags?: string[];
  invalidDates?: Excerpt[];
  /** The standard names of its sections, joined by `|`. */
  sections?: string;
  emptySections?: Excerpt[];
  /** A hash of the Decision section's words. */
  decision?: number;
  decisionHeading?: Range;
  /** Where it has no Decision section, a hash of the words below its status and other fields. */
  body?: number;
  /** A Decision that says only that it is still to come. */
  undecided?: Excerpt;
  mentions?: Mention[];
  claims?: Claim[];
  amendments?: Claim[];
  /** The records that it says it depends on. */
  dependencies?: Label[];
  taskLinks?: TaskLink[];
  names?: NamedPath[];
  /** The files and folders that it links to, other than in passing. */
  linkedPaths?: LinkedPath[];
  /** Each glob of its scope and of its patterns, without a leading `!`. */
  globs?: NamedPath[];
  /** The globs of the files that it governs. One that opens with `!` leaves files out. */
  scope?: string[];
  enforces?: EnforcedPattern[];
  /** When it was decided or written, as it says so. */
  date?: string;
  /** Its Date field or the like, if that holds a date and says nothing else. */
  plainDate?: Excerpt;
  /** The latest day that any of its dates can mean. */
  day?: string;
  reviewBy?: Dated;
  saysDone?: Excerpt;
  placeholders?: (Excerpt & { isStatus?: true })[];
  /** The limits that kept a part of it from being read, in words. */
  pastLimits?: string[];
}

export interface PageFacts extends FileFacts {
  /** Absent when the page could not be read. */
  index?: {
    /** It has a block between two markers. With `hasMarkers` alone, they do not pair up. */
    marked: boolean;
    hasMarkers: boolean;
    entries: IndexEntry[];
    unlinked?: UnlinkedId[];
    conflict?: Range;
    /** It says that an accepted record is not edited. */
    freezesRecords: boolean;
    /** It says that a program writes it. */
    isGenerated?: true;
    /** In the navigation of MkDocs: the folder of the pages, from that of the config. */
    top?: string;
  };
}

export function relationsOf({ claims = [], amendments = [] }: RecordFacts): Claim[] {
  return [...claims, ...amendments];
}

/** The other records that its claims name. */
export function partiesOf(facts: RecordFacts): { party: Reference; claim: Claim }[] {
  return [...relationsOf(facts), ...(facts.pointers ?? [])].flatMap((claim) =>
    [claim.newer, claim.older].flatMap((party) => (party === 'self' ? [] : { party, claim })),
  );
}
