/**
 * A comma-separated list of lower-case phrases. `(a|b)` gives alternatives, and `(s|)` an optional ending. Spellings
 * without accents match too.
 */
export type Phrases = string;

export type RelationLabel =
  'supersedes' | 'supersedes in part' | 'superseded by' | 'superseded in part by' | 'amends' | 'amended by';

/**
 * The words that edits write. If a label has several forms, the edit picks the one whose grammatical gender matches the
 * record's status word.
 */
export interface LexiconWording {
  labels: Record<RelationLabel | 'status' | 'category', string>;
  /** The separator between a field's label and its value. */
  colon: string;
  /** The separator between a relation's label and the record, on a line such as "Supersedes ADR-4". */
  joint: string;
  /** The text after the word for "superseded". `{}` is replaced by the reference to the successor. */
  successor: string;
  inPart: string;
  /** The separator between the new status and the former one: the "; " in "Deprecated; previously accepted". */
  pause: string;
  /** The word before the former status, with any space after it. */
  previously: string;
  index: {
    title: string;
    groups: [inForce: string, open: string, retired: string];
    columns: string[];
    uncertain: string;
  };
}

/** The standard English names by which the code identifies sections and fields. */
type SectionOrFieldName =
  | 'status'
  // A heading such as "Current state", which may give the status but just as often starts prose about the situation.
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

/**
 * `either` marks a verb form that is passive only with "by …" or a form of "be". A verb in two parts, such as
 * `löst … ab`, matches only if both are present.
 */
export type VerbVoice = 'active' | 'passive' | 'either';

/** The function words that the grammar needs, grouped by their role in a sentence. */
export interface SmallWords {
  /** Phrases for "this record". */
  self: Phrases;
  /** Words that do not change a claim's meaning: articles, "hereby", "wholly", and the "on" before a date. */
  filler: Phrases;
  be: Phrases;
  /** Prepositions before the record that replaces another, as in "superseded by ADR-9". */
  by?: Phrases;
  /** Prepositions before the record that a part belongs to, as in "section 2 of ADR-4". */
  of?: Phrases;
  /** Particles after the record that replaces another, as in "ADR-9 により". */
  byAfter?: Phrases;
  /** Particles after the record that is replaced, as in "ADR-4 を". */
  object?: Phrases;
  /** Particles after the record that the sentence is about, as in "ADR-4 は". */
  topic?: Phrases;
  /** Particles after the record that a part belongs to, as in "ADR-4 の". */
  owns?: Phrases;
  /** The `topic` particles that can also mark the subject of an active verb. */
  doer?: Phrases;
  and: Phrases;
  /** Words that start a reason. */
  because: Phrases;
  /** Words that start an objection or a restriction. */
  but: Phrases;
  see: Phrases;
  /** Words for "in part" and "only". */
  partly: Phrases;
  /** Nouns for a part of a record, such as "section". */
  piece: Phrases;
  /** Words such as "for the". Directly after a successor, they introduce the only part that it takes over. */
  scope?: Phrases;
  /** The word "for" alone. It introduces such a part only when it comes before the successor. */
  for?: Phrases;
  /** Words that explain why a retired record is kept, as in "for reference only". */
  history: Phrases;
  /** Phrases for "still applies". */
  stands: Phrases;
  not: Phrases;
  /** Words that mark a condition, a possibility, an example or a past state, so the sentence makes no claim. */
  unreal: Phrases;
  /** Field values that mean "none". */
  none: Phrases;
  /** Field values that mean "still to be decided". */
  undecided: Phrases;
  /** Words next to a path or a citation which say that it was removed or is outdated. */
  gone: Phrases;
}

/** The words of one language other than English. Each key gives the English meaning of its words. */
export interface Lexicon {
  code: string;
  /** A character class that matches at least one character of every phrase. Undefined for the Latin script. */
  script?: RegExp;
  /** Frequent words, used to detect that prose is in this language. */
  common: Phrases;
  /**
   * The words of this language that English has too, with or without accents. They count only in a text that is known
   * to be in this language.
   */
  alsoEnglish: Phrases;
  /**
   * Headings and labels. `…` matches any other words. Labels of relations are derived from `verbs`, so list only those
   * that cannot be derived.
   */
  names: Record<SectionOrFieldName, Phrases> & Partial<Record<RelationLabel, Phrases>>;
  /** The words for each status. An edit writes the first one, unless the log already uses another. */
  statuses: Record<StatusWord, Phrases>;
  /** Labels of the field that gives the reason for a status. An edit writes the first label of `any`. */
  reasons: Record<'any' | 'rejected' | 'deprecated', Phrases>;
  verbs: Record<'supersede' | 'amend', Partial<Record<VerbVoice, Phrases>>>;
  words: SmallWords;
  /** The twelve month names in order. Undefined if the language writes months as numbers. */
  months?: Phrases;
  titles: { filler: Phrases; question: Phrases };
  /**
   * Single words that only frame a question about a decision, as in "what is our policy on". A search does not treat
   * them as the topic.
   */
  asking: Phrases;
  /** The usual names of a log's folder and of a template file. */
  files: { log: Phrases; template: Phrases };
  /** Phrases which say that records are never edited once they are accepted. */
  neverEdited: Phrases;
  writes: LexiconWording;
}
