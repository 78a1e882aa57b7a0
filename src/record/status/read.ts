import type { Span } from '../adr.js';
import type { PassageClaims } from '../claims/passage.js';
import { type Passage, STATUS_BADGE } from '../document.js';
import { type Inline, sliceInline } from '../markdown/inline.js';
import { shapeOf, type Token, tokenize } from '../tokens.js';
import { currentEntry, listsChoices, phraseOf, readEntries, type StatusEntry, undressed } from './entries.js';
import { STATUS_LABEL, type StatusPlace } from './places.js';
import { statusPhraseAt } from './words.js';

export interface PlacedEntry extends StatusEntry {
  passage: Passage;
}

export interface StatusReading extends StatusPlace {
  entries: PlacedEntry[];
  /** Absent when the place is empty or still holds its template's choices. */
  current: PlacedEntry | undefined;
  unfilled: Passage | undefined;
}

export type ClaimsOf = (passage: Passage) => PassageClaims | undefined;

const MOST_PASSAGES = 200;
const BADGE_TEXT = /^\s*!\[(?:status:? )?([a-z]+)\]/di;
const LEADING_IMAGE = /^\s*(?:!\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\])|<img\b[^<>]*>)/i;
const GUIDANCE = /\b(?:may be|one of|such as|what is the status)\b/;
const NO_STATUS = /^(?:super[sc]edes|amends|extends|see|n\/a|none|status|[.—|])$/;

/** False for another field that stands in the Status section, such as "Superseded by:". */
const isOwnValue = ({ label }: Passage): boolean =>
  label === undefined || label === 'current' || STATUS_LABEL.test(label);

/** The image that this text opens with, if it shows a status, and where its word stands. */
export function statusBadge({ start, text, visible }: Inline): { image: Span; word: Span } | undefined {
  const image = visible.trim() ? (LEADING_IMAGE.exec(text.slice(0, 2000))?.[0] ?? '') : text;
  const [from, to = 0] = (STATUS_BADGE.exec(image) ?? BADGE_TEXT.exec(image))?.indices?.[1] ?? [];
  if (from === undefined || !statusPhraseAt([text.slice(from, to).toLowerCase()])) return undefined;
  return { image: { start, end: start + image.length }, word: { start: start + from, end: start + to } };
}

/** A badge is the status, unless the words beside it give one. */
function wordsOrBadge(inline: Inline): Token[] {
  const tokens = tokenize(inline);
  const { word } = statusBadge(inline) ?? {};
  if (!word || phraseOf(undressed(tokens))) return tokens;
  const shown = sliceInline({ ...inline, visible: inline.text }, word.start - inline.start, word.end - inline.start);
  return tokenize(shown);
}

/** In a list of check boxes only the ticked one counts. */
function valueTokens(passage: Passage): Token[] {
  const inline = sliceInline(isOwnValue(passage) ? passage.value : passage.whole, 0, 2000);
  const ticked = /\[x\]([^[]*)/i.exec(inline.visible);
  if (ticked) return tokenize(sliceInline(inline, ticked.index + 3, ticked.index + ticked[0].length));
  return /^\s*\[ \]/.test(inline.visible) ? [] : wordsOrBadge(inline);
}

/** A value that is meant as a status, in words that the vocabulary lacks. Its span is its first few words. */
function unknownEntry(passage: Passage, tokens: readonly Token[], { form }: StatusPlace): PlacedEntry | undefined {
  const [first] = tokens;
  const isGuidance = tokens.length > 12 && (passage.quoted || GUIDANCE.test(shapeOf(tokens)));
  const isColumnHeader = passage.kind === 'cell' && form !== 'table';
  if (!first || !isOwnValue(passage) || isGuidance || isColumnHeader || NO_STATUS.test(first.symbol)) return undefined;
  const stop = tokens.findIndex(({ symbol }, index) => index === 3 || !/^[\p{Ll}\p{Lo}]/u.test(symbol));
  const last = (stop < 0 ? tokens.at(-1) : tokens[stop - 1]) ?? first;
  return { kind: 'other', start: first.start, end: last.end, bare: stop < 0, passage };
}

function isChecklistHeader({ row }: Passage): boolean {
  return /^\W*(?:step|stage)\W*$/i.test(row?.[0]?.text ?? '');
}

/** A row of a checklist that is not ticked off: `| Approved | 🚧 |`. */
function isOpenStep({ row = [] }: Passage): boolean {
  return row.some(({ text }) => /^\s*(?:[🚧❌⬜☐⏳⌛❓✗✘]\ufe0f?|\[ \]|no|not yet|pending|tbd)\s*$/iu.test(text));
}

/** A template's choices, one below the other. */
function statesEveryChoice(entries: readonly PlacedEntry[]): boolean {
  return new Set(entries.map(({ kind }) => kind)).size >= 4 && entries.every(({ date }) => !date);
}

export function readStatusPlace(place: StatusPlace, claimsOf: ClaimsOf): StatusReading {
  const entries: PlacedEntry[] = [];
  let unfilled: Passage | undefined;
  let unknown: PlacedEntry | undefined;
  for (const passage of place.passages.slice(0, MOST_PASSAGES)) {
    if (isChecklistHeader(passage)) continue;
    const tokens = valueTokens(passage);
    if (listsChoices(tokens)) {
      unfilled ??= passage;
      continue;
    }
    // The second paragraph of a template's quoted guidance may well begin "Rejected records are kept".
    const isInGuidance = passage.quoted && passage.previous?.quoted && tokens.length > 12;
    const isFirst =
      !entries.length &&
      !unknown &&
      !isInGuidance &&
      (isOwnValue(passage) || /REF|ISSUE|LINK|DATE/.test(shapeOf(tokens)));
    const found = readEntries(tokens, isFirst, (offset) => {
      const retirements = claimsOf(passage)?.retirements;
      return retirements?.get(offset) ?? retirements?.get(passage.whole.start);
    });
    const isOpen = (entry: StatusEntry): boolean => entry.kind === 'accepted' && isOpenStep(passage);
    for (const entry of found) {
      if (!isOpen(entry)) entries.push({ ...entry, passage });
      else if (!entries.length) entries.push({ ...entry, kind: 'proposed', passage });
    }
    if (!entries.length) unknown ??= unknownEntry(passage, tokens, place);
  }
  if (statesEveryChoice(entries)) return { ...place, entries: [], current: undefined, unfilled: place.passages[0] };
  return { ...place, entries, current: currentEntry(entries) ?? (unfilled ? undefined : unknown), unfilled };
}
