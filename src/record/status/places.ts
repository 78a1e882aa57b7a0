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

/** True for the first section, if it comes directly after the title and its name has no known meaning. */
function isOpeningSection(section: Section, { sections, passages }: Document): boolean {
  if (section !== sections[0] || section.zone !== 'body' || isClassicSection(section.name)) return false;
  return passages[passages.findIndex((passage) => passage.section === section) - 1]?.kind === 'title';
}

/**
 * True if the section's heading is really a subtitle. That is so if the title is only an id, or if this heading is not
 * on the same level as the other sections.
 */
function isSubtitle(section: Section, document: Document): boolean {
  if (!isOpeningSection(section, document)) return false;
  const [, next] = document.sections;
  const containsAll = next && document.sections.every((other) => other === section || other.parent);
  return Boolean(containsAll || (next && next.level < section.level) || !readTitle(document)?.text);
}

/** True if the section is at the top level, or is nested only under a subtitle or a metadata heading. */
const isTopLevel = ({ parent }: Section, document: Document): boolean =>
  !parent || (!parent.parent && (WORDS.sections.metadata.test(parent.name) || isSubtitle(parent, document)));

/**
 * True for a first section that has only fields, including one such as "Authors". It is metadata, whatever its name.
 */
function isHeader(section: Section, document: Document): boolean {
  if (!isOpeningSection(section, document)) return false;
  const contents = document.passages.filter((passage) => passage.section === section && passage.kind !== 'heading');
  return (
    contents.every(({ label, row }) => label !== undefined || row) &&
    contents.some(({ label = '' }) => WORDS.labels.ofRecord.test(label))
  );
}

function isInOwnPlace({ section, kind, listDepth, lead }: Passage, document: Document): boolean {
  if (listDepth > 1 || lead?.listDepth) return false;
  if (WORDS.sections.metadata.test(section.name)) return isTopLevel(section, document);
  return (!section.parent && kind === 'heading') || isSubtitle(section, document);
}

/** True if a field at this passage describes the whole record, and not an option or a work item inside it. */
export function isRecordField(passage: Passage, document: Document): boolean {
  const { section, listDepth, lead } = passage;
  const isInOverview = !section.parent && !lead?.listDepth && WORDS.sections.overview.test(section.name);
  return isInOwnPlace(passage, document) || (listDepth < 2 && (isInOverview || isHeader(section, document)));
}

/** True if the group of fields is under a short caption, such as "Rollout", that shows it is about something else. */
function hasCaption(field: Passage): boolean {
  let above = field.previous;
  while (above?.label !== undefined && (above !== field.lead || /[\p{L}\p{N}]/u.test(above.value.visible)))
    above = above.previous;
  const words = above?.kind === 'paragraph' && field.kind === 'paragraph' ? wordsOf(above.whole.visible) : [];
  const isSentence = /[.!?。]\W*$/.test(above?.whole.visible.slice(-10) ?? '');
  return words.length > 0 && words.length < 8 && !isSentence && !WORDS.sections.metadata.test(words.join(' '));
}

/**
 * True if the passage is under a heading that was parsed as the title but really starts a section. That is so when the
 * front matter gives the title, and the first heading is below level 1 and does not repeat it.
 */
function isUnderFalseTitle({ section, whole }: Passage, document: Document): boolean {
  const heading = section.name ? undefined : document.passages.find(({ kind }) => kind === 'title');
  if (!heading || heading.level < 2 || whole.start < heading.whole.start) return false;
  const title = readTitle(document);
  return title?.passage.kind === 'front-matter' && !heading.whole.text.includes(title.text);
}

/**
 * Returns the only Status section, if inconsistent heading levels nested it under an overview or a standard section, or
 * next to a standard section.
 */
function misnestedStatusSections({ sections }: Document): Section[] {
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

/** True if the value contains a template expression, which a site generator fills in when it builds the page. */
export function isComputed({ kind, value }: Passage, format: Format): boolean {
  return kind !== 'front-matter' && format.embedsIn(value).some((embed) => embed.kind === 'computed');
}

/** Makes the place for a status field. If the label has no value after it, the paragraph or list item below is used. */
function fieldPlace(passage: Passage, format: Format): StatusPlace {
  const { kind, value, next } = passage;
  const isEmpty =
    kind !== 'front-matter' && !showsWords(value) && !isComputed(passage, format) && passage.markedAs !== 'hidden';
  const form = kind === 'front-matter' || kind === 'heading' ? kind : kind === 'cell' ? 'table' : 'field';
  return { form, passages: [isEmpty && next?.kind === 'paragraph' && next.label === undefined ? next : passage] };
}

/**
 * True if a word comes directly before the field. In "Status: Accepted Rollout status: Pending" on one line, the second
 * field is not the record's status.
 */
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
    // The status may be written as a subheading of the Status section.
    const parent = section.parent && sections.get(section.parent);
    const [value] = parent?.passages ?? [];
    const above = (value ? value.section === section : kind === 'heading') ? parent : undefined;
    if (own && kind === 'heading') places.push(own);
    else if (own || above) (own ?? above)?.passages.push(passage);
    else if (!label || !WORDS.labels.status.test(label) || !isOwnField(passage)) continue;
    // The items of a list in front matter form one status history, so add them to the same place.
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

/** True if the passage is in a footer: below a horizontal rule that comes after the file's last heading. */
function isInFooter({ whole }: Passage, { blocks, source: { text } }: Document): boolean {
  const last = blocks.slice(blocks.findLastIndex(({ kind }) => kind === 'heading') + 1);
  return last.some(
    ({ start }, order) =>
      order > 0 && start <= whole.start && /^([^\w\s])(?: ?\1){2,}\s*$/m.test(text.slice(last[order - 1]?.end, start)),
  );
}

/**
 * Returns the place of the file's only status field, if it is prominent: among the metadata, at the start of the
 * Decision section, or at the end of the record.
 */
function onlyFieldPlace(document: Document): StatusPlace | undefined {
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

/**
 * Finds the places where a record states its status. A status field inside another section usually describes that
 * section, so it is used only if the record has no other status.
 */
export function findStatusPlaces(document: Document): StatusPlace[] {
  // Sort a visible status before one in an attribute that readers do not see.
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
        misnestedStatusSections(document),
        (passage) => isRecordField(passage, document) && !(passage.section.name && hasCaption(passage)),
      );
  const isApart = ({ passages: [first], section }: StatusPlace): boolean =>
    !section && first !== undefined && (first.isBoxed || hasCaption(first));
  const unboxed = all.length > 1 ? all.filter((place) => !isApart(place)) : all;
  const stated = (unboxed.length ? unboxed : all).sort((a, b) => isHidden(a) - isHidden(b));
  const fallback = stated.length
    ? undefined
    : (historyPlace(document) ?? badgePlace(document) ?? onlyFieldPlace(document));
  return fallback ? [fallback] : stated;
}

/**
 * Blanks out callout markers and template tags in the passage, so that they are not read as part of a status or claim.
 */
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
