import type { Document, Passage, Section } from '../../formats/document.js';
import { showsWords, sliceInline } from '../../formats/inline.js';
import { readEntries } from '../../languages/en/status-entries.js';
import type { Languages } from '../../languages/foreign/languages.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { WORDS } from '../../languages/registry.js';

// Most languages have one word for "status" and "state", so it also heads prose on how things stand. So may "State".

const WEAK = 'possible status';

interface Candidate {
  /** A field, or the heading of a section. */
  passage: Passage;
  section?: Section;
  isWeak: boolean;
  isForeign: boolean;
}

function candidateAt(passage: Passage): Candidate | [] {
  const { kind, label, section, whole, value, row } = passage;
  const opens = kind === 'heading' && label === undefined;
  const name = opens ? section.name : label;
  if (name !== 'status' && name !== WEAK) return [];
  const written = opens
    ? whole.text
    : whole === value
      ? (row?.[0]?.text ?? 'status')
      : whole.text.slice(0, value.start - whole.start);
  const isForeign = name === WEAK || !/status/i.test(written);
  return { passage, section: opens ? section : undefined, isWeak: name === WEAK, isForeign };
}

/** Whether it holds one status and no sentence. Undefined if it holds nothing yet. */
function holdsBareStatus(
  { passage, section }: Pick<Candidate, 'passage' | 'section'>,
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

/** Where nothing else is called so, gives the name "status" to an English heading or label such as "Lifecycle". */
export function adoptStatusName(document: Document, languages: Languages): void {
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
    if (!holdsBareStatus({ passage, section }, document, languages)) continue;
    if (section) Object.assign(section, { name: 'status', zone: 'head' });
    else passage.label = 'status';
    return;
  }
}

/** Leaves the name "status" to the headings and labels in other languages that give the record's own. */
export function settleStatusNames(document: Document, languages: Languages): void {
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
        holdsBareStatus(candidate, document, languages) !== false);
    if (section)
      Object.assign(
        section,
        isOwn
          ? { name: 'status', zone: section.zone === 'body' ? 'head' : section.zone }
          : { name: WEAK, zone: section.zone === 'head' ? 'body' : section.zone },
      );
    else passage.label = isOwn ? 'status' : WEAK;
  }
}
