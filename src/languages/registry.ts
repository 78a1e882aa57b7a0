import { unique } from '../base/collections.js';
import { english } from './en/lexicon.js';
import type { Lexicon } from './lexicon.js';

const LEXICONS: readonly Lexicon[] = [english];

/** Patterns become alternatives and lists are joined. Of two words to write, the first stays. */
export function merged<Part>(first: Part, second: Part): Part {
  if (first instanceof RegExp && second instanceof RegExp)
    return new RegExp(`${first.source}|${second.source}`, unique(first.flags + second.flags).join('')) as Part;
  if (Array.isArray(first)) return first.concat(second) as Part;
  if (typeof first !== 'object' || !first) return first;
  return Object.fromEntries(
    Object.entries(first).map(([key, part]) => [key, merged(part, second[key as keyof Part])]),
  ) as Part;
}

/** Every language at once, since a file does not say which it is in. */
export const WORDS: Lexicon = LEXICONS.reduce(merged);
