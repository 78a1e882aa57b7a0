import type { LazyPattern } from '../../../base/lazy-pattern.js';
import { shapeOf, type Token } from '../../tokens.js';

// Helpers that apply the patterns of `vocabulary.ts` to tokens.

/** The maximum number of tokens in a phrase of the vocabulary. */
const LONGEST_PHRASE = 9;

function symbolCount(match: RegExpExecArray | null): number {
  return match?.[0] ? match[0].split(' ').length : 0;
}

/** Returns how many tokens at the start match a pattern made by `startingWith`, or 0. */
export function leading(tokens: readonly Token[], pattern: LazyPattern): number {
  return tokens.length && symbolCount(pattern.exec(shapeOf(tokens.slice(0, LONGEST_PHRASE))));
}

/** Returns how many tokens at the end match a pattern made by `endingWith`, or 0. */
export function trailing(tokens: readonly Token[], pattern: LazyPattern): number {
  return tokens.length && symbolCount(pattern.exec(shapeOf(tokens.slice(-LONGEST_PHRASE))));
}

export function skipLeading(tokens: readonly Token[], pattern: LazyPattern): readonly Token[] {
  let rest = tokens;
  for (let taken = leading(rest, pattern); taken; taken = leading(rest, pattern)) rest = rest.slice(taken);
  return rest;
}

export function isReference(token: Token | undefined): boolean {
  return token?.symbol === 'REF';
}

export function isSameRecord({ reference: a }: Token, other: Token | undefined): boolean {
  const b = other?.reference;
  return a?.number === undefined ? a?.url === b?.url : a.number === b?.number;
}

export function splitSentences<Kind extends Token>(tokens: readonly Kind[]): Kind[][] {
  const sentences: Kind[][] = [];
  let start = 0;
  tokens.forEach(({ symbol }, index) => {
    if (index < tokens.length - 1 && (symbol.length !== 1 || !'.;!?'.includes(symbol))) return;
    sentences.push(tokens.slice(start, index + 1));
    start = index + 1;
  });
  return sentences;
}
