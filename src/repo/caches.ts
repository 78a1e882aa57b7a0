import type { CommitFacts } from '../log/related/commit-facts.js';
import type { RecordFacts } from '../record/facts.js';
import type { FieldFact } from '../record/fields.js';
import type { Digest, Prose } from '../record/prose.js';
import { blobId } from './blob-id.js';
import { FactCache } from './fact-cache.js';

/** All that is kept of files. Each part is read when it is first asked, so a check loads only the facts. */
export class Caches {
  readonly facts: FactCache<RecordFacts>;
  readonly digests: FactCache<Digest>;
  readonly fields: FactCache<FieldFact[]>;
  readonly #folder: string | undefined;

  /** With no folder, they last as long as someone holds them. */
  constructor(folder?: string) {
    this.#folder = folder;
    this.facts = new FactCache<RecordFacts>(folder, {
      shared: ['statuses', 'sections', 'decisionHeading', 'titleRange'],
    });
    this.digests = new FactCache(folder, { name: 'digests' });
    this.fields = new FactCache(folder, { name: 'fields' });
  }

  /** A question needs the text of a few records, so it is spread over small files. None is kept in memory. */
  prose(shard: string): FactCache<Prose> {
    return new FactCache(this.#folder, { name: `prose-${shard}`, mostRecent: 0, mostSpare: 4 });
  }

  /** Which blobs hold which words, as one entry. Like the scans, it is not kept in memory. */
  wordIndex<Index>(part: number): FactCache<Index> {
    return new FactCache(this.#folder, { name: `words-${part}` });
  }

  /** The references in files outside the logs. */
  scans<Scan>(): FactCache<Scan> {
    return new FactCache(this.#folder, { name: 'scans' });
  }

  /** Which files each commit wrote, and what its message refers to. */
  commits(): FactCache<CommitFacts> {
    return new FactCache(this.#folder, { name: 'commits' });
  }

  /** The addresses in each page that may lead to a log in one of these folders. */
  addresses(folders: readonly string[]): FactCache<string[]> {
    const name = `addresses-${blobId(Buffer.from(folders.join())).slice(0, 8)}`;
    return new FactCache(this.#folder, { name });
  }

  /** For each fetched copy, the numbers that no rule objects to citing. */
  soundNumbers(): FactCache<number[]> {
    return new FactCache(this.#folder, { name: 'sound-numbers', mostSpare: 20 });
  }

  /** For a process that lives on, and would else hold every version that it has seen. */
  keepOnly(contentIds: ReadonlySet<string | undefined>): void {
    for (const cache of [this.facts, this.digests, this.fields]) cache.keepOnly(contentIds);
  }
}
