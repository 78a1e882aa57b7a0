import type { Span } from '../base/spans.js';
import type { RecordReference } from './claim.js';

/**
 * One word, punctuation mark or larger item of a text. The grammar matches on `symbol`: the word in lower case, the
 * mark itself, or one of REF, ISSUE, LINK, CODE, QUOTE, ASIDE (text in round brackets), FOOTNOTE, DATE and NUMBER.
 */
export interface Token extends Span {
  symbol: string;
  /** The token's text as a reader sees it. */
  text: string;
  reference?: RecordReference;
  /** True if the reference points to only one part of a record, such as a section. */
  narrowed?: boolean;
  /** The link's text, if it mentions a part ("the retry section") and so may not be the record's title. */
  label?: string;
  /** The issue number of an ISSUE token. */
  number?: number;
  /** True for a reference by number. More numbers may follow it as a list: "ADR-4, 5 and 6". */
  isId?: true;
  /** Set on the "RFC" of "this RFC" to its series (`rfc`). That token's symbol is `adr`. */
  ownSeries?: string;
  /** Set on another language's word for "superseded" if it says that this record is superseded. */
  retires?: { partial: boolean };
  /**
   * True if the token replaces a whole clause that says more than the status word, for example by naming the successor.
   */
  saysMore?: boolean;
  /** The tokens inside the brackets, quotation, code span or link. */
  inner?: Token[];
}
