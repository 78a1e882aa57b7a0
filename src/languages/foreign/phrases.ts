import { memoize } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import type { Lexicon, Phrases } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';

// Matches text against a lexicon's phrases, unit by unit. A unit is one word, or one character in a script without
// spaces.

export const UNIT = new LazyPattern(
  String.raw`[\u1100-\u115f][\u1160-\u11ff]+|[\p{Lo}\p{Lm}]\p{M}*|[\p{LC}\p{M}\p{N}]+`,
  'gu',
);

export const isAscii = (text: string): boolean => !/[^\0-~]/.test(text);

export const normalUnit = (unit: string): string => (isAscii(unit) ? unit : unit.normalize('NFKC')).toLowerCase();

export function unitsOf(text: string): string[] {
  return isAscii(text)
    ? (text.toLowerCase().match(/[a-z\d]+/g) ?? [])
    : (text.match(UNIT.for(text)) ?? []).map(normalUnit);
}

/** Expands the alternatives in one phrase: `aceit(o|a)` gives "aceito" and "aceita". */
export function formsOf(phrase: string): string[] {
  const [group, choices = ''] = /\(([^()]*)\)/.exec(phrase) ?? [];
  return group ? choices.split('|').flatMap((choice) => formsOf(phrase.replace(group, choice))) : [phrase.trim()];
}

export const listOf = (phrases: Phrases = ''): string[] => (phrases ? phrases.split(/,\s+/) : []);

export const spellingsOf = (phrases: Phrases | undefined): string[] => listOf(phrases).flatMap(formsOf);

/**
 * Returns the spellings that people type without accent keys, such as "u" and "ue" for "ü". Empty if the phrase has no
 * accents.
 */
export function unaccented(phrase: string): string[] {
  if (!/[à-ÿ]/.test(phrase)) return [];
  const decomposed = phrase.normalize('NFD').replaceAll('ß', 'ss');
  return [decomposed, decomposed.replaceAll('\u0308', 'e')].map((form) => form.replace(/[\u0300-\u036f]/g, ''));
}

/** Returns a lexicon's headings and labels, each paired with its English name. */
export function namesOf({ names, writes }: Lexicon): [name: string, phrases: Phrases][] {
  return [...Object.entries(names), ...Object.entries(writes.labels)].filter(([name, phrases]) => phrases !== name);
}

const sharedUnits = memoize(({ alsoEnglish }: Lexicon) => new Set(listOf(alsoEnglish)));

export function isAlsoEnglish(lexicon: Lexicon, units: readonly string[]): boolean {
  return units.every((unit) => sharedUnits(lexicon).has(unit));
}

/** Returns the lexicons whose script appears in the text. */
export function lexiconsFor(text: string): Lexicon[] {
  return lexicons().filter(({ script }) => (script ?? /[a-z]/i).test(text));
}

interface PhraseTrieNode<Meaning> {
  next?: Map<string, PhraseTrieNode<Meaning>>;
  exact?: Meaning[];
  unaccented?: Meaning[];
}

interface DictionaryMatch<Meaning> {
  /** The index of the first unit after the match. */
  end: number;
  meanings: Meaning[];
}

export class Dictionary<Meaning> {
  readonly #root: PhraseTrieNode<Meaning> = {};

  add(spelling: string, meaning: Meaning): void {
    for (const form of new Set([spelling, ...unaccented(spelling)])) {
      let node = this.#root;
      for (const unit of unitsOf(form)) {
        node.next ??= new Map();
        const next = node.next.get(unit) ?? {};
        node.next.set(unit, next);
        node = next;
      }
      const kind = form === spelling ? 'exact' : 'unaccented';
      node[kind] = [...(node[kind] ?? []), meaning];
    }
  }

  /**
   * Returns the phrases that start at index `from`, longest first. An exact spelling wins over another phrase that
   * matches only without its accents.
   */
  matchesAt(units: readonly string[], from: number): DictionaryMatch<Meaning>[] {
    const matches: DictionaryMatch<Meaning>[] = [];
    let node = this.#root.next?.get(units[from] ?? '');
    for (let end = from + 1; node; node = node.next?.get(units[end++] ?? '')) {
      const meanings = node.exact ?? node.unaccented;
      if (meanings) matches.unshift({ end, meanings });
    }
    return matches;
  }
}

export interface PhraseMatch<Value> {
  value: Value;
  /** True if the phrase matched the whole text, so no `…` wildcard was needed. */
  isWhole: boolean;
  /** The words or characters that the phrase matched. */
  units: readonly string[];
}

/**
 * A set of phrases that each match a whole heading or title. A `…` at the start or end of a phrase matches any other
 * words.
 */
export class PhrasePatterns<Value> {
  readonly #dictionary = new Dictionary<{ value: Value; isOpenInFront: boolean; isOpenBehind: boolean }>();

  add(phrases: Phrases, value: Value): this {
    for (const spelling of spellingsOf(phrases)) {
      const meaning = { value, isOpenInFront: spelling.startsWith('…'), isOpenBehind: spelling.endsWith('…') };
      this.#dictionary.add(spelling.replaceAll('…', ''), meaning);
    }
    return this;
  }

  mayMatch(units: readonly string[]): boolean {
    return units.some((_, from) => this.#dictionary.matchesAt(units, from).length > 0);
  }

  /** Returns the matching phrase that starts earliest, and among those the longest. */
  match(units: readonly string[]): PhraseMatch<Value> | undefined {
    for (let from = 0; from < units.length; from++) {
      for (const { end, meanings } of this.#dictionary.matchesAt(units, from)) {
        const isToEnd = end === units.length;
        const fit = meanings.find((one) => (!from || one.isOpenInFront) && (isToEnd || one.isOpenBehind));
        if (fit) return { value: fit.value, isWhole: !from && isToEnd, units: units.slice(from, end) };
      }
    }
    return undefined;
  }
}
