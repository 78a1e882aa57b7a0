import { anyOf } from '../../../base/patterns.js';
import type { Gloss } from '../../claim.js';
import { shapeOf, type Token, withAsides } from '../../tokens.js';
import { isDescription, judgesClaim } from '../remarks.js';
import { SUPERSEDED } from '../supersede.js';
import * as cues from './cues.js';
import { leading, skipLeading } from './phrases.js';
import * as words from './vocabulary.js';

/** How the words after a reference affect the claim. */
export interface Qualifier {
  partial: boolean;
  /** True if there is wording that the grammar does not recognise. */
  doubtful: boolean;
  /** True if that wording may be more than a description, so the claim may be false. */
  hedged?: boolean;
  /** True if there is a condition or a denial, so nothing is claimed. */
  unreal: boolean;
  glosses: Gloss[];
}

const NEUTRAL = words.startingWith(
  `(?:${words.WHEN}|${words.WHOLE_ADVERB}(?= [.,;:—]| and| so | because| since| ASIDE| ${words.WHEN}|$)|${words.ON_ACCEPTANCE}|(?:of|in) (?:(?:this|our) (?:repo|repository)|(?:this|our|the)(?: adr| decision)? log)|(?:in |via |see )?ISSUE|[.;!|/]|(?:, )?(?:as well|too|respectively|accordingly|instead(?= [.;]|$))|[,:—](?= ${words.WHEN}| ${words.WHOLE_ADVERB}| QUOTE| [.;]|$))`,
);
const NEUTRAL_ASIDE = words.exactly(
  `(?:(?:${words.WHEN}|${words.WHOLE_ADVERB}|${words.ON_ACCEPTANCE}|ISSUE|LINK|REF|accepted|deprecated|now|${SUPERSEDED}|see|,) ?)*`,
);
const ONLY_A_PART = words.containing(
  `(?:partially|partly|partial|in part|parts of|sections?|§|^only|only(?= [.,;—]|$| for| where| in| as| its| the)|^(?:the (?:[a-z]+ ){0,4})?${words.PIECE}|^(?:its|their|for|except|regarding|on the)|clauses?|portions?)`,
);
const PIECE_FOLLOWS = words.startingWith(
  `(?:, |: |— )?(?:${words.PIECE}|${words.PART_ADVERB}|(?:but|though) (?:only|not its|not for))`,
);
const NARROWS = words.startingWith(`(?:, )?${words.NARROWING}`);
const WHOLE_POSSESSION = words.startingWith(`'s (?:original |earlier |whole |entire )?decisions?(?= [.,;]|$)`);
const CONDITION = words.startingWith(
  `(?:, )?(?:only )?${anyOf('if, unless, provided, should, in case, assuming, (?:in|with) (?:a|an|another)(?: [a-z]+){0,3} (?:adr|record|decision)')}`,
);
const DEFERRAL = words.startingWith(
  `(?:, )?${anyOf('once, when, after, until, as soon as, pending, eventually, later, next, in (?:a|the) (?:future|later|next)')}`,
);
const WAITS = words.startingWith(anyOf('if, unless, once, when, until, pending, subject to'));
const REASON = words.startingWith(
  `(?:(?:, )?(?:because|since|which|whose|given that|due to|so that|as we|as (?:the|our|that|this)(?: [a-z]+){0,4} ${words.FINITE_VERB})|(?:, )?and (?:${words.RELATION_VERB}|(?:marks|retires|adopts|introduces|moves|removes|makes|becomes|establishes|defines|records|sets|takes)))`,
);
const NEW_CLAUSE = words.startingWith(
  `(?:,|and|but|while|whereas|so|as|with|by|to|because|since|which|that|whose|${words.RELATION_VERB})`,
);
const RESERVATION = words.containing(
  `(?:${words.RETENTION}|${words.PART_ADVERB}|but|except|however|keeps?|keeping|retains?|retaining|preserves?|if|unless|once|until|when)`,
);
const DISMISSED = words.startingWith(
  `(?:[:—,] )?(?:no|not(?: yet| really)?|never|rejected|withdrawn|declined|tbd|maybe|\\?)(?= [.,;:—]|$)`,
);
const OPENS_WITH_QUOTE = /^[,:—] QUOTE$/;
const PREDICATE = words.startingWith(words.FINITE_VERB);

export function glossOf(tokens: readonly Token[], narrows: boolean): Gloss {
  const text = tokens.map((token) => token.text).join(' ');
  return { text: text.slice(0, 300), narrows };
}

const ENDS_PIECE_NAME = /^(?:[,:—]|ASIDE)$/;

/** Reads the words after the name of a part, such as "pending review" in "ADR-4's retry section, pending review". */
function afterPiece(tail: readonly Token[]): Partial<Qualifier> {
  const end = tail.findIndex(
    ({ symbol }, at) => at > 1 && (ENDS_PIECE_NAME.test(symbol) || leading(tail.slice(at), WAITS)),
  );
  const { hedged, unreal, glosses } = readQualifier(end < 0 ? [] : tail.slice(end));
  return hedged || unreal || glosses.some(({ text }) => !isDescription(text, true))
    ? { doubtful: true, hedged: true }
    : {};
}

function readTail(tail: readonly Token[]): Partial<Qualifier> {
  const shape = shapeOf(withAsides(tail));
  if (leading(tail, DISMISSED) || leading(tail, CONDITION) || leading(tail, PREDICATE)) return { unreal: true };
  if (leading(tail, DEFERRAL)) return { doubtful: true, hedged: true };
  const remark = { doubtful: true, hedged: !isDescription(glossOf(tail, false).text) };
  if (tail[0]?.symbol === cues.POSSESSIVE || leading(tail, PIECE_FOLLOWS))
    return { partial: true, ...afterPiece(tail) };
  if (leading(tail, REASON)) return RESERVATION.test(shape) || judgesClaim(shape) ? remark : {};
  if (cues.CONTRAST_SHAPE.test(shape)) return remark;
  if (/^[:—,]/.test(shape)) {
    const explanation = tail.slice(1);
    return { glosses: [glossOf(explanation, leading(tail, NARROWS) > 0 || ONLY_A_PART.test(shapeOf(explanation)))] };
  }
  const isNewClause = leading(tail, NEW_CLAUSE) && !leading(tail, NARROWS);
  return cues.SIDE_REMARK_SHAPE.test(shape) || isNewClause ? remark : { glosses: [glossOf(tail, true)] };
}

export function readQualifier(tokens: readonly Token[]): Qualifier {
  const found: Qualifier = { partial: false, doubtful: false, unreal: false, glosses: [] };
  let rest = skipLeading(tokens.slice(leading(tokens, WHOLE_POSSESSION)), NEUTRAL);
  for (let [next] = rest; next?.inner && next.symbol !== 'CODE'; [next] = rest) {
    if (next.symbol !== 'ASIDE') found.glosses.push(glossOf([next], false));
    else if (leading(next.inner, DISMISSED) || leading(next.inner, CONDITION)) {
      found.unreal = !NEUTRAL_ASIDE.test(shapeOf(next.inner));
    } else if (next.inner.length > 12 || !NEUTRAL_ASIDE.test(shapeOf(next.inner))) {
      found.glosses.push(glossOf([next], ONLY_A_PART.test(shapeOf(next.inner))));
    }
    rest = skipLeading(rest.slice(1), NEUTRAL);
  }
  // In `ADR-4: "no retries" is gone`, the subject of "is gone" is the quotation, not the record.
  const isOfQuote = OPENS_WITH_QUOTE.test(shapeOf(tokens.slice(0, 2))) && leading(rest, PREDICATE) > 0;
  const tail = isOfQuote ? { doubtful: true } : rest.length ? readTail(rest) : {};
  return { ...found, ...tail, glosses: [...found.glosses, ...(tail.glosses ?? [])] };
}
