import { addTo, once, unique, uniqueBy } from '../../base/collections.js';
import { WORD_IN_ANY_SCRIPT, withoutAccents } from '../../base/scripts.js';
import { ASKING, ASKING_PHRASE, EVERYDAY, PROPOSING, RELATED, SAME } from '../../languages/en/search-words.js';
import { foreignAskingWords, withoutForeignFiller } from '../../languages/foreign/titles.js';
import { partsOf, termOf, wordsToSearch } from '../../languages/terms.js';

/** One word of a query, and how to find it among a record's terms. */
export interface QueryWord {
  /** The word as the user typed it. */
  word: string;
  term: string;
  /** The start of the term, which the word's other forms and its compounds share. */
  root: string;
  /** True if the word's script has no spaces, as in Chinese, so it may match anywhere inside a run of letters. */
  isUnspaced: boolean;
  isEveryday: boolean;
  /** True if the word names the topic of the query. A record is found only if it has at least one such word. */
  isSubject: boolean;
  /** `same` has the terms of the word's synonyms, and `related` those of related words. */
  same: string[];
  related: string[];
}

export const MOST_WORDS = 32;
const UNSPACED = /^[\u0e00-\u0e7f\u3040-\ud7af]/;
/**
 * Matches the last letters of a word if they could be an inflection in some language. The "ql" of "GraphQL" is not one,
 * so that query does not find "graph".
 */
const MAY_BE_ENDING = /[aeiouy]$|[aeiouy][dlmnrstz]$|.s$/;
const KATAKANA = /^[\u30a1-\u30fc]/;
const HIRAGANA = /^[\u3041-\u309f]+$/;

const segmenter = once(() => new Intl.Segmenter('zh', { granularity: 'word' }));

const segmentsOf = (run: string): string[] => Array.from(segmenter().segment(run), ({ segment }) => segment);

/**
 * Splits a katakana compound into words. The segmenter cuts an unknown loan word into tiny pieces, so these are joined
 * again until each part has at least three letters.
 */
function partsOfCompound(run: string): string[] {
  const parts: string[] = [];
  const segments = segmentsOf(run);
  for (const [index, segment] of segments.entries()) {
    const isFragment = (one = ''): boolean => one.length < 3;
    const goesOn = index > 0 && (isFragment(parts.at(-1)) || (isFragment(segments[index - 1]) && segment.length < 5));
    parts.push(goesOn ? parts.pop() + segment : segment);
  }
  return parts.length > 1 && (parts.at(-1) ?? '').length < 3
    ? [...parts.slice(0, -2), parts.slice(-2).join('')]
    : parts;
}

/**
 * Splits a run of Chinese, Thai or katakana characters into words. A single character means too little, so it is joined
 * to a neighbouring word.
 */
function splitRun(run: string, isFraming: (term: string) => boolean): string[] {
  if (KATAKANA.test(run)) return partsOfCompound(run);
  if (!/^[\u0e00-\u0e7f\u3400-\u9fff]/.test(run)) return [run];
  const words = segmentsOf(run);
  return words.map((word, index) => {
    const [before = '', after = ''] = [words[index - 1], words[index + 1]];
    if (word.length > 1 || isFraming(word)) return word;
    const opensPair = !before || (isFraming(before) && after.length === 1);
    return opensPair ? word + after.slice(0, 1) : before + word;
  });
}

const termsOf = (phrase: string): string => phrase.split('-').map(termOf).filter(Boolean).join(' ');

/** Returns a lookup that maps some terms to the other terms in their groups. */
function thesaurus(groups: readonly string[][]): (terms: readonly string[]) => string[] {
  const groupsOf = once(() => {
    const found = new Map<string, string[][]>();
    for (const group of groups.map((phrases) => phrases.map(termsOf)))
      for (const term of group) addTo(found, term, group);
    return found;
  });
  return (terms) =>
    unique(terms.flatMap((term) => groupsOf().get(term) ?? []).flat()).filter((one) => !terms.includes(one));
}

const [sameAs, relatedTo] = [thesaurus(SAME), thesaurus(RELATED)];
const everyday = once(() => new Set(EVERYDAY.map(termOf)));
const framing = once(() => new Set([...EVERYDAY, ...ASKING, ...PROPOSING].map(termOf)));

/** Returns other spellings of a word: split into its parts (`retryBudget`), and without a non-English plural ending. */
function spellingsOf(word: string): string[] {
  // Use the parts only if several remain. "in" is dropped as a filler word, and `logIn` must not match just "log".
  const parts = partsOf(word).map(termOf).filter(Boolean);
  return [parts.length > 1 ? parts.join(' ') : '', /^[a-z]{5,}e[sn]$/i.test(word) ? termOf(word.slice(0, -2)) : ''];
}

function describeWord(
  word: string,
  index: number,
  terms: readonly string[],
  isName: boolean,
): Omit<QueryWord, 'word' | 'isSubject'> {
  const term = terms[index] ?? '';
  const isUnspaced = UNSPACED.test(term);
  const shortest = /^[\uac00-\ud7af]/.test(term) ? 2 : isUnspaced ? 3 : 5;
  const isWhole = isName || /\d/.test(term) || (/^[a-z]+$/.test(term) && !MAY_BE_ENDING.test(term));
  const root = isWhole ? term : term.slice(0, Math.max(shortest, term.length - 2));
  const names = (at: number): string[] => [terms[at] ?? '', ...sameAs([terms[at] ?? ''])];
  const pairs = (at: number): string[] => names(at).flatMap((first) => names(at + 1).map((next) => `${first} ${next}`));
  const phrases = [term, ...pairs(index - 1), ...pairs(index)];
  const same = unique([...sameAs(phrases), ...spellingsOf(word)]).filter((other) => other && other !== term);
  const related = relatedTo([...phrases, ...same]).filter((other) => !terms.includes(other));
  return { term, root, isUnspaced, isEveryday: everyday().has(term), same, related };
}

/** Parses a query into the words that carry its meaning. */
export function parseQuery(query: string): QueryWord[] {
  const typed = query.slice(0, 1000);
  const readings = [withoutForeignFiller(typed.replace(ASKING_PHRASE, ' ')), typed].map(wordsToSearch);
  const words = readings.find((all) => all.some(termOf)) ?? [];
  // Drop words in hiragana unless there are no others, because Japanese writes its particles and endings in hiragana.
  const meant = words.every((word) => HIRAGANA.test(word)) ? words : words.filter((word) => !HIRAGANA.test(word));
  const foreign = new Set(foreignAskingWords(typed).flatMap(wordsToSearch).map(termOf));
  const isFraming = (term: string): boolean => framing().has(term) || foreign.has(term);
  const kept = meant.flatMap((run) => splitRun(run, isFraming)).filter(termOf);
  const terms = kept.map(termOf);
  // A capitalized word is a name and is not inflected, so "Stripe" must not match "strip". Skip this for a query in
  // another language, because German capitalizes every noun.
  const names: string[] = (!foreign.size && typed.match(/(?<=[a-z] )[A-Z][a-z]+\b/g)) || [];
  const asTyped = new Map(typed.match(WORD_IN_ANY_SCRIPT)?.map((word) => [withoutAccents(word), word]));
  return uniqueBy(
    kept.map((word, index) => ({
      word: asTyped.get(word) ?? word,
      isSubject: !isFraming(termOf(word)) || terms.every(isFraming),
      ...describeWord(word, index, terms, names.includes(word)),
    })),
    ({ term }) => term,
  ).slice(0, MOST_WORDS);
}
