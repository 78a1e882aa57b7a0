import type { Span } from '../record/adr.js';
import type { Passage } from '../record/document.js';
import type { Inline } from '../record/markdown/inline.js';
import { trimmed } from './splice.js';

const NONE = /^(?:|none|n\/a|na|nothing|null|~|tbd|[-–—]+|\[\s*\]|""|'')\.?$/i;
const PROMPT = /^(?:\{.*\}|<.*>)\.?$/s;
const SAMPLE_ID = /^\W*(?:adr\W?)?(?:n{3,}|x{3,})\b/i;

/** `<short title>` looks like a tag, and is none: it has no attribute, and is not one that stands alone or lays out a table. */
const ANGLED_PROMPT = /<(?!(?:br|hr|t[dhr]|p|li)\b)([a-z][\w-]*)(?:\s[^<>=]{0,200})?>/gi;

/** The part of a value that filling it in replaces: what a reader sees, and a template's prompts. */
export function fillableSpan({ start, text, visible }: Inline): Span {
  let shown = visible;
  for (const { 0: prompt, 1: name, index } of text.slice(0, 1000).matchAll(ANGLED_PROMPT))
    if (!text.includes(`</${name}`)) shown = shown.slice(0, index) + prompt + shown.slice(index + prompt.length);
  return trimmed({ start, text: shown });
}

/** Whether a field's value says nothing, so that filling it in loses no word of its author's. */
export function isBlank({ value, kind }: Passage): boolean {
  const isPrompt = (text: string): boolean => SAMPLE_ID.test(text) || (PROMPT.test(text) && !/\d|\ue001/.test(text));
  const shown = (kind === 'front-matter' ? value.text : value.visible).replace(/[*_]/g, '').trim();
  return NONE.test(shown) || isPrompt(shown) || (value.links.length === 1 && SAMPLE_ID.test(value.text));
}
