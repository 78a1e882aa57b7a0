import { inCaseOf } from '../../base/prose.js';
import type { Format } from '../../formats/format.js';
import type { DataSyntax } from '../../formats/front-matter/read.js';
import type { StatusForm, StatusStatement } from '../../record/facts.js';
import type { Language } from '../style/language.js';

export interface NewStatus {
  language: Language;
  /** In lower case. */
  word: string;
  /** What follows the word: " by ADR-0012". `asData` is true in front matter. */
  tail?: (asData: boolean) => string;
  /** The record stays retired, so whatever superseded it is still worth naming. */
  keepsSuccessor?: boolean;
  /** Whether a field already says it, and so is left alone. */
  isSaidBy?: (statement: StatusStatement) => boolean;
  /** Whether the config makes these words a status. */
  isOwnPhrase?: (written: string) => boolean;
  /** What this log puts in front of that status. */
  emoji?: string;
  /** How the log states a status, for a record that states none. */
  usualForm?: StatusForm;
  usualSyntax?: DataSyntax;
  /** A status as the log spells one, for its letter case. */
  usualSpelling?: (asData: boolean) => string | undefined;
  /** For a history whose entries are dated. */
  today: string;
}

export function phrase({ word, tail }: NewStatus, model: string, asData: boolean): string {
  return inCaseOf(model, word) + (tail?.(asData) ?? '');
}

/** A record's text, and the status that it is to get. */
export interface Restating {
  text: string;
  format: Format;
  status: NewStatus;
}

/** What keeps the words behind an old status true. */
export function previously(language: Language, word: string, joint = language.pause): string {
  const rest = /\p{Ll}/u.test(word) ? word.slice(1) : word.slice(1).toLowerCase();
  return `${joint}${language.previously}${word.charAt(0).toLowerCase()}${rest}`;
}
