import { CATEGORY_WORDS } from '../languages/en/log-topics.js';
import { labelKey } from './label-key.js';
import { categoriesOf, isAmong } from './labels.js';
import type { Similar } from './similarity.js';
import { titleWords } from './title-words.js';

export const DEFAULT_CATEGORIES: readonly string[] = Object.keys(CATEGORY_WORDS);

/**
 * Returns the allowed category that best fits the topic's words and the categories of similar records, or null if none
 * fits.
 */
export function recommendCategory(
  topic: string,
  similar: readonly Similar[],
  allowed: readonly string[],
): string | null {
  const words = titleWords(topic);
  let best: { category: string; score: number } | undefined;
  for (const category of allowed) {
    const key = labelKey(category);
    const count = (text: string): number => titleWords(text).filter((word) => words.includes(word)).length;
    const alike = similar.filter(({ record }) => isAmong(category, categoriesOf(record)));
    const score =
      count(Object.hasOwn(CATEGORY_WORDS, key) ? (CATEGORY_WORDS[key] ?? '') : '') +
      count(category) +
      alike.reduce((sum, { score }) => sum + 2 * score, 0);
    if (score > (best?.score ?? 0)) best = { category, score };
  }
  return best?.category ?? null;
}
