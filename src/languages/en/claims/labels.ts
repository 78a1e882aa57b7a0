import { anyOf } from '../../../base/patterns.js';
import { PART_ADVERB, PIECE, WHOLE_ADVERB } from './vocabulary.js';

// A label may say more than a verb: "Supersedes-portion-of", "Amends / Supersedes". These match its lower-case words.

const VERB = '(?:super[sc]ee?des|replaces|obsoletes)';
const RECORD_NOUN = / (?:adrs?(?: s)?|records?|decisions?)$/;
const AND = '(?: and| or)?';
const SOFTER = anyOf('amends, extends, refines, updates, modifies, corrects, revises');

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`^${VERB}${AND} ${VERB}$`), 'supersedes'],
  [new RegExp(`^${SOFTER}${AND} ${VERB}$|^${VERB}${AND} ${SOFTER}$`), 'supersedes amends'],
  [new RegExp(`^${VERB}(?: an?| some| the| one)?(?: ${PIECE}| some) (?:of|in|from)$`), 'supersedes in part'],
];

/** Both sides of the relation share one field, or the label names neither. */
export const EITHER_WAY_LABEL = /^super[sc]ee?des(?: or)? super[sc]ee?ded by$|^super[sc]ee?ding\b/;

const QUALIFIED = new RegExp(
  `^(${VERB}) (?!.*\\b(?:${WHOLE_ADVERB}|${PART_ADVERB}|if|once|when|upon|after|on|adrs?|none|nothing)\\b)`,
);

/**
 * The words that the grammar reads in place of a label. `written` is the label as it stands in the text. Other words in
 * brackets are a `remark`, which most likely says in what respect: "Supersedes (naming)".
 */
export function wordingOf(label: string, written: string): { words: string; remark?: string } {
  const name = label.replace(RECORD_NOUN, '');
  const words = EITHER_WAY_LABEL.test(name) ? 'supersedes' : REWORDINGS.find(([pattern]) => pattern.test(name))?.[1];
  const [opening, verb] = (!words && written.includes('(') && QUALIFIED.exec(name)) || [];
  return verb ? { words: `${verb} in part`, remark: name.slice(opening?.length) } : { words: words ?? name };
}
