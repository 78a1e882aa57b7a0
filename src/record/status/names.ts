import type { Document, Passage, Section } from '../../formats/document.js';
import { showsWords, sliceInline } from '../../formats/inline.js';
import { CONTAINS_STATUS } from '../../languages/en/record-words.js';
import { readEntries } from '../../languages/en/status-entries.js';
import type { Languages } from '../../languages/foreign/languages.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { WORDS } from '../../languages/registry.js';

// Decides which headings and labels really give the record's status. Most languages have one word for "status" and
// "state", so a heading with that word may also introduce prose about the current situation. So may the English
// "State".

const POSSIBLE_STATUS = 'possible status';

interface StatusNameCandidate {
  /** The field, or the heading of the section, that may give the status. */
  passage: Passage;
  section?: Section;
  isWeak: boolean;
  isForeign: boolean;
}

function candidateAt(passage: Passage): StatusNameCandidate | [] {
  const { kind, label, section, whole, value, row } = passage;
  const opens = kind === 'heading' && label === undefined;
  const name = opens ? section.name : label;
  if (name !== 'status' && name !== POSSIBLE_STATUS) return [];
  const written = opens
    ? whole.text
    : whole === value
      ? (row?.[0]?.text ?? 'status')
      : whole.text.slice(0, value.start - whole.start);
  const isForeign = name === POSSIBLE_STATUS || !CONTAINS_STATUS.test(written);
  return { passage, section: opens ? section : undefined, isWeak: name === POSSIBLE_STATUS, isForeign };
}

/** True if the field or section contains just a status, and not a sentence. Undefined if it is empty. */
function hasBareStatus(
  { passage, section }: Pick<StatusNameCandidate, 'passage' | 'section'>,
  { passages }: Document,
  languages: Languages,
): boolean | undefined {
  const first = section ? passages[passages.indexOf(passage) + 1] : passage;
  if (!first || (section && first.section !== section) || !showsWords(first.value)) return undefined;
  const tokens = statusInEnglish(sliceInline(first.value, 0, 500), languages, false);
  const [entry] = readEntries(tokens, true, () => undefined);
  const isBare = entry !== undefined && (entry.bare || entry.kind === 'superseded' || tokens[1]?.symbol === '.');
  return isBare && !(section && first.next?.listDepth && first.listDepth);
}

const MOST_CANDIDATES = 20;

/**
 * If the record has no Status section or field, renames the first English heading or label such as "Lifecycle" that
 * contains just a status to "status".
 */
export function adoptStatusSynonym(document: Document, languages: Languages): void {
  const { sections, named, passages } = document;
  if (
    sections.some(({ name }) => name === 'status') ||
    named.some(({ label }) => WORDS.labels.status.test(label ?? ''))
  )
    return;
  for (const passage of passages) {
    const section = passage.kind === 'heading' && !passage.section.parent ? passage.section : undefined;
    const name = section?.name ?? (passage.section.name ? undefined : passage.label);
    if (!name || !WORDS.labels.possibleStatus.test(name) || name === 'status history') continue;
    if (!hasBareStatus({ passage, section }, document, languages)) continue;
    if (section) Object.assign(section, { name: 'status', zone: 'head' });
    else passage.label = 'status';
    return;
  }
}

/**
 * For each non-English heading or label that may mean "status", sets its name to "status" if it gives the record's
 * status, and to `POSSIBLE_STATUS` if not.
 */
export function resolveForeignStatusNames(document: Document, languages: Languages): void {
  const candidates = document.passages.flatMap(candidateAt);
  const inText = candidates.filter(({ passage, isWeak }) => passage.kind !== 'front-matter' && !isWeak);
  const main = inText.find(({ isForeign }) => !isForeign) ?? inText[0] ?? candidates[0];
  for (const [order, candidate] of candidates.entries()) {
    const { passage, section, isWeak, isForeign } = candidate;
    if (!isForeign) continue;
    const isAtTop = section ? !section.parent : passage.section.zone === 'head';
    const isOwn =
      (candidate === main && !isWeak) ||
      (isAtTop &&
        (candidate === main || !isWeak) &&
        order < MOST_CANDIDATES &&
        hasBareStatus(candidate, document, languages) !== false);
    if (section)
      Object.assign(
        section,
        isOwn
          ? { name: 'status', zone: section.zone === 'body' ? 'head' : section.zone }
          : { name: POSSIBLE_STATUS, zone: section.zone === 'head' ? 'body' : section.zone },
      );
    else passage.label = isOwn ? 'status' : POSSIBLE_STATUS;
  }
}
