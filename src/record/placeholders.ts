import type { Passage } from '../formats/document.js';
import { WORDS } from '../languages/registry.js';

const PROMPT_IN_BRACES = /^\{\{?\s*\p{L}[^{}"':=]{2,400}\}\}?[.,]?$/u;
const PROMPT_IN_ANGLES = /^<[a-z][^<>@/]*\s[^<>@/]*>$/i;

/** The template text that this passage still holds. */
export function placeholderIn({ kind, label, value }: Passage): string | undefined {
  const { passages, inField, inBraces } = WORDS.placeholders;
  if (value.text.length > 500) return undefined;
  const text = value.text.trim();
  const isFilledIn = kind === 'title' || label === 'date' || label === 'title';
  if (isFilledIn && (inField.test(text) || PROMPT_IN_ANGLES.test(text))) return text;
  if (kind === 'cell' || value.links.length) return undefined;
  // Authors often keep the braces around a field that they did fill in: `status: { accepted }`.
  if (label !== undefined && !inBraces.test(text)) return undefined;
  return PROMPT_IN_BRACES.test(text) || passages.some((pattern) => pattern.test(text)) ? text : undefined;
}
