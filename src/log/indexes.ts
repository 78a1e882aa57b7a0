import { groupBy, tally, unique } from '../base/collections.js';
import { folderOf, isWithin, nameOf } from '../base/paths.js';
import { hasStandIn } from '../languages/record-name.js';
import { isRetired, type Status } from '../languages/status.js';
import type { IndexEntry, UnlinkedId } from '../record/facts.js';
import { filingFolder } from './discovery/series.js';
import type { Catalogue, DecisionRecord, IndexPage, Listing } from './model.js';
import { recordInNavigation } from './navigation.js';
import { type LinkTarget, resolveLink } from './references/links.js';

interface ListedRecord {
  entry: IndexEntry;
  record: DecisionRecord;
}

export interface LogIndex {
  page: IndexPage & Listing;
  /** `index --write` keeps it. */
  marked: boolean;
  /** `isGuess` where the link is dead, and only its number leads to the record. */
  entries: (ListedRecord & { isGuess: boolean })[];
  omitted: DecisionRecord[];
  /** It lists a chosen few, and so omits none. */
  isChoice?: boolean;
}

function recordOf(target: LinkTarget): DecisionRecord | undefined {
  return target.kind === 'record' ? target.record : target.kind === 'broken' ? target.likely : undefined;
}

function targetOf(catalogue: Catalogue, page: Listing, url: string): LinkTarget {
  if (!page.isNavigation) return resolveLink(catalogue, page.path, url);
  const record = recordInNavigation(catalogue, page, url);
  return record ? { kind: 'record', record, exact: true } : { kind: 'elsewhere' };
}

export function linkedRecord(catalogue: Catalogue, from: string, url: string): DecisionRecord | undefined {
  return recordOf(resolveLink(catalogue, from, url));
}

/** The records that a page or a navigation names anywhere but in the row of a superseded record, which points to its successor. */
export function recordsNamedBy(catalogue: Catalogue, page: Listing): Set<DecisionRecord | undefined> {
  const { links = [], index } = page.facts;
  const entries = index?.entries ?? [];
  const recordAt = ({ url }: { url: string }): DecisionRecord | undefined => recordOf(targetOf(catalogue, page, url));
  const superseded = entries.filter(
    (entry) => !entry.role && (entry.status ?? recordAt(entry)?.status) === 'superseded',
  );
  const pointing = new Set(superseded.map(({ line }) => line));
  return new Set([...links.filter(({ line }) => !pointing.has(line)), ...entries].map(recordAt));
}

/** Many indexes list only the decisions in force. */
export const isExpected = ({ status }: DecisionRecord): boolean => status === 'accepted' || status === 'none';

/** Beside rows that are about the records, a table of risks or tasks that cites some is no part of the index. */
function listingRows(linking: LogIndex['entries']): LogIndex['entries'] {
  const inRole = (role: IndexEntry['role']): LogIndex['entries'] => linking.filter(({ entry }) => entry.role === role);
  const reach = (rows: LogIndex['entries']): number => new Set(rows.map(({ record }) => record)).size;
  const own = inRole(undefined);
  return reach(own) >= reach(inRole('cited')) ? own : linking.filter(({ entry }) => entry.role !== 'remark');
}

/** `named` are the records that count as listed, though they may have no row. */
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
  // A draft may wait for its row as it does for its number.
  const due = catalogue.records.filter((record) => !hasStandIn(record.name));
  const covered = due.filter((record) =>
    marked
      ? record.log.root === page.root && isWithin(record.path, folderOf(page.path))
      : folders.has(filingFolder(record)),
  );
  if (marked) return { page, marked, entries, omitted: covered.filter((record) => !listed.has(record)) };
  // A handful of links in a long log's README is further reading, and no index.
  if (!listed.size || listed.size * 10 < covered.length) return [];
  const missing = covered.filter((record) => !named.has(record));
  // A page that lists no superseded record, when several exist, leaves them out on purpose.
  const listedStatuses = new Set([...listed].map((record) => record.status));
  const missed = tally(missing.map(({ status }) => status));
  const omitted = missing.filter(
    (record) => isExpected(record) || listedStatuses.has(record.status) || (missed.get(record.status) ?? 0) <= 2,
  );
  const index = { page, marked, entries, omitted };
  // One that passes over more records than it lists has chosen a few.
  return skippedBy(index) > listed.size ? { ...index, omitted: [], isChoice: true } : index;
}

/** How many records it omits that come before the last one that it lists. */
function skippedBy({ entries, omitted }: LogIndex): number {
  const last =
    entries
      .map(({ record }) => record.path)
      .sort()
      .at(-1) ?? '';
  return omitted.filter(({ path }) => path < last).length;
}

/** The pages that are an index by their name. They may share the work, so a record needs to be on only one. */
export function frontIndexes(catalogue: Catalogue): LogIndex[] {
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

/** The pages and navigations that list records, each with the records that it ought to list and does not. */
export function findIndexes(catalogue: Catalogue): LogIndex[] {
  return [...frontIndexes(catalogue), ...catalogue.listings().flatMap((listing) => indexesOn(catalogue, listing))];
}

/** Whether the page gives a status, and the record plainly has another. */
export function isMisstated({ entry, record, isGuess }: LogIndex['entries'][number]): boolean {
  return !isGuess && entry.status !== undefined && ![entry.status, 'none', 'other'].includes(record.status);
}

/** The row that has the record's id, and no link. */
export function unlinkedRow({ page }: LogIndex, { number }: DecisionRecord): UnlinkedId | undefined {
  return page.facts.index?.unlinked?.find((row) => row.number === number);
}

const stageOf = (status: Status): number => (isRetired(status) ? 2 : Number(status === 'accepted'));

/** A row that has fallen behind is stale. One that is further on than its record was written so, and may be the true one. */
export function isAhead({ entry, record }: ListedRecord): boolean {
  return entry.status !== undefined && stageOf(entry.status) > stageOf(record.status);
}

const FEWEST_ENTRIES = 3;

/** No page with fewer links to records passes for an index below. It lists half of a folder, or of its accepted records. */
export function fewestRows({ records }: Catalogue): number {
  const listable = [...groupBy(records, ({ log }) => log.root).values()].filter(
    ({ length }) => length >= FEWEST_ENTRIES,
  );
  const expected = [...groupBy(listable.flat(), filingFolder).values()].map((filed) => filed.filter(isExpected).length);
  return Math.max(FEWEST_ENTRIES, expected.reduce((least, count) => Math.min(least, count), records.length) / 2);
}

const FEWEST_ON_ANY_PAGE = 4;
const NAMED_FOR_RECORDS = /(?<![a-z])(?:adrs?|decisions?)(?![a-z])/i;

/** A page on some other matter may well cite all of a young log, or of one folder, so it has to list much of the whole log. */
function isMeantAsIndex(
  { records }: Catalogue,
  { path, root, isNavigation }: LogIndex['page'],
  listed: number,
): boolean {
  const isInLog = root ? isWithin(path, root) : !path.includes('/');
  if (isNavigation || isInLog || NAMED_FOR_RECORDS.test(nameOf(path))) return true;
  const expected = records.filter((record) => record.log.root === root && isExpected(record));
  return listed >= Math.max(FEWEST_ON_ANY_PAGE, expected.length / 2);
}

/** Any other page, and a navigation, is an index if it has kept up with the log so far. Many list a choice of records. */
export function indexesOn(catalogue: Catalogue, listing: Listing): LogIndex[] {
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
