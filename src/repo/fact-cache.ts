import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOutput } from 'node:timers/promises';
import { removeFile } from './busy-files.js';
import { readCacheFile, writeCacheFile } from './cache-file.js';
import { pack, unpack } from './cache-lines.js';

interface FactCacheOptions<Facts> {
  name?: string;
  /**
   * Up to this many new entries, and at most a quarter of all, are saved in a separate small file. Editing one record
   * then does not rewrite the large file.
   */
  mostRecent?: number;
  /** How many entries that this run did not use are kept, since other branches may need them. */
  mostSpare?: number;
  /** The properties that have the same value in many entries. Such a value is stored once per line of the file. */
  shared?: readonly (keyof Facts)[];
}

const ABANDONED_AFTER_MS = 3_600_000;

/**
 * Caches what was parsed from each file, by content id, between runs. A cache failure never changes a check's result.
 */
export class FactCache<Facts> {
  readonly #folder: string | undefined;
  readonly #files: { all: string; recent: string };
  readonly #most: { recent: number; spare: number };
  readonly #shared: readonly (keyof Facts)[];
  readonly #recent = new Set<string>();
  readonly #loaded = new Map<string, Facts>();
  readonly #loading = this.#load();
  #isLoaded = false;
  #grew = false;

  /** If `folder` is undefined, the cache exists only in memory. Every key starts with a content id. */
  constructor(
    folder?: string,
    { name = 'facts', mostRecent = 300, mostSpare = 2000, shared = [] }: FactCacheOptions<Facts> = {},
  ) {
    this.#shared = shared;
    this.#most = { recent: mostRecent, spare: mostSpare };
    this.#folder = folder;
    this.#files = { all: name, recent: name === 'facts' ? 'recent' : `recent-${name}` };
  }

  *#load(): Generator<void> {
    for (const name of this.#folder ? [this.#files.all, this.#files.recent] : []) {
      for (const [keys, facts] of unpack(readCacheFile(this.#folder ?? '', name), this.#shared)) {
        for (let index = 0; index < keys.length; index++)
          this.#loaded.set(keys[index] as string, facts[index] as Facts);
        if (name === this.#files.recent) for (const key of keys) this.#recent.add(key);
        yield;
      }
    }
  }

  #facts(): Map<string, Facts> {
    while (!this.#isLoaded) this.#isLoaded = this.#loading.next().done ?? false;
    return this.#loaded;
  }

  /**
   * Loads the cache early. Yields to the event loop after each line, so that a running child process's output can be
   * read.
   */
  async loadAhead(): Promise<void> {
    while (!this.#loading.next().done) await yieldToOutput();
  }

  get(key: string): Facts | undefined {
    return this.#facts().get(key);
  }

  set(key: string, facts: Facts): void {
    this.#facts().set(key, facts);
    this.#recent.add(key);
    this.#grew = true;
  }

  keepOnly(contentIds: ReadonlySet<string | undefined>): void {
    for (const key of this.#loaded.keys()) {
      if (contentIds.has(key) || contentIds.has(key.split(' ')[0])) continue;
      this.#loaded.delete(key);
      this.#recent.delete(key);
    }
  }

  /**
   * Writes the cache to disk if it has new entries. `inUse` returns the facts that this run used, which are always
   * kept.
   */
  save(inUse: () => ReadonlySet<Facts | undefined>): void {
    const folder = this.#folder;
    if (!folder || !this.#grew) return;
    this.#grew = false;
    const { all, recent } = this.#files;
    const factsOf = (key: string): Facts => this.get(key) as Facts;
    const write = (name: string, keys: string[]): boolean =>
      writeCacheFile(folder, name, pack(keys, factsOf, this.#shared));
    try {
      if (this.#recent.size <= Math.min(this.#most.recent, this.#loaded.size / 4)) {
        write(recent, [...this.#recent]);
        return;
      }
      const used = inUse();
      const keys = [...this.#facts().keys()];
      const isUsed = (key: string): boolean => used.has(this.get(key));
      const spare = keys.filter((key) => !isUsed(key)).slice(-this.#most.spare);
      if (!write(all, [...spare, ...keys.filter(isUsed)])) return;
      this.#recent.clear();
      for (const name of readdirSync(folder)) {
        const isAbandoned =
          name.endsWith('.tmp') && Date.now() - statSync(join(folder, name)).mtimeMs > ABANDONED_AFTER_MS;
        if (name === recent || isAbandoned) removeFile(join(folder, name));
      }
    } catch {
      // Ignore errors: another run may have deleted these files first.
    }
  }
}
