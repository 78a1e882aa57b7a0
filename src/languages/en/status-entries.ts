import type { Span } from '../../base/spans.js';
import { isRetired, type Status } from '../status.js';
import type { StatusPhrase } from '../status-phrases.js';
import { shapeOf, type Token } from '../tokens.js';
import * as cues from './claims/cues.js';
import { modifiersAfter } from './claims/modifiers.js';
import { isReference, leading, splitSentences } from './claims/phrases.js';
import { verbOf } from './claims/verbs.js';
import { containing, OPENS_WITH_RELATION, PART_ADVERB, PIECE, startingWith } from './claims/vocabulary.js';
import { limitsRetirement } from './remarks.js';
import {
  closesEntry,
  continuesEntry,
  looseStatusPhraseOf,
  opensWithThisRecord,
  skipAdjunct,
  skipAdverb,
  skipFiller,
  statusPhraseOf,
  unwrapStatus,
} from './status-words.js';

/** One step in a record's status history. The span covers the status word. */
export interface StatusEntry extends Span {
  kind: Status;
  /** The date in the entry's text, if it is written in ISO form. */
  date?: string;
  /** The date of the entry's line or table row, as year-month-day or year-month. It is used only to order entries. */
  day?: string;
  /** True if the entry has only the status word, and optionally a date, a note in brackets and a successor. */
  bare: boolean;
  /** True if the entry's sentence has no more than a `bare` entry does, plus a few words on who, when and where. */
  isSentence?: boolean;
  /** True if the status word undoes the decision, as "reverted" does. */
  isUndone?: boolean;
  /** True if more words follow the successor without punctuation. They may limit the supersession. */
  runsOn?: boolean;
  /** True if the span is a clause that says more than a status word, so an edit must keep its text. */
  saysMore?: boolean;
  /** True if the status word also describes pages and work, as "current" does. */
  isLoose?: boolean;
  /** True if the entry was found in a remark, or after words that the parser skipped. */
  inPassing?: boolean;
  /** True if the word is in no lexicon, so its meaning is unknown. */
  isUnknown?: true;
}

/**
 * Looks up whether the supersession verb at an offset retires only a part of the record. Returns undefined if the verb
 * does not retire this record.
 */
type ExtentAt = (offset: number) => { partial: boolean } | undefined;

/** The order of the statuses in a record's life. */
const STAGE: Record<Status, number> = {
  none: 0,
  other: 0,
  proposed: 1,
  accepted: 2,
  rejected: 3,
  deprecated: 3,
  superseded: 4,
};

/** Uses the English in brackets after a status in another language, as in "Hyväksytty (Accepted)". */
function translated(tokens: readonly Token[]): readonly Token[] {
  const english = tokens[1]?.symbol === 'ASIDE' && !statusPhraseOf(tokens) ? (tokens[1].inner ?? []) : [];
  return english.length === statusPhraseOf(english)?.length ? [...english, ...tokens.slice(2)] : tokens;
}

function isoDate(tokens: readonly Token[]): string | undefined {
  const date = tokens.flatMap((token) => token.inner ?? token).find((token) => token.symbol === 'DATE');
  return date && /^\d{4}-\d\d-\d\d/.test(date.text) ? date.text.slice(0, 10) : undefined;
}

/**
 * Matches the tokens before a word that is only a remark, and not a later status: the "accepted" in
 * "Superseded by ADR-9, accepted in May", or the "implemented" in "Deprecated — implemented".
 */
const LEADS_TO_REMARK = /REF(?: ASIDE)?(?: [,—])+$|^—$/;
/**
 * Status words that do not count as a later step. An amendment does not change the status, and "Review: 2030-01-01" is
 * a planned date.
 */
const NO_STEP =
  /^(?:amended|extended|updated|revised|clarified|refined|partially|partly|review|discussion|rfc|proposal)$/;
/**
 * The only words that accept a record when they appear in a remark. "Implemented" does not, since a proposal may be
 * implemented as a trial.
 */
const APPROVAL = /^(?:accepted|approved|adopted|ratified)$/;
/** Words that undo a decision. They describe code changes and access tokens more often than records. */
const UNDOING = /^(?:reverted|reversed|rolled|backed|revoked|invalidated|rescinded|repealed|overturned|annulled)$/;
const PARTICIPLE = /^[a-z]+ed$/;
const IN_PART = startingWith('(?:in part|partially|partly)');
const OF_A_PART = containing(`(?:${PART_ADVERB}|${PIECE}|for|except|but)`);

const inWords = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

/** One status word, with the tokens that follow it. */
interface StatusWordStep extends StatusPhrase {
  word: Token;
  end: number;
  after: readonly Token[];
  /** True if the claim grammar read the word as a verb that retires this record. */
  retires: boolean;
  isPartial: boolean;
  isLoose: boolean;
}

function stepAt(tokens: readonly Token[], opens: boolean, extentAt: ExtentAt): StatusWordStep | undefined {
  const adverb = opens && !statusPhraseOf(tokens) ? leading(tokens, IN_PART) : 0;
  const rest = tokens.slice(adverb);
  const unambiguous = statusPhraseOf(rest);
  const phrase = unambiguous ?? looseStatusPhraseOf(rest);
  // An ambiguous status word counts as a later step only if it names a successor: "Overridden by ADR-9".
  if (!unambiguous && !opens && phrase?.kind !== 'superseded') return undefined;
  if (!phrase || (adverb && phrase.kind !== 'deprecated')) return undefined;
  const { kind, length } = phrase;
  const [word, last] = [tokens[0], rest[length - 1]] as [Token, Token];
  const after = rest.slice(length - (last.symbol === cues.AGENT_MARKER ? 1 : 0));
  const extent = kind === 'superseded' ? (word.retires ?? extentAt(word.start)) : undefined;
  const remark = after.slice(after.findIndex(isReference) + 1);
  const isPartial =
    kind === 'superseded'
      ? (extent?.partial ?? (modifiersAfter(after).partial || (!unambiguous && limitsRetirement(inWords(remark)))))
      : kind === 'deprecated' && (adverb || leading(after[0]?.inner ?? after, IN_PART)) > 0;
  return { kind, length, word, end: last.end, after, retires: extent !== undefined, isPartial, isLoose: !unambiguous };
}

const STARTS_REASON = / (?:because|due to|—) /;

/**
 * True if a status word after the first one is a later step in this record's history. `isWithin` is true if the word
 * does not start its line.
 */
function isLaterStep(step: StatusWordStep, isWithin: boolean): boolean {
  const { kind, word, retires, isLoose } = step;
  const after = isRetired(kind) ? skipAdverb(step.after) : step.after;
  if (isLoose) return !isWithin && !skipFiller(after.slice(after.findIndex(isReference) + 1)).length;
  const mayBeOfOther = kind !== 'superseded' && isRetired(kind) && (isWithin || UNDOING.test(word.symbol));
  if (!continuesEntry(after) || (mayBeOfOther && !closesEntry(after))) return false;
  const rest = shapeOf(after);
  if (kind === 'superseded') return !cues.NO_SUCCESSOR_SHAPE.test(rest) && (retires || /^(?:$|\.)/.test(rest));
  // "Reversed ADR-4" is about another record, and "reverted for the shop" about a part, so both leave this record in
  // force.
  const clause = shapeOf(splitSentences(after)[0] ?? []).split(STARTS_REASON)[0] ?? '';
  const isOfOther = isReference(after[0]) || (word.symbol !== kind && OF_A_PART.test(clause));
  return kind !== 'deprecated' || !isOfOther;
}

/** Reads an entry in which other words come before the verb, as in "Partly superseded" and "§2 superseded by 0020". */
function lateVerbEntry(tokens: readonly Token[], extentAt: ExtentAt): StatusEntry[] {
  const verb = tokens.slice(0, 12).find(({ symbol }) => verbOf(symbol)?.form === 'past');
  const extent = verb && extentAt(verb.start);
  if (!verb || !extent) return [];
  return [
    { kind: extent.partial ? 'accepted' : 'superseded', start: tokens[0]?.start ?? 0, end: verb.end, bare: false },
  ];
}

/**
 * Returns the entries in notes in brackets. A note counts only if it retires the whole record, as in
 * "Accepted (reverted in May)". A note after a reference is about that other record, and is ignored.
 */
function entriesInNotes(skipped: readonly Token[], kind: Status, extentAt: ExtentAt): StatusEntry[] {
  const named = skipped.findIndex(isReference);
  return (named < 0 ? skipped : skipped.slice(0, named))
    .flatMap(
      ({ symbol, inner = [] }) => (symbol === 'ASIDE' && currentEntry(readEntries(inner, false, extentAt, true))) || [],
    )
    .filter((entry) => isRetired(entry.kind) && STAGE[entry.kind] > STAGE[kind])
    .filter((entry) => !entry.runsOn && (entry.kind !== 'rejected' || entry.bare))
    .map((entry) => ({ ...entry, inPassing: entry.kind !== 'superseded' }));
}

/** Reads an unknown word after an arrow as a step, as in "Accepted → Mothballed". */
function unknownStep(joint: readonly Token[], tokens: readonly Token[]): StatusEntry[] {
  const [word, ...after] = tokens;
  const isStep = joint.at(-1)?.symbol === '→' && word && PARTICIPLE.test(word.symbol) && !skipFiller(after).length;
  return isStep && looseStatusPhraseOf(tokens)?.kind !== 'accepted'
    ? [{ kind: 'other', start: word.start, end: word.end, bare: true, isUnknown: true }]
    : [];
}

/**
 * After words that were not understood, skips to the next sentence that clearly retires this record. Returns no tokens
 * if there is none.
 */
function nextRetirement(tokens: readonly Token[], extentAt: ExtentAt): readonly Token[] {
  let at = 0;
  for (const sentence of splitSentences(tokens)) {
    const step = at ? stepAt(unwrapStatus(sentence), false, extentAt) : undefined;
    if (step && isRetired(step.kind) && (step.retires || opensWithThisRecord(sentence))) return tokens.slice(at);
    // Stop at a sentence that mentions another record, since the following sentences may be about that one.
    if (sentence.some(isReference) && !leading(sentence, OPENS_WITH_RELATION)) break;
    at += sentence.length;
  }
  return [];
}

/**
 * True if a step that follows skipped words still counts. It must approve or retire the record and move it to a later
 * stage, unless it stands alone after a semicolon (`isApart`).
 */
function countsInPassing({ kind, word }: StatusWordStep, last: StatusEntry | undefined, isApart: boolean): boolean {
  return isApart || (STAGE[kind] > STAGE[last?.kind ?? 'none'] && (isRetired(kind) || APPROVAL.test(word.symbol)));
}

/** Parses a status value into its entries, in order. "Proposed 2024-01-05, accepted 2024-02-01" has two. */
export function readEntries(
  written: readonly Token[],
  isFirst: boolean,
  extentAt: ExtentAt,
  isNote = false,
): StatusEntry[] {
  const tokens = written.slice(0, 120);
  const entries: StatusEntry[] = [];
  let rest = isFirst ? translated(tokens) : tokens;
  let joint: readonly Token[] = [];
  let inPassing = false;
  while (rest.length) {
    const last = entries.at(-1);
    const opens = isFirst && !last;
    const step = stepAt(unwrapStatus(rest), opens, extentAt);
    if (!step && opens) return lateVerbEntry(tokens, extentAt);
    if (!step || !(opens || isLaterStep(step, isNote || last !== undefined))) {
      if (last && !step) entries.push(...unknownStep(joint, rest));
      [rest, joint, inPassing] = [nextRetirement(rest, extentAt), [], true];
      continue;
    }
    const { kind, word, after, isPartial, isLoose } = step;
    const isAfterSuccessor = last && isRetired(last.kind) && kind === 'accepted';
    if (isAfterSuccessor && LEADS_TO_REMARK.test(shapeOf(joint))) break;

    const following = skipFiller(after);
    const bare = !following.length || statusPhraseOf(unwrapStatus(following)) !== undefined;
    const isApart = bare && joint.at(-1)?.symbol === ';';
    rest = skipAdjunct(after);
    joint = after.slice(0, after.length - rest.length);
    // In "Superseded, no longer in effect" the second phrase only repeats the first, and is not a new step.
    const repeats = last?.kind === 'superseded' && kind === 'deprecated' && word.symbol !== kind;
    const isTrial = last?.kind === 'proposed' && kind === 'accepted' && !bare && !APPROVAL.test(word.symbol);
    const isStep = !isPartial && !NO_STEP.test(word.symbol) && !repeats && !isTrial;
    if (opens || (isStep && (!inPassing || countsInPassing(step, last, isApart))))
      entries.push({
        kind: isPartial ? 'accepted' : kind,
        start: word.start,
        end: step.end,
        date:
          isoDate(after.slice(0, after.length - following.length)) ?? (last ? undefined : isoDate(tokens.slice(0, 1))),
        bare,
        isSentence: !rest.length || joint.some(({ symbol }) => symbol === '.'),
        runsOn: !bare && isReference(joint.at(-1)),
        isUndone: !isPartial && UNDOING.test(word.symbol),
        saysMore: word.saysMore ?? (kind === 'superseded' ? isLoose : isPartial),
        isLoose,
        inPassing,
      });
    if (opens || isStep) entries.push(...entriesInNotes(joint, isPartial ? 'accepted' : kind, extentAt));
    inPassing ||= rest.length < following.length;
  }
  return entries;
}

/**
 * True if the history is written newest first: it has three or more steps that go back in stage and end with
 * "proposed".
 */
function isNewestFirst(entries: readonly StatusEntry[]): boolean {
  const stages = entries.map(({ kind }) => STAGE[kind]);
  return (
    stages.length > 2 &&
    stages.at(-1) === STAGE.proposed &&
    stages.every((stage, order) => stage < (stages[order - 1] ?? Infinity))
  );
}

/**
 * True if `entry` replaces `current` as the status. Dates decide, or else the order of writing. Only an entry with no
 * extra words can move a record back to an earlier stage.
 */
function isLater(entry: StatusEntry, current: StatusEntry): boolean {
  const [day, other] = [entry.date ?? entry.day, current.date ?? current.day];
  if (day && other && !day.startsWith(other) && !other.startsWith(day)) return day > other;
  if (entry.isUnknown) return !isRetired(current.kind);
  return (
    STAGE[entry.kind] > STAGE[current.kind] || (entry.bare && entry.kind !== current.kind && entry.kind !== 'other')
  );
}

/** Returns the entry of a status history that gives the current status. */
export function currentEntry<Entry extends StatusEntry>(entries: readonly Entry[]): Entry | undefined {
  return (isNewestFirst(entries) ? entries.toReversed() : entries).reduce<Entry | undefined>(
    (current, entry) => (!current || isLater(entry, current) ? entry : current),
    undefined,
  );
}
