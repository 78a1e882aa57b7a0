import { inCaseOf } from '../../base/prose.js';
import type { Format } from '../../formats/format.js';
import type { DataSyntax } from '../../formats/front-matter/read.js';
import type { StatusForm, StatusStatement } from '../../record/facts.js';
import type { Language } from '../style/language.js';

export interface NewStatus {
  language: Language;
  /** The status word, in lower case. */
  word: string;
  /** Returns the text that follows the word, such as " by ADR-0012". `asData` is true in front matter. */
  tail?: (asData: boolean) => string;
  /** True if the record stays retired, so an existing mention of its successor is still worth keeping. */
  keepsSuccessor?: boolean;
  /** True if this status field already gives the new status, so it needs no edit. */
  isSaidBy?: (statement: StatusStatement) => boolean;
  /** True if the config defines these words as a status. */
  isOwnPhrase?: (written: string) => boolean;
  /** The emoji that this log puts before the new status. */
  emoji?: string;
  /** The form in which the log usually gives a status. Used for a record that has no status yet. */
  usualForm?: StatusForm;
  usualSyntax?: DataSyntax;
  /** Returns a sample word in the letter case that the log uses for statuses. */
  usualSpelling?: (asData: boolean) => string | undefined;
  /** The date for a new entry in a status history that has dates. */
  today: string;
}

export function formatNewStatus({ word, tail }: NewStatus, model: string, asData: boolean): string {
  return inCaseOf(model, word) + (tail?.(asData) ?? '');
}

/** A record's text, and the status to write into it. */
export interface StatusRewrite {
  text: string;
  format: Format;
  status: NewStatus;
}

/**
 * Returns a phrase such as "; previously accepted". Put after the new status, it keeps the old remarks that follow
 * true.
 */
export function previously(language: Language, word: string, joint = language.pause): string {
  const rest = /\p{Ll}/u.test(word) ? word.slice(1) : word.slice(1).toLowerCase();
  return `${joint}${language.previously}${word.charAt(0).toLowerCase()}${rest}`;
}
