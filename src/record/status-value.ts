import { anyOf } from '../base/text.js';
import type { Span } from './adr.js';
import { modifiersAfter } from './claims/modifiers.js';
import { leading, skipLeading } from './claims/phrases.js';
import { exactly, startingWith } from './claims/vocabulary.js';
import { type Status, statusPhraseAt } from './status-words.js';
import { shapeOf, type Token } from './tokens.js';

/** One step of a record's history. The span is that of the status word. */
export interface StatusEntry extends Span {
  kind: Status;
  /** In ISO form, where the entry gives one. */
  date?: string | undefined;
  /** Nothing but the word, a date, a note in brackets, and for "superseded" its successor. */
  bare: boolean;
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
function undressed(tokens: readonly Token[]): readonly Token[] {
  const rest = skipLeading(tokens, OPENING);
  const [first] = rest;
  const inner = first?.inner ?? [];
  return statusPhraseAt(inner.slice(0, 3).map((token) => token.symbol)) ? [...inner, ...rest.slice(1)] : rest;
}

function phraseOf(tokens: readonly Token[]): ReturnType<typeof statusPhraseAt> {
  return statusPhraseAt(tokens.slice(0, 3).map((token) => token.symbol));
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
    strongSeparator ||= /[|]|or/.test(shapeOf(rest.slice(0, length)));
    rest = undressed(rest.slice(length));
  }
  return kinds.size >= (strongSeparator ? 2 : 3);
}

function isoDate(tokens: readonly Token[]): string | undefined {
  const date = tokens.flatMap((token) => token.inner ?? token).find((token) => token.symbol === 'DATE');
  return date && /^\d{4}-\d\d-\d\d/.test(date.text) ? date.text.slice(0, 10) : undefined;
}

/** The entries that a status value holds, in order: "Proposed 2024-01-05, accepted 2024-02-01". */
export function readEntries(written: readonly Token[], isFirst: boolean, extentAt: ExtentAt): StatusEntry[] {
  const tokens = written.slice(0, 120);
  const entries: StatusEntry[] = [];
  let rest = undressed(tokens);
  const dateInFront = isoDate(tokens.slice(0, 1));
  for (let phrase = phraseOf(rest); phrase; phrase = phraseOf(rest)) {
    const start = rest[0]?.start ?? 0;
    const end = rest[phrase.length - 1]?.end ?? start;
    const after = rest.slice(phrase.length - (rest[phrase.length - 1]?.symbol === 'by' ? 1 : 0));
    const opens = isFirst && !entries.length;
    const following = skipLeading(after, FILLER);
    const next = undressed(following);
    // Further on, a status word may just as well open a sentence: "Rejected options are listed below".
    if (!opens && after.length && !leading(after, CONTINUES_ENTRY) && !phraseOf(after)) break;
    let { kind } = phrase;
    if (kind === 'superseded') {
      const extent = extentAt(start);
      const namesNobody =
        !after.length ||
        after[0]?.symbol === '.' ||
        (/^(?:by )?(?:: )?(?:none|n\/a|—|tbd|nothing)?(?: \.)?$/.test(shapeOf(after)) && after.length > 0);
      const isEmptyField = namesNobody && after.some((token) => token.symbol === 'by');
      if (!opens && (isEmptyField || (!extent && !namesNobody))) break;
      if (extent?.partial ?? modifiersAfter(after).partial) kind = 'accepted';
    }
    const isAmendment =
      !opens && /^(?:amended|extended|updated|revised|clarified|refined|partially|partly)$/.test(rest[0]?.symbol ?? '');
    const isPartialNote = !opens && kind !== phrase.kind;
    const date = isoDate(after.slice(0, after.length - following.length)) ?? (entries.length ? undefined : dateInFront);
    if (!isAmendment && !isPartialNote)
      entries.push({ kind, start, end, date, bare: !following.length || Boolean(phraseOf(next)) });
    rest = next;
  }
  if (entries.length || !isFirst) return entries;
  // "Partly superseded", "§2 superseded by 0020" and "Out of date: superseded by…" put other words first.
  const verb = tokens.slice(0, 12).find((token) => /^super[sc]eded$/.test(token.symbol));
  const extent = verb && extentAt(verb.start);
  const first = tokens[0];
  if (!verb || !extent || !first) return [];
  return [{ kind: extent.partial ? 'accepted' : 'superseded', start: first.start, end: verb.end, bare: false }];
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

/** The entry that counts: the latest by date, or else the last one. A remark in passing cannot take a record back a stage. */
export function currentEntry<Entry extends StatusEntry>(entries: readonly Entry[]): Entry | undefined {
  let current = entries[0];
  for (const entry of entries.slice(1)) {
    if (!current) break;
    if (entry.date && current.date && entry.date !== current.date)
      current = entry.date > current.date ? entry : current;
    else if (
      STAGE[entry.kind] > STAGE[current.kind] ||
      (entry.bare && entry.kind !== current.kind && entry.kind !== 'other')
    )
      current = entry;
  }
  return current;
}
