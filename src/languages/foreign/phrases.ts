import { memoize } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import type { Lexicon, Phrases } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';

// Phrases are compared unit by unit. A unit is a word, or in a script with no spaces one character.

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

/** Each spelling of one phrase. */
export function formsOf(phrase: string): string[] {
  const [group, choices = ''] = /\(([^()]*)\)/.exec(phrase) ?? [];
  return group ? choices.split('|').flatMap((choice) => formsOf(phrase.replace(group, choice))) : [phrase.trim()];
}

export const listOf = (phrases: Phrases = ''): string[] => (phrases ? phrases.split(/,\s+/) : []);

export const spellingsOf = (phrases: Phrases | undefined): string[] => listOf(phrases).flatMap(formsOf);

/** As people type it who have no key for an accent. */
export function unaccented(phrase: string): string[] {
  if (!/[à-ÿ]/.test(phrase)) return [];
  const decomposed = phrase.normalize('NFD').replaceAll('ß', 'ss');
  return [decomposed, decomposed.replaceAll('\u0308', 'e')].map((form) => form.replace(/[\u0300-\u036f]/g, ''));
}

/** Each heading and label under its English name. */
export function namesOf({ names, writes }: Lexicon): [name: string, phrases: Phrases][] {
  return [...Object.entries(names), ...Object.entries(writes.labels)].filter(([name, phrases]) => phrases !== name);
}

const sharedUnits = memoize(({ alsoEnglish }: Lexicon) => new Set(listOf(alsoEnglish)));

export function isAlsoEnglish(lexicon: Lexicon, units: readonly string[]): boolean {
  return units.every((unit) => sharedUnits(lexicon).has(unit));
}

/** Those that this text could hold words of. */
export function lexiconsFor(text: string): Lexicon[] {
  return lexicons().filter(({ script }) => (script ?? /[a-z]/i).test(text));
}

interface Node<Meaning> {
  next?: Map<string, Node<Meaning>>;
  exact?: Meaning[];
  unaccented?: Meaning[];
}

export interface Match<Meaning> {
  /** The index of the unit after it. */
  end: number;
  meanings: Meaning[];
}

export class Dictionary<Meaning> {
  readonly #root: Node<Meaning> = {};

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

  /** The phrases that begin at this unit, longest first. A word is not taken for another that lacks its accents. */
  matchesAt(units: readonly string[], from: number): Match<Meaning>[] {
    const matches: Match<Meaning>[] = [];
    let node = this.#root.next?.get(units[from] ?? '');
    for (let end = from + 1; node; node = node.next?.get(units[end++] ?? '')) {
      const meanings = node.exact ?? node.unaccented;
      if (meanings) matches.unshift({ end, meanings });
    }
    return matches;
  }
}

export interface Described<Value> {
  value: Value;
  /** No wildcard stood for anything. */
  isWhole: boolean;
  /** The units that matched. */
  units: readonly string[];
}

/** Phrases that describe a whole heading or title, with `…` for any other words in front or behind. */
export class Patterns<Value> {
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

  /** The earliest and longest phrase that fits. */
  match(units: readonly string[]): Described<Value> | undefined {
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
