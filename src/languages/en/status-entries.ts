import { anyOf } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import { isRetired, type Status } from '../status.js';
import { englishStatusAt } from '../status-phrases.js';
import { shapeOf, type Token } from '../tokens.js';
import * as cues from './claims/cues.js';
import { modifiersAfter } from './claims/modifiers.js';
import { leading, skipLeading } from './claims/phrases.js';
import { verbOf } from './claims/verbs.js';
import { exactly, startingWith } from './claims/vocabulary.js';

/** One step of a record's history. The span is that of the status word. */
export interface StatusEntry extends Span {
  kind: Status;
  /** In ISO form, where the entry gives one. */
  date?: string;
  /** Nothing but the word, a date, a note in brackets, and for "superseded" its successor. */
  bare: boolean;
  /** The span is a clause, of which an edit may lose nothing. */
  saysMore?: boolean;
}

/** Whether the supersession verb at this offset retires only a part of the record. Undefined when it retires nothing. */
export type ExtentAt = (offset: number) => { partial: boolean } | undefined;

const OPENING = startingWith(
  anyOf(`DATE, NUMBER, x, [:—|/.!→], [\\x2c], (?:this|the) (?:adr|decision|record|proposal|document), this, is, was, has been,
    currently, now, status, tentatively, provisionally, conditionally, fully, formally, retroactively, effectively, then,
    later, since, and, but`),
);
const FILLER = startingWith('(?:(?:on |in |as of |since )?DATE|ASIDE|[.,;:—|/→]|by(?: (?:REF|ISSUE|LINK|and|,))+)');
const CONTINUES_ENTRY = startingWith('(?:DATE|ASIDE|REF|[.,;:—|/→]|by|on|in|as|since|see|with|at)');
const CHOICE = exactly('[|/,]|or|, or');

/** A status may be dressed as a link, code or a quotation. */
export function undressed(tokens: readonly Token[]): readonly Token[] {
  const rest = skipLeading(tokens, OPENING);
  const [first] = rest;
  const inner = first?.inner ?? [];
  const opened = skipLeading(inner, OPENING);
  return phraseOf(opened) ? [...opened, ...rest.slice(1)] : rest;
}

/** A status in another language may have its English in brackets. */
function translated(tokens: readonly Token[]): readonly Token[] {
  const english = tokens[1]?.symbol === 'ASIDE' && !phraseOf(tokens) ? (tokens[1].inner ?? []) : [];
  return english.length === phraseOf(english)?.length ? [...english, ...tokens.slice(2)] : tokens;
}

export function phraseOf(tokens: readonly Token[]): ReturnType<typeof englishStatusAt> {
  return englishStatusAt(tokens.slice(0, 3).map((token) => token.symbol));
}

/** "Proposed | Accepted | Rejected", as a template leaves it. */
export function listsChoices(tokens: readonly Token[]): boolean {
  const kinds = new Set<Status>();
  let strongSeparator = false;
  for (let rest = undressed(tokens.slice(0, 40)), phrase = phraseOf(rest); phrase; phrase = phraseOf(rest)) {
    const namesSuccessor = phrase.kind === 'superseded' && rest.some((token) => token.symbol === 'REF');
    if (!namesSuccessor) kinds.add(phrase.kind);
    rest = rest.slice(phrase.length);
    const length = CHOICE.test(shapeOf(rest.slice(0, 2))) ? 2 : 1;
    if (!CHOICE.test(shapeOf(rest.slice(0, length)))) break;
    strongSeparator ||= cues.STRONG_CHOICE_SHAPE.test(shapeOf(rest.slice(0, length)));
    rest = undressed(rest.slice(length));
  }
  return kinds.size >= (strongSeparator ? 2 : 3);
}

function isoDate(tokens: readonly Token[]): string | undefined {
  const date = tokens.flatMap((token) => token.inner ?? token).find((token) => token.symbol === 'DATE');
  return date && /^\d{4}-\d\d-\d\d/.test(date.text) ? date.text.slice(0, 10) : undefined;
}

/** What follows in "Superseded by ADR-9, accepted in May" and "Deprecated — implemented" is no later step of this record. */
const LEADS_TO_REMARK = /REF(?: ASIDE)?(?: [,—])+$|^—$/;
const AMENDMENT = /^(?:amended|extended|updated|revised|clarified|refined|partially|partly)$/;

/** Whether a status word after the first opens an entry. It may just as well open a sentence: "Rejected options follow". */
function opensLaterEntry(kind: Status, after: readonly Token[], retires: boolean): boolean {
  if (after.length && !leading(after, CONTINUES_ENTRY) && !phraseOf(after)) return false;
  if (kind !== 'superseded') return true;
  const rest = shapeOf(after);
  return !cues.NO_SUCCESSOR_SHAPE.test(rest) && (retires || /^(?:$|\.)/.test(rest));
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

/** The entries that a status value holds, in order: "Proposed 2024-01-05, accepted 2024-02-01". */
export function readEntries(written: readonly Token[], isFirst: boolean, extentAt: ExtentAt): StatusEntry[] {
  const tokens = written.slice(0, 120);
  const entries: StatusEntry[] = [];
  let rest = undressed(isFirst ? translated(tokens) : tokens);
  for (let phrase = phraseOf(rest); phrase; phrase = phraseOf(rest)) {
    const [word, lastWord] = [rest[0], rest[phrase.length - 1]] as [Token, Token];
    const after = rest.slice(phrase.length - (lastWord.symbol === cues.AGENT_MARKER ? 1 : 0));
    const opens = isFirst && !entries.length;
    const extent = phrase.kind === 'superseded' ? (word.retires ?? extentAt(word.start)) : undefined;
    if (!opens && !opensLaterEntry(phrase.kind, after, extent !== undefined)) break;

    const isPartial = phrase.kind === 'superseded' && (extent ?? modifiersAfter(after)).partial;
    // A note in brackets is no entry, unless it retires the whole record: "Accepted (superseded by ADR-9)".
    const [note] = after[0]?.symbol === 'ASIDE' ? undressed(after.slice(0, 1)) : [];
    const isRetiredInNote =
      note !== undefined && note.symbol !== 'ASIDE' && (note.retires ?? extentAt(note.start))?.partial === false;
    const following = isRetiredInNote ? after : skipLeading(after, FILLER);
    rest = undressed(following);
    // A later amendment, or a partial supersession, leaves the status as it was.
    if (!opens && (isPartial || AMENDMENT.test(word.symbol))) continue;
    entries.push({
      kind: isPartial ? 'accepted' : phrase.kind,
      start: word.start,
      end: lastWord.end,
      date:
        isoDate(after.slice(0, after.length - following.length)) ??
        (entries.length ? undefined : isoDate(tokens.slice(0, 1))),
      bare: !following.length || phraseOf(rest) !== undefined,
      saysMore: word.saysMore,
    });
    const joint = shapeOf(after.slice(0, after.length - following.length));
    if (isRetired(phrase.kind) && !isPartial && phraseOf(rest)?.kind === 'accepted' && LEADS_TO_REMARK.test(joint))
      break;
  }
  return entries.length || !isFirst ? entries : lateVerbEntry(tokens, extentAt);
}

const STAGE: Record<Status, number> = {
  none: 0,
  other: 0,
  proposed: 1,
  accepted: 2,
  rejected: 3,
  deprecated: 3,
  superseded: 4,
};

/** By date, or else by order. A remark in passing cannot take a record back a stage. */
function isLater(entry: StatusEntry, current: StatusEntry): boolean {
  if (entry.date && current.date && entry.date !== current.date) return entry.date > current.date;
  return (
    STAGE[entry.kind] > STAGE[current.kind] || (entry.bare && entry.kind !== current.kind && entry.kind !== 'other')
  );
}

/** The entry of a history that counts. */
export function currentEntry<Entry extends StatusEntry>(entries: readonly Entry[]): Entry | undefined {
  return entries.reduce<Entry | undefined>(
    (current, entry) => (!current || isLater(entry, current) ? entry : current),
    undefined,
  );
}
