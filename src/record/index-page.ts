import { groupBy, memoize } from '../base/collections.js';
import { saysGenerated } from '../base/generated.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { squeeze } from '../base/prose.js';
import { type Span, trimmed } from '../base/spans.js';
import type { Format, Marker } from '../formats/format.js';
import { type Inline, type InlineLink, sliceInline } from '../formats/inline.js';
import { currentEntry, readEntries, type StatusEntry } from '../languages/en/status-entries.js';
import { statusInEnglish } from '../languages/foreign/statuses.js';
import { indexFreezesRecords } from '../languages/frozen.js';
import { mayBeRecordUrl } from '../languages/references.js';
import { WORDS } from '../languages/registry.js';
import { sectionName } from '../languages/sections.js';
import { labelIn, type ParsedDocument, parseDocument } from './document.js';
import type { IndexEntry, PageFacts, UnlinkedId } from './facts.js';
import { type LinkRole, numberIn, openingOf, roleInRow } from './index-row.js';
import { linkFacts } from './references/facts.js';
import { referencesInDocument } from './references/find.js';
import type { WrittenReference } from './references/reference.js';
import { conflictMarker } from './unreadable.js';
import { readWaivers } from './waivers.js';

/** A table row or list item that links a record. */
export interface IndexRow {
  link: InlineLink;
  /** The cells, or the item's text. */
  parts: Inline[];
  isTableRow: boolean;
  /** The cells of its table's header. */
  header: readonly Inline[];
  role: LinkRole;
  /** The name of the section that it stands in. */
  section: string;
  /** The same for the rows of one table, and the items of one list. */
  list: number;
  status?: { entry: StatusEntry; part: Inline };
}

function statusIn(part: Inline, { languages }: ParsedDocument): IndexRow['status'] {
  const tokens = statusInEnglish(sliceInline(part, 0, 500), languages, false);
  const inner = tokens[0]?.symbol === 'ASIDE' ? (tokens[0].inner ?? []) : tokens;
  const isPartial =
    /\bpart(?:ly|ial|ially)?\b|§|\bonly\b/i.test(part.visible.slice(0, 500)) ||
    inner.some(({ retires }) => retires?.partial);
  const entries = readEntries(inner, false, (offset) =>
    /^super/i.test(part.text.slice(offset - part.start)) ? { partial: false } : undefined,
  );
  const entry = currentEntry(entries);
  // A title may begin with a status word too: "Draft mode for editors".
  const isStatus =
    entry &&
    entry.kind !== 'other' &&
    (entry.bare ||
      entry.kind === 'superseded' ||
      /^\W*(?:\s[-–—(]|（)/.test(part.text.slice(entry.end - part.start))) &&
    !isPartial;
  return isStatus ? { entry, part } : undefined;
}

/** A long cell is more likely a summary, and is slow to read, so the others come first. */
function statusAmong(parts: readonly Inline[], document: ParsedDocument): IndexRow['status'] {
  const isLong = ({ text }: Inline): number => Number(text.length > 200);
  for (const part of parts.toSorted((a, b) => isLong(a) - isLong(b))) {
    const status = statusIn(part, document);
    if (status) return status;
  }
  return undefined;
}

/** The columns that may give a record's status: those headed so, or else any that is not about the work or the past. */
function statusColumns(header: readonly Inline[], { languages }: ParsedDocument): number[] {
  const columns = header
    .map((cell, column) => ({ name: labelIn(languages, cell.visible.slice(0, 60)), column }))
    .filter(({ name }) => !WORDS.labels.otherStatusColumn.test(name));
  const headed = columns.filter(({ name }) => WORDS.labels.status.test(name));
  return (headed.length ? headed : columns).map(({ column }) => column);
}

const PROSE = new LazyPattern(String.raw`\p{L}{2,}\s+\p{L}{2,}\s`, 'u');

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
    const home = parts.find((part) => part.links.some((link) => mayBeRecordUrl(link.url)));
    const link = home?.links.find(({ url }) => mayBeRecordUrl(url));
    if (!home || !link) continue;
    // In a list, prose that leads up to a link is a remark and no entry.
    if (!row && PROSE.test(whole.visible.slice(0, link.start - whole.start))) continue;
    const role = row ? roleInRow(row, home, link, WORDS.labels.decisionColumn.test(rowKind)) : 'subject';
    const candidates = row
      ? row.filter((cell, column) => cell !== home && columnsUnder(header).includes(column))
      : [sliceInline(whole, link.end - whole.start)];
    // A link to a heading may be about one part of the decision.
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

/** A plain number counts only in a column of records, since others count their rows. */
function unlinkedIds({ passages, source }: ParsedDocument, rows: readonly IndexRow[]): UnlinkedId[] {
  const linked = new Set(rows.filter(({ role }) => role === 'subject').map(({ parts }) => parts[0]));
  const tables = new Set(passages.filter(({ row }) => row && linked.has(row[0])).map(({ header }) => header));
  return passages.flatMap(({ row, header, rowKind = '', lead, listDepth, whole }) => {
    const first = row?.[0] ?? whole;
    if ((row ? lead : !listDepth) || linked.has(first) || !/\d/.test(first.text.slice(0, 30))) return [];
    const words = openingOf(first);
    const number = numberIn(words);
    const isId = !/^\W*[1-9]/.test(words) || (row && (tables.has(header) || WORDS.labels.decisionColumn.test(rowKind)));
    if (number === undefined || !isId) return [];
    return { number, text: (row ?? [whole]).slice(0, 3).map(openingOf).join(' '), ...source.rangeOf(trimmed(first)) };
  });
}

/** For each row that a merge or a paste has doubled, the first of its kind. A list by topic repeats records on purpose. */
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
    marked: pairOf(markers) !== undefined,
    hasMarkers: markers.length > 0,
    entries,
    unlinked: entries.length ? unlinkedIds(document, rows) : undefined,
    conflict: conflictMarker(document),
    freezesRecords: indexFreezesRecords(source.text),
    isGenerated: saysGenerated(source.text) || undefined,
  };
}

/** What lies between the markers, when there is exactly one of each, in order. */
export function pairOf(markers: readonly Marker[]): Span | undefined {
  const [first, second] = markers;
  const isPair = markers.length === 2 && first?.side === 'start' && second?.side === 'end';
  return isPair && !first.isAstray && !second.isAstray ? { start: first.end, end: second.start } : undefined;
}
