import { memoize, memoizeBounded } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import type { Token } from '../tokens.js';
import { isAlsoEnglish, isAscii, lexiconsFor, namesOf, type PhraseMatch, PhrasePatterns, unitsOf } from './phrases.js';
import { mayContainForeignVerb, nameClueIn } from './quick-tests.js';
import { hasRole, type TaggedWord, tagWords } from './tagging.js';

// Translates headings and labels into their standard English names.

export interface ForeignName {
  name: string;
  lexicon: Lexicon;
  /** True if the lexicon's phrase matched all the words, with no wildcard. */
  isWhole: boolean;
  /** True if the matched words are also English words. */
  isShared: boolean;
  /** True for a noun such as "replacement", which teams use for both directions of a relation. */
  isEitherWay: boolean;
}

const MOST_UNITS = 40;
const NUMERAL = /^[\d一二三四五六七八九十]+$/;

const patternsOf = memoize((lexicon: Lexicon) => {
  const patterns = new PhrasePatterns<string>();
  for (const [name, phrases] of namesOf(lexicon)) patterns.add(phrases, name);
  return patterns;
});

/**
 * Translates a label that is a verb with function words, such as "Teilweise ersetzt durch" ("Partly superseded by"). A
 * label with both "supersedes" and "amends" means a partial supersession.
 */
function relationName(words: readonly TaggedWord[], units: readonly string[]): PhraseMatch<string> | undefined {
  const verbs = words.filter((word) => word.verb);
  const { verb, origin } = verbs.find((word) => word.verb?.relation === 'supersede') ?? verbs[0] ?? {};
  const isSmall = (word: TaggedWord): boolean =>
    hasRole(word, 'self', 'topic', 'filler', 'be', 'by', 'partly', 'piece', 'of', 'and');
  const isMixed = verbs.length === 2 && verbs[0]?.verb?.relation !== verbs[1]?.verb?.relation;
  if (!verb || (verbs[1] && !isMixed) || origin === 'borrowed' || !words.every((word) => word.verb || isSmall(word)))
    return undefined;
  const piece = words.findIndex((word) => hasRole(word, 'piece'));
  const isOfPart = isMixed || piece >= 0 || words.some((word) => hasRole(word, 'partly'));
  const part = verb.relation === 'supersede' && isOfPart ? ' in part' : '';
  // German "von" means both "by" and "of". After a noun for a part, it means "of".
  const by = words.some((word, at) => hasRole(word, 'by') && !(piece >= 0 && at === piece + 1 && hasRole(word, 'of')))
    ? ' by'
    : '';
  const stem = verb.relation.replace(/e$/, '');
  const value = by || verb.voice === 'passive' ? `${stem}ed${part}${by}` : `${verb.relation}s${part}`;
  return { value, isWhole: true, units };
}

/** Splits the standard English name of a relation where "in part" is inserted. */
const SUPERSESSION_NAME = /^(supersede[sd])( by|)$/;

/** Translates a relation's label that has words for "in part" before or after it. */
function partialName(words: readonly TaggedWord[], patterns: PhrasePatterns<string>): PhraseMatch<string> | undefined {
  const rest = words.filter((word) => !hasRole(word, 'partly'));
  const found = rest.length < words.length ? patterns.match(rest.flatMap(({ text }) => unitsOf(text))) : undefined;
  const value = found?.isWhole && found.value.replace(SUPERSESSION_NAME, '$1 in part$2');
  return found && value && value !== found.value ? { ...found, value } : undefined;
}

/** Translates a heading that gives the same name in English and in another language, such as "상태 (Status)". */
function bilingualName(units: readonly string[], patterns: PhrasePatterns<string>): PhraseMatch<string> | undefined {
  for (let cut = 1; cut < Math.min(units.length, 9); cut++) {
    const halves = [units.slice(0, cut), units.slice(cut)];
    for (const [own = [], english] of [halves, halves.toReversed()]) {
      const found = english?.every(isAscii) ? patterns.match(own) : undefined;
      if (found?.isWhole && found.value === english?.join(' ')) return found;
    }
  }
  return undefined;
}

/**
 * Returns three variants of a heading to try: unchanged, without a final date or number, and also without a leading
 * section number.
 */
function trimmedVariants(units: readonly string[]): (readonly string[])[] {
  const isWord = (unit: string): boolean => !NUMERAL.test(unit);
  const end = units.findLastIndex(isWord) + 1;
  return [units, units.slice(0, end), units.slice(Math.max(0, units.findIndex(isWord)), end)];
}

const clueIn = memoizeBounded(nameClueIn);

/**
 * Returns each language's translation of a heading or label, given as lower-case words, with complete matches first.
 * Returns none if the words could all be English and `wantsShared` returns a falsy value.
 */
export function foreignNames(words: string, wantsShared = (): unknown => true): ForeignName[] {
  const clue = clueIn(words);
  return clue === 'own' || (clue && wantsShared()) ? namesIn(words) : [];
}

const ACTIVE_RELATION_NAME = /^(?:supersedes|amends)/;

const namesIn = memoizeBounded((words: string): ForeignName[] => {
  const hasVerb = mayContainForeignVerb(words);
  const units = unitsOf(words).slice(0, MOST_UNITS);
  const named = lexiconsFor(words.normalize('NFC')).flatMap((lexicon): ForeignName | [] => {
    const patterns = patternsOf(lexicon);
    if (!hasVerb && !patterns.mayMatch(units)) return [];
    const readings = trimmedVariants(units).map((trimmed) => patterns.match(trimmed));
    const tokens = units.map((text): Token => ({ symbol: text, text, start: 0, end: 0 }));
    const glossed = hasVerb ? tagWords(tokens, lexicon) : [];
    const found =
      readings.find((reading) => reading?.isWhole) ??
      relationName(glossed, units) ??
      partialName(glossed, patterns) ??
      bilingualName(units, patterns) ??
      readings.find(Boolean);
    if (!found) return [];
    const { value: name, isWhole } = found;
    const isEitherWay =
      ACTIVE_RELATION_NAME.test(name) &&
      glossed.some(({ verb }) => verb?.voice === 'either') &&
      !glossed.some(({ origin }) => origin === 'unknown');
    return { name, lexicon, isWhole, isEitherWay, isShared: isAlsoEnglish(lexicon, found.units) };
  });
  return named.sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
});
