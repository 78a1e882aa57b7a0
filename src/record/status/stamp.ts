import { only } from '../../base/collections.js';
import { wordsOf } from '../../base/words.js';
import type { Status } from '../../languages/status.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import { isOnlyDate, readDate } from '../dates.js';

/**
 * The date in brackets after a reason: `(2026-03-09)`. It may include the status that the reason was given for:
 * `(Rejected, 2026-03-09)`.
 */
export interface Stamp {
  /** The offset at which the stamp starts, including the space before the bracket. */
  index: number;
  day: string;
  status?: { word: string; kind: Status };
}

const IN_BRACKETS = /\s?[(（]([^()（）]{6,80})[)）]\.?\s*$/;
const WITH_STATUS = /^([^,\d]+), (\d{4}-\d\d-\d\d)$/;

export const stampText = (day: string, word?: string): string => ` (${word ? `${word}, ` : ''}${day})`;

/** Returns the kind of status if the text is exactly one status phrase, and undefined otherwise. */
function kindOf(written: string): Status | undefined {
  const words = wordsOf(written);
  const phrase = statusPhraseAt(words);
  return phrase?.length === words.length ? phrase.kind : undefined;
}

export function stampIn(text: string): Stamp | undefined {
  const found = IN_BRACKETS.exec(text);
  if (!found) return undefined;
  const { 1: inner = '', index } = found;
  const [, word = '', named = ''] = WITH_STATUS.exec(inner) ?? [];
  const kind = word ? kindOf(word) : undefined;
  const date = kind ? named : inner;
  const day = date && isOnlyDate(date) ? only(readDate(date).dates) : undefined;
  return day ? { index, day, status: kind && { word, kind } } : undefined;
}
