import { mostCommon, tally, unique } from '../base/collections.js';
import { type Document, type Passage, parseDocument } from '../record/document.js';
import { type DataEntry, GROUPS } from '../record/front-matter/tree.js';
import { isClassicSection } from '../record/sections.js';
import { quotingOf, readData, SYNTAXES } from './front-matter.js';
import { OWN_DATE, OWN_NUMBER } from './heading.js';
import { lineAt, trimmed } from './splice.js';

const FIRST_SKELETON = [
  '# Title',
  'Date:',
  '## Status',
  ...['Context', 'Decision', 'Consequences'].flatMap((name) => [`## ${name}`, 'TODO']),
].join('\n\n');

const FILLED_IN = new RegExp(`${OWN_DATE.source}|${OWN_NUMBER.source}`);

const FACT_OF_ONE_RECORD =
  /super|replac|relat|amend|approv|decid|decision|author|review|owner|consult|inform|contact|tag|\bby$/;

/** The marks in `**Status: Accepted**` cannot close around an empty value. */
const OPENS_AROUND_VALUE = /(?<!\S)(?:[*_]{1,3}|\[)(?=\p{L}[^*_]*:$)/u;

const isTopField = ({ label, section }: Passage): boolean =>
  label !== undefined && (!section.name || section.name === 'metadata');

/** The fields of the preamble, each with the marks around it and none of its content. */
function fieldLines(
  { source: { text }, passages, blocks }: Document,
  valueFor: (field: Passage) => string | undefined,
): string[] {
  const lines: string[] = [];
  let lastBlock = -1;
  let lastLine = -1;
  for (const field of passages.filter(
    (passage) => isTopField(passage) && passage.kind !== 'front-matter' && passage.kind !== 'heading',
  )) {
    const value = valueFor(field);
    const line = lineAt(text, field.whole.start);
    const order = blocks.findLastIndex(({ start }) => start <= field.whole.start);
    const block = blocks[order];
    const isColumn = (field.row && field.row.indexOf(field.value) !== 1) || (field.row?.length ?? 0) > 2;
    if ((value === undefined && !isColumn) || !block || (isColumn && line.start === lastLine)) continue;
    if (order !== lastBlock && (!field.listDepth || !lines.length)) lines.push('');
    const head =
      field.row && order !== lastBlock
        ? /^.*\n[ \t|:-]+(?=\r?\n)/.exec(text.slice(block.start, block.end))?.[0].split(/\r?\n/)
        : undefined;
    const isHeaderRow = head && line.start <= block.start;
    if (head && !isHeaderRow) lines.push(...head);
    const label = text
      .slice(line.start === lastLine ? field.whole.start : line.start, trimmed(field.value).start)
      .trimEnd()
      .replace(OPENS_AROUND_VALUE, '');
    const hardBreak = /(?: {2}|\\|<br\s*\/?>)$/.exec(text.slice(line.start, line.end))?.[0] ?? '';
    lines.push(
      isColumn
        ? `|${'  |'.repeat(field.row?.length ?? 0)}`
        : field.row
          ? `${label} ${value} |`
          : `${label} ${value}`.trimEnd() + (value ? hardBreak : ''),
    );
    if (isHeaderRow) lines.push(head[1] ?? '');
    lastBlock = order;
    lastLine = line.start;
  }
  return lines;
}

/** The keys of the model's front matter, in their tables and their quoting. */
function frontMatterLines(
  { source: { text }, passages }: Document,
  valueFor: (field: Passage) => string | undefined,
): string[] {
  const data = readData(text);
  if (!data) return [];
  const { fence, joint, scalar } = SYNTAXES[data.syntax];
  const isToml = data.syntax === 'toml';
  const pairLine = ({ key, keyStart, value: node }: DataEntry): string[] => {
    const field = passages.find((passage) => passage.keyStart === keyStart);
    const kept = field && valueFor(field);
    if (!field || kept === undefined) return [];
    const name = /^[\w-]+$/.test(key) ? key : scalar(key, 'plain', false);
    const isBare = node?.kind === 'scalar' && node.quoting === 'plain';
    // TOML has no empty number or date, so one that will not be filled in is left out.
    if (isToml && (isBare || node?.kind === 'map') && !kept && !FILLED_IN.test(field.label ?? '')) return [];
    const isCopied =
      node && node.kind !== 'alias' && ((kept === field.value.text.trim() && kept) || (isToml && isBare));
    const copy = isCopied ? text.slice(node.start, node.end) : '';
    const empty = node?.kind === 'list' ? '[]' : scalar('', quotingOf(node), false);
    return [`${name}${joint}${copy && !copy.includes('\n') ? copy : empty}`.trimEnd()];
  };
  const isGroup = ({ key, value }: DataEntry): boolean => value?.kind === 'map' && GROUPS.test(key);
  const groupLines = ({ key, value }: DataEntry): string[] => {
    const lines = value?.kind === 'map' ? value.entries.flatMap(pairLine) : [];
    if (!lines.length) return [];
    return isToml ? ['', `[${key}]`, ...lines] : [`${key}:`, ...lines.map((line) => `  ${line}`)];
  };
  const entries = isToml
    ? data.root.entries.toSorted((a, b) => Number(isGroup(a)) - Number(isGroup(b)))
    : data.root.entries;
  const lines = [...new Map(entries.map((entry) => [entry.key, entry])).values()].flatMap((entry) =>
    isGroup(entry) ? groupLines(entry) : pairLine(entry),
  );
  return lines.length ? [fence, ...lines, fence, ''] : [];
}

function sectionLines({ source: { text }, sections }: Document, isUsual: (name: string) => boolean): string[] {
  return sections
    .filter(
      ({ name, parent }) =>
        name !== 'metadata' &&
        !/^super[sc]ed|^status ./.test(name) &&
        (isClassicSection(name) ? true : isUsual(name) && !parent),
    )
    .filter(({ name }, index, kept) => kept.findIndex((other) => other.name === name) === index)
    .flatMap(({ name, level, heading }) => {
      const line = lineAt(text, heading?.start ?? 0);
      const written = text.slice(line.start, line.end).trim();
      const lines = written.startsWith('#') ? [written] : [written, (level === 1 ? '=' : '-').repeat(written.length)];
      return ['', ...lines, ...(name === 'status' ? [] : ['', 'TODO'])];
    });
}

/** An empty record with the front matter, fields and sections that most of these have. */
export function skeletonLike(samples: readonly string[]): string {
  const documents = samples.map((text) => parseDocument(text));
  const partsOf = ({ passages, sections }: Document): string[] =>
    unique([
      ...passages.filter(isTopField).map(({ label, kind }) => `${kind} ${label}`),
      ...sections.map(({ name }) => `section ${name}`),
    ]);
  const counts = tally(documents.flatMap(partsOf));
  const isUsual = (part: string): boolean => (counts.get(part) ?? 0) * 2 > documents.length;
  const typicality = (document: Document): number => partsOf(document).filter(isUsual).length;
  const model = documents.toReversed().toSorted((a, b) => typicality(b) - typicality(a))[0];
  if (!model) return `${FIRST_SKELETON}\n`;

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
      (values.length > 2 && values.every((value) => value === usual) && !FACT_OF_ONE_RECORD.test(field.label ?? ''));
    return isConstant && field.label !== 'status' && !/[\d\n]/.test(usual) ? usual : '';
  };
  const title = model.passages.find(({ kind }) => kind === 'title');
  const hasTitleKey = model.passages.some(({ kind, label }) => kind === 'front-matter' && label === 'title');
  const heading = title || !hasTitleKey ? [`${'#'.repeat(title?.level ?? 1)} Title`] : [];
  const metadata = model.sections.find(({ name }) => name === 'metadata');
  const lines = [
    ...frontMatterLines(model, valueFor),
    ...heading,
    ...(metadata ? ['', `${'#'.repeat(metadata.level)} ${metadata.heading?.text}`] : []),
    ...fieldLines(model, valueFor),
    ...sectionLines(model, (name) => isUsual(`section ${name}`)),
  ];
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
