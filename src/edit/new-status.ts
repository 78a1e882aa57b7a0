import type { StatusForm } from '../record/adr.js';
import { inCaseOf } from './house-style.js';

export interface NewStatus {
  /** In lower case. */
  word: string;
  /** What follows the word: " by ADR-0012". `asData` is true in front matter. */
  tail?: (asData: boolean) => string;
  /** What this log puts in front of that status. */
  emoji?: string;
  /** How the log states a status, for a record that states none. */
  usualForm?: StatusForm | undefined;
  /** For a history whose entries are dated. */
  today: string;
}

export function phrase({ word, tail }: NewStatus, model: string, asData: boolean): string {
  return inCaseOf(model, word) + (tail?.(asData) ?? '');
}
