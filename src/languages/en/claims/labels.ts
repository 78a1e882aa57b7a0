import { anyOf } from '../../../base/patterns.js';
import { SUPERSEDED, SUPERSEDES, SUPERSEDING_WORD } from '../supersede.js';
import { PART_ADVERB, PIECE, WHOLE_ADVERB } from './vocabulary.js';

// Handles labels that are more than a verb, such as "Supersedes-portion-of" and "Amends / Supersedes". The patterns
// match a label's lower-case words.

const VERB = `(?:${SUPERSEDES}|replaces|obsoletes)`;
const RECORD_NOUN = / (?:adrs?(?: s)?|records?|decisions?)$/;
const AND = '(?: and| or)?';
const AMENDING_VERB = anyOf('amends, extends, refines, updates, modifies, corrects, revises');

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`^${VERB}${AND} ${VERB}$`), 'supersedes'],
  [new RegExp(`^${AMENDING_VERB}${AND} ${VERB}$|^${VERB}${AND} ${AMENDING_VERB}$`), 'supersedes amends'],
  [new RegExp(`^${VERB}(?: an?| some| the| one)?(?: ${PIECE}| some) (?:of|in|from)$`), 'supersedes in part'],
];

/** Labels that do not show the direction of the relation: "Supersedes / Superseded by" and "Superseding". */
export const EITHER_WAY_LABEL = new RegExp(String.raw`^${SUPERSEDES}(?: or)? ${SUPERSEDED} by$|^${SUPERSEDING_WORD}\b`);

const QUALIFIED = new RegExp(
  `^(${VERB}) (?!.*\\b(?:${WHOLE_ADVERB}|${PART_ADVERB}|if|once|when|upon|after|on|adrs?|none|nothing)\\b)`,
);

/**
 * Rewrites a label into words that the grammar knows. `written` is the label's raw text. Unknown words in brackets, as
 * in "Supersedes (naming)", probably name the affected part, and are returned as `remark`.
 */
export function wordingOf(label: string, written: string): { words: string; remark?: string } {
  const name = label.replace(RECORD_NOUN, '');
  const words = EITHER_WAY_LABEL.test(name) ? 'supersedes' : REWORDINGS.find(([pattern]) => pattern.test(name))?.[1];
  const [opening, verb] = (!words && written.includes('(') && QUALIFIED.exec(name)) || [];
  return verb ? { words: `${verb} in part`, remark: name.slice(opening?.length) } : { words: words ?? name };
}
