/**
 * Comma-separated, in lower case. `(a|b)` gives alternatives, and `(s|)` an ending that may be absent. Spellings
 * without accents are read too.
 */
export type Phrases = string;

export type RelationLabel =
  'supersedes' | 'supersedes in part' | 'superseded by' | 'superseded in part by' | 'amends' | 'amended by';

/** What an edit writes. Of a label's alternatives, it takes the one that agrees with the record's status word. */
export interface Wording {
  labels: Record<RelationLabel | 'status' | 'category', string>;
  /** Behind a field's label, and behind that of a relation on a line of its own. */
  colon: string;
  joint: string;
  /** Behind "superseded", with `{}` for the successor. */
  successor: string;
  inPart: string;
  /** Between the new status and one that no longer holds, and in front of that. */
  pause: string;
  previously: string;
  index: {
    title: string;
    groups: [inForce: string, open: string, retired: string];
    columns: string[];
    uncertain: string;
  };
}

/** The English names that sections and fields are known by. */
type Name =
  | 'status'
  // It as often heads prose on how things stand.
  | 'possible status'
  | 'status history'
  | 'date'
  | 'title'
  | 'category'
  | 'tags'
  | 'depends on'
  | 'author'
  | 'deciders'
  | 'metadata'
  | 'summary'
  | 'context'
  | 'decision drivers'
  | 'considered options'
  | 'pros and cons'
  | 'alternatives'
  | 'open questions'
  | 'decision'
  | 'consequences'
  | 'related'
  | 'references'
  | 'notes'
  | 'history'
  | 'scope'
  | 'enforced by'
  | 'review by';

export type StatusWord =
  | 'proposed'
  | 'accepted'
  | 'implemented'
  | 'amended'
  | 'rejected'
  | 'deprecated'
  | 'superseded'
  | 'reverted'
  | 'absorbed'
  | 'archived'
  | 'on hold'
  | 'in progress';

/** A verb that is `either` is passive where an agent or a form of "be" shows it. In `löst … ab` both parts are needed. */
export type Voice = 'active' | 'passive' | 'either';

export interface SmallWords {
  /** "This record". */
  self: Phrases;
  /** What a claim means the same without: articles, "hereby", "wholly", and the "on" of a date. */
  filler: Phrases;
  be: Phrases;
  /** In front of the record that replaces, and of one that a piece belongs to. */
  by?: Phrases;
  of?: Phrases;
  /** Particles behind the record that replaces, that is replaced, that is spoken of, and that a piece belongs to. */
  byAfter?: Phrases;
  object?: Phrases;
  topic?: Phrases;
  owns?: Phrases;
  /** Those of a topic that also mark who acts. */
  doer?: Phrases;
  and: Phrases;
  /** They open a reason, and a reservation. */
  because: Phrases;
  but: Phrases;
  see: Phrases;
  /** "In part", a noun such as "section", and "still holds". */
  partly: Phrases;
  piece: Phrases;
  /** Right behind a successor, "for the" opens what alone is taken over. A bare "for" does so only in front of it. */
  scope?: Phrases;
  for?: Phrases;
  /** Why a retired record is kept, as in "for reference only". */
  history: Phrases;
  stands: Phrases;
  not: Phrases;
  /** Conditions, possibilities, examples, and what once was. */
  unreal: Phrases;
  /** A field with no value, and a matter that is still to be decided. */
  none: Phrases;
  undecided: Phrases;
  /** Beside a path or a citation: it is done away with. */
  gone: Phrases;
}

/** The words of a language other than English, each under the English that it stands for. */
export interface Lexicon {
  code: string;
  /** A character class of which every phrase has a member. Absent for the Latin script. */
  script?: RegExp;
  /** Frequent words, by which prose is told from that of other languages. */
  common: Phrases;
  /** Its words that English has too, with or without their accents. They count only in a text of this language. */
  alsoEnglish: Phrases;
  /** Headings and labels. `…` stands for any other words. The labels of relations are made of the verbs, except those here. */
  names: Record<Name, Phrases> & Partial<Record<RelationLabel, Phrases>>;
  /** An edit writes the first, unless the log has its own word. */
  statuses: Record<StatusWord, Phrases>;
  /** The labels of the reason for a status. An edit writes the first for `any`. */
  reasons: Record<'any' | 'rejected' | 'deprecated', Phrases>;
  verbs: Record<'supersede' | 'amend', Partial<Record<Voice, Phrases>>>;
  words: SmallWords;
  /** Twelve, unless dates give the month as a number. */
  months?: Phrases;
  titles: { filler: Phrases; question: Phrases };
  /** Single words in which a question asks for a decision, as in "what is our policy on". They are not its subject. */
  asking: Phrases;
  /** The names of a log's folder, and of a template. */
  files: { log: Phrases; template: Phrases };
  /** What a log says of its records, if they stay as they were accepted. */
  neverEdited: Phrases;
  writes: Wording;
}
