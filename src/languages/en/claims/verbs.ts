import { SUPERSESSION_VERB } from '../supersede.js';

export { SUPERSESSION_VERB };

/** Verbs that also have everyday meanings. They count only if their object is clearly a whole record. */
const LOOSE_VERB = /\b(?:replace[sd]?|replacing|obsolete[sd])\b/i;

export interface EnglishVerb {
  form: 'base' | 'present' | 'past' | 'participle';
  /** True for a verb such as "replace", which also has everyday meanings. */
  loose: boolean;
}

function formOf(word: string): EnglishVerb['form'] {
  return word.endsWith('ing') ? 'participle' : word.endsWith('ed') ? 'past' : word.endsWith('s') ? 'present' : 'base';
}

export function verbOf(word: string): EnglishVerb | undefined {
  const loose = LOOSE_VERB.test(word);
  return loose || SUPERSESSION_VERB.test(word) ? { form: formOf(word), loose } : undefined;
}

// The quick test below ignores word boundaries, so that it also finds the verb in `superseded_by` and `supersededBy`.
const unbounded = (pattern: RegExp): string => pattern.source.replaceAll('\\b', '');
export const ANY_VERB = new RegExp(`${unbounded(SUPERSESSION_VERB)}|${unbounded(LOOSE_VERB)}`, 'i');

export function verbOffsets(text: string): number[] {
  return Array.from(text.matchAll(new RegExp(ANY_VERB, 'gi')), ({ index }) => index);
}

export function mayContainVerb(text: string): boolean {
  return text.length > 6 && ANY_VERB.test(text);
}

/** The verbs of one relation between records. All relations use the same grammar. */
export interface Verbs {
  relation: 'supersede' | 'amend';
  of(word: string): EnglishVerb | undefined;
  mayBeIn(text: string): boolean;
}

export const SUPERSEDING: Verbs = {
  relation: 'supersede',
  of: (word) => (word.length > 6 ? verbOf(word) : undefined),
  mayBeIn: mayContainVerb,
};

const AMEND_VERB = /^amend(?:s|ed|ing)?$/;
const MAY_SAY_AMENDS = /amend(?!ment)|amendment\s+(?:to|of)\b/i;

export const AMENDING: Verbs = {
  relation: 'amend',
  of: (word) => (AMEND_VERB.test(word) ? { form: formOf(word), loose: false } : undefined),
  mayBeIn: (text) => MAY_SAY_AMENDS.test(text),
};
