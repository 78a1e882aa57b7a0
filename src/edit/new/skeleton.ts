import { mostCommon, tally, unique, uniqueBy } from '../../base/collections.js';
import type { Document, Passage, Section } from '../../formats/document.js';
import type { Format, Writer } from '../../formats/format.js';
import { blankFrontMatter } from '../../formats/front-matter/blank.js';
import { SYNTAXES } from '../../formats/front-matter/write.js';
import {
  ADR_ID_LABEL,
  ADR_ID_LABEL_LINE,
  MADR_SECTIONS,
  NYGARD_SECTIONS,
  OWN_DATE_LABEL,
  OWN_NUMBER_LABEL,
  RECORD_SPECIFIC_LABEL,
  RELATION_OR_STATUS_NOTE_SECTION,
} from '../../languages/en/template-words.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { isClassicSection } from '../../languages/sections.js';
import type { ToolLog } from '../../log/other-tools.js';
import { type ParsedDocument, parseDocument } from '../../record/document.js';
import { saysNone } from '../fields/blank.js';
import { boilerplateParts, FOOTER, isFilledBySite, type NewRecordValues, type SkeletonPart } from './boilerplate.js';
import { blankTable, fieldTables } from './tables.js';

const FRONT_MATTER_KEYS = ['number', 'title', 'date', 'status'];

/**
 * Returns an empty record for a log that has no record to copy from. If there is front matter, the `adrs` tool requires
 * a number, a date and a status in it.
 */
export function firstSkeleton({ heading }: Writer, { isMadr, isNextGen }: Partial<ToolLog> = {}): string {
  const { fence, joint } = SYNTAXES.yaml;
  const keys = FRONT_MATTER_KEYS.map((key) => (key + joint).trimEnd());
  const parts = [
    ...(isMadr || isNextGen ? [[fence, ...keys, fence].join('\n')] : []),
    heading(1, 'Title'),
    ...(isMadr ? [] : ['Date:', heading(2, 'Status')]),
    ...(isMadr ? MADR_SECTIONS : NYGARD_SECTIONS).flatMap((name) => [heading(2, name), 'TODO']),
  ];
  return `${parts.join('\n\n')}\n`;
}

const isDateOrNumberField = ({ label = '' }: Passage): boolean =>
  OWN_DATE_LABEL.test(label) || OWN_NUMBER_LABEL.test(label);

const isTopField = ({ label, section }: Passage): boolean =>
  label !== undefined && (!section.name || section.name === 'metadata');

function usualSections({ sections }: Document, isUsual: (name: string) => boolean): Section[] {
  const usual = sections
    .filter(({ name }) => name !== 'metadata' && !RELATION_OR_STATUS_NOTE_SECTION.test(name))
    .filter(({ name, parent }) => isClassicSection(name) || (isUsual(name) && !parent));
  return uniqueBy(usual, ({ name }) => name);
}

/**
 * Returns the cross-reference label above the model's title, if it is an id such as "adr-0007", with N for each digit.
 */
function labelLines({ label = '', source: { text } }: Document, title: Passage | undefined): string[] {
  const line = ADR_ID_LABEL.test(label) ? ADR_ID_LABEL_LINE.exec(text.slice(0, title?.whole.start)) : null;
  return line ? [line[0].replace(/\d+/, (digits) => 'N'.repeat(digits.length)).replace(/\r|\n$/g, '')] : [];
}

/** Returns an empty record with the front matter, fields, tables, components and sections that most `samples` have. */
export function skeletonLike(samples: readonly string[], format: Format, fresh: NewRecordValues): string {
  const { write } = format;
  const documents = samples.map((text) => parseDocument(text, format));
  const partsOf = (document: ParsedDocument): string[] =>
    unique([
      ...document.passages.filter(isTopField).map(({ label, kind }) => `${kind} ${label}`),
      ...document.sections.map(({ name }) => `section ${name}`),
      ...fieldTables(document).map(({ name }) => name),
    ]);
  const counts = tally(documents.flatMap(partsOf));
  const isUsual = (part: string): boolean => (counts.get(part) ?? 0) * 2 > documents.length;
  const typicality = (document: ParsedDocument): number => partsOf(document).filter(isUsual).length;
  const model = documents.toReversed().toSorted((a, b) => typicality(b) - typicality(a))[0];
  if (!model) return firstSkeleton(write);

  // A value is kept only if every record has the same one, as with `parent: Decisions`, or if it usually says "none".
  const valueFor = (field: Passage): string | undefined => {
    if (!isUsual(`${field.kind} ${field.label}`)) return undefined;
    const isSame = (other: Passage): boolean =>
      isTopField(other) && other.label === field.label && other.kind === field.kind;
    const values = documents.flatMap(({ passages }) => passages.find(isSame)?.value.text.trim() ?? []);
    const usual = mostCommon(values) ?? '';
    if (usual === field.value.text.trim() && field.kind !== 'front-matter' && isFilledBySite(field.value, format))
      return usual;
    // An empty status field would be parsed as having the next paragraph as its value, so write "none".
    if (field.label === 'status' && field.kind === 'paragraph') return 'none';
    const isConstant =
      saysNone(usual) ||
      (values.length > 2 && values.every((value) => value === usual) && !RECORD_SPECIFIC_LABEL.test(field.label ?? ''));
    return isConstant && field.label !== 'status' && !/[\d\n]/.test(usual) ? usual : '';
  };
  const title = model.passages.find(({ kind }) => kind === 'title');
  const hasTitleKey = model.passages.some(
    ({ kind, label }) => label === 'title' && (kind === 'front-matter' || isProposalSeries(model.passages[0]?.label)),
  );
  const heading = title || !hasTitleKey ? [write.heading(title?.level ?? 1, 'Title', model.source.text)] : [];
  const metadata = model.sections.find(({ name }) => name === 'metadata');
  const fields = model.passages.filter((passage) => isTopField(passage) && passage.kind === 'paragraph');
  const frontMatter = blankFrontMatter(model, valueFor, isDateOrNumberField);
  const text = model.source.text;
  const fieldsStart = Math.max(fields[0]?.whole.start ?? 0, title?.whole.start ?? 0);
  const fieldLines = write.blankFields(model, fields, valueFor);
  const parts: SkeletonPart[] = [
    ...(title ? [{ section: '', start: title.whole.start, lines: ['', ...labelLines(model, title), ...heading] }] : []),
    { section: metadata ? 'metadata' : '', start: fieldsStart, lines: fieldLines },
    ...fieldTables(model).flatMap((table) => (isUsual(table.name) ? blankTable(table, model, documents, fresh) : [])),
    ...boilerplateParts(model, documents, fresh).filter(({ lines }) => !fieldLines.includes(lines[1] ?? '\n')),
  ].sort((a, b) => a.start - b.start);
  const linesOf = (name: string): string[] =>
    parts.filter(({ section }) => section === name).flatMap(({ lines }) => lines);
  const top = [...(title || !heading.length ? [] : ['', ...heading]), ...linesOf('')];
  const lines = [
    ...frontMatter.slice(0, /^\r?\n[ \t]*\S/.test(text.slice(model.frontMatter.end).slice(0, 9)) ? -1 : undefined),
    ...top.slice(top[0] ? 0 : 1),
    ...(metadata
      ? ['', write.heading(metadata.level, metadata.heading?.text ?? '', text), ...linesOf('metadata')]
      : []),
    ...usualSections(model, (name) => isUsual(`section ${name}`)).flatMap((section) => [
      '',
      ...write.headingLike(text, section),
      ...(section.name === 'status' ? linesOf('status') : ['', 'TODO']),
    ]),
    ...linesOf(FOOTER),
  ];
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
