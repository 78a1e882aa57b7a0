import { memoize, memoizeBounded } from '../base/collections.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { LOG_NAMES, NEVER_EDITED } from './foreign/clues.js';
import { WORDS } from './registry.js';

// Detects whether a text says, in any language, that accepted records are never edited.

const { anywhere, onIndex, neverEdited } = WORDS.frozen;

/**
 * The text allowed between the subject ("ADRs") and "never edited". It stays within one sentence, and stops at the next
 * table cell or link, which may contain a record's title.
 */
const BETWEEN = String.raw`(?:(?!\n\s*\n)[^.。|[]){0,100}?`;

/** Allows emphasis marks between the words of a phrase. */
const toPattern = (phrases: string): string => phrases.replaceAll(' ', String.raw`\W{1,4}`);

/**
 * Returns a pattern source for the `english` pattern, and for each `foreign` phrase whose words all occur in the text.
 * A pattern with the phrases of every language would take 15 ms to compile.
 */
function patternFor(text: string, english: string, foreign: string): string {
  const lower = text.toLowerCase();
  const occurs = memoize((word: string) => lower.includes(word));
  const possible = foreign.split('|').filter((phrase) => phrase.split(' ').every(occurs));
  return `(?:${[english, ...possible.map(toPattern)].join('|')})`;
}

const compiled = memoizeBounded((source) => new RegExp(source, 'i'));

function saysNeverEdited(text: string, subject: string): boolean {
  return compiled(subject + BETWEEN + patternFor(text, neverEdited, NEVER_EDITED)).test(text);
}

export function indexFreezesRecords(text: string): boolean {
  return saysNeverEdited(text, patternFor(text, `${anywhere}|${onIndex}`, LOG_NAMES));
}

const NAMES_RECORDS = new LazyPattern(`${anywhere}|${onIndex}|${toPattern(LOG_NAMES)}`, 'i');

/**
 * True if the record says that accepted records are never edited. Its title must mention records or decisions, because
 * only such a record sets rules for the whole log. In its text, those two words may mean the application's data.
 */
export function recordFreezesRecords(title: string, text: string): boolean {
  return NAMES_RECORDS.test(title) && saysNeverEdited(text, `(?:${anywhere})`);
}
