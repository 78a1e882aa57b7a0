import type { Range } from '../base/spans.js';

// What the wording of a record says about other records.

/** A reason that the text gives not to take something for a citation. `log/references/resolve.ts` weighs it. */
export type Doubt =
  | 'example'
  | 'test data'
  | 'lookalike'
  | 'list number'
  | 'name in code'
  | 'string'
  | 'hidden'
  | 'quoted'
  | 'bare number'
  | 'repository'
  | 'internet standard';

/** How a text names a record. */
export interface Reference {
  number?: number;
  /** The letter of `0034a`, or the `.1` of `0034.1`. */
  suffix?: string;
  /** The words around "ADR" in a series id: `acme-billing` for `ACME-ADR-Billing-12`. For "RFC 12" it is `rfc`. */
  series?: string;
  /** No word stands in front of the number, so it is of the author's own log, whatever that calls its records. */
  isBare?: true;
  url?: string;
  /** How the link's text begins. */
  label?: string;
  /** A file name, or a dated slug, written as text. */
  file?: string;
  /** A title, perhaps with a remark behind it. */
  title?: string;
  /** The number may be a count, unless the record's title follows it. */
  needsTitle?: true;
  doubt?: Doubt;
  /** The repository that the words around it name. */
  repository?: string;
  /**
   * The words beside an id that may name an external log, with a space between them. One that a sign joins to the id ends in a
   * colon, and one that only an earlier id of its list has in a question mark.
   */
  logNames?: string | undefined;
  /** It stands in the text of a link to this address, opens the link's row, or has the address right behind it. */
  linkedTo?: string;
}

/** Words after a reference. They may be its title, which only the log can tell. */
export interface Gloss {
  text: string;
  /** Unless it is the title, it makes the claim partial. */
  narrows: boolean;
}

export type Party = Reference | 'self';

/** One statement that `newer` supersedes, or amends, `older`. Its range is from the verb to the end of the sentence. */
export interface Claim extends Range {
  newer: Party;
  older: Party;
  source: 'field' | 'status' | 'prose';
  partial: boolean;
  /** Recognised as affirmative from end to end, provided that each gloss is a title. */
  plain: boolean;
  /** The verb is hedged, its subject is a guess, or it stands in a quotation or another aside. */
  hedged?: true;
  glosses?: Gloss[];
  /** The wording leaves the subject open, so the claim counts only where the log agrees with it. */
  inferred?: true;
  /**
   * No verb makes it. The words name the other record as a party, it stands in the status of a superseded record, or it only
   * stands near that of a retired one.
   */
  points?: 'by name' | 'in status' | 'nearby';
  /** Its label could as well mean the reverse, so the order of the two records has to agree. */
  eitherWay?: true;
  /** A sentence with no subject, which is taken to be about this record. */
  unstated?: true;
  /** The wording says "this RFC", which is the author only in a log of that series. */
  ownSeries?: string;
  /** The day from which it holds, as written. */
  from?: string;
  excerpt: string;
}

export interface TaskLink {
  relation: 'supersedes' | 'superseded-by';
  number: number;
}
