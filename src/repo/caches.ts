import type { CommitFacts } from '../log/related/commit-facts.js';
import type { RecordFacts } from '../record/facts.js';
import type { FieldFact } from '../record/fields.js';
import type { Digest, Prose } from '../record/prose.js';
import { blobId } from './blob-id.js';
import { FactCache } from './fact-cache.js';

/** All the caches of parsed files. Each is loaded on first use, so a check loads only `facts`. */
export class Caches {
  readonly facts: FactCache<RecordFacts>;
  readonly digests: FactCache<Digest>;
  readonly fields: FactCache<FieldFact[]>;
  readonly #folder: string | undefined;

  /** If `folder` is undefined, the caches exist only in memory. */
  constructor(folder?: string) {
    this.#folder = folder;
    this.facts = new FactCache<RecordFacts>(folder, {
      shared: ['statuses', 'sections', 'decisionHeading', 'titleRange'],
    });
    this.digests = new FactCache(folder, { name: 'digests' });
    this.fields = new FactCache(folder, { name: 'fields' });
  }

  /**
   * One shard of the cache of record texts. A query needs only a few records, so the texts are spread over small files,
   * and no shard stays in memory.
   */
  prose(shard: string): FactCache<Prose> {
    return new FactCache(this.#folder, { name: `prose-${shard}`, mostRecent: 0, mostSpare: 4 });
  }

  /**
   * One part of the index of which blobs contain which words, stored as a single entry. Like `scans`, it does not stay
   * in memory.
   */
  wordIndex<Index>(part: number): FactCache<Index> {
    return new FactCache(this.#folder, { name: `words-${part}` });
  }

  /** The references found in files outside the logs. */
  scans<Scan>(): FactCache<Scan> {
    return new FactCache(this.#folder, { name: 'scans' });
  }

  /** For each commit, the files that it changed and the references in its message. */
  commits(): FactCache<CommitFacts> {
    return new FactCache(this.#folder, { name: 'commits' });
  }

  /** For each page, the link URLs that may point to a log in one of these folders. */
  addresses(folders: readonly string[]): FactCache<string[]> {
    const name = `addresses-${blobId(Buffer.from(folders.join())).slice(0, 8)}`;
    return new FactCache(this.#folder, { name });
  }

  /** For each fetched external log, the record numbers that can be cited without any rule reporting it. */
  citableNumbers(): FactCache<number[]> {
    return new FactCache(this.#folder, { name: 'sound-numbers', mostSpare: 20 });
  }

  /**
   * Drops all other entries from memory. Without this, a long-running process would keep every version that it has
   * read.
   */
  keepOnly(contentIds: ReadonlySet<string | undefined>): void {
    for (const cache of [this.facts, this.digests, this.fields]) cache.keepOnly(contentIds);
  }
}
