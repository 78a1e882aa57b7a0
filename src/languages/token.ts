import type { Span } from '../base/spans.js';
import type { Reference } from './claim.js';

/**
 * `symbol` is what the grammar sees: a word in lower case, a punctuation mark, or one of REF, ISSUE, LINK, CODE,
 * QUOTE, ASIDE (text in brackets), FOOTNOTE, DATE and NUMBER.
 */
export interface Token extends Span {
  symbol: string;
  /** As a reader sees it. */
  text: string;
  reference?: Reference;
  /** A reference to one passage of a record. */
  narrowed?: boolean;
  /** A link's text, where it names a piece of something and may not be the record's title. */
  label?: string;
  /** The number of an issue. */
  number?: number;
  /** A reference by number, which may open a list of more. */
  isId?: true;
  /** Set on the noun of "this RFC", whose symbol is `adr`. */
  ownSeries?: string;
  /** Set on another language's word for "superseded", where it is said of this record. */
  retires?: { partial: boolean };
  /** It stands for a clause that says more than a status word does. */
  saysMore?: boolean;
  /** What an aside, quotation, code span or link holds. */
  inner?: Token[];
}
