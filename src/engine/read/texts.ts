import { decode } from '../../base/encoding.js';
import { listed } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Digest, digester, type Prose, readProse } from '../../record/digest.js';
import { blobId } from '../../repo/fact-cache.js';
import { textsIn } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { cacheKey } from './fact-reader.js';
import type { Version } from './versions.js';

// The text of records, for the questions. One that cannot be read has none.

const isReadable = ({ facts }: DecisionRecord): boolean => !facts.unreadable;

/** Parses these few records. */
export function proseOf({ tree }: Version, records: readonly DecisionRecord[]): (record: DecisionRecord) => Prose {
  const texts = new Map(
    textsIn(
      tree,
      records.filter(isReadable).map(({ path }) => path),
    ),
  );
  return ({ path }) => readProse(texts.get(path) ?? '', formatOf(path));
}

/** The digests of these records, in their order, through the cache. */
export async function digestsOf(
  { caches: { digests: cache }, host, notes }: Run,
  { tree, logs }: Version,
  records: readonly DecisionRecord[] = logs.records,
): Promise<Map<DecisionRecord, Digest>> {
  const cached = ({ path, contentId = '' }: DecisionRecord): Digest | undefined => cache.get(cacheKey(path, contentId));
  const readable = records.filter(isReadable);
  const misses = readable.filter((record) => !cached(record)).map(({ path }) => path);
  const made = new Map<string, Digest>();
  const digestOf = misses.length ? digester() : undefined;
  for (const { path, content, id } of digestOf ? tree.read(misses) : []) {
    if (!digestOf || !Buffer.isBuffer(content)) continue;
    // The copy lets go of the file's text.
    const digest = JSON.parse(JSON.stringify(digestOf(decode(content)?.text ?? '', formatOf(path))));
    cache.set(cacheKey(path, id || blobId(content)), digest);
    made.set(path, digest);
    if (made.size % 64 === 0) await host?.progress(made.size, misses.length);
  }
  cache.save(() => new Set(logs.records.map(cached)));
  const unread = records.filter((record) => !isReadable(record)).map(({ path }) => path);
  if (unread.length) notes.add(`left out, since \`verify\` finds the text unreadable: ${listed(unread)}`);
  const digests = new Map<DecisionRecord, Digest>();
  for (const record of readable) {
    const digest = made.get(record.path) ?? cached(record);
    if (digest) digests.set(record, digest);
  }
  return digests;
}
