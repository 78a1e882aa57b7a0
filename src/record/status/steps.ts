import { only } from '../../base/collections.js';
import type { Passage } from '../../formats/document.js';
import { hasEmptyBox, type Inline, showsWords, sliceInline } from '../../formats/inline.js';
import { isReference } from '../../languages/en/claims/phrases.js';
import { currentEntry, type StatusEntry } from '../../languages/en/status-entries.js';
import { phraseOf } from '../../languages/en/status-words.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import { type Token, tokenize } from '../../languages/tokens.js';
import { readDate } from '../dates.js';

// Which lines and rows of a status are steps that the record has reached, and in what order.

export interface PlacedEntry extends StatusEntry {
  passage: Passage;
}

const OPEN_MARK = /^\s*[🚧❌⬜☐⏳⌛❓✗✘]\ufe0f?\s*$/u;

/** "Superseded by:" with the record on a line of its own. */
export function hasValueBelow({ value, next }: Passage): boolean {
  return !showsWords(value) && next !== undefined && isReference(tokenize(sliceInline(next.whole, 0, 300), true)[0]);
}

export function isChecklistHeader({ row }: Passage): boolean {
  return WORDS.statusText.checklist.test(row?.[0]?.text ?? '');
}

/** A row of a checklist that is not ticked off, as `| Approved | 🚧 |`, or a line that is not signed, as `Approved by: TBD`. */
export function isOpenStep({ row = [], whole }: Passage): boolean {
  return (
    WORDS.statusText.unsigned.test(whole.visible.slice(0, 80)) ||
    row.some(({ text }) => OPEN_MARK.test(text) || hasEmptyBox(text.trim()) || WORDS.statusText.openStep.test(text))
  );
}

const isFilled = ({ visible }: Inline): boolean => /[^\s*_–—-]/.test(visible);

/** A later step that was not reached: `Accepted: TBD`, or one with no day below one that has its day. */
export function isUnreached(passage: Passage, previous: PlacedEntry | undefined): boolean {
  const { label, value, row } = passage;
  if (!previous || (label === undefined && !row)) return false;
  const isEmpty = row ? row.filter(isFilled).length === 1 && row.length > 1 : !isFilled(value);
  if (isEmpty) return (previous.date ?? previous.day) !== undefined && !hasValueBelow(passage);
  return (
    label !== undefined && phraseOf(tokenize(passage.whole)) !== undefined && WORDS.noValue.test(value.visible.trim())
  );
}

/** Below a plain "Proposed", "Approved by" may be one of several sign-offs. */
export const isSignOff = ({ passage }: PlacedEntry, first: PlacedEntry | undefined): boolean =>
  passage.label === 'approved by' && first?.kind === 'proposed' && !first.passage.label?.endsWith(' by');

/** Below a status in words, a table with no dates is no history. It tells how the work goes. */
export function isOfWorkItem({ row, lead, label }: Passage, first: PlacedEntry | undefined): boolean {
  const isBelowWords = first !== undefined && !first.passage.row && lead !== undefined && label === undefined;
  return isBelowWords && row !== undefined && !row.some(({ text }) => /\d{4}/.test(text));
}

/** The only date of a line or a row, in any form that has one reading. */
export function dayOf({ row }: Passage, tokens: readonly Token[]): string | undefined {
  const all = row ? row.flatMap((cell) => tokenize(sliceInline(cell, 0, 80))) : tokens;
  const written = only(all.filter(({ symbol }) => symbol === 'DATE'));
  return written && only(readDate(written.text).dates);
}

/** What stands under "History:" led up to the status above it. It overrules that only if it ends with a retirement. */
export function withoutPast(entries: PlacedEntry[], passages: readonly Passage[]): PlacedEntry[] {
  const caption = passages.find(({ label }) => label === 'history' || label === 'status history');
  const above = caption ? entries.filter(({ start }) => start < caption.whole.start) : [];
  const retires = (some: PlacedEntry[]): boolean => isRetired(currentEntry(some)?.kind ?? 'none');
  return above.length && (retires(above) || !retires(entries)) ? above : entries;
}

/** A template's choices, one below the other. */
export function statesEveryChoice(entries: readonly PlacedEntry[]): boolean {
  return new Set(entries.map(({ kind }) => kind)).size >= 4 && entries.every(({ date, day }) => !date && !day);
}
