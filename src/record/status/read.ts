import type { Passage } from '../../formats/document.js';
import type { Badge, Format } from '../../formats/format.js';
import { hasEmptyBox, type Inline, onlyStrongPart, sliceInline, tickedPart } from '../../formats/inline.js';
import type { PassageClaims } from '../../languages/en/claims/passage.js';
import { leading } from '../../languages/en/claims/phrases.js';
import { currentEntry, readEntries, type StatusEntry } from '../../languages/en/status-entries.js';
import { hintsAtRetirement, listsChoices, statusPhraseOf, unwrapStatus } from '../../languages/en/status-words.js';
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
  withoutHistoryEntries,
} from './steps.js';

/** A status place together with the entries that were read from it. */
export interface StatusReading extends StatusPlace {
  entries: PlacedEntry[];
  /** The entry that gives the current status. Undefined if the place is empty or still lists the template's choices. */
  current: PlacedEntry | undefined;
  /** The passage that still lists the template's choices, such as "Proposed | Accepted | Rejected". */
  unfilled: Passage | undefined;
  /** True if some words in the status suggest that the record is not in force, whatever the current entry says. */
  mayNotHold?: boolean;
}

export type ClaimsOf = (passage: Passage) => PassageClaims | undefined;

const MOST_PASSAGES = 200;
/**
 * True if the passage can be the status value. False for another field in the Status section, such as "Superseded by:".
 */
const isOwnValue = ({ label }: Passage): boolean =>
  label === undefined || label === 'current' || label === 'decision' || WORDS.labels.status.test(label);

/** Returns the badge image at the start of the text, if it shows a status word. */
export function statusBadge(inline: Inline, format: Format): Badge | undefined {
  const badge = format.badgeIn(inline);
  const word = badge && inline.text.slice(badge.word.start - inline.start, badge.word.end - inline.start);
  return word && statusPhraseAt([word.toLowerCase()]) ? badge : undefined;
}

/**
 * Returns the tokens of the status. If the text has a status badge and no status in words, the badge's word is used.
 */
function wordsOrBadge(inline: Inline, { format, languages }: ParsedDocument): Token[] {
  const tokens = statusInEnglish(inline, languages);
  const { word } = statusBadge(inline, format) ?? {};
  if (!word || statusPhraseOf(unwrapStatus(tokens))) return tokens;
  const shown = sliceInline({ ...inline, visible: inline.text }, word.start - inline.start, word.end - inline.start);
  return statusInEnglish(shown, languages);
}

/**
 * Returns the tokens of a status value. In a list of check boxes, only the ticked item is used. In a template's list of
 * choices, only the one in bold is used.
 */
function valueTokens(passage: Passage, document: ParsedDocument): Token[] {
  const inline = sliceInline(isOwnValue(passage) ? passage.value : passage.whole, 0, 2000);
  const ticked = tickedPart(inline);
  if (ticked) return statusInEnglish(ticked, document.languages);
  const tokens = hasEmptyBox(inline.visible.trimStart()) ? [] : wordsOrBadge(inline, document);
  const strong = onlyStrongPart(inline);
  const chosen = strong && listsChoices(tokens) ? statusInEnglish(strong, document.languages) : [];
  return statusPhraseOf(chosen) && !listsChoices(chosen) ? chosen : tokens;
}

/** True if the passage lists a template's status choices, and the chosen one is marked only by bold type. */
export function choosesByBold({ value }: Passage, document: ParsedDocument): boolean {
  const inline = sliceInline(value, 0, 2000);
  return !tickedPart(inline) && Boolean(onlyStrongPart(inline)) && listsChoices(wordsOrBadge(inline, document));
}

/**
 * Makes an `other` entry for a value that is meant as a status but is in no lexicon. The span covers its first words.
 */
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

/** Fast path for the usual status of one English word. "Superseded" and "deprecated" still need the full parser. */
function singleWordEntry(
  { passages: [passage, another] }: StatusPlace,
  { languages }: ParsedDocument,
): PlacedEntry | undefined {
  if (!passage || another || passage.row || !isOwnValue(passage) || languages.ofHeadingsAndLabels()) return undefined;
  const { start, visible } = passage.value;
  const word = /^ *[a-z]+$/i.test(visible) ? visible.trimStart() : '';
  const kind = englishStatusAt([word.toLowerCase()])?.kind;
  if (!kind || kind === 'superseded' || kind === 'deprecated' || isOpenStep(passage)) return undefined;
  const end = start + visible.length;
  return { passage, kind, start: end - word.length, end, bare: true };
}

const REFERENCE_OR_DATE_TOKEN = /REF|ISSUE|LINK|DATE/;

/** Reads the status entries in one place, and decides which of them is the current one. */
export function readStatusPlace(place: StatusPlace, claimsOf: ClaimsOf, document: ParsedDocument): StatusReading {
  const { form, passages, section } = place;
  const word = singleWordEntry(place, document);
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
    // Skip a list item that has only a note in brackets, such as "(withdrawn)" after text that is struck out.
    if (passage.listDepth && passage !== passages[0] && shapeOf(tokens) === 'ASIDE') continue;
    // Detect a template's guidance in a block quote, whose second paragraph may start like "Rejected records are kept".
    const isInGuidance = passage.quoted && passage.previous?.quoted && tokens.length > 12;
    const isFirst =
      !entries.length &&
      !unknown &&
      !isInGuidance &&
      (isOwnValue(passage) || REFERENCE_OR_DATE_TOKEN.test(shapeOf(tokens)) || hasValueBelow(passage));
    // Ignore a reason that ends like "(Rejected, 2026-03-09)": it is about that status, which may be an earlier one.
    mayNotHold ||= !isInGuidance && hintsAtRetirement(tokens) && !stampIn(passage.value.visible)?.status;
    const found = readEntries(tokens, isFirst, (offset) => {
      const retirements = claimsOf(passage)?.retirements;
      return retirements?.get(offset) ?? retirements?.get(passage.whole.start);
    });
    // "Implemented by" links to code, which may be only a trial, so it does not override a status above it.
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
  const counting = withoutHistoryEntries(entries, passages);
  const current = currentEntry(counting) ?? (unfilled ? undefined : unknown);
  mayNotHold ||= entries.some((entry) => isRetired(entry.kind) || (entry === current && isSignOff(entry, entries[0])));
  return { form, passages, section, entries: counting, current, unfilled, mayNotHold };
}

/**
 * If one place has a clear status, turns a vague one such as "current" into an unknown status. That word describes the
 * page, so it must not count or conflict with the clear status.
 */
export function demoteVagueStatuses(readings: StatusReading[]): StatusReading[] {
  if (!readings.some(({ current }) => current && current.kind !== 'other' && !current.isLoose)) return readings;
  return readings.map((reading) =>
    reading.current?.isLoose
      ? { ...reading, entries: [], current: { ...reading.current, kind: 'other', isUnknown: true } }
      : reading,
  );
}

/**
 * Reads the status from a changelog section. Only entries that state just a status change, like "2024-01-05: accepted",
 * are used.
 */
export function readChangeLog(claimsOf: ClaimsOf, document: ParsedDocument): StatusReading | undefined {
  const section = document.sections.find(({ name, parent }) => !parent && WORDS.dates.history.test(name));
  const passages = section
    ? document.passages.filter((one) => one.section === section && (one.listDepth === 1 || one.row))
    : [];
  const entries = passages.slice(0, MOST_PASSAGES).flatMap((passage) => {
    const tokens = statusInEnglish(sliceInline(passage.whole, 0, 500), document.languages, false);
    const found = readEntries(tokens, false, (offset) => claimsOf(passage)?.retirements.get(offset), true);
    const isApproval = leading(unwrapStatus(tokens), WORDS.statusText.datedApproval) > 0;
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

/**
 * Drops a `status` that is nested in front matter, such as under `extra` or `params`, because it may be meant for a
 * site theme. It is kept only if no top-level key gives a status.
 */
export function withoutNestedStatuses(readings: StatusReading[]): StatusReading[] {
  if (readings.length < 2) return readings;
  const inData = readings.filter(({ form }) => form === 'front-matter');
  const isNested = ({ passages }: StatusReading): boolean => passages[0]?.group !== undefined;
  const ranked = inData.toSorted((a, b) => Number(isNested(a)) - Number(isNested(b)));
  const counting = ranked.find(({ entries }) => entries.length) ?? ranked[0];
  return readings.filter((reading) => reading === counting || !isNested(reading));
}
