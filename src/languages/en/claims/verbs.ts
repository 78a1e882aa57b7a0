/**
 * The one pattern that finds a supersession verb: supersede, supersedes, superseded and superseding, in any case, and
 * the same spelt with a c. It only finds candidates. It has no `g` flag, so `test` keeps no state.
 */
export const SUPERSESSION_VERB: RegExp = /\bsuper[sc]ed(?:es?|ed|ing)\b/i;

/** These have everyday meanings too, so they count only where a record is plainly their whole object. */
const LOOSE_VERB = /\b(?:replace[sd]?|replacing|obsolete[sd])\b/i;

export interface Verb {
  form: 'base' | 'present' | 'past' | 'participle';
  loose: boolean;
}

export function verbOf(word: string): Verb | undefined {
  const loose = LOOSE_VERB.test(word);
  if (!loose && !SUPERSESSION_VERB.test(word)) return undefined;
  const form = word.endsWith('ing')
    ? 'participle'
    : word.endsWith('ed')
      ? 'past'
      : word.endsWith('s')
        ? 'present'
        : 'base';
  return { form, loose };
}

// Underscores and capitals join words in `superseded_by` and `supersededBy`, so this quick test ignores word bounds.
const unbounded = (pattern: RegExp): string => pattern.source.replaceAll('\\b', '');
export const ANY_VERB = new RegExp(`${unbounded(SUPERSESSION_VERB)}|${unbounded(LOOSE_VERB)}`, 'i');

export function verbOffsets(text: string): number[] {
  return Array.from(text.matchAll(new RegExp(ANY_VERB, 'gi')), ({ index }) => index);
}

export function mayHoldVerb(text: string): boolean {
  return ANY_VERB.test(text);
}
