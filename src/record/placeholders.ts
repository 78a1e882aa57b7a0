import type { Passage } from './document.js';

/** Whole passages that templates leave for the author to replace. */
const WHOLE_PASSAGE = [
  /^\{\{?\s*\p{L}[^{}"':=]{2,400}\}\}?[.,]?$/u,
  /^\[(?:short title|option \d|(?:decision )?driver \d|describe |list everyone|e\.g\.|insert |title\b)[^\]]*\]$/i,
  /^(?:todo|tbd|fixme)\b[.:]?(?:\s+(?:describe|write|fill|explain|state|list)\b.*)?$/is,
  /^(?:lorem ipsum|the issue motivating this decision\b|what is the (?:issue|change) that we['’]re|what becomes easier or more difficult)/i,
];
const IN_FIELD = /\byyyy-mm-dd\b|^(?:adr[- ]?)?(?:nnn+|xxx+)\b|^<[a-z][^<>@/]*\s[^<>@/]*>$/i;

/** The template text that this passage still holds. */
export function placeholderIn(passage: Passage): string | undefined {
  const { kind, label, value } = passage;
  if (value.text.length > 500) return undefined;
  const text = value.text.trim();
  const isFilledIn = kind === 'title' || label === 'date' || label === 'title';
  if (isFilledIn && IN_FIELD.test(text)) return text;
  if (kind === 'cell' || !/^[[{tlfw]/i.test(text) || value.links.length) return undefined;
  // Authors often keep the braces around a field that they did fill in: `status: { accepted }`.
  if (label !== undefined && !/^\{\s*(?:list|person|short|describe|title|name of)\b/i.test(text)) return undefined;
  return WHOLE_PASSAGE.some((pattern) => pattern.test(text)) ? text : undefined;
}
