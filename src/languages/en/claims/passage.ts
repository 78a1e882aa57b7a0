import { shorten } from '../../../base/prose.js';
import type { Range } from '../../../base/spans.js';
import type { Passage } from '../../../formats/document.js';
import { plainText, sliceInline, withoutStrong } from '../../../formats/inline.js';
import type { NormalizedSource } from '../../../formats/source.js';
import type { Claim, ClaimParty, TaskLink } from '../../claim.js';
import { shapeOf, type Token, withAsides } from '../../tokens.js';
import { isHistory } from '../status-words.js';
import { readClause } from './clause.js';
import * as cues from './cues.js';
import { type Framing, framingOf } from './framing.js';
import { inheritedOpening, passageTokens, tokenizeNearVerbs, withNounsAsVerbs, wordTokens } from './passage-tokens.js';
import { isReference, splitSentences } from './phrases.js';
import type { ClauseReading, EnglishClause, Statement } from './reading.js';
import { withoutLeadIn } from './subject-parts.js';
import type { Verbs } from './verbs.js';
import { SAYS_PART } from './vocabulary.js';

/** The claims of one relation (supersede or amend) that were found in one passage. */
export interface PassageClaims {
  claims: Claim[];
  taskLinks: TaskLink[];
  /**
   * Each statement that this record is superseded, keyed by the start offset of its verb. `end` is where the verb ends.
   */
  retirements: Map<number, NonNullable<ClauseReading['retires']> & { end: number }>;
}

/** The maximum number of tokens read on each side of a verb. It keeps the cost linear for very long sentences. */
const REACH = { before: 60, after: 120 };

const LIMITS_CLAIM = /\b(?:still|^only|except|however|reverted|reinstated|undone|one (?:point|part|clause|respect))\b/;
const ANOTHER_OBJECT = /^(?:(?:the|parts)(?: [a-z]+){0,8} (?:of|in) )?REF(?: ASIDE)?(?: [.;])?$/;

/**
 * True if the sentence after a claim limits or withdraws it. A short fragment such as "Retry section only." counts as
 * part of that claim.
 */
function limitsClaim(sentence: readonly Token[]): boolean {
  const shape = shapeOf(withAsides(sentence.slice(0, REACH.before)));
  const isFragment = sentence.length < 7 && !sentence.some(({ symbol }) => symbol === 'REF' || symbol === cues.POINTER);
  return LIMITS_CLAIM.test(shape) || (isFragment && SAYS_PART.test(shape));
}

function sourceOf(passage: Passage, inherited: boolean, isStatus: boolean, verbs: Verbs): Claim['source'] {
  if (isStatus) return 'status';
  const { label } = passage;
  const isVerbLabel = label !== undefined && verbs.mayBeIn(label) && !cues.EXPLAINING_LABEL.test(label);
  return isVerbLabel || (inherited && !passage.lead) ? 'field' : 'prose';
}

interface FoundClause extends Omit<ReadVerb, 'reading'> {
  parts: Pick<EnglishClause, 'verb' | 'before' | 'after' | 'previous' | 'host'>;
}

function* clausesOf(tokens: readonly Token[], verbs: Verbs, host?: readonly Token[]): Generator<FoundClause> {
  let previous: readonly Token[] = [];
  const sentences = splitSentences(tokens);
  for (const [order, sentence] of sentences.entries()) {
    for (let index = 0; index < sentence.length; index++) {
      const token = sentence[index] as Token;
      const verb = verbs.of(token.symbol);
      if (!verb && !(token.symbol === 'ASIDE' && verbs.mayBeIn(token.text))) continue;
      const before = sentence.slice(Math.max(0, index - REACH.before), index);
      if (!verb) {
        yield* clausesOf(token.inner ?? [], verbs, before);
        continue;
      }
      let after = sentence.slice(index + 1, index + 1 + REACH.after);
      // In "Superseded. See ADR-9." and "Supersedes: ADR-3; ADR-4" the clause continues after the punctuation.
      for (let next = order + 1; next < Math.min(sentences.length, order + 20); next++) {
        const following = (sentences[next] ?? []).filter(({ symbol }) => symbol !== cues.COURTESY);
        const seeAlso = after.length === 1 && following[0]?.symbol === cues.POINTER;
        const listsMore =
          after.at(-1)?.symbol === ';' &&
          ANOTHER_OBJECT.test(shapeOf(following.slice(0, 14))) &&
          after.some(isReference);
        if (!seeAlso && !listsMore) break;
        after = [...after.slice(0, -1), ...wordTokens(',', token.start), ...following.slice(0, REACH.after)];
      }
      const isQualified = limitsClaim(sentences[order + 1] ?? []);
      yield { verbToken: token, sentence, isQualified, parts: { verb, before, after, previous, host } };
    }
    previous = sentence.slice(0, REACH.before);
  }
}

function excerptOf(passage: Passage, sentence: readonly Token[], verb: Token): string {
  const { whole, label } = passage;
  const from = Math.max(whole.start, sentence[0]?.start ?? 0, verb.start - 120);
  const to = Math.min(
    whole === passage.value && label !== undefined ? Infinity : (sentence.at(-1)?.end ?? from),
    verb.end + 400,
  );
  const text = withoutStrong(plainText(sliceInline(whole, from - whole.start, Math.max(from, to) - whole.start)));
  return shorten(label !== undefined && whole === passage.value ? `${label}: ${text}` : text, 100);
}

const isByTitle = (party: ClaimParty): boolean => party !== 'self' && party.title !== undefined;

function toClaim(statement: Statement, rest: Range & Pick<Claim, 'source' | 'excerpt'>, framing: Framing): Claim {
  const { newer, older, partial, plain, glosses, inferred, unstated } = statement;
  const isOwnStatus = rest.source === 'status' && older === 'self';
  const claim: Claim = {
    newer,
    older,
    partial: partial || (framing.narrowed && !isOwnStatus),
    plain: plain && !framing.doubtful && !framing.unasserted && ![newer, older].some(isByTitle),
    ...rest,
  };
  // A note that this record is superseded counts as its own statement, even in a quotation or similar side text.
  if (statement.hedged || framing.waits || framing.unasserted || (framing.aside && older !== 'self'))
    claim.hedged = true;
  if (glosses.length) claim.glosses = glosses;
  if (inferred) claim.inferred = true;
  if (unstated) claim.unstated = true;
  if (statement.eitherWay) claim.eitherWay = true;
  return claim;
}

/**
 * True if a statement counts although it is in a section on options. It must be about other records, or say that a part
 * of this record is superseded.
 */
function countsAmongOptions({ newer, older, partial }: Statement, { section, kind }: Passage): boolean {
  return section.zone === 'options' && kind !== 'heading' && newer !== 'self' && (older !== 'self' || partial);
}

/** True if the verb is the first thing that the status says. */
function opensStatus({ previous }: Passage, parts: FoundClause['parts']): boolean {
  const followsOtherStatus = previous?.section.name === 'status' || cues.OTHER_STATUS_SHAPE.test(shapeOf(parts.before));
  return !followsOtherStatus && !parts.previous.length && !parts.host && !withoutLeadIn(parts.before).length;
}

const isStartDate = ({ symbol }: Token, order: number, sentence: readonly Token[]): boolean =>
  symbol === 'DATE' && cues.LEADS_TO_START.test(sentence[order - 1]?.symbol ?? '');

/**
 * Unwraps a code span at the start of a status. A status formatted as code is still the real status, not an example.
 */
function withoutCodeMarks([first, ...rest]: readonly Token[]): Token[] {
  return first ? [...(first.symbol === 'CODE' ? (first.inner ?? []) : [first]), ...rest] : [];
}

/** A passage that may contain claims, tokenized and ready for the grammar of any language. */
export interface PreparedPassage {
  passage: Passage;
  tokens: Token[];
  framing: Framing;
  source: Claim['source'];
}

/** The result of reading the clause around one verb. */
export interface ReadVerb {
  verbToken: Token;
  sentence: readonly Token[];
  reading: ClauseReading;
  /** True if nearby text, such as the next sentence, limits or withdraws the claim. */
  isQualified: boolean;
}

/**
 * Tokenizes a passage and examines its surroundings. Undefined if it cannot contain a claim. `isStatus` is true if it
 * is part of the record's status, and `hasOtherVerb` if it may have a verb in another language.
 */
export function preparePassage(
  passage: Passage,
  source: NormalizedSource,
  isStatus: boolean,
  verbs: Verbs,
  hasOtherVerb: boolean,
): PreparedPassage | undefined {
  const opening = inheritedOpening(passage, verbs);
  const { kind, lead, label, whole, value } = passage;
  const isInLabel = label !== undefined && verbs.mayBeIn(label);
  if (!opening.length && !isInLabel && !hasOtherVerb && !verbs.mayBeIn(whole.text)) return undefined;
  if (kind === 'front-matter' && !isStatus && label !== 'title' && !isInLabel) return undefined;
  const own = isStatus && !isInLabel ? withoutCodeMarks(tokenizeNearVerbs(value)) : passageTokens(passage);
  const tokens = withNounsAsVerbs(opening.length ? [...opening, ...own] : own);
  const framing = framingOf(passage, tokens, source);
  // A column in a table about other records says nothing about this record.
  if (kind === 'cell' && lead && lead.label === undefined && whole === value && label && !framing.topic)
    return undefined;
  return { passage, tokens, framing, source: sourceOf(passage, opening.length > 0, isStatus, verbs) };
}

export function* readEnglish({ passage, tokens, framing, source }: PreparedPassage, verbs: Verbs): Generator<ReadVerb> {
  for (const { parts, verbToken, sentence, isQualified } of clausesOf(tokens, verbs)) {
    // In "Accepted in May, superseded by ADR-9", the earlier steps of the status are not the verb's subject.
    const mayFollowSteps = source === 'status' && parts.verb.form === 'past';
    const reading = readClause({
      ...parts,
      before: mayFollowSteps && isHistory(parts.before, true) ? [] : parts.before,
      host: mayFollowSteps && parts.host && isHistory(parts.host, false) ? [] : parts.host,
      source: parts.previous.length && source === 'field' ? 'prose' : source,
      zone: passage.section.zone,
      topic: framing.topic,
      above: framing.above,
      isRunningText: source === 'prose' && !passage.listDepth,
      opensStatus: source === 'status' && opensStatus(passage, parts),
    });
    yield { verbToken, sentence, isQualified, reading };
  }
}

export function collectClaims(open: PreparedPassage, file: NormalizedSource, verbs: Iterable<ReadVerb>): PassageClaims {
  const { passage, framing, source } = open;
  const found: PassageClaims = { claims: [], taskLinks: [], retirements: new Map() };
  for (const { verbToken, sentence, isQualified, reading } of verbs) {
    const statements = reading.statements.filter((one) => !framing.unasserted || countsAmongOptions(one, passage));
    const excerpt = statements.length ? excerptOf(passage, sentence, verbToken) : '';
    const from = statements.length ? withAsides(sentence.slice(0, REACH.after)).find(isStartDate)?.text : undefined;
    const { start } = verbToken;
    const end = Math.max(verbToken.end, sentence.findLast(({ symbol }) => !/^[.;!?]$/.test(symbol))?.end ?? 0);
    const ownSeries = sentence.find((token) => token.ownSeries)?.ownSeries;
    const place = {
      ...file.rangeOf({ start, end }),
      source,
      excerpt,
      ...(from && { from }),
      ...(ownSeries && { ownSeries }),
    };
    for (const statement of statements)
      found.claims.push(toClaim({ ...statement, plain: statement.plain && !isQualified }, place, framing));
    if (framing.unasserted && source !== 'status') continue;
    found.taskLinks.push(...reading.taskLinks);
    // A verb token that was made from a label has zero length, so use the end of its sentence.
    if (reading.retires)
      found.retirements.set(start, { ...reading.retires, end: verbToken.end > start ? verbToken.end : end });
  }
  return found;
}
