import { hasRole, type TaggedWord } from './tagging.js';
import { isBreak, isNeutral, isUnknown, skipNeutral } from './word-kinds.js';

/**
 * True for a word such as "if" or "might". A single character is ignored here, since it may be part of any word and
 * counts only next to the verb.
 */
const isSupposing = (word: TaggedWord): boolean => hasRole(word, 'unreal') && word.text.length > 1;

/**
 * True if the words after a label give no value, as in "Ersetzt durch: –" ("Superseded by: –") and "取代：无"
 * ("Supersedes: none").
 */
export function isEmptyField(rest: readonly TaggedWord[]): boolean {
  const after = rest.filter(({ symbol }) => symbol !== '.');
  const [first, second] = after.filter((word) => !isNeutral(word) && !hasRole(word, 'by'));
  const value = first?.symbol === ':' ? second : first;
  const isNothing = hasRole(value, 'none', 'undecided', 'not') || value?.symbol === 'n/a';
  const isDash = value?.symbol === '—' && after.at(-1) === value;
  return isNothing || isDash || (first?.symbol === ':' && !value);
}

/** True if the verb at index `at` is negated, hypothetical or in a question. Its clause runs from `from` up to `to`. */
export function isDenied(words: readonly TaggedWord[], at: number, from: number, to: number): boolean {
  const inFront = words.slice(from, at);
  const near = inFront.slice(inFront.findLastIndex(isUnknown) + 1);
  const [next, last] = [words[skipNeutral(words, at + 1, 1)], words.slice(to).filter((word) => !isNeutral(word))];
  const closesClause = hasRole(last[0], 'not') && (!last[1]?.origin || hasRole(last[1], 'partly'));
  // In languages with particles, the negation is in the endings after the verb. It may also take the place of a missing
  // object, as in German "ändert daran nichts" ("changes nothing").
  const lacksObject = to === at + 1 && words[at]?.verb?.voice === 'active';
  const goesOn = lacksObject || inFront.some((word) => hasRole(word, 'object', 'byAfter', 'topic'));
  const endings = goesOn ? last.slice(0, 8) : [];
  const ownEndings = endings.slice(0, endings.some(isBreak) ? endings.findIndex(isBreak) : undefined);
  return (
    [...near, next, ...ownEndings].some((word) => hasRole(word, 'not', 'unreal')) ||
    closesClause ||
    words.slice(0, at).some(isSupposing) ||
    words
      .slice(at, to)
      .some((word) => hasRole(word, 'not') && word.text.length > 1 && words[to - 1]?.symbol === 'REF') ||
    hasRole(
      last.find((word) => !isBreak(word)),
      'unreal',
    ) ||
    words.at(-1)?.symbol === '?'
  );
}
