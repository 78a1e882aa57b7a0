import type { Passage } from '../../formats/document.js';
import type { Badge, Format } from '../../formats/format.js';
import { hasEmptyBox, type Inline, onlyStrongPart, sliceInline, tickedPart } from '../../formats/inline.js';
import type { PassageClaims } from '../../languages/en/claims/passage.js';
import { leading } from '../../languages/en/claims/phrases.js';
import { currentEntry, readEntries, type StatusEntry } from '../../languages/en/status-entries.js';
import { hintsAtRetirement, listsChoices, phraseOf, undressed } from '../../languages/en/status-words.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import { englishStatusAt, statusPhraseAt } from '../../languages/status-phrases.js';
import { shapeOf, type Token } from '../../languages/tokens.js';
import type { ParsedDocument } from '../document.js';
import { isPastReason } from './labels.js';
import type { StatusPlace } from './places.js';
import { stampIn } from './stamp.js';
import {
  dayOf,
  hasValueBelow,
  isChecklistHeader,
  isOfWorkItem,
  isOpenStep,
  isSignOff,
  isUnreached,
  type PlacedEntry,
  statesEveryChoice,
  withoutPast,
} from './steps.js';

export interface StatusReading extends StatusPlace {
  entries: PlacedEntry[];
  /** Absent when the place is empty or still holds its template's choices. */
  current: PlacedEntry | undefined;
  unfilled: Passage | undefined;
  /** By some of its words the record may be out of force, whatever the current entry says. */
  mayNotHold?: boolean;
}

export type ClaimsOf = (passage: Passage) => PassageClaims | undefined;

const MOST_PASSAGES = 200;
/** False for another field that stands in the Status section, such as "Superseded by:". */
const isOwnValue = ({ label }: Passage): boolean =>
  label === undefined || label === 'current' || label === 'decision' || WORDS.labels.status.test(label);

/** The image that this text opens with, if it shows a status. */
export function statusBadge(inline: Inline, format: Format): Badge | undefined {
  const badge = format.badgeIn(inline);
  const word = badge && inline.text.slice(badge.word.start - inline.start, badge.word.end - inline.start);
  return word && statusPhraseAt([word.toLowerCase()]) ? badge : undefined;
}

/** A badge is the status, unless the words beside it give one. */
function wordsOrBadge(inline: Inline, { format, languages }: ParsedDocument): Token[] {
  const tokens = statusInEnglish(inline, languages);
  const { word } = statusBadge(inline, format) ?? {};
  if (!word || phraseOf(undressed(tokens))) return tokens;
  const shown = sliceInline({ ...inline, visible: inline.text }, word.start - inline.start, word.end - inline.start);
  return statusInEnglish(shown, languages);
}

/** In a list of check boxes only the ticked one counts, and among a template's choices the one in bold. */
function valueTokens(passage: Passage, document: ParsedDocument): Token[] {
  const inline = sliceInline(isOwnValue(passage) ? passage.value : passage.whole, 0, 2000);
  const ticked = tickedPart(inline);
  if (ticked) return statusInEnglish(ticked, document.languages);
  const tokens = hasEmptyBox(inline.visible.trimStart()) ? [] : wordsOrBadge(inline, document);
  const strong = onlyStrongPart(inline);
  const chosen = strong && listsChoices(tokens) ? statusInEnglish(strong, document.languages) : [];
  return phraseOf(chosen) && !listsChoices(chosen) ? chosen : tokens;
}

/** Whether it lists a template's choices, and only bold type says which of them counts. */
export function choosesByBold({ value }: Passage, document: ParsedDocument): boolean {
  const inline = sliceInline(value, 0, 2000);
  return !tickedPart(inline) && Boolean(onlyStrongPart(inline)) && listsChoices(wordsOrBadge(inline, document));
}

/** A value that is meant as a status, in words that the vocabulary lacks. Its span is its first few words. */
function unknownEntry(passage: Passage, tokens: readonly Token[], { form }: StatusPlace): PlacedEntry | undefined {
  const [first] = tokens;
  const isGuidance = tokens.length > 12 && (passage.quoted || WORDS.statusText.guidance.test(shapeOf(tokens)));
  const isColumnHeader = passage.kind === 'cell' && form !== 'table';
  if (!first || !isOwnValue(passage) || isGuidance || isColumnHeader || WORDS.statusText.none.test(first.symbol))
    return undefined;
  const stop = tokens.findIndex(({ symbol }, index) => index === 3 || !/^[\p{Ll}\p{Lo}]/u.test(symbol));
  const last = (stop < 0 ? tokens.at(-1) : tokens[stop - 1]) ?? first;
  return { kind: 'other', start: first.start, end: last.end, bare: stop < 0, passage, isUnknown: true };
}

/** Most statuses are one English word, which needs no grammar unless it is superseded or deprecated. */
function soleWord(
  { passages: [passage, another] }: StatusPlace,
  { languages }: ParsedDocument,
): PlacedEntry | undefined {
  if (!passage || another || passage.row || !isOwnValue(passage) || languages.ofForm()) return undefined;
  const { start, visible } = passage.value;
  const word = /^ *[a-z]+$/i.test(visible) ? visible.trimStart() : '';
  const kind = englishStatusAt([word.toLowerCase()])?.kind;
  if (!kind || kind === 'superseded' || kind === 'deprecated' || isOpenStep(passage)) return undefined;
  const end = start + visible.length;
  return { passage, kind, start: end - word.length, end, bare: true };
}

export function readStatusPlace(place: StatusPlace, claimsOf: ClaimsOf, document: ParsedDocument): StatusReading {
  const { form, passages, section } = place;
  const word = soleWord(place, document);
  if (word) return { form, passages, section, entries: [word], current: word, unfilled: undefined };
  const entries: PlacedEntry[] = [];
  let unfilled: Passage | undefined;
  let unknown: PlacedEntry | undefined;
  let mayNotHold = false;
  for (const passage of place.passages.slice(0, MOST_PASSAGES)) {
    if (isChecklistHeader(passage) || isOfWorkItem(passage, entries[0]) || isUnreached(passage, entries.at(-1)))
      continue;
    if (entries.length && isPastReason(passage, document)) continue;
    const tokens = valueTokens(passage, document);
    if (listsChoices(tokens)) {
      unfilled ??= passage;
      continue;
    }
    // A list item that is struck out may say why: "(withdrawn)".
    if (passage.listDepth && passage !== passages[0] && shapeOf(tokens) === 'ASIDE') continue;
    // The second paragraph of a template's quoted guidance may well begin "Rejected records are kept".
    const isInGuidance = passage.quoted && passage.previous?.quoted && tokens.length > 12;
    const isFirst =
      !entries.length &&
      !unknown &&
      !isInGuidance &&
      (isOwnValue(passage) || /REF|ISSUE|LINK|DATE/.test(shapeOf(tokens)) || hasValueBelow(passage));
    // A reason that names its status says nothing of the present one.
    mayNotHold ||= !isInGuidance && hintsAtRetirement(tokens) && !stampIn(passage.value.visible)?.status;
    const found = readEntries(tokens, isFirst, (offset) => {
      const retirements = claimsOf(passage)?.retirements;
      return retirements?.get(offset) ?? retirements?.get(passage.whole.start);
    });
    // It points to the code, which may be a trial.
    if (passage.label === 'implemented by' && (entries.length || unknown)) continue;
    const day = found.length === 1 ? dayOf(passage, tokens) : undefined;
    const isOpen = (entry: StatusEntry): boolean => entry.kind === 'accepted' && isOpenStep(passage);
    for (const entry of found) {
      if (!isOpen(entry)) entries.push({ passage, ...entry, day });
      else if (!entries.length) entries.push({ ...entry, kind: 'proposed', passage });
    }
    if (!entries.length) unknown ??= unknownEntry(passage, tokens, place);
  }
  if (statesEveryChoice(entries)) return { ...place, entries: [], current: undefined, unfilled: place.passages[0] };
  const counting = withoutPast(entries, passages);
  const current = currentEntry(counting) ?? (unfilled ? undefined : unknown);
  mayNotHold ||= entries.some((entry) => isRetired(entry.kind) || (entry === current && isSignOff(entry, entries[0])));
  return { form, passages, section, entries: counting, current, unfilled, mayNotHold };
}

/** Beside a status in firmer words, one such as "current" is the page's, and neither counts nor conflicts. */
export function withoutLoose(readings: StatusReading[]): StatusReading[] {
  if (!readings.some(({ current }) => current && current.kind !== 'other' && !current.isLoose)) return readings;
  return readings.map(({ current, ...reading }) =>
    current?.isLoose
      ? { ...reading, entries: [], current: { ...current, kind: 'other', isUnknown: true } }
      : { ...reading, current },
  );
}

/** A change log gives the status only in entries that are nothing but a step of it. */
export function readChangeLog(claimsOf: ClaimsOf, document: ParsedDocument): StatusReading | undefined {
  const section = document.sections.find(({ name, parent }) => !parent && WORDS.dates.history.test(name));
  const passages = section
    ? document.passages.filter((one) => one.section === section && (one.listDepth === 1 || one.row))
    : [];
  const entries = passages.slice(0, MOST_PASSAGES).flatMap((passage) => {
    const tokens = statusInEnglish(sliceInline(passage.whole, 0, 500), document.languages, false);
    const found = readEntries(tokens, false, (offset) => claimsOf(passage)?.retirements.get(offset), true);
    const isApproval = leading(undressed(tokens), WORDS.statusText.datedApproval) > 0;
    return found
      .filter(({ bare, isSentence }, order) => bare || isSentence || (isApproval && !order))
      .map((entry) => ({ ...entry, passage }));
  });
  const current = currentEntry(entries);
  return (
    current && {
      form: 'banner',
      passages: [current.passage],
      entries,
      current: { ...current, bare: false },
      unfilled: undefined,
    }
  );
}

/** A `status` under `extra` or `params` may be a theme's, so it counts only where none above it gives one. */
export function withoutNested(readings: StatusReading[]): StatusReading[] {
  if (readings.length < 2) return readings;
  const inData = readings.filter(({ form }) => form === 'front-matter');
  const isNested = ({ passages }: StatusReading): boolean => passages[0]?.group !== undefined;
  const ranked = inData.toSorted((a, b) => Number(isNested(a)) - Number(isNested(b)));
  const counting = ranked.find(({ entries }) => entries.length) ?? ranked[0];
  return readings.filter((reading) => reading === counting || !isNested(reading));
}
