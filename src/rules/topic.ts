import { plural, shorten } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { isForeignQuestion } from '../languages/foreign/titles.js';
import { WORDS } from '../languages/registry.js';
import { DEFAULT_CATEGORIES } from '../log/categories.js';
import { labelKey } from '../log/label-key.js';
import { categoriesOf } from '../log/labels.js';
import type { DecisionRecord } from '../log/model.js';
import { splitCategories } from '../record/categories.js';
import type { PreCreateSettings, RuleSettings, TitleLengthBound } from './settings.js';

// Checks on a title and its category, shared by the `pre-create` command and by the rules for added records.

/** Returns the weighted length. A Chinese character or Korean syllable counts as three letters, and a kana as two. */
function lengthOf(topic: string): number {
  const weightOf = (char: string): number =>
    /[\u3400-\u9fff\uac00-\ud7af]/.test(char) ? 3 : /[\u3040-\u30ff]/.test(char) ? 2 : 1;
  return [...topic.trim().normalize('NFC')].reduce((sum, char) => sum + weightOf(char), 0);
}

export function violatedLengthBound(
  topic: string,
  { minLength, maxLength }: PreCreateSettings,
): TitleLengthBound | undefined {
  const length = lengthOf(topic);
  return length < minLength ? 'minLength' : length > maxLength ? 'maxLength' : undefined;
}

export function lengthFault(topic: string, settings: PreCreateSettings): string | undefined {
  const bound = violatedLengthBound(topic, settings);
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

export function mostTitlesAreQuestions(records: readonly DecisionRecord[]): boolean {
  return records.filter(({ title }) => isQuestion(title)).length * 2 > records.length;
}

export const NOT_A_QUESTION = 'is not a question, which `preCreate.requireQuestionFormat` asks for';

/**
 * Returns the configured categories. If there are none, returns the defaults plus those that `existing` records use.
 */
export function allowedCategories(
  { categories }: PreCreateSettings,
  existing: readonly DecisionRecord[],
): readonly string[] {
  if (categories) return categories;
  const used = existing.flatMap(categoriesOf);
  return [...new Map([...DEFAULT_CATEGORIES, ...used].map((category) => [labelKey(category), category])).values()];
}

/**
 * Returns the category that is not allowed, if any. The fault is minor if the log already has categories beyond the
 * defaults, unless the config lists the categories or makes the rule an error.
 */
export function categoryFault(
  names: readonly string[],
  allowed: readonly string[],
  { preCreate, rules }: RuleSettings,
): { name: string; text: string; isMinor: boolean } | undefined {
  const known = [...allowed, ...allowed.flatMap(splitCategories)];
  const keys = new Set(known.map(labelKey));
  const unknown = names.filter((name) => !keys.has(labelKey(name)));
  // A name that differs from an allowed one only in symbols, such as `C#` from `C++`, is reported but does not block.
  const words = new Set(unknown.length ? known.map((one) => wordsOf(one).join()) : []);
  const unlike = unknown.find((name) => !words.has(wordsOf(name).join()));
  const name = unlike ?? unknown[0];
  if (!name) return undefined;
  const isHabit =
    !preCreate.categories && allowed.length > DEFAULT_CATEGORIES.length && rules['unknown-category'] !== 'error';
  const fault = isHabit ? 'is new; the known' : 'is not allowed by `preCreate.categories`; the allowed';
  const text = `category "${shorten(name, 100)}" ${fault} ones are ${allowed.join(', ') || 'none'}`;
  return { name, text, isMinor: isHabit || !unlike };
}

export const blockOnDuplicateSuffix = ({ blockOnDuplicate }: PreCreateSettings): string =>
  blockOnDuplicate ? ', which `preCreate.blockOnDuplicate` forbids' : '';
