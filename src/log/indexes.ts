import { groupBy, tally, unique } from '../base/collections.js';
import { folderOf, isWithin, nameOf } from '../base/paths.js';
import { NAMED_FOR_RECORDS } from '../languages/en/log-words.js';
import { hasNumberPlaceholder } from '../languages/record-name.js';
import { isRetired, type Status } from '../languages/status.js';
import type { IndexEntry, UnlinkedId } from '../record/facts.js';
import { filingFolder } from './discovery/series.js';
import type { Catalogue, DecisionRecord, IndexPage, ListingFile } from './model.js';
import { recordInNavigation } from './navigation.js';
import { type LinkTarget, resolveLink } from './references/links.js';

interface RowWithRecord {
  entry: IndexEntry;
  record: DecisionRecord;
}

export interface LogIndex {
  page: IndexPage & ListingFile;
  /** True if the page has index markers, so `index --write` maintains it. */
  marked: boolean;
  /**
   * The rows of the index. `isGuess` is true if the link is dead and the record was only guessed, as from its number.
   */
  entries: (RowWithRecord & { isGuess: boolean })[];
  omitted: DecisionRecord[];
  /** True if the page deliberately lists only a selection of records, so none counts as omitted. */
  isChoice?: boolean;
}

function recordOf(target: LinkTarget): DecisionRecord | undefined {
  return target.kind === 'record' ? target.record : target.kind === 'broken' ? target.likely : undefined;
}

function targetOf(catalogue: Catalogue, page: ListingFile, url: string): LinkTarget {
  if (!page.isNavigation) return resolveLink(catalogue, page.path, url);
  const record = recordInNavigation(catalogue, page, url);
  return record ? { kind: 'record', record, exact: true } : { kind: 'elsewhere' };
}

export function linkedRecord(catalogue: Catalogue, from: string, url: string): DecisionRecord | undefined {
  return recordOf(resolveLink(catalogue, from, url));
}

/**
 * Returns the records that a page or a navigation links to. Other links in the row of a superseded record are ignored,
 * because they only point to its successor.
 */
export function recordsNamedBy(catalogue: Catalogue, page: ListingFile): Set<DecisionRecord | undefined> {
  const { links = [], index } = page.facts;
  const entries = index?.entries ?? [];
  const recordAt = ({ url }: { url: string }): DecisionRecord | undefined => recordOf(targetOf(catalogue, page, url));
  const superseded = entries.filter(
    (entry) => !entry.role && (entry.status ?? recordAt(entry)?.status) === 'superseded',
  );
  const pointing = new Set(superseded.map(({ line }) => line));
  return new Set([...links.filter(({ line }) => !pointing.has(line)), ...entries].map(recordAt));
}

/** True if any index should list this record. Many indexes list only the decisions in force. */
export const isExpectedInIndex = ({ status }: DecisionRecord): boolean => status === 'accepted' || status === 'none';

/**
 * Picks the rows that make up the index. If the page has enough rows about the records themselves, rows that only cite
 * a record, as in a table of risks or tasks, are dropped.
 */
function listingRows(linking: LogIndex['entries']): LogIndex['entries'] {
  const inRole = (role: IndexEntry['role']): LogIndex['entries'] => linking.filter(({ entry }) => entry.role === role);
  const countRecords = (rows: LogIndex['entries']): number => new Set(rows.map(({ record }) => record)).size;
  const own = inRole(undefined);
  return countRecords(own) >= countRecords(inRole('cited'))
    ? own
    : linking.filter(({ entry }) => entry.role !== 'remark');
}

/**
 * Reads a page as an index, or returns `[]` if it is not one. The records in `named` count as listed even without a
 * row.
 */
function readIndex(catalogue: Catalogue, page: LogIndex['page'], named: Set<unknown>, marked: boolean): LogIndex | [] {
  if (page.facts.index?.isGenerated && !marked) return [];
  const linking = (page.facts.index?.entries ?? []).flatMap((entry) => {
    const target = targetOf(catalogue, page, entry.url);
    const record = recordOf(target);
    return record?.log.root === page.root ? [{ entry, record, isGuess: target.kind === 'broken' && !target.sure }] : [];
  });
  const entries = listingRows(linking);
  const listed = new Set(entries.map(({ record }) => record));
  const folders = new Set([...listed].map(filingFolder));
  // A draft need not be listed until it has a number.
  const due = catalogue.records.filter((record) => !hasNumberPlaceholder(record.name));
  const covered = due.filter((record) =>
    marked
      ? record.log.root === page.root && isWithin(record.path, folderOf(page.path))
      : folders.has(filingFolder(record)),
  );
  if (marked) return { page, marked, entries, omitted: covered.filter((record) => !listed.has(record)) };
  // A page that lists less than a tenth of the records is not an index. Its links are only further reading.
  if (!listed.size || listed.size * 10 < covered.length) return [];
  const missing = covered.filter((record) => !named.has(record));
  // If the page lists no record of some status, such as superseded, although several exist, assume that this is
  // deliberate.
  const listedStatuses = new Set([...listed].map((record) => record.status));
  const missed = tally(missing.map(({ status }) => status));
  const omitted = missing.filter(
    (record) => isExpectedInIndex(record) || listedStatuses.has(record.status) || (missed.get(record.status) ?? 0) <= 2,
  );
  const index = { page, marked, entries, omitted };
  // A page that skips more records than it lists is a deliberate selection.
  return skippedBy(index) > listed.size ? { ...index, omitted: [], isChoice: true } : index;
}

/** Counts the omitted records whose paths sort before the last record that the index lists. */
function skippedBy({ entries, omitted }: LogIndex): number {
  const last =
    entries
      .map(({ record }) => record.path)
      .sort()
      .at(-1) ?? '';
  return omitted.filter(({ path }) => path < last).length;
}

/**
 * Reads the pages whose file name marks them as an index, such as a README. Several may share one log, so a record
 * needs to be on only one of them.
 */
export function indexesByFileName(catalogue: Catalogue): LogIndex[] {
  const named = new Set(catalogue.indexPages.flatMap((page) => [...recordsNamedBy(catalogue, page)]));
  const indexes = catalogue.indexPages.flatMap((page) =>
    readIndex(catalogue, page, named, page.facts.index?.marked ?? false),
  );
  const reported = new Set<DecisionRecord>();
  for (const index of indexes.filter(({ marked }) => !marked)) {
    index.omitted = index.omitted.filter((record) => !reported.has(record));
    for (const record of index.omitted) reported.add(record);
  }
  return indexes;
}

/** Returns all pages and navigations that list records, each with the records that it should list and does not. */
export function findIndexes(catalogue: Catalogue): LogIndex[] {
  return [...indexesByFileName(catalogue), ...catalogue.listings().flatMap((listing) => indexesOn(catalogue, listing))];
}

/** True if the row gives a status and the record clearly has a different one. */
export function isMisstated({ entry, record, isGuess }: LogIndex['entries'][number]): boolean {
  return !isGuess && entry.status !== undefined && ![entry.status, 'none', 'other'].includes(record.status);
}

/** Returns the row that has the record's id without a link, if there is one. */
export function unlinkedRow({ page }: LogIndex, { number }: DecisionRecord): UnlinkedId | undefined {
  return page.facts.index?.unlinked?.find((row) => row.number === number);
}

const stageOf = (status: Status): number => (isRetired(status) ? 2 : Number(status === 'accepted'));

/**
 * True if the row's status is at a later stage (proposed, accepted, retired) than the record's. A row that lags behind
 * is merely stale, but one that is ahead was written on purpose and may be right.
 */
export function isAhead({ entry, record }: RowWithRecord): boolean {
  return entry.status !== undefined && stageOf(entry.status) > stageOf(record.status);
}

const FEWEST_ENTRIES = 3;

/**
 * Returns the minimum number of links to records that a page needs before `indexesOn` can take it for an index. An
 * index lists at least half of the accepted records of a folder.
 */
export function fewestRows({ records }: Catalogue): number {
  const listable = [...groupBy(records, ({ log }) => log.root).values()].filter(
    ({ length }) => length >= FEWEST_ENTRIES,
  );
  const expected = [...groupBy(listable.flat(), filingFolder).values()].map(
    (filed) => filed.filter(isExpectedInIndex).length,
  );
  return Math.max(FEWEST_ENTRIES, expected.reduce((least, count) => Math.min(least, count), records.length) / 2);
}

const FEWEST_ON_ANY_PAGE = 4;

/**
 * True if the page is meant as an index, judging by its place, its name or how much it lists. An unrelated page may
 * cite every record of a small log or folder, so it must list much of the whole log.
 */
function isMeantAsIndex(
  { records }: Catalogue,
  { path, root, isNavigation }: LogIndex['page'],
  listed: number,
): boolean {
  const isInLog = root ? isWithin(path, root) : !path.includes('/');
  if (isNavigation || isInLog || NAMED_FOR_RECORDS.test(nameOf(path))) return true;
  const expected = records.filter((record) => record.log.root === root && isExpectedInIndex(record));
  return listed >= Math.max(FEWEST_ON_ANY_PAGE, expected.length / 2);
}

/**
 * Reads a navigation, or a page that is not named like an index, as an index of each log that it lists almost without
 * gaps. The test is strict because many such pages list only a selection.
 */
export function indexesOn(catalogue: Catalogue, listing: ListingFile): LogIndex[] {
  if ((listing.facts.index?.entries.length ?? 0) < FEWEST_ENTRIES) return [];
  const named = recordsNamedBy(catalogue, listing);
  return unique([...named].flatMap((record) => record?.log.root ?? []))
    .flatMap((root) => readIndex(catalogue, { ...listing, root }, named, false))
    .filter((index) => {
      const listed = new Set(index.entries.map(({ record }) => record)).size;
      return (
        !index.isChoice &&
        listed >= Math.max(FEWEST_ENTRIES, index.omitted.length) &&
        skippedBy(index) * 8 <= listed &&
        isMeantAsIndex(catalogue, index.page, listed)
      );
    });
}
