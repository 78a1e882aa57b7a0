import { once, unique } from '../../base/collections.js';
import { linkedPath } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { squeeze } from '../../base/prose.js';
import { applySplices, type Span } from '../../base/spans.js';
import { type Inline, type InlineLink, labelOf, plainText } from '../../formats/inline.js';
import { formatOf } from '../../formats/registry.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { STATUSES } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import { linkedRecord } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import type { RecordFacts } from '../../record/facts.js';
import { readRecord } from '../../record/read.js';
import { commonLanguage, type Language } from '../style/language.js';

// Finds text that a person added to a generated index. Text counts as generated if it consists of the index's headings,
// status words, and the current or past ids, titles and statuses of the records.

/** The sources from which the words of a previously generated index may have come. */
export interface IndexWordSources {
  /** The logs after the edit, then the logs before it. */
  versions: readonly LogSet[];
  /** Returns the committed versions of a file. Undefined outside a git repository. */
  committed(path: string): Buffer[] | undefined;
}

const WORD = /[\p{L}\p{M}\p{N}]+|\p{Extended_Pictographic}/gu;

const wordsIn = (text: string): string[] => text.normalize('NFC').toLowerCase().match(WORD) ?? [];

/** True if `text` uses only words from `known`. Non-ASCII words may be joined without spaces, as in Japanese. */
function isMadeOf(text: string, known: readonly string[]): boolean {
  const words = new Set(known.flatMap(wordsIn));
  const others = wordsIn(text).filter((word) => !words.has(word));
  if (!others.length) return true;
  const pieces = [...words].filter((word) => word > '~').sort((a, b) => b.length - a.length);
  return others.join('').replace(new RegExp(pieces.map(escapeRegExp).join('|'), 'g'), '') === '';
}

const RELATION_LABELS = ['superseded by', 'superseded in part by', 'amended by'] as const;

const statusWordsOf = (language: Language): string[] => [
  ...STATUSES.map((status) => language.status(status, status)),
  ...RELATION_LABELS.map(language.label),
  ...[language.successor, language.joint, language.index.uncertain, 'or'],
];

/** True if the cell has a comment, an image or struck-through words. A generated cell never has these. */
const hidesText = ({ text, visible }: Inline): boolean =>
  [...text.matchAll(WORD)].some(({ index }) => visible[index] === ' ');

function recordsAt(page: string, { url }: InlineLink, { versions }: IndexWordSources): DecisionRecord[] {
  return versions.flatMap((logs) => linkedRecord(logs, page, url) ?? []);
}

/**
 * Returns a cell's text without its links to records. Undefined if the cell has a link or hidden text that a generated
 * index would not contain.
 */
function textWithoutRecordLinks(page: string, cell: Inline, origins: IndexWordSources): string | undefined {
  const isId = (link: InlineLink): boolean => {
    const records = recordsAt(page, link, origins);
    const ids = ['adr', pathOfUrl(link.url), ...records.map(idOf)];
    const address = cell.text.slice(link.start - cell.start, link.end - cell.start).replace(labelOf(cell, link), '');
    return (
      (records.length > 0 || !isExternalUrl(link.url)) &&
      !/"|#\w/.test(address) &&
      isMadeOf(labelOf(cell, link).replace(/\d+/, ''), [...ids, ...ids.map((id) => id.replace(/\d+/, ''))])
    );
  };
  // A bare URL is parsed as a link too. Treat it as ordinary text.
  const bare = cell.links.filter((link) => labelOf(cell, link) === link.url);
  const hasOnlyExpectedMarkup = !hidesText(cell) && cell.links.every((link) => bare.includes(link) || isId(link));
  return hasOnlyExpectedMarkup ? plainText({ ...cell, links: bare }) : undefined;
}

/** Returns the cells of this row that contain text added by a person, and the record that the row lists. */
function addedCells(
  page: string,
  row: readonly Inline[],
  statusWords: string[],
  origins: IndexWordSources,
): { cells: Inline[]; record?: DecisionRecord } {
  const [idCell, titleCell, statusCell] = row as [Inline, Inline, Inline];
  const own = idCell.links[0] as InlineLink;
  const records = recordsAt(page, own, origins);
  const paths = unique([linkedPath(page, pathOfUrl(own.url)), ...records.map(({ path }) => path)]);
  const earlier = once(() =>
    paths.flatMap((path) => origins.committed(path)?.map((bytes) => readRecord(bytes, formatOf(path))) ?? []),
  );
  const isGenerated = (cell: Inline, known: readonly string[], saidIn: (facts: RecordFacts) => string[]): boolean => {
    const words = textWithoutRecordLinks(page, cell, origins);
    return (
      words !== undefined &&
      (isMadeOf(words, known) || earlier().some((facts) => isMadeOf(words, [...known, ...saidIn(facts)])))
    );
  };
  const statusesIn = ({ statuses = [] }: RecordFacts): string[] => statuses.map(({ text }) => text);
  const titles = [pathOfUrl(own.url), ...records.flatMap((record) => [record.title, idOf(record)])];
  const statuses = [...statusWords, ...records.flatMap(({ facts }) => statusesIn(facts))];
  const cells = [
    isGenerated(idCell, [], () => []) ? [] : idCell,
    isGenerated(titleCell, titles, ({ title = '', headingId }) => [title, headingId?.text ?? '']) ? [] : titleCell,
    isGenerated(statusCell, statuses, statusesIn) ? [] : statusCell,
  ].flat();
  return { cells, record: records.find((record) => origins.versions[0]?.byPath.get(record.path) === record) };
}

/**
 * Finds the text that a person may have added to the index block. `titles` has the edited title cells, which can be
 * kept, by record path. `lost` is the first added text that regenerating the block would delete.
 */
export function addedText(
  page: string,
  text: string,
  block: Span,
  origins: IndexWordSources,
): { lost?: string; titles: Map<string, string> } {
  const titles = new Map<string, string>();
  const format = formatOf(page);
  const rows = parseDocument(text, format).passages.flatMap(({ row, lead, whole: { start } }) =>
    row?.length === 3 && !lead && row[0]?.links.length === 1 && start >= block.start && start < block.end ? [row] : [],
  );
  const roots = origins.versions.flatMap(({ logs }) => logs.map(({ records }) => records));
  const languages = [[], ...roots].map(commonLanguage);
  const frame = languages.flatMap(({ index }) => [...index.groups, ...format.write.table(index.columns, [])]);
  const cuts = rows.flat().map(({ start, text }) => ({ start, end: start + text.length, text: '' }));
  const line = applySplices(text.slice(0, block.end), cuts)
    .slice(block.start)
    .split('\n')
    .find((one) => wordsIn(one).length > 0 && !isMadeOf(one, frame));
  if (line !== undefined) return { lost: line, titles };
  const statusWords = languages.flatMap(statusWordsOf);
  for (const row of rows) {
    const { cells, record } = addedCells(page, row, statusWords, origins);
    for (const cell of cells) {
      if (cell !== row[1] || !record || titles.has(record.path)) return { lost: cell.text, titles };
      titles.set(record.path, squeeze(cell.text));
    }
  }
  return { titles };
}
