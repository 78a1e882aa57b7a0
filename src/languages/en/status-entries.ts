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
  loosePhraseOf,
  opensWithThisRecord,
  pastAdjunct,
  pastAdverb,
  pastFiller,
  phraseOf,
  undressed,
} from './status-words.js';

/** One step of a record's history. The span is that of the status word. */
export interface StatusEntry extends Span {
  kind: Status;
  /** In ISO form, where the entry gives one. */
  date?: string;
  /** The date of its line or row, as year-month-day or year-month. It only puts entries in order. */
  day?: string;
  /** Nothing but the word, a date, a note in brackets, and for "superseded" its successor. */
  bare: boolean;
  /** Its sentence holds no more than that, and a few words on who, when and where. */
  isSentence?: boolean;
  /** Its word takes the decision back, as "reverted" does. */
  isUndone?: boolean;
  /** Words follow its successor with no mark between, and so may limit it. */
  runsOn?: boolean;
  /** The span is a clause, of which an edit may lose nothing. */
  saysMore?: boolean;
  /** Its word describes pages and work too, as "current" does. */
  isLoose?: boolean;
  /** It stands in a remark, or behind words that were passed over. */
  inPassing?: boolean;
  /** Its words are in no lexicon, and so may be anything. */
  isUnknown?: true;
}

/** Whether the supersession verb at this offset retires only a part of the record. Undefined when it retires nothing. */
export type ExtentAt = (offset: number) => { partial: boolean } | undefined;

const STAGE: Record<Status, number> = {
  none: 0,
  other: 0,
  proposed: 1,
  accepted: 2,
  rejected: 3,
  deprecated: 3,
  superseded: 4,
};

/** A status in another language may have its English in brackets. */
function translated(tokens: readonly Token[]): readonly Token[] {
  const english = tokens[1]?.symbol === 'ASIDE' && !phraseOf(tokens) ? (tokens[1].inner ?? []) : [];
  return english.length === phraseOf(english)?.length ? [...english, ...tokens.slice(2)] : tokens;
}

function isoDate(tokens: readonly Token[]): string | undefined {
  const date = tokens.flatMap((token) => token.inner ?? token).find((token) => token.symbol === 'DATE');
  return date && /^\d{4}-\d\d-\d\d/.test(date.text) ? date.text.slice(0, 10) : undefined;
}

/** What follows in "Superseded by ADR-9, accepted in May" and "Deprecated — implemented" is no later step of this record. */
const LEADS_TO_REMARK = /REF(?: ASIDE)?(?: [,—])+$|^—$/;
/** A later amendment leaves the status as it was, and "Review: 2030-01-01" is an appointment. */
const NO_STEP =
  /^(?:amended|extended|updated|revised|clarified|refined|partially|partly|review|discussion|rfc|proposal)$/;
/** A trial may be implemented while it is still proposed, so in passing only these accept a record. */
const APPROVAL = /^(?:accepted|approved|adopted|ratified)$/;
/** These are said of changes and tokens more often than of records. */
const UNDOING = /^(?:reverted|reversed|rolled|backed|revoked|invalidated|rescinded|repealed|overturned|annulled)$/;
const PARTICIPLE = /^[a-z]+ed$/;
const IN_PART = startingWith('(?:in part|partially|partly)');
const OF_A_PART = containing(`(?:${PART_ADVERB}|${PIECE}|for|except|but)`);

const inWords = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

/** One status word, with what follows it. */
interface Step extends StatusPhrase {
  word: Token;
  end: number;
  after: readonly Token[];
  /** The claims know it as a verb that retires this record. */
  retires: boolean;
  isPartial: boolean;
  isLoose: boolean;
}

function stepAt(tokens: readonly Token[], opens: boolean, extentAt: ExtentAt): Step | undefined {
  const adverb = opens && !phraseOf(tokens) ? leading(tokens, IN_PART) : 0;
  const rest = tokens.slice(adverb);
  const firm = phraseOf(rest);
  const phrase = firm ?? loosePhraseOf(rest);
  // A loose word needs its record to be a later step: "Overridden by ADR-9".
  if (!firm && !opens && phrase?.kind !== 'superseded') return undefined;
  if (!phrase || (adverb && phrase.kind !== 'deprecated')) return undefined;
  const { kind, length } = phrase;
  const [word, last] = [tokens[0], rest[length - 1]] as [Token, Token];
  const after = rest.slice(length - (last.symbol === cues.AGENT_MARKER ? 1 : 0));
  const extent = kind === 'superseded' ? (word.retires ?? extentAt(word.start)) : undefined;
  const remark = after.slice(after.findIndex(isReference) + 1);
  const isPartial =
    kind === 'superseded'
      ? (extent?.partial ?? (modifiersAfter(after).partial || (!firm && limitsRetirement(inWords(remark)))))
      : kind === 'deprecated' && (adverb || leading(after[0]?.inner ?? after, IN_PART)) > 0;
  return { kind, length, word, end: last.end, after, retires: extent !== undefined, isPartial, isLoose: !firm };
}

/** Whether a status word after the first is a later step of this record. `isWithin` says that it opens no line. */
function isLaterStep(step: Step, isWithin: boolean): boolean {
  const { kind, word, retires, isLoose } = step;
  const after = isRetired(kind) ? pastAdverb(step.after) : step.after;
  if (isLoose) return !isWithin && !pastFiller(after.slice(after.findIndex(isReference) + 1)).length;
  const mayBeOfOther = kind !== 'superseded' && isRetired(kind) && (isWithin || UNDOING.test(word.symbol));
  if (!continuesEntry(after) || (mayBeOfOther && !closesEntry(after))) return false;
  const rest = shapeOf(after);
  if (kind === 'superseded') return !cues.NO_SUCCESSOR_SHAPE.test(rest) && (retires || /^(?:$|\.)/.test(rest));
  // "Reversed ADR-4" and "reverted for the shop" leave this record in force.
  const clause = shapeOf(splitSentences(after)[0] ?? []).split(/ (?:because|due to|—) /)[0] ?? '';
  const isOfOther = isReference(after[0]) || (word.symbol !== kind && OF_A_PART.test(clause));
  return kind !== 'deprecated' || !isOfOther;
}

/** "Partly superseded" and "§2 superseded by 0020" put other words first. */
function lateVerbEntry(tokens: readonly Token[], extentAt: ExtentAt): StatusEntry[] {
  const verb = tokens.slice(0, 12).find(({ symbol }) => verbOf(symbol)?.form === 'past');
  const extent = verb && extentAt(verb.start);
  if (!verb || !extent) return [];
  return [
    { kind: extent.partial ? 'accepted' : 'superseded', start: tokens[0]?.start ?? 0, end: verb.end, bare: false },
  ];
}

/** A note in brackets is no entry, unless it retires the whole record: "Accepted (reverted in May)". One behind a record is about that. */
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

/** In "Accepted → Mothballed" the last step counts, though we do not know it. */
function unknownStep(joint: readonly Token[], tokens: readonly Token[]): StatusEntry[] {
  const [word, ...after] = tokens;
  const isStep = joint.at(-1)?.symbol === '→' && word && PARTICIPLE.test(word.symbol) && !pastFiller(after).length;
  return isStep && loosePhraseOf(tokens)?.kind !== 'accepted'
    ? [{ kind: 'other', start: word.start, end: word.end, bare: true, isUnknown: true }]
    : [];
}

/** Past words that are not understood, a sentence counts only if it plainly retires this record. */
function nextRetirement(tokens: readonly Token[], extentAt: ExtentAt): readonly Token[] {
  let at = 0;
  for (const sentence of splitSentences(tokens)) {
    const step = at ? stepAt(undressed(sentence), false, extentAt) : undefined;
    if (step && isRetired(step.kind) && (step.retires || opensWithThisRecord(sentence))) return tokens.slice(at);
    // From here on, the subject may be that record.
    if (sentence.some(isReference) && !leading(sentence, OPENS_WITH_RELATION)) break;
    at += sentence.length;
  }
  return [];
}

/** A step that follows other words can only take the record forward, unless it is set apart. */
function countsInPassing({ kind, word }: Step, last: StatusEntry | undefined, isApart: boolean): boolean {
  return isApart || (STAGE[kind] > STAGE[last?.kind ?? 'none'] && (isRetired(kind) || APPROVAL.test(word.symbol)));
}

/** The entries that a status value holds, in order: "Proposed 2024-01-05, accepted 2024-02-01". */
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
    const step = stepAt(undressed(rest), opens, extentAt);
    if (!step && opens) return lateVerbEntry(tokens, extentAt);
    if (!step || !(opens || isLaterStep(step, isNote || last !== undefined))) {
      if (last && !step) entries.push(...unknownStep(joint, rest));
      [rest, joint, inPassing] = [nextRetirement(rest, extentAt), [], true];
      continue;
    }
    const { kind, word, after, isPartial, isLoose } = step;
    const isAfterSuccessor = last && isRetired(last.kind) && kind === 'accepted';
    if (isAfterSuccessor && LEADS_TO_REMARK.test(shapeOf(joint))) break;

    const following = pastFiller(after);
    const bare = !following.length || phraseOf(undressed(following)) !== undefined;
    const isApart = bare && joint.at(-1)?.symbol === ';';
    rest = pastAdjunct(after);
    joint = after.slice(0, after.length - rest.length);
    // "Superseded, no longer in effect" says one thing twice.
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

/** Proposed comes first in a record's life, so three steps that end with it are a history that is written newest first. */
function isNewestFirst(entries: readonly StatusEntry[]): boolean {
  const stages = entries.map(({ kind }) => STAGE[kind]);
  return (
    stages.length > 2 &&
    stages.at(-1) === STAGE.proposed &&
    stages.every((stage, order) => stage < (stages[order - 1] ?? Infinity))
  );
}

/** By date, or else by order. A remark in passing cannot take a record back a stage. */
function isLater(entry: StatusEntry, current: StatusEntry): boolean {
  const [day, other] = [entry.date ?? entry.day, current.date ?? current.day];
  if (day && other && !day.startsWith(other) && !other.startsWith(day)) return day > other;
  if (entry.isUnknown) return !isRetired(current.kind);
  return (
    STAGE[entry.kind] > STAGE[current.kind] || (entry.bare && entry.kind !== current.kind && entry.kind !== 'other')
  );
}

/** The entry of a history that counts. */
export function currentEntry<Entry extends StatusEntry>(entries: readonly Entry[]): Entry | undefined {
  return (isNewestFirst(entries) ? entries.toReversed() : entries).reduce<Entry | undefined>(
    (current, entry) => (!current || isLater(entry, current) ? entry : current),
    undefined,
  );
}
