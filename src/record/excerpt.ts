import { shorten, squeeze } from '../base/prose.js';
import type { Document } from '../formats/document.js';
import { type Inline, plainText } from '../formats/inline.js';
import type { Excerpt } from './facts.js';

export function excerptAt(inline: Inline, { source }: Document, text: string = plainText(inline)): Excerpt {
  return { text: shorten(squeeze(text), 100), ...source.locate(inline.start + Math.max(0, inline.text.search(/\S/))) };
}
