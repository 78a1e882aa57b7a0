import type { Passage } from '../../formats/document.js';
import { LINK, withoutEmphasisMarks } from '../../formats/inline.js';
import { NONE_VALUE } from '../../languages/en/edit-words.js';
import { SAMPLE_ID } from '../../languages/en/template-words.js';
import { isForeignEmptyValue } from '../../languages/foreign/small-words.js';
import { WORDS } from '../../languages/registry.js';

const EMPTY_VALUE = /^(?:|~|[-–—]+|\[\s*\]|""|'')\.?$/;
/** A template's prompt, such as "{name}" or "<date>". */
const PROMPT = /^(?:\{.*\}|<.*>)\.?$/s;

export const saysNone = (value: string): boolean => NONE_VALUE.test(value) || isForeignEmptyValue(value, 'none');

/** True if a field is empty, says "none" or has only a template's prompt, so that overwriting it loses nothing. */
export function isBlank({ value, kind }: Passage): boolean {
  const isPrompt = (text: string): boolean =>
    SAMPLE_ID.test(text) || (PROMPT.test(text) && !/\d/.test(text) && !text.includes(LINK));
  const shown = withoutEmphasisMarks(kind === 'front-matter' ? value.text : value.visible).trim();
  const isSampleLink = value.links.length === 1 && SAMPLE_ID.test(value.text);
  return (
    EMPTY_VALUE.test(shown) ||
    WORDS.noValue.test(shown) ||
    isForeignEmptyValue(shown, 'none') ||
    isPrompt(shown) ||
    isSampleLink
  );
}
