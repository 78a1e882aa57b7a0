import { mostCommon, tally, unique } from '../../base/collections.js';
import type { Document, Passage, Section } from '../../formats/document.js';
import type { Format, Writer } from '../../formats/format.js';
import { blankFrontMatter } from '../../formats/front-matter/blank.js';
import { isForeign } from '../../languages/foreign/small-words.js';
import { isClassicSection } from '../../languages/sections.js';
import { parseDocument } from '../../record/document.js';
import { OWN_DATE, OWN_NUMBER } from '../style/own-fields.js';

function firstSkeleton({ heading }: Writer): string {
  const sections = ['Context', 'Decision', 'Consequences'].flatMap((name) => [heading(2, name), 'TODO']);
  return `${[heading(1, 'Title'), 'Date:', heading(2, 'Status'), ...sections].join('\n\n')}\n`;
}

const isFilledIn = ({ label = '' }: Passage): boolean => OWN_DATE.test(label) || OWN_NUMBER.test(label);

const FACT_OF_ONE_RECORD =
  /super|replac|relat|amend|approv|decid|decision|author|review|owner|consult|inform|contact|tag|\bby$/;

const isTopField = ({ label, section }: Passage): boolean =>
  label !== undefined && (!section.name || section.name === 'metadata');

const bodyOf = ({ name }: Section): string[] => (name === 'status' ? [] : ['', 'TODO']);

function sectionLines({ format, source: { text }, sections }: Document, isUsual: (name: string) => boolean): string[] {
  return sections
    .filter(({ name }) => name !== 'metadata' && !/^super[sc]ed|^amend|^status ./.test(name))
    .filter(({ name, parent }) => isClassicSection(name) || (isUsual(name) && !parent))
    .filter(({ name }, index, kept) => kept.findIndex((other) => other.name === name) === index)
    .flatMap((section) => ['', ...format.write.headingLike(text, section), ...bodyOf(section)]);
}

/** The label above the model's title, where that is its id. */
function labelLines({ label = '', source: { text } }: Document, title: Passage | undefined): string[] {
  const line = /^adr[-_]?\d+$/i.test(label)
    ? /^.*adr[-_]?\d+\W*?\n(?:\r?\n)?/im.exec(text.slice(0, title?.whole.start))
    : null;
  return line ? [line[0].replace(/\d+/, (digits) => 'N'.repeat(digits.length)).replace(/\r|\n$/g, '')] : [];
}

/** An empty record with the front matter, fields and sections that most of these have. */
export function skeletonLike(samples: readonly string[], format: Format): string {
  const { write } = format;
  const documents = samples.map((text) => parseDocument(text, format));
  const partsOf = ({ passages, sections }: Document): string[] =>
    unique([
      ...passages.filter(isTopField).map(({ label, kind }) => `${kind} ${label}`),
      ...sections.map(({ name }) => `section ${name}`),
    ]);
  const counts = tally(documents.flatMap(partsOf));
  const isUsual = (part: string): boolean => (counts.get(part) ?? 0) * 2 > documents.length;
  const typicality = (document: Document): number => partsOf(document).filter(isUsual).length;
  const model = documents.toReversed().toSorted((a, b) => typicality(b) - typicality(a))[0];
  if (!model) return firstSkeleton(write);

  // A value is kept only where every record has the same one, as with `parent: Decisions` or "Supersedes: none".
  const valueFor = (field: Passage): string | undefined => {
    if (!isUsual(`${field.kind} ${field.label}`)) return undefined;
    const values = documents.flatMap(
      ({ passages }) =>
        passages.find((other) => isTopField(other) && other.label === field.label)?.value.text.trim() ?? [],
    );
    const usual = mostCommon(values) ?? '';
    const isConstant =
      /^(?:none|n\/a|null|[-–—])$/i.test(usual) ||
      isForeign(usual, 'none') ||
      (values.length > 2 && values.every((value) => value === usual) && !FACT_OF_ONE_RECORD.test(field.label ?? ''));
    return isConstant && field.label !== 'status' && !/[\d\n]/.test(usual) ? usual : '';
  };
  const title = model.passages.find(({ kind }) => kind === 'title');
  const hasTitleKey = model.passages.some(({ kind, label }) => kind === 'front-matter' && label === 'title');
  const heading = title || !hasTitleKey ? [write.heading(title?.level ?? 1, 'Title', model.source.text)] : [];
  const metadata = model.sections.find(({ name }) => name === 'metadata');
  const fields = model.passages.filter(
    (passage) => isTopField(passage) && passage.kind !== 'front-matter' && passage.kind !== 'heading',
  );
  const frontMatter = blankFrontMatter(model, valueFor, isFilledIn);
  const lines = [
    ...frontMatter.slice(
      0,
      /^\r?\n[ \t]*\S/.test(model.source.text.slice(model.frontMatter.end).slice(0, 9)) ? -1 : undefined,
    ),
    ...labelLines(model, title),
    ...heading,
    ...(metadata ? ['', write.heading(metadata.level, metadata.heading?.text ?? '', model.source.text)] : []),
    ...write.blankFields(model, fields, valueFor),
    ...sectionLines(model, (name) => isUsual(`section ${name}`)),
  ];
  const text = lines.join('\n').replace(/\n{3,}/g, '\n\n');
  return `${text.trim()}\n`;
}
