import type { Span } from '../../base/spans.js';
import type { Doubt, RecordReference } from '../../languages/claim.js';

/** The kind of text that contains a reference. */
export type ReferenceContext = 'prose' | 'field' | 'comment' | 'string' | 'code' | 'example';

/**
 * What is known about the target of a reference. An id sets `number`, a link `url`, a path `file` and a title `title`.
 */
export interface ReferenceClues extends RecordReference {
  /**
   * Set for a number written without "ADR": its digits with their zero padding, or '' if the padding does not matter.
   */
  bare?: string;
  /** The text on both sides of an id. In a repository with several logs, it may say which log is meant. */
  around?: string;
  /** The title of the section on the same page whose heading has this id, as in "ADR-4: Use queues". */
  section?: string;
  /** True if the reference may be an invented example, so it is not an error if the target does not exist. */
  mayBeMadeUp?: true;
}

/** A reference that the scanner found, with its position in the text. */
export interface WrittenReference extends ReferenceClues, Span {
  context: ReferenceContext;
  /** The span of the digits in an id. */
  digits?: Span;
  /** True if the id is the first or last of a range, as in "ADR-3 through ADR-7". */
  endsRange?: true;
}

/** The kind of place in a file where a match was found, and what that implies for a reference there. */
export interface ReferencePlacement {
  context: ReferenceContext;
  /** The span of the enclosing passage. Words outside it are not read as the context of the reference. */
  bounds?: Span;
  doubt?: Doubt;
  linkedTo?: string;
  /**
   * True in a field that lists records. There, a bare number or a quoted id is a citation without a word like "see".
   */
  listsRecords?: boolean;
  mayBeMadeUp?: true;
}

/** Returns the placement of a match, or undefined if the match is to be skipped, such as in the address of a link. */
export type PlacementFinder = (found: Span & ReferenceClues) => ReferencePlacement | undefined;
