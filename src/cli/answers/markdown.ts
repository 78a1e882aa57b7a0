import { printable } from '../../base/escape.js';
import type { ReadableBlock } from '../../formats/readable.js';
import { DEFAULT_EXTENSION, formatOf } from '../../formats/registry.js';
import { onOneLine, type Quote, quoteText } from '../../record/quote.js';

// Helpers that write Markdown. They escape a record's text, so that it is not interpreted as markup.

const longestBacktickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);

export function codeSpan(text: string): string {
  const ticks = '`'.repeat(longestBacktickRun(text) + 1);
  return [ticks, printable(text), ticks].join(ticks.length > 1 ? ' ' : '');
}

/** Escapes text for Markdown. Spans between backticks are kept as inline code. */
export function escapedWords(text: string): string {
  const { write } = formatOf(DEFAULT_EXTENSION);
  return text
    .split(/(?<!`)(`[^`]+`)(?!`)/)
    .map((part, index) => (index % 2 ? printable(part) : write.text(part)))
    .join('');
}

function blockText({ kind, text }: ReadableBlock): string {
  if (kind === 'code') {
    const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
    return [fence, ...text.split('\n').map(printable), fence].join('\n');
  }
  if (kind === 'heading') return `**${escapedWords(text)}**`;
  if (kind === 'row') return `- ${text.split(' | ').map(escapedWords).join(' | ')}`;
  // Escape a first character that would start a heading, a quote or a list, as in "# a", "- a" or "1. a".
  return escapedWords(text).replace(/^\d*(?=[#>+=-]|(?<=\d)[.)] )(?!(?<=\d)[#>+=-])/, '$&\\');
}

export function blockQuote(quote: Quote): string {
  const cut = quote.blocks.at(-1)?.kind === 'code' ? '\n\n…' : ' …';
  return `${quoteText(quote, blockText)}${quote.isCut ? cut : ''}`.replace(/^/gm, '> ').replace(/^> $/gm, '>');
}

export const inlineQuote = (quote: Quote): string => `“${escapedWords(onOneLine(quote))}”`;
