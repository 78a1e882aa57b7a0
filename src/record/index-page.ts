import { groupBy, memoize } from '../base/collections.js';
import { saysGenerated } from '../base/generated.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { squeeze } from '../base/prose.js';
import { type Span, trimmed } from '../base/spans.js';
import type { Format, IndexMarker } from '../formats/format.js';
import { type Inline, type InlineLink, sliceInline } from '../formats/inline.js';
import { LIMITS_TO_PART, STARTS_LIKE_SUPERSEDED } from '../languages/en/record-words.js';
import { currentEntry, readEntries, type StatusEntry } from '../languages/en/status-entries.js';
import { statusInEnglish } from '../languages/foreign/statuses.js';
import { indexFreezesRecords } from '../languages/frozen.js';
import { mayBeRecordUrl } from '../languages/references.js';
import { WORDS } from '../languages/registry.js';
import { sectionName } from '../languages/sections.js';
import { labelIn, type ParsedDocument, parseDocument } from './document.js';
import type { IndexEntry, PageFacts, UnlinkedId } from './facts.js';
import { type LinkRole, leadingTextOf, numberIn, roleInRow } from './index-row.js';
import { linkFacts } from './references/facts.js';
import { referencesInDocument } from './references/find.js';
import type { WrittenReference } from './references/reference.js';
import { conflictMarker } from './unreadable.js';
import { readWaivers } from './waivers.js';

/** A table row or list item that links to a record. */
export interface IndexRow {
  link: InlineLink;
  /** The cells of a table row, or the text of a list item. */
  parts: Inline[];
  isTableRow: boolean;
  /** The header cells of the row's table. Empty for a list item. */
  header: readonly Inline[];
  role: LinkRole;
  /** The name of the section that contains the row. */
  section: string;
  /** Identifies the table or list: all rows of one table, or all items of one list, have the same number. */
  list: number;
  status?: { entry: StatusEntry; part: Inline };
}

function statusIn(part: Inline, { languages }: ParsedDocument): IndexRow['status'] {
  const tokens = statusInEnglish(sliceInline(part, 0, 500), languages, false);
  const inner = tokens[0]?.symbol === 'ASIDE' ? (tokens[0].inner ?? []) : tokens;
  const isPartial = LIMITS_TO_PART.test(part.visible.slice(0, 500)) || inner.some(({ retires }) => retires?.partial);
  const entries = readEntries(inner, false, (offset) =>
    STARTS_LIKE_SUPERSEDED.test(part.text.slice(offset - part.start)) ? { partial: false } : undefined,
  );
  const entry = currentEntry(entries);
  // A title may start with a status word too, as in "Draft mode for editors", so check what follows the word.
  const isStatus =
    entry &&
    entry.kind !== 'other' &&
    (entry.bare ||
      entry.kind === 'superseded' ||
      /^\W*(?:\s[-–—(]|（)/.test(part.text.slice(entry.end - part.start))) &&
    !isPartial;
  return isStatus ? { entry, part } : undefined;
}

/**
 * Returns the first status found in the cells. Long cells are tried last: they are usually summaries, and slow to
 * parse.
 */
function statusAmong(parts: readonly Inline[], document: ParsedDocument): IndexRow['status'] {
  const isLong = ({ text }: Inline): number => Number(text.length > 200);
  for (const part of parts.toSorted((a, b) => isLong(a) - isLong(b))) {
    const status = statusIn(part, document);
    if (status) return status;
  }
  return undefined;
}

/**
 * Returns the indexes of the columns that may give a record's status: those headed "Status", or else all columns.
 * Columns about the implementation or an earlier status are left out.
 */
function statusColumns(header: readonly Inline[], { languages }: ParsedDocument): number[] {
  const columns = header
    .map((cell, column) => ({ name: labelIn(languages, cell.visible.slice(0, 60)), column }))
    .filter(({ name }) => !WORDS.labels.otherStatusColumn.test(name));
  const headed = columns.filter(({ name }) => WORDS.labels.status.test(name));
  return (headed.length ? headed : columns).map(({ column }) => column);
}

const HAS_PROSE = new LazyPattern(String.raw`\p{L}{2,}\s+\p{L}{2,}\s`, 'u');

export function readIndexRows(document: ParsedDocument): IndexRow[] {
  const { passages } = document;
  const rows: IndexRow[] = [];
  const title = passages.find(({ kind }) => kind === 'title');
  const columnsUnder = memoize((header: Inline[]) => statusColumns(header, document));
  let list = 0;
  for (const { row, header = [], rowKind = '', whole, listDepth, lead, section } of passages) {
    if (!row && !listDepth) list++;
    if (row ? lead : !listDepth) continue;
    const parts = row ?? [whole];
    const linkCell = parts.find((part) => part.links.some((link) => mayBeRecordUrl(link.url)));
    const link = linkCell?.links.find(({ url }) => mayBeRecordUrl(url));
    if (!linkCell || !link) continue;
    // A list item with prose before its link is a remark, and not an index entry.
    if (!row && HAS_PROSE.test(whole.visible.slice(0, link.start - whole.start))) continue;
    const role = row ? roleInRow(row, linkCell, link, WORDS.labels.decisionColumn.test(rowKind)) : 'subject';
    const candidates = row
      ? row.filter((cell, column) => cell !== linkCell && columnsUnder(header).includes(column))
      : [sliceInline(whole, link.end - whole.start)];
    // A link to a heading may be about only one part of the decision, so do not read a status for it.
    const status = role === 'subject' && !/.#./.test(link.url) ? statusAmong(candidates, document) : undefined;
    const name = section.name || sectionName(title?.whole.text ?? '');
    rows.push({
      link,
      parts,
      isTableRow: Boolean(row),
      header,
      role,
      section: name,
      list: listDepth > 1 ? -(lead?.whole.start ?? 0) : list,
      status,
    });
  }
  return rows;
}

/**
 * Finds the rows that start with a record's id but do not link to it. A bare number such as "3" counts only in a column
 * of records, because other tables number their rows.
 */
function unlinkedIds({ passages, source }: ParsedDocument, rows: readonly IndexRow[]): UnlinkedId[] {
  const linked = new Set(rows.filter(({ role }) => role === 'subject').map(({ parts }) => parts[0]));
  const tables = new Set(passages.filter(({ row }) => row && linked.has(row[0])).map(({ header }) => header));
  return passages.flatMap(({ row, header, rowKind = '', lead, listDepth, whole }) => {
    const first = row?.[0] ?? whole;
    if ((row ? lead : !listDepth) || linked.has(first) || !/\d/.test(first.text.slice(0, 30))) return [];
    const words = leadingTextOf(first);
    const number = numberIn(words);
    const isId = !/^\W*[1-9]/.test(words) || (row && (tables.has(header) || WORDS.labels.decisionColumn.test(rowKind)));
    if (number === undefined || !isId) return [];
    return {
      number,
      text: (row ?? [whole]).slice(0, 3).map(leadingTextOf).join(' '),
      ...source.rangeOf(trimmed(first)),
    };
  });
}

/**
 * Maps each duplicate row, as left by a merge or a paste, to its first occurrence. Only rows of the same list are
 * compared, because a page that lists records by topic repeats them on purpose.
 */
function repeatsAmong(rows: readonly IndexRow[]): Map<IndexRow, IndexRow> {
  const repeats = new Map<IndexRow, IndexRow>();
  const opening = ({ parts, link }: IndexRow): string =>
    squeeze(parts.map(({ start, text }) => text.slice(0, Math.max(0, link.end - start))).join(' '));
  for (const [first, ...others] of groupBy(rows, (row) => `${row.list} ${row.link.url} ${opening(row)}`).values()) {
    const otherLinks = ({ parts }: IndexRow): string =>
      parts
        .flatMap(({ links }) => links.map(({ url }) => url))
        .slice(1, 2)
        .join();
    for (const row of others)
      if (first && (row.status || otherLinks(row) === otherLinks(first))) repeats.set(row, first);
  }
  return repeats;
}

export function readIndexPage(text: string, format: Format): PageFacts {
  const document = parseDocument(text, format);
  return readPage(document, referencesInDocument(document));
}

export function readPage(document: ParsedDocument, references: readonly WrittenReference[]): PageFacts {
  return { ...linkFacts(document, references), waivers: readWaivers(document), index: indexFacts(document) };
}

export function indexFacts(document: ParsedDocument): PageFacts['index'] {
  const { format, source } = document;
  const rows = readIndexRows(document);
  const repeated = repeatsAmong(rows.filter(({ role }) => role === 'subject'));
  const entries = rows.map((row): IndexEntry => {
    const [{ link, status, role }, first] = [row, repeated.get(row)];
    return {
      url: link.url,
      ...source.rangeOf(link),
      ...(status && { status: status.entry.kind }),
      ...(role !== 'subject' && { role }),
      ...(first && { repeats: source.rangeOf(first.link) }),
    };
  });
  const markers = format.indexMarkers(document);
  return {
    marked: spanBetweenMarkers(markers) !== undefined,
    hasMarkers: markers.length > 0,
    entries,
    unlinked: entries.length ? unlinkedIds(document, rows) : undefined,
    conflict: conflictMarker(document),
    freezesRecords: indexFreezesRecords(source.text),
    isGenerated: saysGenerated(source.text) || undefined,
  };
}

/** Returns the span between the index markers, if there is exactly one start marker followed by one end marker. */
export function spanBetweenMarkers(markers: readonly IndexMarker[]): Span | undefined {
  const [first, second] = markers;
  const isPair = markers.length === 2 && first?.side === 'start' && second?.side === 'end';
  return isPair && !first.isMisplaced && !second.isMisplaced ? { start: first.end, end: second.start } : undefined;
}
