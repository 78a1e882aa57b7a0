import { relativePath } from '../base/paths.js';
import { printable } from '../base/text.js';

/** Keeps a title as text wherever it is put: in a link, a table or a heading, and in MDX, where braces hold code. */
export function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*[\]<|~{}]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

export function encodeLinkPath(path: string): string {
  const encoded = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return path.replace(/[ -#%&'():<>?[-^`{-}]|[^ -\uffff]/g, encoded);
}

export function markdownLink(text: string, from: string, to: string, dotted = false): string {
  const path = relativePath(from, to);
  return `[${escapeMarkdown(text)}](${dotted && !path.startsWith('../') ? './' : ''}${encodeLinkPath(path)})`;
}

/** The start of a list item's line, for the item after it. */
export function nextItemLead(lead: string): string {
  return lead.replace(/^(\s*)(?!1\b)(\d{1,3})(?=[.)] )/, (_, indent, number) => `${indent}${Number(number) + 1}`);
}
