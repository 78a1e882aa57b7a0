import { only, uniqueBy } from '../../base/collections.js';
import { applySplices } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document, Passage, Section } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { showsWords } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { isClassicSection } from '../../languages/sections.js';
import type { StatusForm } from '../facts.js';
import { readTitle } from '../title.js';

/** One place where a record states its status: a field, or a section with all of its passages. */
export interface StatusPlace {
  form: StatusForm;
  passages: Passage[];
  section?: Section;
}

/** The first section, where it stands right below the title and its name gives it no job. */
function isOpeningSection(section: Section, { sections, passages }: Document): boolean {
  if (section !== sections[0] || section.zone !== 'body' || isClassicSection(section.name)) return false;
  return passages[passages.findIndex((passage) => passage.section === section) - 1]?.kind === 'title';
}

/** A heading that goes on with the title: the title is only an id, or this heading is not on the level of the sections. */
function isSubtitle(section: Section, document: Document): boolean {
  if (!isOpeningSection(section, document)) return false;
  const [, next] = document.sections;
  const holdsAll = next && document.sections.every((other) => other === section || other.parent);
  return Boolean(holdsAll || (next && next.level < section.level) || !readTitle(document)?.text);
}

/** Whether a section is a part of the record itself, and not of another section. */
const isTopLevel = ({ parent }: Section, document: Document): boolean =>
  !parent || (!parent.parent && (WORDS.sections.metadata.test(parent.name) || isSubtitle(parent, document)));

/** A first section of nothing but fields, with its authors or deciders among them, is a header under any name. */
function isHeader(section: Section, document: Document): boolean {
  if (!isOpeningSection(section, document)) return false;
  const held = document.passages.filter((passage) => passage.section === section && passage.kind !== 'heading');
  return (
    held.every(({ label, row }) => label !== undefined || row) &&
    held.some(({ label = '' }) => WORDS.labels.ofRecord.test(label))
  );
}

function isInOwnPlace({ section, kind, listDepth, lead }: Passage, document: Document): boolean {
  if (listDepth > 1 || lead?.listDepth) return false;
  if (WORDS.sections.metadata.test(section.name)) return isTopLevel(section, document);
  return (!section.parent && kind === 'heading') || isSubtitle(section, document);
}

/** Whether a field here describes the record, rather than an option or a work item inside it. */
export function isRecordField(passage: Passage, document: Document): boolean {
  const { section, listDepth, lead } = passage;
  const isInOverview = !section.parent && !lead?.listDepth && WORDS.sections.overview.test(section.name);
  return isInOwnPlace(passage, document) || (listDepth < 2 && (isInOverview || isHeader(section, document)));
}

/** Whether the fields around this one stand under a few words that name something else, such as "Rollout". */
function hasCaption(field: Passage): boolean {
  let above = field.previous;
  while (above?.label !== undefined && (above !== field.lead || /[\p{L}\p{N}]/u.test(above.value.visible)))
    above = above.previous;
  const words = above?.kind === 'paragraph' && field.kind === 'paragraph' ? wordsOf(above.whole.visible) : [];
  const isSentence = /[.!?。]\W*$/.test(above?.whole.visible.slice(-10) ?? '');
  return words.length > 0 && words.length < 8 && !isSentence && !WORDS.sections.metadata.test(words.join(' '));
}

/** Where front matter gives the title, a lower heading in its place opens a section, unless it repeats the title. */
function isUnderFalseTitle({ section, whole }: Passage, document: Document): boolean {
  const heading = section.name ? undefined : document.passages.find(({ kind }) => kind === 'title');
  if (!heading || heading.level < 2 || whole.start < heading.whole.start) return false;
  const title = readTitle(document);
  return title?.passage.kind === 'front-matter' && !heading.whole.text.includes(title.text);
}

/** The only Status heading, where sloppy levels have nested it under a standard section, or along with one. */
function strayedSections({ sections }: Document): Section[] {
  const named = sections.filter(({ name }) => name === 'status');
  const parent = only(named)?.parent;
  if (!parent || parent.parent || parent.zone === 'options') return [];
  const standard = uniqueBy(sections, ({ name }) => name).filter(
    ({ name }) => name !== 'status' && isClassicSection(name),
  );
  const isSloppy =
    WORDS.sections.overview.test(parent.name) || standard.some((one) => one === parent || one.parent === parent);
  return isSloppy ? named : [];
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

function statedPlaces(
  document: Document,
  ownSections: readonly Section[],
  isOwnField: (field: Passage) => boolean,
): StatusPlace[] {
  const sections = new Map<Section, StatusPlace>();
  for (const section of ownSections) sections.set(section, { form: 'section', passages: [], section });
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
    else if (!label || !WORDS.labels.status.test(label) || !isOwnField(passage)) continue;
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

/** Whether a rule ends the last section above this passage, so that it belongs to none. */
function isInFooter({ whole }: Passage, { blocks, source: { text } }: Document): boolean {
  const last = blocks.slice(blocks.findLastIndex(({ kind }) => kind === 'heading') + 1);
  return last.some(
    ({ start }, order) =>
      order > 0 && start <= whole.start && /^([^\w\s])(?: ?\1){2,}\s*$/m.test(text.slice(last[order - 1]?.end, start)),
  );
}

/** The only status field of the file, where it opens the Decision or closes the record. */
function strayPlace(document: Document): StatusPlace | undefined {
  const { passages, format } = document;
  const field = only(passages.filter(({ label = '' }) => WORDS.labels.status.test(label)));
  if (!field || field.listDepth > 1 || hasCaption(field)) return undefined;
  const { parent, zone, name } = field.section;
  const isAtEnd = passages.slice(-4).includes(field) && field.section === passages.at(-1)?.section;
  const closes = isAtEnd && (isClassicSection(name) || isInFooter(field, document));
  const isProminent = zone === 'head' || (name === 'decision' && !field.previous) || closes;
  return isProminent && !parent && zone !== 'options' && !WORDS.sections.aboutOthers.test(name)
    ? fieldPlace(field, format)
    : undefined;
}

/** A status inside a section is that section's own. It may be the record's only where the record states no other. */
export function findStatusPlaces(document: Document): StatusPlace[] {
  // What a reader sees counts before an attribute.
  const isHidden = ({ passages }: StatusPlace): number => Number(passages[0]?.markedAs === 'hidden');
  const sure = statedPlaces(
    document,
    document.sections.filter((section) => section.name === 'status' && isTopLevel(section, document)),
    (passage) => isInOwnPlace(passage, document) && !isUnderFalseTitle(passage, document),
  );
  const all = sure.length
    ? sure
    : statedPlaces(
        document,
        strayedSections(document),
        (passage) => isRecordField(passage, document) && !(passage.section.name && hasCaption(passage)),
      );
  const isApart = ({ passages: [first], section }: StatusPlace): boolean =>
    !section && first !== undefined && (first.isBoxed || hasCaption(first));
  const unboxed = all.length > 1 ? all.filter((place) => !isApart(place)) : all;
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
