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

/** A label that is a verb and its small words, such as "Teilweise ersetzt durch". */
function relationName(words: readonly Word[], units: readonly string[]): Described<string> | undefined {
  const [{ verb, origin } = {}, another] = words.filter((word) => word.verb);
  const isSmall = words.every((word) => word.verb || has(word, 'self', 'topic', 'filler', 'be', 'by', 'partly'));
  if (!verb || another || origin === 'borrowed' || !isSmall) return undefined;
  const part = verb.relation === 'supersede' && words.some((word) => has(word, 'partly')) ? ' in part' : '';
  const by = words.some((word) => has(word, 'by')) ? ' by' : '';
  const stem = verb.relation.replace(/e$/, '');
  const value = by || verb.voice === 'passive' ? `${stem}ed${part}${by}` : `${verb.relation}s${part}`;
  return { value, isWhole: true, units };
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
