import { shapeOf, type Token } from '../../tokens.js';
import { activeReading } from './active.js';
import * as cues from './cues.js';
import { type Modifiers, modifiersAfter, modifiersBefore } from './modifiers.js';
import { passiveReading } from './passive.js';
import { isReference, trailing } from './phrases.js';
import { type ClauseReading, type EnglishClause, NO_CLAIMS } from './reading.js';
import { withoutReason } from './reasons.js';
import { selfSubject, withoutLeadIn } from './subject-parts.js';
import { readSubject } from './subjects.js';
import * as words from './vocabulary.js';

const SUPPOSED = words.containing(words.SUPPOSITION);
const RELATIVE_OBJECT = words.endingWith(`(?:, )?(?:which|that) ${words.SELF}`);
const WOULD = words.endingWith('would');
const DENIAL = words.containing(`(?:${words.NEGATION}(?: [a-z]+){0,4} that|^(?:no|nothing|none|neither|nor))`);
const ADJECTIVE = words.endingWith("(?:the|a|an|its|their|one|any|every|each|of|'s|why|that's)");

/** Reads the modifiers before the verb. Also sets `unreal` if the sentence is a supposition, a denial or a question. */
function readFront({ host = [], before, after }: EnglishClause): Modifiers {
  const front = modifiersBefore(before);
  const written = shapeOf([...host, ...before]);
  const shape = written.replace(words.EACH_ACCEPTANCE, '');
  const isSupposed = after.at(-1)?.symbol === '?' || SUPPOSED.test(shape) || DENIAL.test(shape);
  // "If accepted, this would supersede ADR-4" is normal wording for a proposal, so it still makes an uncertain claim.
  const isProposal = shape !== written && trailing(front.rest, WOULD) > 0;
  return isProposal
    ? { ...front, unreal: isSupposed, hedged: true, rest: front.rest.slice(0, -1) }
    : { ...front, unreal: front.unreal || isSupposed };
}

/** Finds an object that comes before the verb, as in "ADR-4, which this record supersedes" and "ADR-4 (supersedes)". */
function objectInFront({ verb, before, after, host = [] }: EnglishClause, { rest }: Modifiers): Token | undefined {
  if (verb.form !== 'present' || verb.loose) return undefined;
  const relative = trailing(rest, RELATIVE_OBJECT);
  const inFront = relative ? [...host, ...rest.slice(0, -relative)] : before.length || after.length ? [] : host;
  const last = inFront.findLast(({ symbol }) => symbol !== 'ASIDE');
  const isWholeRecord =
    isReference(last) && !cues.PLACES_A_PIECE.test(inFront[inFront.indexOf(last as Token) - 1]?.symbol ?? '');
  return last && isReference(last) ? { ...last, narrowed: last.narrowed || !isWholeRecord } : undefined;
}

export function readClause(written: EnglishClause): ClauseReading {
  const clause = withoutReason(written);
  const front = readFront(clause);
  // In "Accepted; previously superseded by ADR-9" the supersession no longer applies.
  const isUndone = clause.source === 'status' && cues.UNDONE.test(shapeOf(clause.before));
  if (isUndone || front.unreal) return NO_CLAIMS;
  const object = objectInFront(clause, front);
  if (object) return activeReading(clause, selfSubject(false), front, modifiersAfter([object, ...clause.after]));
  const back = modifiersAfter(clause.after);
  const { form } = clause.verb;
  if (form !== 'present' && form !== 'base' && !front.passive && trailing(front.rest, ADJECTIVE)) return NO_CLAIMS;

  const objectFollows = isReference(back.rest[0]) || cues.OPENS_OBJECT.test(back.rest[0]?.symbol ?? '');
  const isLabel = clause.source === 'field' && !withoutLeadIn(front.rest).length;
  const isMarkedOff = /^[,:—]$/.test(clause.after[0]?.symbol ?? '') && !isLabel;
  const passive = form === 'past' && (front.passive || clause.opensStatus || isMarkedOff || !objectFollows);
  const subject = readSubject(front.rest, { ...clause, form, passive, hasAuxiliary: front.passive });
  if (!subject) return NO_CLAIMS;
  if (passive) return passiveReading(clause, subject, front, back);
  // "Superseded: ADR-4" could mean either direction.
  const isEitherWay = form === 'past' && isLabel;
  return activeReading(clause, subject, { ...front, hedged: front.hedged || isEitherWay }, back, isEitherWay);
}
