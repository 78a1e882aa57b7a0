import type { Span } from '../../base/spans.js';
import type { Doubt, Reference } from '../../languages/claim.js';

export type Context = 'prose' | 'field' | 'comment' | 'string' | 'code' | 'example';

/** An id has a `number`, a link a `url`, a path a `file`, and a title a `title`. */
export interface Clues extends Reference {
  /** A number with no "ADR", as it is padded. It is empty where any padding will do. */
  bare?: string;
  /** The words next to an id, which may name one of several logs. */
  around?: string;
  /** The heading that the same page has for this id. */
  section?: string;
  /** It is no fault if nothing answers to it, since it may be made up. */
  mayBeMadeUp?: true;
}

/** A reference where the scanner found it. */
export interface WrittenReference extends Clues, Span {
  context: Context;
  /** Where the number of an id stands. */
  digits?: Span;
  /** It is one end of "ADR-3 through ADR-7". */
  endsRange?: true;
}

/** Where a stretch of a file stands, and what that says about a reference in it. */
export interface Setting {
  context: Context;
  /** The offsets between which the words around it belong together. */
  bounds?: Span;
  doubt?: Doubt;
  linkedTo?: string;
  /** It is in a field that lists records, where a number or a quoted id needs no words to cite it. */
  listsRecords?: boolean;
  mayBeMadeUp?: true;
}

/** Undefined for a stretch that is not to be scanned, such as the address of a link. */
export type SettingFinder = (found: Span & Clues) => Setting | undefined;
