import type { Zone } from '../sections.js';
import { shapeOf, type Token } from '../tokens.js';
import { isReference, leading, skipLeading, trailing } from './phrases.js';
import * as words from './vocabulary.js';

export type Subject =
  /**
   * `stated` is false where the sentence has no subject, as in a field or a banner. `unlessAbout` is a record that
   * "this" may mean instead, unless that record turns out to be the object.
   */
  | { kind: 'self'; stated: boolean; partial: boolean; plain: boolean; unlessAbout?: Token | undefined }
  | { kind: 'records'; tokens: Token[]; partial: boolean; plain: boolean; qualifier: readonly Token[] }
  /** Something that the record talks about: "the rule above", "these limits". */
  | { kind: 'thing' };

/** What the text around a clause offers to a pronoun or a missing subject. */
export interface Surroundings {
  /** The sentence before this one, in the same passage. */
  previous: readonly Token[];
  /** For a clause in brackets, the words in front of the brackets. */
  host?: readonly Token[] | undefined;
  /** The record that this list item or table row is about. */
  topic?: Token | undefined;
  /** The last sentence of the paragraph above. */
  above: readonly Token[];
  zone: Zone;
  /** Statuses list relations one after another, with no punctuation. */
  listsRelations: boolean;
}

const LEAD_IN = words.startingWith(words.LEAD_IN);
const SELF_AT_END = words.endingWith(words.SELF);
const SELF_AT_START = words.startingWith(`(?:${words.SELF}|this(?= (?:is|was|also|[a-z]+s)(?: |$))|chosen option)`);
const SELF_DESCRIBED = words.exactly(
  '(?:.* )?this is (?:a|the) (?:[a-z]+ ){0,2}(?:adr|record|decision) (?:that|which)',
);
const RELATION = words.startingWith(`(?:${words.PART_ADVERB} )?${words.RELATION_VERB}`);
const JOINS_CLAUSES = words.endingWith('(?:, (?:and|so)|, (?:and )?(?:therefore|hence|thus))');
const COORDINATOR = words.endingWith('(?:(?:, )?(?:and|but|yet)(?: so| in doing so| as a result)?|&)');
const RELATIVE = words.endingWith('(?:(?:, )?(?:which|that)|, itself|itself)');
const PREPOSITION = /^(?:of|in|from|under|within)$/;
const INDEFINITE = words.startingWith(words.INDEFINITE);
const UNREAL = words.containing(`(?:${words.NEGATION}|${words.MODAL}|needs?|wants?|requires?)`);
const EMBEDS_CLAUSE = words.containing(`(?:${words.SUBORDINATOR}|REF ${words.FINITE_VERB})`);
const VERB_INSIDE = words.containing(`(?:${words.FINITE_VERB}|${words.RELATION_VERB})`);
const FINITE_VERB = words.startingWith(words.FINITE_VERB);
const OWN_PIECE = words.endingWith(`this ${words.PIECE}(?: of (?:the|this) [a-z]+)?`);
const SOME_RECORD = words.containing('(?:a|an|any|another)(?: [a-z]+){0,3} (?:adr|record|decision|proposal)');
const DEMONSTRATIVE = words.endingWith('(?:this(?: decision| one)?|(?:that|the) (?:decision|record|adr))');
const SCOPE_IN_FRONT = words.startingWith(
  '(?:for|where|wherever|regarding|with respect to|as regards|insofar|to the extent|on the (?:question|matter|subject|point))',
);
const PIECE = words.containing(words.PIECE);
const BOUNDARY = /^(?:[,:—]|and|but|so|because|since|while|as|although|though)$/;

const self = (plain: boolean, stated = true, partial = false): Subject => ({ kind: 'self', stated, partial, plain });

function records(tokens: Token[], partial: boolean, plain = false, qualifier: readonly Token[] = []): Subject {
  return { kind: 'records', tokens, partial: partial || tokens.some((token) => token.narrowed), plain, qualifier };
}

export function withoutLeadIn(tokens: readonly Token[]): readonly Token[] {
  return skipLeading(tokens, LEAD_IN);
}

/** The record that a sentence is about, when it opens with one. */
export function openingRecord(sentence: readonly Token[]): Token | undefined {
  const [first, second] = withoutLeadIn(sentence.slice(0, 12));
  return isReference(first)
    ? first
    : /^(?:in|the|per)$/.test(first?.symbol ?? '') && isReference(second)
      ? second
      : undefined;
}

/** "ADR-3, ADR-4 and ADR-5" at the end of these tokens, and where that list begins. */
function listAtEnd(tokens: readonly Token[]): { list: Token[]; start: number; titles: Token[] } {
  const found = { list: [] as Token[], start: tokens.length, titles: [] as Token[] };
  for (let index = tokens.length - 1; index >= 0; index--) {
    const token = tokens[index] as Token;
    if (isReference(token)) {
      found.list.unshift(token);
      found.start = index;
    } else if (token.symbol === 'ASIDE' || token.symbol === 'QUOTE') {
      if (!found.list.length) found.titles.unshift(token);
    } else if (!found.list.length || !/^(?:,|and|&|\/)$/.test(token.symbol)) break;
    else if (token.symbol === 'and' && tokens[index - 1]?.symbol === ',' && found.list.length === 1) break;
  }
  return found;
}

function unstatedSubject({ host, topic, previous }: Surroundings, passive: boolean): Subject | undefined {
  if (host) {
    const { list, start } = listAtEnd(host);
    if (list.length)
      return records(
        list.slice(-1),
        false,
        isReference(withoutLeadIn(host)[0]) &&
          list.length === 1 &&
          start === host.indexOf(withoutLeadIn(host)[0] as Token),
      );
    const opening = openingRecord(host);
    const near = host.slice(-5).findLast(isReference);
    if (near || opening) return records([near ?? opening] as Token[], near !== undefined && near !== opening);
    if (withoutLeadIn(host).length) return passive ? { kind: 'thing' } : self(false, false);
  }
  const about = topic ?? openingRecord(previous);
  return about ? records([about], false) : self(true, false);
}

function pronounSubject(front: readonly Token[], pronoun: string, around: Surroundings): Subject | undefined {
  const earlier = withoutLeadIn(front).length ? front : around.previous;
  const opening = withoutLeadIn(earlier);
  const isOwnVerb = leading(opening, RELATION) > 0 || /^(?:this|it)$/.test(opening[0]?.symbol ?? '');
  const named = earlier.findLast(isReference);
  const namedActs = named !== undefined && leading(earlier.slice(earlier.indexOf(named) + 1), FINITE_VERB) > 0;
  const about = openingRecord(earlier) ?? ((isOwnVerb && !namedActs) || pronoun === 'this' ? undefined : named);
  if (about && pronoun === 'it') return records([about], earlier[earlier.indexOf(about) + 1]?.symbol === "'s");
  if (pronoun === 'it' && around.topic) return records([around.topic], false);
  if (about) return self(false);
  if (SOME_RECORD.test(shapeOf(earlier)) && !isOwnVerb) return undefined;
  const isClear = earlier.length ? pronoun === 'this' || isOwnVerb : !around.above.some(isReference);
  if (pronoun === 'it' && !isClear && earlier.length) return { kind: 'thing' };
  return self(isClear && !around.topic && (earlier !== front || trailing(front, JOINS_CLAUSES) > 0 || isOwnVerb));
}

/** "We adopt queues and supersede ADR-4": the subject is the one that the sentence began with. */
function sentenceSubject(front: readonly Token[], around: Surroundings, passive: boolean): Subject | undefined {
  const sentence = withoutLeadIn(front);
  const shape = shapeOf(sentence);
  const isSimple = !EMBEDS_CLAUSE.test(shape) && !UNREAL.test(shape);
  const relative = /(?:^| )REF (?:ASIDE )?(?:, )?(?:which|that) /.exec(`${shape} `);
  if (relative)
    return records(
      [
        sentence
          .slice(
            0,
            shape
              .slice(0, relative.index + 4)
              .trim()
              .split(' ').length,
          )
          .findLast(isReference) as Token,
      ],
      false,
    );
  if (leading(sentence, SELF_AT_START)) return words.containing(words.MODAL).test(shape) ? undefined : self(isSimple);
  if (leading(sentence, RELATION) || !sentence.length) {
    const subject = unstatedSubject(around, passive);
    return subject?.kind === 'self' ? { ...subject, plain: subject.plain && isSimple } : subject;
  }
  if (sentence[0]?.symbol === 'it') {
    const subject = pronounSubject([], 'it', around);
    return subject?.kind === 'self' ? { ...subject, plain: subject.plain && isSimple } : subject;
  }
  const opening = openingRecord(sentence) ?? around.topic;
  if (opening) return records([opening], passive && sentence[sentence.indexOf(opening) + 1]?.symbol === "'s");
  return leading(sentence, INDEFINITE) || (!passive && UNREAL.test(shape)) ? undefined : { kind: 'thing' };
}

function nounPhraseSubject(front: readonly Token[], around: Surroundings, passive: boolean): Subject | undefined {
  if (passive && trailing(front, OWN_PIECE)) return self(false, true, true);
  const sentence = withoutLeadIn(front);
  const boundary = sentence.findLastIndex((token) => BOUNDARY.test(token.symbol) && token.symbol !== 'and');
  const clause = sentence.slice(boundary + 1);
  const phrase = clause.length ? clause : sentence;
  const named = phrase.findLast(isReference);
  const shape = shapeOf(phrase);
  if (leading(phrase, INDEFINITE) && !(passive && named)) return undefined;
  if (!named && SOME_RECORD.test(shape)) return undefined;
  if (named)
    return VERB_INSIDE.test(shapeOf(phrase.slice(phrase.indexOf(named))))
      ? undefined
      : records([named], passive, passive && named === sentence[0]);
  const about =
    openingRecord(sentence) ??
    around.topic ??
    (/^(?:only )?its /.test(shape) ? around.previous.findLast(isReference) : undefined);
  if (about && passive) return records([about], true, shape.includes('its '));
  if (about && !around.topic) return records([about], false);
  return passive && PIECE.test(shape) ? self(false, true, true) : { kind: 'thing' };
}

function referenceSubject(
  front: readonly Token[],
  around: Surroundings,
  verb: VerbContext,
): Subject | undefined | 'none' {
  const relative = trailing(front, RELATIVE);
  const joint = relative || (/^[,:—|]$/.test(front.at(-1)?.symbol ?? '') ? 1 : 0);
  const core = joint ? front.slice(0, -joint) : front;
  const { list, start, titles } = listAtEnd(core);
  if (!list.length) return 'none';
  const before = withoutLeadIn(core.slice(0, start));
  const isPlainSubject = !before.length || /^(?:mark|marks|we mark|this adr marks)$/.test(shapeOf(before));
  if (isPlainSubject) return records(list, false, !relative, titles);
  const isLoose = !relative && !verb.hasAuxiliary;
  const isObjectOfOwnVerb = leading(before, RELATION) > 0 && (around.listsRelations || !verb.passive);
  if (isLoose && (isObjectOfOwnVerb || (verb.participle && joint > 0 && leading(before, SELF_AT_START) > 0))) {
    const subject = sentenceSubject(front, around, verb.passive);
    return subject?.kind === 'self' && !isObjectOfOwnVerb ? { ...subject, plain: false } : subject;
  }
  const isPiece = verb.passive && !joint && PREPOSITION.test(before.at(-1)?.symbol ?? '');
  const startsClause = BOUNDARY.test(before.at(-1)?.symbol ?? '') || before.at(-1)?.symbol === 'that';
  return records(startsClause || isPiece ? list : list.slice(-1), isPiece, false, titles);
}

/** "This", "this decision" and "that decision" point at whatever was just spoken of, which is not always the record itself. */
function demonstrativeSubject(front: readonly Token[], around: Surroundings, verb: VerbContext): Subject | undefined {
  const length = trailing(front, DEMONSTRATIVE);
  if (!length || verb.participle || withoutLeadIn(front.slice(0, -length)).length) return undefined;
  const earlier = around.previous.length ? around.previous : around.above;
  const isThis = front.at(-length)?.symbol === 'this';
  const isOwnSentence = leading(withoutLeadIn(earlier), RELATION) > 0 || /^(?:this|it)$/.test(earlier[0]?.symbol ?? '');
  const named = isOwnSentence ? undefined : (openingRecord(earlier) ?? earlier.findLast(isReference));
  if (named && (verb.passive || !isThis || (verb.past && openingRecord(earlier)))) return records([named], false);
  if (!isThis) return undefined;
  if (!verb.passive)
    return {
      kind: 'self',
      stated: true,
      partial: false,
      plain: !around.topic,
      unlessAbout: around.previous.length ? openingRecord(earlier) : undefined,
    };
  return around.zone === 'head' ? self(true) : length === 1 ? self(false, true, true) : self(false);
}

export interface VerbContext {
  passive: boolean;
  participle: boolean;
  infinitive: boolean;
  past: boolean;
  /** A form of "be" ties the verb to the words in front. */
  hasAuxiliary: boolean;
}

/** Who or what the verb speaks of. Undefined when that is nothing in particular, such as "a future record". */
export function readSubject(front: readonly Token[], around: Surroundings, verb: VerbContext): Subject | undefined {
  const isRelativeAside = around.host !== undefined && /^(?:which|that|itself)$/.test(shapeOf(front));
  if (isRelativeAside || !withoutLeadIn(front).length) return unstatedSubject(around, verb.passive);
  if (SELF_DESCRIBED.test(shapeOf(front))) return self(false);

  const pointed = demonstrativeSubject(front, around, verb);
  if (pointed) return pointed;
  const selfLength = trailing(front, SELF_AT_END);
  if (selfLength) {
    const before = front.slice(0, -selfLength);
    if (PREPOSITION.test(before.at(-1)?.symbol ?? '')) return self(false, true, verb.passive);
    const scene = front.at(-1)?.symbol === 'we' && before[0]?.symbol === 'in' ? openingRecord(before) : undefined;
    if (scene) return records([scene], false);
    if (leading(withoutLeadIn(before), SCOPE_IN_FRONT)) return self(false, true, true);
    return self(
      !withoutLeadIn(before).length || (trailing(before, JOINS_CLAUSES) > 0 && !UNREAL.test(shapeOf(before))),
    );
  }
  const last = front.at(-1)?.symbol ?? '';
  if (last === 'it' || (last === 'this' && !verb.participle)) return pronounSubject(front.slice(0, -1), last, around);

  const named = verb.infinitive && last === ',' ? 'none' : referenceSubject(front, around, verb);
  if (named !== 'none') return named;
  const joint = trailing(front, COORDINATOR) || (/^[,:—]$/.test(last) ? 1 : 0);
  // "This does not amend ADR-3, supersede ADR-4, or…": a bare verb shares the auxiliary in front of it.
  if (joint && verb.infinitive && UNREAL.test(shapeOf(front))) return undefined;
  if (joint) return sentenceSubject(front.slice(0, -joint), around, verb.passive);
  return verb.participle ? undefined : nounPhraseSubject(front, around, verb.passive);
}
