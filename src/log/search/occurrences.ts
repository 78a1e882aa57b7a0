import { groupBy } from '../../base/collections.js';
import type { QueryWord } from './query.js';

// Finds query words by scanning each record's terms. There is no index: for a log's size, scanning is faster than
// loading one.

/**
 * One way in which a query word can match: `same` is the word or a synonym, `loose` is a longer word or one with the
 * same root, and `related` is a related word.
 */
export interface QueryWordForm {
  word: QueryWord;
  kind: 'same' | 'loose' | 'related';
  /** The other terms that match this form, besides the word's own term. */
  terms: readonly string[];
}

export interface Occurrence {
  at: number;
  form: QueryWordForm;
}

export function formsOf(query: readonly QueryWord[]): QueryWordForm[] {
  return query.flatMap((word): QueryWordForm[] => [
    { word, kind: 'same', terms: word.same },
    { word, kind: 'loose', terms: [] },
    ...word.related.map((term): QueryWordForm => ({ word, kind: 'related', terms: [term] })),
  ]);
}

function kindAt(terms: string, at: number, { term, isUnspaced }: QueryWord): QueryWordForm['kind'] | undefined {
  const isWhole = terms.startsWith(term, at);
  if (isUnspaced) return isWhole ? 'same' : 'loose';
  const opensWord = terms[at - 1] === ' ';
  if (opensWord && isWhole && terms[at + term.length] === ' ') return 'same';
  // A loose match needs a long term, because a short one is inside too many words. A match in the middle of a word is
  // allowed for German compound nouns.
  return /\d/.test(term) || term.length < (opensWord ? 4 : 6) || !(opensWord || isWhole) ? undefined : 'loose';
}

/** Returns a function that finds these forms among a record's terms. */
export function occurrenceFinder(forms: readonly QueryWordForm[]): (terms: string) => Occurrence[] {
  const byWord = groupBy(forms, ({ word }) => word);
  const byTerm = groupBy(
    forms.flatMap((form) => form.terms.map((term) => ({ term, form }))),
    ({ term }) => term,
  );
  const longestFirst = [...byTerm.keys()].sort((a, b) => b.length - a.length);
  const standIn = byTerm.size ? new RegExp(` (?:${longestFirst.join('|')})(?= )`, 'g') : undefined;
  return (terms) => {
    const found: Occurrence[] = [];
    for (const [word, own] of byWord)
      for (let at = terms.indexOf(word.root); at >= 0; at = terms.indexOf(word.root, at + word.root.length)) {
        const kind = kindAt(terms, at, word);
        const form = own.find((one) => one.kind === kind);
        if (form) found.push({ at, form });
      }
    for (const { 0: term, index } of standIn ? terms.matchAll(standIn) : [])
      for (const { form } of byTerm.get(term.slice(1)) ?? []) found.push({ at: index + 1, form });
    return found;
  };
}
