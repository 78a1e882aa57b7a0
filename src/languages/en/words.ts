import type { TableWords } from '../../formats/document.js';
import type { LabelWords } from '../../formats/fields.js';
import type { Wording } from '../lexicon.js';
import type { Status } from '../status.js';

/** How records and code speak of each other. Labels and section names are matched as elsewhere, and the rest as written. */
export interface CodeWords {
  /** Labels of fields that give the governed files, that give what checks the decision, and that give a date for review. */
  scope: RegExp;
  checkedBy: RegExp;
  review: RegExp;
  reviewed: RegExp;
  /** The section that holds patterns. */
  enforcement: RegExp;
  /** Sections that tell what was, or what is to be done once. */
  passing: RegExp;
  /** Sections that tell how things stood, and the words up to a path there that still send a reader to it. */
  background: RegExp;
  pointsTo: RegExp;
  /** A title that does away with something, which is the first group. */
  removingTitle: RegExp;
  /** A sentence, with NUL for its path, that orders one edit to that file. */
  editsOnce: RegExp;
  /** The words up to a path, and those after it, that do away with it. */
  removesNext: RegExp;
  removesLast: RegExp;
  /** In the sentence of a path: it tells of the past, or of a mere possibility. */
  notCurrent: RegExp;
  /** Next to a path: it is another repository's. */
  elsewhere: RegExp;
  /** Between a symbol and the path of its file. */
  symbolIn: RegExp;
  /** In the sentence of a citation: the writer knows that the record is retired. */
  knowsRetired: RegExp;
  /** The writer may know it, unless the sentence, with NUL for the citation, rests on the record. */
  hintsAtPast: RegExp;
  asAuthority: RegExp;
  /** The sentence says what is not done, for which a rejected record is the reason. */
  declines: RegExp;
  /** At the top of a retired record, or beside a citation of it: some of it is still in force. */
  partStands: RegExp;
  /** That the decision is carried out: in a status, as a field's label and value, and as a sentence. */
  done: { inStatus: RegExp; label: RegExp; value: RegExp; sentence: RegExp };
}

/**
 * What the rules know of English. Patterns match lower-case words joined by single spaces, unless they say otherwise.
 * Sections and labels are known to the rest of the code by their standard, English names.
 */
export interface EnglishWords {
  /** Comma-separated phrases. */
  statuses: Record<Exclude<Status, 'none'>, string[]>;
  /** Frequent words that the other languages lack. */
  common: string[];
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
    unsigned: RegExp;
    /** Says that a record is approved, or names who approved it. It also finds the words in a component's names. */
    approval: RegExp;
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
    aboutOthers: RegExp;
    /** A heading that says what replaced the record. */
    notice: RegExp;
    /** Where else a decision is stated: headings such as "Decision 2: …" and "Chosen option", a paragraph's label, and a summary. */
    decisionPart: RegExp;
    decidedOption: RegExp;
    decisionLabel: RegExp;
    summary: RegExp;
    /** What is nested in a decision, and is not what was decided. */
    beside: RegExp;
    /** An option by its number or letter. */
    namedOption: RegExp;
    /** A section that amends its own record. */
    addendum: RegExp;
    /** A first heading, as written, that is no title. */
    untitled: RegExp;
  };
  /** Only a whole record has the fields `ofRecord`. Those `ofEvent` open with a status word, and give no status. */
  labels: LabelWords &
    Omit<TableWords, 'isStatus'> &
    Record<'status' | 'parent' | 'ownId' | 'about' | 'ofRecord' | 'ofEvent', RegExp>;
  /** `labels` name the record's own date, best first. In a `history`, an entry `ofLaterEvent` does not give it. */
  dates: { months: string[]; none: RegExp; labels: RegExp[]; history: RegExp; ofLaterEvent: RegExp };
  /** Templates' prompts as written: whole passages, values of a title or date, and those that a field keeps in braces. A Decision that is not made is wholly `undecided`, or opens as `stillToCome`, perhaps behind a label such as `chosen`. */
  placeholders: {
    passages: RegExp;
    undecided: RegExp;
    stillToCome: RegExp;
    chosen: RegExp;
    inField: RegExp;
    inBraces: RegExp;
  };
  /** As written on an index page: that accepted records are not edited. */
  recordsAreFrozen: RegExp;
  code: CodeWords;
  /** A field's value as written, when it has none. */
  noValue: RegExp;
  /** `kind` is what a title, as written, calls its record. */
  titles: { kind: RegExp; filler: string[]; questionWords: string[] };
  writes: Wording;
}
