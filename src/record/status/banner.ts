import type { Passage } from '../../formats/document.js';
import { sliceInline } from '../../formats/inline.js';
import { isReference, splitSentences } from '../../languages/en/claims/phrases.js';
import { AMENDING } from '../../languages/en/claims/verbs.js';
import { readEntries, type StatusEntry } from '../../languages/en/status-entries.js';
import { unwrapStatus } from '../../languages/en/status-words.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import { shapeOf, withAsides } from '../../languages/tokens.js';
import type { ParsedDocument } from '../document.js';
import type { ClaimsOf, StatusReading } from './read.js';

/**
 * Matches a possible status at the start or end of a title, in brackets or in capitals: "[Deprecated] Poll for mail".
 */
const MARK_IN_TITLE =
  /(?<=^|\d\W{0,3}|[:–—-] )[[【(]([^\]】)]+)|[[【(（]([^\]】)）]+).[\s*_]*$|(?<=^|\d\W{1,3}|[–—-] )([A-Z]{7,})(?=:| [–—-] |$)/d;

function supersededEntry(passage: Passage, claimsOf: ClaimsOf): StatusEntry | undefined {
  const [start = 0, found] = [...(claimsOf(passage)?.retirements ?? [])].find(([, { partial }]) => !partial) ?? [];
  // A field that names no successor, such as "Superseded by: none", does not mean that the record is superseded.
  const isNotice = found && (found.namesSuccessor || passage.label === undefined);
  return isNotice ? { kind: 'superseded', start, end: found.end, bare: false } : undefined;
}

/** Reads a retired status from the title, as in "Poll for mail (superseded)" or "[Deprecated] Poll for mail". */
function titleEntry({ whole }: Passage, { languages }: ParsedDocument): StatusEntry | undefined {
  const [start, end] = MARK_IN_TITLE.exec(whole.visible.slice(0, 300))?.indices?.findLast(Boolean) ?? [];
  if (start === undefined) return undefined;
  const tokens = statusInEnglish(sliceInline(whole, start, end), languages, false);
  const [entry] = readEntries(tokens, true, () => undefined);
  return entry?.bare && !entry.isLoose && isRetired(entry.kind) ? entry : undefined;
}

/**
 * Reads a status from a passage at the top of a record: a notice such as "Deprecated: …", a status word on its own, or
 * a sentence such as "Accepted on 2024-01-05".
 */
function openingEntry(passage: Passage, document: ParsedDocument): StatusEntry | undefined {
  const { kind, whole, label, listDepth } = passage;
  if (kind === 'title') return titleEntry(passage, document);
  if (kind === 'front-matter' || whole.text.length > 300) return undefined;
  const tokens = statusInEnglish(whole, document.languages, false);
  const [entry] = readEntries(tokens, false, () => undefined);
  // "Amended by ADR-9" states a relation between records, and not a status.
  if (!entry || AMENDING.mayBeIn(whole.visible.slice(0, 12)) || tokens[0]?.symbol === 'amended') return undefined;
  const standsAlone =
    kind === 'heading'
      ? entry.kind === 'accepted'
      : kind === 'paragraph' && label === undefined && !listDepth && entry.kind !== 'superseded';
  if ((entry.kind === 'deprecated' && !entry.inPassing) || (entry.bare && standsAlone)) return entry;
  const isDated = entry.isSentence && tokens.some(({ symbol }) => symbol === 'DATE');
  const isDecided = WORDS.statusText.decided.test(unwrapStatus(tokens)[0]?.symbol ?? '');
  return kind === 'paragraph' && isDated && isDecided ? { ...entry, bare: false } : undefined;
}

/** Reads the status from a notice at the top of the record. This is used when there is no status field. */
export function readBanner(document: ParsedDocument, claimsOf: ClaimsOf): StatusReading | undefined {
  const { passages, sections } = document;
  const atTop = passages
    .slice(0, 30)
    .filter(({ kind, section }) => (kind === 'heading' ? section === sections[0] : !section.name));
  const entries = atTop.flatMap((passage) => {
    const entry = supersededEntry(passage, claimsOf) ?? openingEntry(passage, document);
    return entry ? { ...entry, passage } : [];
  });
  const current = entries.find(({ kind }) => isRetired(kind)) ?? entries.at(-1);
  return current && { form: 'banner', passages: [current.passage], entries: [current], current, unfilled: undefined };
}

/**
 * Reads a block quote at the top whose first sentence is only "Superseded" or "Deprecated". It overrides a status that
 * still says "Accepted" or "Proposed", because it was added later. A notice that names a record is read as a claim
 * instead.
 */
export function readOverrulingBanner(
  { passages, languages }: ParsedDocument,
  statuses: readonly StatusReading[],
  claimsOf: ClaimsOf,
): StatusReading | undefined {
  if (statuses.some(({ current }) => current && current.kind !== 'accepted' && current.kind !== 'proposed'))
    return undefined;
  // Use only the first passage below the title. A notice further down may be about just the text below it.
  const passage = passages.find(({ kind }) => kind !== 'front-matter' && kind !== 'title');
  if (!passage?.quoted || passage.section.name || statuses.some((status) => status.passages.includes(passage)))
    return undefined;
  if (claimsOf(passage)?.claims.some(({ older }) => older === 'self')) return undefined;
  const tokens = statusInEnglish(sliceInline(passage.whole, 0, 600), languages, false);
  const [sentence = []] = splitSentences(tokens);
  const [entry] = readEntries(sentence, true, () => undefined);
  const isWhole =
    !WORDS.statusText.ofPart.test(shapeOf(withAsides(sentence))) && !withAsides(sentence).some(isReference);
  if (!entry?.bare || entry.isLoose || !isRetired(entry.kind) || !isWhole) return undefined;
  const current = { ...entry, passage, inPassing: true };
  return { form: 'banner', passages: [passage], entries: [current], current, unfilled: undefined };
}

/**
 * True if the record may have a status that was not recognised: a status word in a short line at the top, or in a
 * section or field whose name includes "status".
 */
export function hasTraceOfStatus({ passages, languages }: ParsedDocument): boolean {
  const holdsStatus = ({ value }: Passage): boolean =>
    WORDS.statusText.trace.test(value.text) ||
    statusInEnglish(value, languages, false).some(({ symbol }) => WORDS.statusText.trace.test(symbol));
  return passages.some((passage) => {
    const { kind, section, whole, label = '' } = passage;
    const isNamed = section.name.includes('status') || label.includes('status');
    const isAtTop = !section.name && kind !== 'title' && kind !== 'front-matter';
    return (isNamed || isAtTop) && kind !== 'heading' && whole.text.length < 200 && holdsStatus(passage);
  });
}
