import { compareText, groupBy, memoize, once } from '../../base/collections.js';
import { decode } from '../../base/encoding.js';
import { listed } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import { pathOf } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Digest, digestOf, NO_PROSE, type Prose } from '../../record/prose.js';
import { proseReader } from '../../record/read-prose.js';
import { blobId } from '../../repo/blob-id.js';
import type { FactCache } from '../../repo/fact-cache.js';
import { textIn } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { cacheKey } from './fact-reader.js';
import type { Version } from './versions.js';

// Reads the text of records, through the caches. An unreadable record has no text.

/** The cache shard for a key: the first two hex digits of the content id. */
const shardOf = (key: string): string => key.slice(0, 2);
const isReadable = ({ facts }: DecisionRecord): boolean => !facts.unreadable;
const keyOf = ({ path, contentId = '' }: DecisionRecord): string => cacheKey(path, contentId);

/** Groups the records by repository (ours or an external one), with the `Run` and `Version` to read each group from. */
function byRepository(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
): [Run, Version, DecisionRecord[]][] {
  return Array.from(
    groupBy(records, ({ log }) => log.external),
    ([log, own]) => {
      const opened = run
        .externals()
        .find((external) => external === log)
        ?.open();
      return opened ? [{ ...opened.run, notes: run.notes }, opened.version(), own] : [run, version, own];
    },
  );
}

export function textOfRecord(run: Run, version: Version, record: DecisionRecord): string {
  return byRepository(run, version, [record])
    .map(([, { tree }]) => textIn(tree, record.path))
    .join('');
}

/** Reads these records, and returns a function that looks up the prose of one. */
export async function proseOf(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
): Promise<(record: DecisionRecord) => Prose> {
  const readers = new Map<unknown, (record: DecisionRecord) => Prose>();
  for (const [home, own, some] of byRepository(run, version, records))
    readers.set(some[0]?.log.external, await proseIn(home, own, some));
  return (record) => readers.get(record.log.external)?.(record) ?? NO_PROSE;
}

async function proseIn(
  { repo, host }: Run,
  { tree, logs }: Version,
  records: readonly DecisionRecord[],
  progress: { done: number; total?: number } = { done: 0 },
): Promise<(record: DecisionRecord) => Prose> {
  const shardFor = memoize((shard: string) => repo.caches.prose(shard));
  const cacheOf = (record: DecisionRecord): FactCache<Prose> => shardFor(shardOf(keyOf(record)));
  const cached = (record: DecisionRecord): Prose | undefined => cacheOf(record).get(keyOf(record));
  const misses = records.filter((record) => isReadable(record) && !cached(record));
  const reader = once(proseReader);
  let done = 0;
  for (const { path, content, id } of misses.length ? tree.read(misses.map((record) => record.path)) : []) {
    if (!Buffer.isBuffer(content)) continue;
    const key = cacheKey(path, id || blobId(content));
    // Copy the result, since a substring would keep the file's whole text in memory.
    shardFor(shardOf(key)).set(key, JSON.parse(JSON.stringify(reader()(decode(content)?.text ?? '', formatOf(path)))));
    if (++done % 64 === 0) await host?.progress(progress.done + done, progress.total ?? misses.length);
  }
  const sharing = once(() => groupBy(logs.records, (record) => shardOf(keyOf(record))));
  for (const shard of new Set(misses.map(keyOf).map(shardOf)))
    shardFor(shard).save(() => new Set(sharing().get(shard)?.map(cached)));
  return (record) => (isReadable(record) && cached(record)) || NO_PROSE;
}

/** The number of texts that are kept in memory at once. */
const BATCH = 500;

/** The digests of these records, in the same order as `records`. */
export async function digestsOf(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[] = version.logs.records,
): Promise<Map<DecisionRecord, Digest>> {
  const parts: Map<DecisionRecord, Digest>[] = [];
  for (const home of byRepository(run, version, records)) parts.push(await digestsIn(...home));
  if (parts.length < 2) return parts[0] ?? new Map();
  const all = new Map(parts.flatMap((part) => [...part]));
  return new Map(records.flatMap((record) => (all.has(record) ? [[record, all.get(record) as Digest] as const] : [])));
}

async function digestsIn(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
): Promise<Map<DecisionRecord, Digest>> {
  const { digests: cache } = run.repo.caches;
  const cached = (record: DecisionRecord): Digest | undefined =>
    isReadable(record) ? cache.get(keyOf(record)) : undefined;
  const misses = records
    .filter((record) => isReadable(record) && !cached(record))
    .sort((a, b) => compareText(keyOf(a), keyOf(b)));
  for (let done = 0; done < misses.length; done += BATCH) {
    const batch = misses.slice(done, done + BATCH);
    const read = await proseIn(run, version, batch, { done, total: misses.length });
    for (const record of batch) if (read(record) !== NO_PROSE) cache.set(keyOf(record), digestOf(read(record)));
  }
  cache.save(() => new Set(version.logs.records.map(cached)));
  const digests = new Map<DecisionRecord, Digest>();
  const unread: string[] = [];
  for (const record of records) {
    const digest = cached(record);
    if (digest) digests.set(record, digest);
    else unread.push(pathOf(record));
  }
  if (unread.length)
    run.notes.add(`left out, since the text could not be read (\`verify\` says why): ${listed(unread)}`);
  return digests;
}
