import type { Passage } from '../../formats/document.js';
import { LINK, withoutEmphasisMarks } from '../../formats/inline.js';
import { isForeign } from '../../languages/foreign/small-words.js';
import { WORDS } from '../../languages/registry.js';

const NO_WORD = /^(?:|~|[-–—]+|\[\s*\]|""|'')\.?$/;
const PROMPT = /^(?:\{.*\}|<.*>)\.?$/s;
const SAMPLE_ID = /^\W*(?:adr\W?)?(?:n{3,}|x{3,})\b/i;

export const saysNone = (value: string): boolean =>
  /^(?:none|n\/a|null|[-–—])$/i.test(value) || isForeign(value, 'none');

/** Whether a field's value says nothing, so that filling it in loses no word of its author's. */
export function isBlank({ value, kind }: Passage): boolean {
  const isPrompt = (text: string): boolean =>
    SAMPLE_ID.test(text) || (PROMPT.test(text) && !/\d/.test(text) && !text.includes(LINK));
  const shown = withoutEmphasisMarks(kind === 'front-matter' ? value.text : value.visible).trim();
  const isSampleLink = value.links.length === 1 && SAMPLE_ID.test(value.text);
  return (
    NO_WORD.test(shown) || WORDS.noValue.test(shown) || isForeign(shown, 'none') || isPrompt(shown) || isSampleLink
  );
}
