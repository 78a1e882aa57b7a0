import { applySplices } from '../../base/spans.js';
import type { Document, Passage, Section } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { showsWords } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { isClassicSection } from '../../languages/sections.js';
import type { StatusForm } from '../facts.js';

/** One place where a record states its status: a field, or a section with all of its passages. */
export interface StatusPlace {
  form: StatusForm;
  passages: Passage[];
  section?: Section;
}

/** Whether a field here describes the record, rather than an option or a work item inside it. */
export function isRecordField({ section, kind, listDepth, lead }: Passage, { sections }: Document): boolean {
  if (listDepth > 1 || lead?.listDepth) return false;
  if (WORDS.sections.metadata.test(section.name)) return true;
  const isSubtitle =
    section === sections[0] &&
    section.zone === 'body' &&
    !isClassicSection(section.name) &&
    !WORDS.sections.aboutOthers.test(section.name);
  return isSubtitle || (!section.parent && (kind === 'heading' || WORDS.sections.overview.test(section.name)));
}

function ownStatusSections({ sections }: Document): Section[] {
  const named = sections.filter(({ name }) => name === 'status');
  const topLevel = named.filter(({ parent }) => !parent);
  // Sloppy levels nest the one Status heading under a neighbour. Several are statuses of the things they sit under.
  const parent = named.length === 1 ? named[0]?.parent : undefined;
  if (!parent || parent.parent || parent.zone === 'options') return topLevel;
  // A stray first-level heading takes in the rest of the record, with its only Consequences.
  const takesInTheRest = parent.level === 1 && sections.find(({ name }) => name === 'consequences')?.parent === parent;
  return takesInTheRest || !WORDS.sections.withOwnStatus.test(parent.name) ? named : topLevel;
}

/** Whether the value holds something that is filled in when the page is built. */
export function isComputed({ kind, value }: Passage, format: Format): boolean {
  return kind !== 'front-matter' && format.embedsIn(value).some((embed) => embed.kind === 'computed');
}

/** The value may stand below its label, as a paragraph or a list. */
function fieldPlace(passage: Passage, format: Format): StatusPlace {
  const { kind, value, next } = passage;
  const isEmpty =
    kind !== 'front-matter' && !showsWords(value) && !isComputed(passage, format) && passage.markedAs !== 'hidden';
  const form = kind === 'front-matter' || kind === 'heading' ? kind : kind === 'cell' ? 'table' : 'field';
  return { form, passages: [isEmpty && next?.kind === 'paragraph' && next.label === undefined ? next : passage] };
}

/** In "Status: Accepted Rollout status: Pending" on one line, the second is not the record's. */
function followsWord({ kind, whole }: Passage, { source }: Document): boolean {
  return kind === 'paragraph' && /\p{L} $/u.test(source.text.slice(Math.max(0, whole.start - 2), whole.start));
}

function statedPlaces(document: Document): StatusPlace[] {
  const sections = new Map<Section, StatusPlace>();
  for (const section of ownStatusSections(document)) sections.set(section, { form: 'section', passages: [], section });
  const places: StatusPlace[] = [];
  for (const passage of document.passages) {
    const { section, label = '', kind, previous } = passage;
    const own = sections.get(section);
    // The value may be set as a sub-heading.
    const parent = section.parent && sections.get(section.parent);
    const [value] = parent?.passages ?? [];
    const above = (value ? value.section === section : kind === 'heading') ? parent : undefined;
    if (own && kind === 'heading') places.push(own);
    else if (own || above) (own ?? above)?.passages.push(passage);
    else if (!label || !WORDS.labels.status.test(label) || !isRecordField(passage, document)) continue;
    // The items of a list in front matter are one history.
    else if (kind === 'front-matter' && previous?.label === label && previous.group === passage.group)
      places.at(-1)?.passages.push(passage);
    else if (!places.length || !followsWord(passage, document)) places.push(fieldPlace(passage, document.format));
  }
  return places;
}

function historyPlace({ passages }: Document): StatusPlace | undefined {
  const entries = passages.filter(({ section, kind }) => section.name === 'status history' && kind !== 'heading');
  return entries[0] && { form: 'section', passages: entries, section: entries[0].section };
}

function badgePlace({ passages, format }: Document): StatusPlace | undefined {
  const badge = passages.find(
    ({ section, whole }) => !section.name && !whole.visible.trim() && format.badgeIn(whole)?.saysStatus,
  );
  return badge && { form: 'field', passages: [badge] };
}

/** The only status field of the file, where it opens the Decision or closes the record. */
function strayPlace({ passages, format }: Document): StatusPlace | undefined {
  const [field, another] = passages.filter(({ label = '' }) => WORDS.labels.status.test(label));
  if (!field || another || field.listDepth > 1) return undefined;
  const { parent, zone, name } = field.section;
  const isProminent = zone === 'head' || (name === 'decision' && !field.previous) || passages.slice(-4).includes(field);
  return isProminent && !parent && zone !== 'options' && !WORDS.sections.aboutOthers.test(name)
    ? fieldPlace(field, format)
    : undefined;
}

export function findStatusPlaces(document: Document): StatusPlace[] {
  // What a reader sees counts before an attribute.
  const isHidden = ({ passages }: StatusPlace): number => Number(passages[0]?.markedAs === 'hidden');
  const all = statedPlaces(document);
  const unboxed = all.filter(({ passages, section }) => section || !passages[0]?.isBoxed);
  const stated = (unboxed.length ? unboxed : all).sort((a, b) => isHidden(a) - isHidden(b));
  const fallback = stated.length ? undefined : (historyPlace(document) ?? badgePlace(document) ?? strayPlace(document));
  return fallback ? [fallback] : stated;
}

/** The marks of a callout and a template's tags are no words of a status, nor of the claims in it. */
export function hideEmbeds(passage: Passage, format: Format): void {
  for (const inline of passage.kind === 'front-matter' ? [] : new Set([passage.whole, passage.value])) {
    const hidden = format.embedsIn(inline).filter(({ kind }) => kind !== 'shown');
    const blanks = hidden.map(({ start, end }) => ({
      start: start - inline.start,
      end: end - inline.start,
      text: ' '.repeat(end - start),
    }));
    inline.visible = applySplices(inline.visible, blanks);
  }
}
