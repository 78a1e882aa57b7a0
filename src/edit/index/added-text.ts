import { linkedPath } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { applySplices, type Span } from '../../base/spans.js';
import { type Inline, type InlineLink, labelOf, plainText } from '../../formats/inline.js';
import { formatOf } from '../../formats/registry.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { STATUSES } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import { resolveLink } from '../../log/links.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { commonLanguage, type Language } from '../style/language.js';

// Tells what a person wrote in a generated index from what we wrote there. Our words are the headings, the status words,
// and what a record says or once said of itself.

/** Where the words of an earlier index can have come from. */
export interface Origins {
  /** The logs after the edit, and before it. */
  versions: readonly LogSet[];
  /** Whether a committed version of the file had these words. */
  everHeld(path: string, words: string): boolean;
}

const WORD = /[\p{L}\p{M}\p{N}]+|\p{Extended_Pictographic}/gu;

const wordsIn = (text: string): string[] => text.normalize('NFC').toLowerCase().match(WORD) ?? [];

/** Some languages join the known words with no space. */
function isMadeOf(text: string, known: readonly string[]): boolean {
  const words = new Set(known.flatMap(wordsIn));
  const others = wordsIn(text).filter((word) => !words.has(word));
  if (!others.length) return true;
  const pieces = [...words].filter((word) => word > '~').sort((a, b) => b.length - a.length);
  return others.join('').replace(new RegExp(pieces.map(escapeRegExp).join('|'), 'g'), '') === '';
}

const statusWordsOf = (language: Language): string[] => [
  ...STATUSES.map((status) => language.status(status, status)),
  ...[language.successor, language.joint, language.label('superseded in part by'), language.label('amended by'), 'or'],
];

/** True if the cell has a comment, an image or struck words, none of which we write. */
const hidesText = ({ text, visible }: Inline): boolean =>
  [...text.matchAll(WORD)].some(({ index }) => visible[index] === ' ');

function recordsAt(page: string, { url }: InlineLink, { versions }: Origins): DecisionRecord[] {
  return versions.flatMap((logs) => {
    const target = resolveLink(logs, page, url);
    return target.kind === 'record' ? target.record : (target.kind === 'broken' && target.likely) || [];
  });
}

/** The first cell of this row that holds more than we would have put there. */
function addedCell(page: string, row: readonly Inline[], statusWords: string[], origins: Origins): Inline | undefined {
  const [idCell, titleCell, statusCell] = row as [Inline, Inline, Inline];
  const own = idCell.links[0] as InlineLink;
  const records = recordsAt(page, own, origins);
  const isId = (cell: Inline, link: InlineLink): boolean => {
    const ids = ['adr', pathOfUrl(link.url), ...recordsAt(page, link, origins).map(idOf)];
    const isToRecord = !isExternalUrl(link.url) || recordsAt(page, link, origins).length > 0;
    return (
      isToRecord &&
      isMadeOf(labelOf(cell, link).replace(/\d+/, ''), [...ids, ...ids.map((id) => id.replace(/\d+/, ''))])
    );
  };
  const paths = [linkedPath(page, pathOfUrl(own.url)), ...records.map(({ path }) => path)];
  const isOurs = (cell: Inline, known: readonly string[]): boolean => {
    const words = plainText({ ...cell, links: [] });
    return (
      !hidesText(cell) &&
      cell.links.every((link) => isId(cell, link)) &&
      (isMadeOf(words, known) || (cell !== idCell && paths.some((path) => origins.everHeld(path, words))))
    );
  };
  const titles = [pathOfUrl(own.url), ...records.flatMap((record) => [record.title, idOf(record)])];
  const statuses = records.flatMap(({ statement, conflict }) => [statement?.text ?? '', conflict?.text ?? '']);
  if (!isOurs(idCell, [])) return idCell;
  if (!isOurs(titleCell, titles)) return titleCell;
  return isOurs(statusCell, [...statusWords, ...statuses]) ? undefined : statusCell;
}

/** The first line or cell in the block that a person must have written. */
export function addedText(page: string, text: string, block: Span, origins: Origins): string | undefined {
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
  if (line !== undefined) return line;
  const statusWords = languages.flatMap(statusWordsOf);
  for (const row of rows) {
    const cell = addedCell(page, row, statusWords, origins);
    if (cell) return cell.text;
  }
  return undefined;
}
