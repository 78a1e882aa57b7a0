import { shorten, squeeze } from '../base/prose.js';
import { type Span, trimmed } from '../base/spans.js';
import type { Document } from '../formats/document.js';
import { type Inline, plainText } from '../formats/inline.js';
import type { Excerpt } from './facts.js';

/** Where these words stand in the stretch. If markup or an escape breaks them up, all of it. */
export function spanOfWords(inline: Inline, words: string): Span {
  const at = inline.text.indexOf(words);
  return at < 0 ? trimmed(inline) : { start: inline.start + at, end: inline.start + at + words.length };
}

/** The stretch, or only these words of it. */
export function excerptAt(inline: Inline, { source }: Document, words?: string): Excerpt {
  const span = words ? spanOfWords(inline, words) : trimmed(inline);
  return { text: shorten(squeeze(words ?? plainText(inline)), 100), ...source.rangeOf(span) };
}
