import { shorten, squeeze } from '../base/prose.js';
import { type Span, trimmed } from '../base/spans.js';
import type { Document } from '../formats/document.js';
import { type Inline, plainText } from '../formats/inline.js';
import type { ExcerptFact } from './facts.js';

/**
 * Returns the span of `words` within `inline`. If markup or an escape interrupts them, returns the span of all of it.
 */
export function spanOfWords(inline: Inline, words: string): Span {
  const at = inline.text.indexOf(words);
  return at < 0 ? trimmed(inline) : { start: inline.start + at, end: inline.start + at + words.length };
}

/** Makes an excerpt of `inline`, or of only `words` within it if they are given. */
export function excerptAt(inline: Inline, { source }: Document, words?: string): ExcerptFact {
  const span = words ? spanOfWords(inline, words) : trimmed(inline);
  return { text: shorten(squeeze(words ?? plainText(inline)), 100), ...source.rangeOf(span) };
}
