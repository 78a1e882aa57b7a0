import { shapeOf, type Token, withAsides } from '../../tokens.js';
import * as cues from './cues.js';
import { isReference, leading, trailing } from './phrases.js';
import { demonstrativeSubject, pronounSubject } from './pronouns.js';
import {
  type ClauseSubject,
  openingRecord,
  recordsSubject,
  type SubjectContext,
  selfSubject,
  withoutLeadIn,
} from './subject-parts.js';
import { verbOf } from './verbs.js';
import * as words from './vocabulary.js';

const SELF_AT_END = words.endingWith(words.SELF);
const SELF_AT_START = words.startingWith(`(?:${words.SELF}|this(?= (?:is|was|also|[a-z]+s)(?: |$))|chosen option)`);
const SELF_DESCRIBED = words.exactly(
  '(?:.* )?this is (?:a|the) (?:[a-z]+ ){0,2}(?:adr|record|decision) (?:that|which)',
);
const COORDINATOR = words.endingWith('(?:(?:, )?(?:and|but|yet)(?: so| in doing so| as a result)?|[&+])');
const RELATIVE = words.endingWith('(?:(?:, )?(?:which|that)|, itself|itself)');
const DESCRIBES = words.startingWith('(?:ASIDE )?(?:, )?(?:which|that)');
const PREPOSITION = /^(?:of|in|from|under|within)$/;
const INDEFINITE = words.startingWith(words.INDEFINITE);
const UNREAL = words.containing(`(?:${words.NEGATION}|${words.MODAL}|needs?|wants?|requires?)`);
const EMBEDS_CLAUSE = words.containing(`(?:${words.SUBORDINATOR}|REF ${words.FINITE_VERB})`);
const VERB_INSIDE = words.containing(`(?:${words.FINITE_VERB}|${words.RELATION_VERB})`);
const OWN_PIECE = words.endingWith(`this ${words.PIECE}(?: of (?:the|this) [a-z]+)?`);
const SCOPE_IN_FRONT = words.startingWith(
  '(?:for|where|wherever|regarding|with respect to|as regards|insofar|to the extent|on (?:the|this|that)(?: one)? (?:question|matter|subject|point))',
);
const PIECE = words.containing(words.PIECE);
const BOUNDARY = /^(?:[,:—]|and|but|so|because|since|while|as|although|though)$/;

/** Finds a list such as "ADR-3, ADR-4 and ADR-5" at the end of the tokens, and the index at which it starts. */
function listAtEnd(tokens: readonly Token[]): { list: Token[]; start: number; titles: Token[] } {
  const found = { list: [] as Token[], start: tokens.length, titles: [] as Token[] };
  for (let index = tokens.length - 1; index >= 0; index--) {
    const token = tokens[index] as Token;
    if (isReference(token)) {
      found.list.unshift(token);
      found.start = index;
    } else if (token.symbol === 'ASIDE' || token.symbol === 'QUOTE') {
      if (!found.list.length) found.titles.unshift(token);
    } else if (!found.list.length || !cues.LIST_JOINT.test(token.symbol)) break;
    else if (token.symbol === cues.CONJUNCTION && tokens[index - 1]?.symbol === ',' && found.list.length === 1) break;
  }
  return found;
}

/**
 * Returns the record that a sentence goes on to describe: ADR-9 in "Amended by ADR-9, which moves the job". Undefined
 * if the sentence has a supersession verb, since a replaced record is not the topic of what follows.
 */
function describedRecord(sentence: readonly Token[]): Token | undefined {
  if (sentence.some(({ symbol }) => verbOf(symbol))) return undefined;
  return sentence.findLast((token, index) => isReference(token) && leading(sentence.slice(index + 1), DESCRIBES) > 0);
}

function unstatedSubject(around: SubjectContext): ClauseSubject | undefined {
  const { host, topic, previous, above, isRunningText, passive } = around;
  if (host) {
    const { list, start } = listAtEnd(host);
    if (list.length)
      return recordsSubject(list.slice(-1), false, list.length === 1 && host[start] === withoutLeadIn(host)[0]);
    const opening = openingRecord(host);
    const near = host.slice(-5).findLast(isReference);
    if (near || opening) return recordsSubject([near ?? opening] as Token[], near !== undefined && near !== opening);
    if (withoutLeadIn(host).length) return passive ? { kind: 'thing' } : selfSubject(false, false);
  }
  const about = topic ?? openingRecord(previous) ?? (passive ? describedRecord(previous) : undefined);
  const earlier = previous.length || !isRunningText ? previous : above;
  return about
    ? recordsSubject([about], false)
    : selfSubject(!passive || !withAsides(earlier).some(isReference), false);
}

const HAS_MODAL = words.containing(words.MODAL);

/**
 * Returns the subject at the start of the sentence, for a later verb that shares it:
 * "We adopt queues and supersede ADR-4".
 */
function sentenceSubject(front: readonly Token[], around: SubjectContext): ClauseSubject | undefined {
  const { passive } = around;
  const sentence = withoutLeadIn(front);
  const shape = shapeOf(sentence);
  const isSimple = !EMBEDS_CLAUSE.test(shape) && !UNREAL.test(shape);
  const relative = cues.RELATIVE_CLAUSE_SHAPE.exec(`${shape} `);
  if (relative) {
    const upToRecord = shape.slice(0, relative.index + 4).trim();
    return recordsSubject([sentence.slice(0, upToRecord.split(' ').length).findLast(isReference) as Token], false);
  }
  if (leading(sentence, SELF_AT_START)) return HAS_MODAL.test(shape) ? undefined : selfSubject(isSimple);
  const isUnstated = leading(sentence, words.OPENS_WITH_RELATION) > 0 || !sentence.length;
  if (isUnstated || sentence[0]?.symbol === cues.PRONOUN) {
    const subject = isUnstated ? unstatedSubject(around) : pronounSubject([], cues.PRONOUN, around);
    return subject?.kind === 'self' ? { ...subject, plain: subject.plain && isSimple } : subject;
  }
  const opening = openingRecord(sentence) ?? around.topic;
  if (opening)
    return recordsSubject([opening], passive && sentence[sentence.indexOf(opening) + 1]?.symbol === cues.POSSESSIVE);
  return leading(sentence, INDEFINITE) || (!passive && UNREAL.test(shape)) ? undefined : { kind: 'thing' };
}

function nounPhraseSubject(front: readonly Token[], around: SubjectContext): ClauseSubject | undefined {
  const { passive } = around;
  if (passive && trailing(front, OWN_PIECE)) return selfSubject(false, true, true);
  const sentence = withoutLeadIn(front);
  const boundary = sentence.findLastIndex((token) => BOUNDARY.test(token.symbol) && token.symbol !== cues.CONJUNCTION);
  const clause = sentence.slice(boundary + 1);
  const phrase = clause.length ? clause : sentence;
  const named = phrase.findLast(isReference);
  const shape = shapeOf(phrase);
  if (leading(phrase, INDEFINITE) && !(passive && named)) return undefined;
  if (!named && words.SOME_RECORD.test(shape)) return undefined;
  if (named)
    return VERB_INSIDE.test(shapeOf(phrase.slice(phrase.indexOf(named))))
      ? undefined
      : recordsSubject([named], passive, passive && named === sentence[0]);
  const about =
    openingRecord(sentence) ??
    around.topic ??
    (cues.OPENS_WITH_ITS_SHAPE.test(shape) ? around.previous.findLast(isReference) : undefined);
  if (about && passive) return recordsSubject([about], true, cues.CONTAINS_ITS_SHAPE.test(shape));
  if (about && !around.topic) return recordsSubject([about], false);
  return passive && PIECE.test(shape) ? selfSubject(false, true, true) : { kind: 'thing' };
}

function referenceSubject(front: readonly Token[], around: SubjectContext): ClauseSubject | undefined | 'none' {
  const { form, passive, hasAuxiliary, source } = around;
  const relative = trailing(front, RELATIVE);
  const joint = relative || (/^[,:—|]$/.test(front.at(-1)?.symbol ?? '') ? 1 : 0);
  const core = joint ? front.slice(0, -joint) : front;
  const { list, start, titles } = listAtEnd(core);
  if (!list.length) return 'none';
  const before = withoutLeadIn(core.slice(0, start));
  const isPlainSubject = !before.length || cues.MARKING_SHAPE.test(shapeOf(before));
  if (isPlainSubject) return recordsSubject(list, false, !relative, titles);
  const isLoose = !relative && !hasAuxiliary;
  // A status may list several relations with no punctuation: in "Amends ADR-3 supersedes ADR-4", ADR-3 is not the
  // subject.
  const isObjectOfOwnVerb = leading(before, words.OPENS_WITH_RELATION) > 0 && (source === 'status' || !passive);
  if (isLoose && (isObjectOfOwnVerb || (form === 'participle' && joint > 0 && leading(before, SELF_AT_START) > 0))) {
    const subject = sentenceSubject(front, around);
    return subject?.kind === 'self' && !isObjectOfOwnVerb ? { ...subject, plain: false } : subject;
  }
  const isPiece = passive && !joint && PREPOSITION.test(before.at(-1)?.symbol ?? '');
  const startsClause = BOUNDARY.test(before.at(-1)?.symbol ?? '') || before.at(-1)?.symbol === cues.SUBORDINATOR;
  return recordsSubject(startsClause || isPiece ? list : list.slice(-1), isPiece, false, titles);
}

/**
 * Finds the subject of the verb in the tokens before it. Undefined if the subject is nothing specific, such as
 * "a future record".
 */
export function readSubject(front: readonly Token[], around: SubjectContext): ClauseSubject | undefined {
  const { form, passive } = around;
  const isRelativeAside = around.host !== undefined && cues.RELATIVE_ALONE.test(shapeOf(front));
  if (isRelativeAside || !withoutLeadIn(front).length) return unstatedSubject(around);
  if (SELF_DESCRIBED.test(shapeOf(front))) return selfSubject(false);

  if (cues.ONE_OF_TWO_SHAPE.test(shapeOf(front.slice(-2)))) {
    const [former, latter] = [...around.previous, ...front].filter(isReference).slice(-2);
    return former && latter && recordsSubject([front.at(-1)?.symbol === cues.FIRST_OF_TWO ? former : latter], false);
  }
  const pointed = demonstrativeSubject(front, around);
  if (pointed) return pointed;
  const selfLength = trailing(front, SELF_AT_END);
  if (selfLength) {
    const before = front.slice(0, -selfLength);
    if (PREPOSITION.test(before.at(-1)?.symbol ?? '')) return selfSubject(false, true, passive);
    const introducedRecord =
      front.at(-1)?.symbol === cues.AUTHORS && before[0]?.symbol === cues.PLACE_MARKER
        ? openingRecord(before)
        : undefined;
    if (introducedRecord) return recordsSubject([introducedRecord], false);
    if (leading(withoutLeadIn(before), SCOPE_IN_FRONT)) return selfSubject(false, true, true);
    return selfSubject(
      !withoutLeadIn(before).length || (trailing(before, words.JOINS_CLAUSES) > 0 && !UNREAL.test(shapeOf(before))),
    );
  }
  const last = front.at(-1)?.symbol ?? '';
  if (last === cues.PRONOUN || (last === cues.DEMONSTRATIVE && form !== 'participle'))
    return pronounSubject(front.slice(0, -1), last, around);

  const named = form === 'base' && last === ',' ? 'none' : referenceSubject(front, around);
  if (named !== 'none') return named;
  const joint = trailing(front, COORDINATOR) || (/^[,:—]$/.test(last) ? 1 : 0);
  // In "This does not amend ADR-3, supersede ADR-4, or…", the earlier "does not" also applies to "supersede".
  if (joint && form === 'base' && UNREAL.test(shapeOf(front))) return undefined;
  if (joint) return sentenceSubject(front.slice(0, -joint), around);
  return form === 'participle' ? undefined : nounPhraseSubject(front, around);
}
