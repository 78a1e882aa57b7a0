import { MARKS } from '../../formats/inline.js';
import { EXTENSIONS } from '../../formats/registry.js';

// Patterns that are quick to compile and to run. Each matches more than the scanner takes, and never less.

/** All of an id but its number. */
export const ID_OPENING = String.raw`adrs?(?:[^a-z\d]{0,14}|&nbsp;|\W?n(?:[or]\.|\.?[°º])\s?|[^a-z\d](?:[a-z]{1,20}-){1,2})(?=\d)`;

/** The same, for logs whose ids begin with these words. */
export function idOpening(words: readonly string[]): string {
  const others = words.filter((word) => word !== 'adr').join('|');
  return others ? String.raw`${ID_OPENING}|(?:${others})s?(?:[^a-z\d]{0,14}|${MARKS.inPepRole})(?=\d)` : ID_OPENING;
}

/** A part of the file name of a numbered record. */
export const IN_FILE_NAME = String.raw`\d[\w.-]{0,200}\.(?:${EXTENSIONS})(?![a-z\d])|(?<![a-z\d])0\d{2,4}-[a-z]`;

/** Every waiver begins so. */
export const WAIVER_MARK = 'adr-guard-disable';
