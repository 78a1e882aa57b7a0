import { memoize, memoizeUsual } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import type { Token } from '../tokens.js';
import { gloss, has, type Word } from './gloss.js';
import { type Described, isAlsoEnglish, isAscii, lexiconsFor, namesOf, Patterns, unitsOf } from './phrases.js';
import { mayHoldForeignVerb, nameClueIn } from './traces.js';

// Headings and labels, under their English names.

export interface Named {
  name: string;
  lexicon: Lexicon;
  isWhole: boolean;
  /** Its words are English too. */
  isShared: boolean;
  /** A noun such as "replacement", which teams use for both sides of a relation. */
  isEitherWay: boolean;
}

const MOST_UNITS = 40;
const NUMERAL = /^[\d一二三四五六七八九十]+$/;

const patternsOf = memoize((lexicon: Lexicon) => {
  const patterns = new Patterns<string>();
  for (const [name, phrases] of namesOf(lexicon)) patterns.add(phrases, name);
  return patterns;
});

/** A label that is a verb and its small words, such as "Teilweise ersetzt durch". With "amends" beside it, a part is meant. */
function relationName(words: readonly Word[], units: readonly string[]): Described<string> | undefined {
  const verbs = words.filter((word) => word.verb);
  const { verb, origin } = verbs.find((word) => word.verb?.relation === 'supersede') ?? verbs[0] ?? {};
  const isSmall = (word: Word): boolean =>
    has(word, 'self', 'topic', 'filler', 'be', 'by', 'partly', 'piece', 'of', 'and');
  const isMixed = verbs.length === 2 && verbs[0]?.verb?.relation !== verbs[1]?.verb?.relation;
  if (!verb || (verbs[1] && !isMixed) || origin === 'borrowed' || !words.every((word) => word.verb || isSmall(word)))
    return undefined;
  const piece = words.findIndex((word) => has(word, 'piece'));
  const isOfPart = isMixed || piece >= 0 || words.some((word) => has(word, 'partly'));
  const part = verb.relation === 'supersede' && isOfPart ? ' in part' : '';
  // "Von" is "of" behind a piece.
  const by = words.some((word, at) => has(word, 'by') && !(piece >= 0 && at === piece + 1 && has(word, 'of')))
    ? ' by'
    : '';
  const stem = verb.relation.replace(/e$/, '');
  const value = by || verb.voice === 'passive' ? `${stem}ed${part}${by}` : `${verb.relation}s${part}`;
  return { value, isWhole: true, units };
}

/** The label of a relation, with "in part" in front of it or behind it. */
function partialName(words: readonly Word[], patterns: Patterns<string>): Described<string> | undefined {
  const rest = words.filter((word) => !has(word, 'partly'));
  const found = rest.length < words.length ? patterns.match(rest.flatMap(({ text }) => unitsOf(text))) : undefined;
  const value = found?.isWhole && found.value.replace(/^(supersede[sd])( by|)$/, '$1 in part$2');
  return found && value && value !== found.value ? { ...found, value } : undefined;
}

/** "상태 (Status)" says the same twice. */
function bilingualName(units: readonly string[], patterns: Patterns<string>): Described<string> | undefined {
  for (let cut = 1; cut < Math.min(units.length, 9); cut++) {
    const halves = [units.slice(0, cut), units.slice(cut)];
    for (const [own = [], english] of [halves, halves.toReversed()]) {
      const found = english?.every(isAscii) ? patterns.match(own) : undefined;
      if (found?.isWhole && found.value === english?.join(' ')) return found;
    }
  }
  return undefined;
}

/** As written, without a date or a number behind, and without a section's number in front too. */
function trimmings(units: readonly string[]): (readonly string[])[] {
  const isWord = (unit: string): boolean => !NUMERAL.test(unit);
  const end = units.findLastIndex(isWord) + 1;
  return [units, units.slice(0, end), units.slice(Math.max(0, units.findIndex(isWord)), end)];
}

const clueIn = memoizeUsual(nameClueIn);

/**
 * What each language makes of these lower-case words, those that know all of them first. Where all names would be
 * English too and `wantsShared` says no, there are none.
 */
export function foreignNames(words: string, wantsShared = (): unknown => true): Named[] {
  const clue = clueIn(words);
  return clue === 'own' || (clue && wantsShared()) ? namesIn(words) : [];
}

const namesIn = memoizeUsual((words: string): Named[] => {
  const hasVerb = mayHoldForeignVerb(words);
  const units = unitsOf(words).slice(0, MOST_UNITS);
  const named = lexiconsFor(words.normalize('NFC')).flatMap((lexicon): Named | [] => {
    const patterns = patternsOf(lexicon);
    if (!hasVerb && !patterns.mayMatch(units)) return [];
    const readings = trimmings(units).map((trimmed) => patterns.match(trimmed));
    const tokens = units.map((text): Token => ({ symbol: text, text, start: 0, end: 0 }));
    const glossed = hasVerb ? gloss(tokens, lexicon) : [];
    const found =
      readings.find((reading) => reading?.isWhole) ??
      relationName(glossed, units) ??
      partialName(glossed, patterns) ??
      bilingualName(units, patterns) ??
      readings.find(Boolean);
    if (!found) return [];
    const { value: name, isWhole } = found;
    const isEitherWay =
      /^(?:supersedes|amends)/.test(name) &&
      glossed.some(({ verb }) => verb?.voice === 'either') &&
      !glossed.some(({ origin }) => origin === 'unknown');
    return { name, lexicon, isWhole, isEitherWay, isShared: isAlsoEnglish(lexicon, found.units) };
  });
  return named.sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
});
