import { decode } from '../../base/encoding.js';
import { formatOf } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import type { FieldFact } from '../../record/fields.js';
import { readFields } from '../../record/read-fields.js';
import { blobId } from '../../repo/blob-id.js';
import type { Run } from '../run.js';
import { cacheKey } from './fact-reader.js';
import type { Version } from './versions.js';

/** The fields of each readable record. Only a policy needs them, so they are cached separately from the facts. */
export function fieldsOf(
  { repo }: Run,
  { tree, logs }: Version,
  records: readonly DecisionRecord[],
): Map<DecisionRecord, FieldFact[]> {
  const cache = repo.caches.fields;
  const cached = ({ path, contentId = '' }: DecisionRecord): FieldFact[] | undefined =>
    cache.get(cacheKey(path, contentId));
  const readable = records.filter(({ facts }) => !facts.unreadable);
  const misses = readable.filter((record) => !cached(record)).map(({ path }) => path);
  for (const { path, content, id } of misses.length ? tree.read(misses) : []) {
    if (!Buffer.isBuffer(content)) continue;
    const fields = readFields(decode(content)?.text ?? '', formatOf(path));
    // Copy the fields, since a substring would keep the file's whole text in memory.
    cache.set(cacheKey(path, id || blobId(content)), JSON.parse(JSON.stringify(fields)));
  }
  cache.save(() => new Set(logs.records.map(cached)));
  const found = new Map<DecisionRecord, FieldFact[]>();
  for (const record of readable) {
    const fields = cached(record);
    if (fields) found.set(record, fields);
  }
  return found;
}
