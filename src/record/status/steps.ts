import { only } from '../../base/collections.js';
import type { Passage } from '../../formats/document.js';
import { hasEmptyBox, type Inline, showsWords, sliceInline } from '../../formats/inline.js';
import { isReference } from '../../languages/en/claims/phrases.js';
import { currentEntry, type StatusEntry } from '../../languages/en/status-entries.js';
import { statusPhraseOf } from '../../languages/en/status-words.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import { type Token, tokenize } from '../../languages/tokens.js';
import { readDate } from '../dates.js';

// Helpers that decide which lines and table rows of a status are steps that the record has reached, and their order.

export interface PlacedEntry extends StatusEntry {
  passage: Passage;
}

const OPEN_MARK = /^\s*[🚧❌⬜☐⏳⌛❓✗✘]\ufe0f?\s*$/u;

/** True for a label such as "Superseded by:" whose reference is in the next passage. */
export function hasValueBelow({ value, next }: Passage): boolean {
  return !showsWords(value) && next !== undefined && isReference(tokenize(sliceInline(next.whole, 0, 300), true)[0]);
}

export function isChecklistHeader({ row }: Passage): boolean {
  return WORDS.statusText.checklist.test(row?.[0]?.text ?? '');
}

/** True for a step that is not done: an unticked checklist row like `| Approved | 🚧 |`, or `Approved by: TBD`. */
export function isOpenStep({ row = [], whole }: Passage): boolean {
  return (
    WORDS.statusText.unsigned.test(whole.visible.slice(0, 80)) ||
    row.some(({ text }) => OPEN_MARK.test(text) || hasEmptyBox(text.trim()) || WORDS.statusText.openStep.test(text))
  );
}

const isFilled = ({ visible }: Inline): boolean => /[^\s*_–—-]/.test(visible);

/**
 * True for a later step that the record has not reached: `Accepted: TBD`, or an empty step below one that has a date.
 */
export function isUnreached(passage: Passage, previous: PlacedEntry | undefined): boolean {
  const { label, value, row } = passage;
  if (!previous || (label === undefined && !row)) return false;
  const isEmpty = row ? row.filter(isFilled).length === 1 && row.length > 1 : !isFilled(value);
  if (isEmpty) return (previous.date ?? previous.day) !== undefined && !hasValueBelow(passage);
  return (
    label !== undefined &&
    statusPhraseOf(tokenize(passage.whole)) !== undefined &&
    WORDS.noValue.test(value.visible.trim())
  );
}

/** True for "Approved by" below a simple "Proposed". It may be only one of several sign-offs that are needed. */
export const isSignOff = ({ passage }: PlacedEntry, first: PlacedEntry | undefined): boolean =>
  passage.label === 'approved by' && first?.kind === 'proposed' && !first.passage.label?.endsWith(' by');

/**
 * True for a cell of an undated table row below a status in prose. Such a table tracks work, and is no status history.
 */
export function isOfWorkItem({ row, lead, label }: Passage, first: PlacedEntry | undefined): boolean {
  const isBelowWords = first !== undefined && !first.passage.row && lead !== undefined && label === undefined;
  return isBelowWords && row !== undefined && !row.some(({ text }) => /\d{4}/.test(text));
}

/** Returns the date of a line or table row, if it has exactly one date and that date is not ambiguous. */
export function dayOf({ row }: Passage, tokens: readonly Token[]): string | undefined {
  const all = row ? row.flatMap((cell) => tokenize(sliceInline(cell, 0, 80))) : tokens;
  const written = only(all.filter(({ symbol }) => symbol === 'DATE'));
  return written && only(readDate(written.text).dates);
}

/**
 * Drops the entries under a "History:" label, which are older than the status above it. They are kept if they end with
 * a retirement and the status above does not.
 */
export function withoutHistoryEntries(entries: PlacedEntry[], passages: readonly Passage[]): PlacedEntry[] {
  const caption = passages.find(({ label }) => label === 'history' || label === 'status history');
  const above = caption ? entries.filter(({ start }) => start < caption.whole.start) : [];
  const retires = (some: PlacedEntry[]): boolean => isRetired(currentEntry(some)?.kind ?? 'none');
  return above.length && (retires(above) || !retires(entries)) ? above : entries;
}

/**
 * True if the entries are a template's list of choices, one per line: at least four different statuses and no dates.
 */
export function statesEveryChoice(entries: readonly PlacedEntry[]): boolean {
  return new Set(entries.map(({ kind }) => kind)).size >= 4 && entries.every(({ date, day }) => !date && !day);
}
