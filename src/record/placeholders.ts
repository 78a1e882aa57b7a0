import { LazyPattern } from '../base/lazy-pattern.js';
import { hashOfLetters, wordsOf } from '../base/words.js';
import type { Document, Passage, Section } from '../formats/document.js';
import type { Inline } from '../formats/inline.js';
import { TITLE_PLACEHOLDER } from '../languages/en/record-words.js';
import { isForeignEmptyValue } from '../languages/foreign/small-words.js';
import { WORDS } from '../languages/registry.js';
import { standardSectionFor } from '../languages/sections.js';

const PROMPT_IN_BRACES = new LazyPattern(String.raw`^\{\{?\s*\p{L}[^{}"':=]{2,400}\}\}?[.,]?$`, 'u');
const PROMPT_IN_ANGLES = /^<[a-z][^<>@/]*\s[^<>@/]*>$/i;

/** True if the title is still a template's placeholder, such as "[short title]". Pass the title without its id. */
export function isPromptForTitle(title: string): boolean {
  return TITLE_PLACEHOLDER.test(title);
}

/** Returns the template placeholder that is left in this passage, or undefined if there is none. */
export function placeholderIn({ kind, label, value }: Passage): string | undefined {
  const { passages, inField, inBraces } = WORDS.placeholders;
  if (value.text.length > 500) return undefined;
  const text = value.text.trim();
  const isFilledIn = kind === 'title' || label === 'date' || label === 'title';
  // A date with a year is filled in, even if a format hint such as "YYYY-MM-DD" is still next to it.
  if (label === 'date' && /\d{4}/.test(text)) return undefined;
  if (isFilledIn && (inField.test(text) || PROMPT_IN_ANGLES.test(text))) return text;
  if (kind === 'cell' || value.links.length) return undefined;
  // Authors often keep the braces around a field that they did fill in: `status: { accepted }`.
  if (label !== undefined && !inBraces.test(text)) return undefined;
  return passages.test(text) || (text[0] === '{' && PROMPT_IN_BRACES.test(text)) ? text : undefined;
}

export function saysUndecided(text: string): boolean {
  return WORDS.placeholders.undecided.test(wordsOf(text).join(' ')) || isForeignEmptyValue(text, 'undecided');
}

function isStillToCome(passage: Passage): boolean {
  const { label, value } = passage;
  const { chosen, stillToCome } = WORDS.placeholders;
  if (placeholderIn(passage) !== undefined) return true;
  if (value.text.length > 500 || (label !== undefined && !chosen.test(label) && !saysUndecided(label))) return false;
  const hasOnlyWords = !/[^\p{L}\p{P}\p{S}\s]/u.test(value.visible);
  return (hasOnlyWords && saysUndecided(value.visible)) || stillToCome.test(passage.whole.visible);
}

/** Returns the text of a Decision section that has only placeholders or words such as "TBD". Otherwise undefined. */
export function undecidedIn({ passages, blocks }: Document, section: Section): Inline | undefined {
  const { start, end } = section.content;
  const isInside = ({ start: at }: { start: number }): boolean => at >= start && at < end;
  // The MADR template nests the consequences under the Decision heading. They do not count as the decision.
  const isOwn = (passage: Passage): boolean =>
    isInside(passage.whole) &&
    passage.kind !== 'heading' &&
    (passage.section === section || passage.section.zone === 'decision') &&
    standardSectionFor(passage.section.name) !== 'consequences';
  const isWritten =
    passages.some((passage) => isOwn(passage) && !isStillToCome(passage)) ||
    blocks.some((block) => block.kind === 'code' && isInside(block));
  return isWritten ? undefined : passages.find(isOwn)?.whole;
}

/**
 * Hashes the record's text without its title, status and other fields, which an author fills in first. Returns
 * undefined if there is no other text.
 */
export function hashOfBody({ passages, format }: Document): number | undefined {
  const body = passages.filter(({ kind, section }) => kind !== 'heading' && section.zone !== 'head' && section.name);
  return body.length
    ? hashOfLetters(format.wordsOnly(body.map(({ whole }) => whole.text).join(' ')).toLowerCase())
    : undefined;
}
