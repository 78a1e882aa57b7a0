import type { Range } from '../base/spans.js';

// The types for what a record's text says about other records.

/** A reason why text that looks like a reference may not be a citation. `log/references/resolve.ts` evaluates it. */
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

/** How a text identifies a record: by number, link, file name or title. */
export interface RecordReference {
  number?: number;
  /** The letter of `0034a`, or the `.1` of `0034.1`. */
  suffix?: string;
  /** The words around "ADR" in the id of a series: `acme-billing` for `ACME-ADR-Billing-12`, and `rfc` for "RFC 12". */
  series?: string;
  /**
   * True if the number has no prefix such as "ADR". It then refers to the citing record's own log, whatever prefix that
   * log uses.
   */
  isBare?: true;
  url?: string;
  /** The start of the link's text. */
  label?: string;
  /** A file name or a slug with a date, written as text and not as a link. */
  file?: string;
  /** The record's title, possibly followed by a remark. */
  title?: string;
  /** True if the number may be a quantity, so it counts as a reference only if the record's title follows it. */
  needsTitle?: true;
  doubt?: Doubt;
  /** The repository that the surrounding words name, as in "ADR-4 in acme/harbour". */
  repository?: string;
  /**
   * The words next to the id that may name an external log, separated by spaces. A word ends in ":" if punctuation
   * joins it to the id (`org:ADR-4`), and in "?" if it was next to an earlier id of the same list only.
   */
  logNames?: string | undefined;
  /**
   * The URL or path that goes with the id. The id is in the text of a link to it, starts the table row of such a link,
   * or is directly followed by it.
   */
  linkedTo?: string;
}

/**
 * The words after a reference, as in "ADR-4 (Use polling)". They may be the record's title, which can be checked only
 * against the log.
 */
export interface Gloss {
  text: string;
  /** True if these words limit the claim to a part of the record, unless they turn out to be its title. */
  narrows: boolean;
}

/** One side of a claim. `'self'` is the record that makes the claim. */
export type ClaimParty = RecordReference | 'self';

/** One statement that `newer` supersedes or amends `older`. The range runs from the verb to the end of the sentence. */
export interface Claim extends Range {
  newer: ClaimParty;
  older: ClaimParty;
  source: 'field' | 'status' | 'prose';
  partial: boolean;
  /**
   * True if the whole wording is recognised as affirmative, provided that each of `glosses` turns out to be a title.
   */
  plain: boolean;
  /**
   * True if the claim is not firmly stated. For example, the verb is weakened ("effectively supersedes"), its subject is
   * a guess, it takes effect later, or it is only an example.
   */
  hedged?: true;
  glosses?: Gloss[];
  /**
   * True if the wording does not identify the subject, so the claim counts only if the rest of the log agrees with it.
   */
  inferred?: true;
  /**
   * Set if the claim has no verb such as "supersedes". `by name`: the words give the other record's role
   * ("Successor: ADR-9"). `in status`: the reference is in the status of a retired record. `nearby`: it is only near
   * that status.
   */
  points?: 'by name' | 'in status' | 'nearby';
  /**
   * True if the field's label could mean either direction ("Superseding: ADR-4"), so the order of the two records must
   * confirm the claim.
   */
  eitherWay?: true;
  /** True if the sentence has no subject, and is assumed to be about this record. */
  unstated?: true;
  /**
   * The series in wording such as "this RFC" (`rfc`). Such wording means the claiming record only in a log of that
   * series.
   */
  ownSeries?: string;
  /** The date on which the claim takes effect, as written. */
  from?: string;
  excerpt: string;
}

export interface TaskLink {
  relation: 'supersedes' | 'superseded-by';
  number: number;
}
