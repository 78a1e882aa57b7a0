import type { Passage } from '../../formats/document.js';
import { AMENDING } from '../../languages/en/claims/verbs.js';
import { readEntries, type StatusEntry } from '../../languages/en/status-entries.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { isRetired } from '../../languages/status.js';
import type { ParsedDocument } from '../document.js';
import type { ClaimsOf, StatusReading } from './read.js';

function supersededEntry(passage: Passage, claimsOf: ClaimsOf): StatusEntry | undefined {
  const [start = 0, found] = [...(claimsOf(passage)?.retirements ?? [])].find(([, { partial }]) => !partial) ?? [];
  // "Superseded by: none" is an empty field, and no notice.
  const isNotice = found && (found.namesSuccessor || passage.label === undefined);
  return isNotice ? { kind: 'superseded', start, end: found.end, bare: false } : undefined;
}

/** "Deprecated: …" as a notice, or a status that stands alone. */
function openingEntry(
  { kind, whole, label, listDepth }: Passage,
  { languages }: ParsedDocument,
): StatusEntry | undefined {
  if (kind === 'front-matter' || kind === 'title' || whole.text.length > 300) return undefined;
  const tokens = statusInEnglish(whole, languages, false);
  const [entry] = readEntries(tokens, false, () => undefined);
  const standsAlone =
    kind === 'heading'
      ? entry?.kind === 'accepted'
      : kind === 'paragraph' && label === undefined && !listDepth && entry?.kind !== 'superseded';
  // "Amended by ADR-9" states a relation, and no status.
  if (AMENDING.mayBeIn(whole.visible.slice(0, 12)) || tokens[0]?.symbol === 'amended') return undefined;
  return entry?.kind === 'deprecated' || (entry?.bare && standsAlone) ? entry : undefined;
}

/** With no status field, a notice at the top may still give one. */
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
