import { MARKS } from '../../formats/inline.js';
import { EXTENSIONS } from '../../formats/registry.js';

// Patterns for a quick first search, which are cheap to compile and run. Each matches everything that the scanner would
// find, and some more.

/** Matches the part of an id before its number, such as "ADR-" or "ADR no. ". */
export const ID_OPENING = String.raw`adrs?(?:[^a-z\d]{0,14}|&nbsp;|\W?n(?:[or]\.|\.?[°º])\s?|[^a-z\d](?:[a-z]{1,20}-){1,2})(?=\d)`;

/** Like `ID_OPENING`, but also matches ids that start with one of these words, such as "rfc". */
export function idOpening(words: readonly string[]): string {
  const others = words.filter((word) => word !== 'adr').join('|');
  return others ? String.raw`${ID_OPENING}|(?:${others})s?(?:[^a-z\d]{0,14}|${MARKS.inPepRole})(?=\d)` : ID_OPENING;
}

/** Matches a part of a numbered record's file name, such as `0012-use-queues.md`. */
export const IN_FILE_NAME = String.raw`\d[\w.-]{0,200}\.(?:${EXTENSIONS})(?![a-z\d])|(?<![a-z\d])0\d{2,4}-[a-z]`;

/** The text with which every waiver comment starts. */
export const WAIVER_MARK = 'adr-guard-disable';
