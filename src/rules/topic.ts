import { plural } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { WORDS } from '../languages/registry.js';
import { categoryKey, DEFAULT_CATEGORIES } from '../log/categories.js';
import type { DecisionRecord } from '../log/model.js';
import type { PreCreateSettings } from './settings.js';

// The checks on a topic, shared by the pre-create validator and by the rules for added records.

export function lengthFault(topic: string, { minLength, maxLength }: PreCreateSettings): string | undefined {
  const { length } = [...topic.trim().normalize('NFC')];
  if (length < minLength)
    return `is too short: ${plural(length, 'character')}, where \`preCreate.minLength\` asks for at least ${minLength}`;
  if (length > maxLength)
    return `is too long: ${length} characters, where \`preCreate.maxLength\` allows at most ${maxLength}`;
  return undefined;
}

export function isQuestion(topic: string): boolean {
  const firstWord = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/u.exec(topic)?.[0] ?? '';
  return /[?？؟]/.test(topic) || WORDS.titles.questionWords.includes(wordsOf(firstWord).join('-'));
}

export const NOT_A_QUESTION = 'is not a question, which `preCreate.requireQuestionFormat` asks for';

/** The configured categories, or else the default ones and those that `existing` records use. */
export function allowedCategories(
  { categories }: PreCreateSettings,
  existing: readonly DecisionRecord[],
): readonly string[] {
  if (categories) return categories;
  const used = existing.flatMap(({ facts }) => splitCategories(facts.category?.text ?? ''));
  return [...new Map([...DEFAULT_CATEGORIES, ...used].map((category) => [categoryKey(category), category])).values()];
}

function splitCategories(written: string): string[] {
  return written.split(',').flatMap((category) => category.trim() || []);
}

export function categoryFault(category: string, allowed: readonly string[]): string | undefined {
  const keys = allowed.map(categoryKey);
  const unknown = splitCategories(category).find((name) => !keys.includes(categoryKey(name)));
  return (
    unknown &&
    `category "${unknown}" is not allowed by \`preCreate.categories\`; the allowed ones are ${allowed.join(', ') || 'none'}`
  );
}
