import type { LazyPattern } from '../../../base/lazy-pattern.js';
import { shapeOf, type Token } from '../../tokens.js';
import { SUPERSEDE_STEM } from '../supersede.js';
import * as cues from './cues.js';
import { leading, skipLeading, trailing } from './phrases.js';
import * as words from './vocabulary.js';

/** What the adverbs and auxiliary verbs on one side of a verb say about the claim. */
export interface Modifiers {
  partial: boolean;
  hedged: boolean;
  /** True if the verb is negated, or follows "to" or a modal verb such as "may". The clause then claims nothing. */
  unreal: boolean;
  /** True if a form of "be" comes before the verb. */
  passive: boolean;
  /** The remaining tokens on that side of the verb, without the modifiers. */
  rest: readonly Token[];
}

const NEUTRAL = `(?:${words.FILLER_ADVERB}|${words.WHOLE_ADVERB}|${words.ON_ACCEPTANCE})`;
const BEFORE = {
  neutral: words.endingWith(`(?:${NEUTRAL}|will|shall|has|have|had|does|do|did)`),
  partial: words.endingWith(words.PART_ADVERB),
  hedge: words.endingWith(
    `(?:${words.HEDGE_ADVERB}|(?:proposes?|intends?|(?:is )?(?:intended|meant|going)|aims?|decided?) to)`,
  ),
  passive: words.endingWith(`(?:${words.BE}|'s|(?:marks?|marked|flag|flagged|set|considered)(?: as)?)`),
  marksRecord: words.endingWith('^(?:we |this adr )?marks? REF(?: ASIDE)? as'),
  unreal: words.endingWith(`(?:${words.NEGATION}|${words.MODAL}|to|having|yet|no longer|needs?|or)`),
};

export function modifiersBefore(tokens: readonly Token[]): Modifiers {
  const found: Modifiers = { partial: false, hedged: false, unreal: false, passive: false, rest: tokens };
  const take = (pattern: LazyPattern): boolean => {
    const taken = trailing(found.rest, pattern);
    if (taken) found.rest = found.rest.slice(0, -taken);
    return taken > 0;
  };
  for (;;) {
    if (trailing(found.rest, BEFORE.marksRecord)) return { ...found, passive: true, rest: found.rest.slice(0, -1) };
    if (take(BEFORE.partial)) found.partial = true;
    else if (take(BEFORE.hedge)) found.hedged = true;
    else if (found.rest.at(-1)?.symbol !== cues.POSSESSIVE && take(BEFORE.passive)) found.passive = true;
    else if (!take(BEFORE.neutral)) break;
  }
  found.unreal = trailing(found.rest, BEFORE.unreal) > 0;
  return found;
}

const ALSO_RETIRES =
  '(?:(?:replac|retir|obsolet|deprecat|consolidat|subsum|revers|revok|restat)e[sd]?|withdraws?|absorbs?|overrides?|cancels?)';
const IN_RELEASE = String.raw`in (?:(?:version|release) NUMBER|v\d[\d.]*|ISSUE)`;

const AFTER = {
  neutral: words.startingWith(
    `(?:${NEUTRAL}|${words.WHEN}|(?:without|rather than|but does not) ${SUPERSEDE_STEM}(?:e|ing)|[,:—]|(?:and|/) ${ALSO_RETIRES}|${IN_RELEASE}(?= by))`,
  ),
  partial: words.startingWith(
    `(?:${words.PART_ADVERB}|(?:section|part)s?(?: of)?(?= by| :)|(?:(?:and|/|or) )?(?:amend|extend|refine|update)(?:s|e?d))`,
  ),
  hedge: words.startingWith(words.HEDGE_ADVERB),
};

/** Matches bracketed text such as "(by 12)", which may name a record and so is not a modifier. */
const BARE_RECORD_NUMBER = /^(?:by |see )?NUMBER$/;

export function modifiersAfter(tokens: readonly Token[]): Modifiers {
  const found: Modifiers = { partial: false, hedged: false, unreal: false, passive: false, rest: tokens };
  for (;;) {
    found.rest = skipLeading(found.rest, AFTER.neutral);
    const [next] = found.rest;
    const inner = next?.symbol === 'ASIDE' ? (next.inner ?? []) : undefined;
    const partial = leading(found.rest, AFTER.partial);
    const taken = inner ? 1 : partial || leading(found.rest, AFTER.hedge);
    if (!taken || inner?.some((token) => token.symbol === 'REF') || BARE_RECORD_NUMBER.test(shapeOf(inner ?? [])))
      return found;
    if (partial || (inner && words.SAYS_PART.test(shapeOf(inner)))) found.partial = true;
    else if (!inner || skipLeading(inner, AFTER.neutral).length) found.hedged = true;
    found.rest = found.rest.slice(taken);
  }
}
