import { plural } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { isForeignQuestion } from '../languages/foreign/titles.js';
import { WORDS } from '../languages/registry.js';
import { categoryKey, DEFAULT_CATEGORIES } from '../log/categories.js';
import type { DecisionRecord } from '../log/model.js';
import type { Bound, PreCreateSettings, RuleSettings } from './settings.js';

// The checks on a topic, shared by the pre-create validator and by the rules for added records.

/** A Chinese character or a Korean syllable says about as much as three letters, and a kana as two. */
function lengthOf(topic: string): number {
  const weightOf = (char: string): number =>
    /[\u3400-\u9fff\uac00-\ud7af]/.test(char) ? 3 : /[\u3040-\u30ff]/.test(char) ? 2 : 1;
  return [...topic.trim().normalize('NFC')].reduce((sum, char) => sum + weightOf(char), 0);
}

export function boundPassed(topic: string, { minLength, maxLength }: PreCreateSettings): Bound | undefined {
  const length = lengthOf(topic);
  return length < minLength ? 'minLength' : length > maxLength ? 'maxLength' : undefined;
}

export function lengthFault(topic: string, settings: PreCreateSettings): string | undefined {
  const bound = boundPassed(topic, settings);
  if (!bound) return undefined;
  const [fault, demand] = bound === 'minLength' ? ['short', 'asks for at least'] : ['long', 'allows at most'];
  const length = lengthOf(topic);
  const worth = length === [...topic.trim().normalize('NFC')].length ? '' : 'it counts as ';
  return `is too ${fault}: ${worth}${plural(length, 'character')}, where \`preCreate.${bound}\` ${demand} ${settings[bound]}`;
}

export function isQuestion(topic: string): boolean {
  const firstWord = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/u.exec(topic)?.[0] ?? '';
  return (
    /[?？؟¿]/.test(topic) ||
    WORDS.titles.questionWords.includes(wordsOf(firstWord).join('-')) ||
    isForeignQuestion(topic)
  );
}

export function asksQuestions(records: readonly DecisionRecord[]): boolean {
  return records.filter(({ title }) => isQuestion(title)).length * 2 > records.length;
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

/** A log that has made up categories before may make up another, so that is minor unless the config says otherwise. */
export function categoryFault(
  category: string,
  allowed: readonly string[],
  { preCreate, rules }: RuleSettings,
): { text: string; isMinor: boolean } | undefined {
  const keys = allowed.map(categoryKey);
  const unknown = splitCategories(category).find((name) => !keys.includes(categoryKey(name)));
  if (!unknown) return undefined;
  const isMinor =
    !preCreate.categories && allowed.length > DEFAULT_CATEGORIES.length && rules['unknown-category'] !== 'error';
  const fault = isMinor ? 'is new; the known' : 'is not allowed by `preCreate.categories`; the allowed';
  return { text: `category "${unknown}" ${fault} ones are ${allowed.join(', ') || 'none'}`, isMinor };
}

export const duplicatePolicy = ({ blockOnDuplicate }: PreCreateSettings): string =>
  blockOnDuplicate ? ', which `preCreate.blockOnDuplicate` forbids' : '';
