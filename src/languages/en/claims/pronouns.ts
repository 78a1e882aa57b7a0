import { shapeOf, type Token } from '../../tokens.js';
import * as cues from './cues.js';
import { isReference, leading, trailing } from './phrases.js';
import {
  type ClauseSubject,
  openingRecord,
  recordsSubject,
  type SubjectContext,
  selfSubject,
  withoutLeadIn,
} from './subject-parts.js';
import * as words from './vocabulary.js';

const DEMONSTRATIVE = words.endingWith('(?:this(?: decision| one)?|(?:that|the) (?:decision|record|adr))');
const FINITE_VERB = words.startingWith(words.FINITE_VERB);

/** Resolves a pronoun that is the subject. "It" means the record that was mentioned last, or else this record. */
export function pronounSubject(
  front: readonly Token[],
  pronoun: string,
  around: SubjectContext,
): ClauseSubject | undefined {
  const earlier = withoutLeadIn(front).length ? front : around.previous;
  const opening = withoutLeadIn(earlier);
  const isOwnVerb =
    (leading(opening, words.OPENS_WITH_RELATION) > 0 && opening[0]?.symbol !== cues.POINTER) ||
    cues.OPENS_ABOUT_SELF.test(opening[0]?.symbol ?? '');
  const named = earlier.findLast(isReference);
  const namedActs = named !== undefined && leading(earlier.slice(earlier.indexOf(named) + 1), FINITE_VERB) > 0;
  const about =
    openingRecord(earlier) ?? ((isOwnVerb && !namedActs) || pronoun === cues.DEMONSTRATIVE ? undefined : named);
  if (about && pronoun === cues.PRONOUN)
    return recordsSubject([about], earlier[earlier.indexOf(about) + 1]?.symbol === cues.POSSESSIVE);
  if (pronoun === cues.PRONOUN && around.topic) return recordsSubject([around.topic], false);
  if (about) return selfSubject(false);
  if (words.SOME_RECORD.test(shapeOf(earlier)) && !isOwnVerb) return undefined;
  const isClear = earlier.length ? pronoun === cues.DEMONSTRATIVE || isOwnVerb : !around.above.some(isReference);
  if (pronoun === cues.PRONOUN && !isClear && earlier.length) return { kind: 'thing' };
  const plain =
    isClear && !around.topic && (earlier !== front || trailing(front, words.JOINS_CLAUSES) > 0 || isOwnVerb);
  return selfSubject(plain, true, false, pronoun === cues.PRONOUN ? named : undefined);
}

/**
 * Resolves the subjects "this", "this decision" and "that decision". They refer to whatever was just mentioned, which
 * may be another record.
 */
export function demonstrativeSubject(front: readonly Token[], around: SubjectContext): ClauseSubject | undefined {
  const length = trailing(front, DEMONSTRATIVE);
  if (!length || around.form === 'participle' || withoutLeadIn(front.slice(0, -length)).length) return undefined;
  const earlier = around.previous.length ? around.previous : around.above;
  const isThis = front.at(-length)?.symbol === cues.DEMONSTRATIVE;
  const isOwnSentence =
    leading(withoutLeadIn(earlier), words.OPENS_WITH_RELATION) > 0 ||
    cues.OPENS_ABOUT_SELF.test(earlier[0]?.symbol ?? '');
  const named = isOwnSentence ? undefined : (openingRecord(earlier) ?? earlier.findLast(isReference));
  if (named && (around.passive || !isThis || (around.form === 'past' && openingRecord(earlier))))
    return recordsSubject([named], false);
  if (!isThis) return undefined;
  if (!around.passive)
    return selfSubject(!around.topic, true, false, around.previous.length ? openingRecord(earlier) : undefined);
  return around.zone === 'head'
    ? selfSubject(true)
    : length === 1
      ? selfSubject(false, true, true)
      : selfSubject(false);
}
