import { groupBy, unique } from '../base/collections.js';
import { folderOf, isWithin } from '../base/paths.js';
import type { Status } from '../languages/status.js';
import type { IndexEntry, PageFacts } from '../record/facts.js';
import { filingFolder } from './discovery/series.js';
import type { Catalogue, DecisionRecord, IndexPage } from './model.js';
import { type LinkTarget, resolveLink } from './references/links.js';

export interface LogIndex {
  page: IndexPage;
  /** `index --write` keeps it. */
  marked: boolean;
  /** `isGuess` where the link is dead, and only its number leads to the record. */
  entries: { entry: IndexEntry; record: DecisionRecord; isGuess: boolean }[];
  omitted: DecisionRecord[];
}

function recordOf(target: LinkTarget): DecisionRecord | undefined {
  return target.kind === 'record' ? target.record : target.kind === 'broken' ? target.likely : undefined;
}

export function linkedRecord(catalogue: Catalogue, from: string, url: string): DecisionRecord | undefined {
  return recordOf(resolveLink(catalogue, from, url));
}

/** The pages that list records, each with the records that it ought to list and does not. */
export function findIndexes(catalogue: Catalogue): LogIndex[] {
  const linked = new Set(
    catalogue.indexPages.flatMap((page) => page.facts.links?.map(({ url }) => linkedRecord(catalogue, page.path, url))),
  );
  const indexes = catalogue.indexPages.flatMap((page): LogIndex[] => {
    const { marked = false, entries: rows = [] } = page.facts.index ?? {};
    const entries = rows.flatMap((entry) => {
      const target = resolveLink(catalogue, page.path, entry.url);
      const record = recordOf(target);
      return record?.log.root === page.root
        ? [{ entry, record, isGuess: target.kind === 'broken' && !target.sure }]
        : [];
    });
    const listed = new Set(entries.map(({ record }) => record));
    const folders = new Set([...listed].map(filingFolder));
    const covered = catalogue.records.filter((record) =>
      marked
        ? record.log.root === page.root && isWithin(record.path, folderOf(page.path))
        : folders.has(filingFolder(record)),
    );
    // A handful of links in a long log's README is further reading, and no index.
    if (!marked && (!listed.size || listed.size * 10 < covered.length)) return [];
    const missing = covered.filter((record) => !(marked ? listed : linked).has(record));
    // A page that lists no superseded record, when several exist, leaves them out on purpose.
    const listedStatuses = new Set([...listed].map((record) => record.status));
    const leftOut = new Set<Status>(
      (['proposed', 'rejected', 'deprecated', 'superseded', 'other'] as const).filter(
        (status) =>
          !marked && !listedStatuses.has(status) && missing.filter((record) => record.status === status).length > 2,
      ),
    );
    return [{ page, marked, entries, omitted: missing.filter(({ status }) => !leftOut.has(status)) }];
  });
  const reported = new Set<DecisionRecord>();
  for (const index of indexes.filter(({ marked }) => !marked)) {
    index.omitted = index.omitted.filter((record) => !reported.has(record));
    for (const record of index.omitted) reported.add(record);
  }
  return indexes;
}

/** Whether the page gives a status, and the record plainly has another. */
export function isMisstated({ entry, record, isGuess }: LogIndex['entries'][number]): boolean {
  return !isGuess && entry.status !== undefined && ![entry.status, 'none', 'other'].includes(record.status);
}

const FEWEST_ENTRIES = 3;

/** No page with fewer links to records passes for an index below. It lists half of a folder, or of its accepted records. */
export function fewestRows({ records }: Catalogue): number {
  const listable = [...groupBy(records, ({ log }) => log.root).values()].filter(
    ({ length }) => length >= FEWEST_ENTRIES,
  );
  const expected = [...groupBy(listable.flat(), filingFolder).values()].map(
    (filed) => filed.filter(({ status }) => status === 'accepted' || status === 'none').length,
  );
  return Math.max(FEWEST_ENTRIES, expected.reduce((least, count) => Math.min(least, count), records.length) / 2);
}

/** A page outside the log is an index if it has kept up with the log so far. Many list a choice of records. */
export function indexesOn(catalogue: Catalogue, path: string, facts: PageFacts): LogIndex[] {
  if (!facts.index || facts.index.entries.length < FEWEST_ENTRIES) return [];
  const roots = unique(facts.index.entries.flatMap(({ url }) => linkedRecord(catalogue, path, url)?.log.root ?? []));
  const listing = { ...facts, index: { ...facts.index, marked: false } };
  return roots
    .flatMap((root) => findIndexes({ ...catalogue, indexPages: [{ path, root, facts: listing }] }))
    .filter(({ entries, omitted }) => {
      const listed = unique(entries.map(({ record }) => record.path)).sort();
      const skipped = omitted.filter((record) => record.path < (listed.at(-1) ?? ''));
      return listed.length >= Math.max(FEWEST_ENTRIES, omitted.length) && skipped.length * 8 <= listed.length;
    });
}
