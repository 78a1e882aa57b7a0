import { groupBy, memoize, once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { DEFAULT_EXTENSION, formatOf, UNPARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { counterpartLog, documentsOnlyIn, isMostlySameText, titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecord } from '../../record/read.js';
import { textIn, textsIn } from '../../repo/tree.js';
import type { Version } from '../read/versions.js';

// Matches records across versions. A renamed, retitled, renumbered, converted or moved record is still the same record.

/** The records of an earlier version, matched with the files of a later one. */
export interface Lineage {
  /** Maps each current record to its earlier version. */
  former: Map<DecisionRecord, DecisionRecord>;
  /** The earlier records that were deleted or are no longer read as records. */
  removed: DecisionRecord[];
  /** The current path of an earlier record, which may now be an ordinary page. Undefined if it was deleted. */
  pathNow(earlier: DecisionRecord): string | undefined;
  /** The earlier path of a record or an index page. */
  pathBefore(path: string): string;
  /** True if a new record already existed as a page, in another format or in a folder that is not a log. */
  wasPage(record: DecisionRecord): boolean;
}

/** A record, or any other document. */
type RecordOrDocument = DecisionRecord | { path: string };

/** How many other records are read to learn which phrases all records of a log share. */
const TEMPLATE_SAMPLE = 6;

/** Returns a test for whether an earlier record and a file of the later version have mostly the same text. */
export function textComparer(before: Version, now: Version): (earlier: DecisionRecord, path: string) => boolean {
  const readNow = memoize((path: string) => textIn(now.tree, path));
  const readBefore = memoize((earlier: DecisionRecord) => {
    const others = earlier.log.records.filter((other) => other !== earlier);
    const kept = others.filter(({ path }) => now.logs.byPath.has(path));
    // Include the template files: authors usually delete their prompts, so older records do not have them.
    const templateFiles = before.logs.templates.slice(0, TEMPLATE_SAMPLE);
    const sample = (kept.length ? kept : others).slice(-TEMPLATE_SAMPLE).map(({ path }) => path);
    const template = new Map(textsIn(before.tree, [...templateFiles, ...sample]));
    return { text: textIn(before.tree, earlier.path), template: [...template.values()] };
  });
  return (earlier, path) => isMostlySameText(readBefore(earlier).text, readNow(path), readBefore(earlier).template);
}

const stemOf = ({ path }: RecordOrDocument): string =>
  nameAtPath(path.replace(UNPARSED_EXTENSION, `.${DEFAULT_EXTENSION}`)).stem.toLowerCase();

const documentsOf = ({ logs }: Version, other: Version): RecordOrDocument[] =>
  documentsOnlyIn(logs.tree, [other.logs.tree]).map((path) => ({ path }));

/**
 * Matches the `gone` records with the new files in `came`. Several records may match one page (they were merged into
 * it), but only one may match a record.
 */
function matchMovedRecords<Came extends RecordOrDocument>(
  before: Version,
  now: Version,
  gone: readonly DecisionRecord[],
  came: readonly Came[],
): Map<DecisionRecord, Came> {
  const homeOf = memoize((log: DecisionRecord['log']) => counterpartLog(log, before.logs) ?? log);
  const pageTitles = once(() => {
    const paths = came.map(({ path }) => path);
    const titleOf = (path: string, text: string): string => readRecord(Buffer.from(text), formatOf(path)).title ?? '';
    return new Map(Array.from(textsIn(now.tree, paths), ([path, text]) => [path, titleOf(path, text)]));
  });
  // The keys to match by, most reliable first: content id, file name, slug, title and number.
  const keys: ((page: RecordOrDocument, side: Version) => string | false | undefined)[] = [
    ({ path }, { logs }) => logs.tree.files.get(path),
    stemOf,
    (page) => 'log' in page && page.name.slug.toLowerCase(),
    (page) => titleKey('log' in page ? page : { title: pageTitles().get(page.path) ?? '' }),
    (page, side) => {
      if (!('log' in page) || page.number === null) return undefined;
      const { folder, series } = side === now ? homeOf(page.log) : page.log;
      return `${folder}|${series}|${page.number}${page.name.suffix}`;
    },
  ];
  const found = new Map<DecisionRecord, Came>();
  const [lost, free] = [new Set(gone), new Set(came)];
  const match = (earlier: DecisionRecord, page: Came | undefined): void => {
    if (!page) return;
    found.set(earlier, page);
    lost.delete(earlier);
    if ('log' in page) free.delete(page);
  };
  for (const keyOf of keys) {
    if (!lost.size || !free.size) break;
    const waiting = groupBy([...free].reverse(), (page) => keyOf(page, now));
    for (const earlier of lost) {
      const key = keyOf(earlier, before);
      const twins = (key && waiting.get(key)) || [];
      match(earlier, twins.at(-1));
      if (!free.has(twins.at(-1) as Came)) twins.pop();
    }
  }
  const sameText = textComparer(before, now);
  for (const earlier of lost.size * free.size <= LIMITS.textPairs ? lost : [])
    match(
      earlier,
      [...free].find(({ path }) => sameText(earlier, path)),
    );
  return found;
}

export function traceLineage(before: Version, now: Version): Lineage {
  const former = new Map<DecisionRecord, DecisionRecord>();
  const added: DecisionRecord[] = [];
  for (const record of now.logs.records) {
    const earlier = before.logs.byPath.get(record.path);
    if (earlier) former.set(record, earlier);
    else added.push(record);
  }
  const gone = before.logs.records.filter(({ path }) => !now.logs.byPath.has(path));
  const renamed = matchMovedRecords(before, now, gone, added);
  for (const [earlier, record] of renamed) former.set(record, earlier);
  const removed = gone.filter((earlier) => !renamed.has(earlier));
  const { files } = now.logs.tree;
  const movedOut = once(() => {
    // Also consider a record with the same name as a removed one: two logs that were joined
    // may each have had that name.
    const stems = new Set(removed.map(stemOf));
    const pages = documentsOf(now, before).filter((page) => !now.logs.byPath.has(page.path) || stems.has(stemOf(page)));
    return matchMovedRecords(
      before,
      now,
      removed.filter(({ path }) => !files.has(path)),
      pages,
    );
  });
  const stemsGone = once(() => new Set(documentsOf(before, now).map(stemOf)));
  const earlierOf = (record: DecisionRecord | undefined): DecisionRecord | undefined => record && former.get(record);
  return {
    former,
    removed,
    pathNow: (earlier) =>
      renamed.get(earlier)?.path ?? (files.has(earlier.path) ? earlier.path : movedOut().get(earlier)?.path),
    pathBefore(path) {
      const page = now.logs.indexPages.find((candidate) => candidate.path === path);
      if (!page) return earlierOf(now.logs.byPath.get(path))?.path ?? path;
      // An index page moves with its log.
      const oldRoot = earlierOf(now.logs.records.find(({ log }) => log.root === page.root))?.log.root;
      return oldRoot === undefined ? path : oldRoot + path.slice(page.root.length);
    },
    wasPage: (record) => before.logs.tree.files.has(record.path) || stemsGone().has(stemOf(record)),
  };
}
