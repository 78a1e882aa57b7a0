import { createHash } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { jsonEscape } from '../base/escape.js';
import { readSealed, writeSealed } from './sealed.js';

interface Keeping {
  name?: string;
  /** So many new entries go to a small file, so that one edited record does not rewrite the large one. */
  mostRecent?: number;
  /** So many entries that this run did not use are kept, for other branches. */
  mostSpare?: number;
}

const ABANDONED_AFTER_MS = 3_600_000;

type Entries<Facts> = [keys: string[], facts: Facts[]];

/** A file is JSON line by line, so that it is never in memory as one text. */
const PER_LINE = 100;

function* entriesIn<Facts>(body: Buffer = Buffer.alloc(0)): Generator<Entries<Facts>> {
  for (let start = 0, end = body.indexOf(10); end > 0; start = end + 1, end = body.indexOf(10, start))
    yield JSON.parse(body.toString('latin1', start, end));
}

/** What was read of each content id, kept between runs. Nothing that goes wrong here can change a verdict. */
export class FactCache<Facts> {
  readonly #folder: string | undefined;
  readonly #files: { all: string; recent: string };
  readonly #most: { recent: number; spare: number };
  readonly #recent = new Set<string>();
  #loaded: Map<string, Facts> | undefined;
  #grew = false;

  /** With no folder, it lasts for this run only. A key opens with a content id. */
  constructor(folder?: string, { name = 'facts', mostRecent = 300, mostSpare = 2000 }: Keeping = {}) {
    this.#most = { recent: mostRecent, spare: mostSpare };
    this.#folder = folder;
    this.#files = { all: name, recent: name === 'facts' ? 'recent' : `recent-${name}` };
  }

  #facts(): Map<string, Facts> {
    if (this.#loaded) return this.#loaded;
    const loaded = new Map<string, Facts>();
    for (const name of this.#folder ? [this.#files.all, this.#files.recent] : []) {
      for (const [keys, facts] of entriesIn<Facts>(readSealed(this.#folder ?? '', name))) {
        for (let index = 0; index < keys.length; index++) loaded.set(keys[index] as string, facts[index] as Facts);
        if (name === this.#files.recent) for (const key of keys) this.#recent.add(key);
      }
    }
    this.#loaded = loaded;
    return loaded;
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
    for (const key of this.#loaded?.keys() ?? []) {
      if (contentIds.has(key) || contentIds.has(key.split(' ')[0])) continue;
      this.#facts().delete(key);
      this.#recent.delete(key);
    }
  }

  /** `inUse` gives the facts that this run read, which are kept first. */
  save(inUse: () => ReadonlySet<Facts | undefined>): void {
    const folder = this.#folder;
    if (!folder || !this.#grew) return;
    this.#grew = false;
    const { all, recent } = this.#files;
    try {
      if (this.#recent.size <= this.#most.recent) {
        this.#write(folder, recent, [...this.#recent]);
        return;
      }
      const used = inUse();
      const keys = [...this.#facts().keys()];
      const isUsed = (key: string): boolean => used.has(this.get(key));
      const spare = keys.filter((key) => !isUsed(key)).slice(-this.#most.spare);
      if (!this.#write(folder, all, [...spare, ...keys.filter(isUsed)])) return;
      this.#recent.clear();
      for (const name of readdirSync(folder)) {
        const isAbandoned =
          name.endsWith('.tmp') && Date.now() - statSync(join(folder, name)).mtimeMs > ABANDONED_AFTER_MS;
        if (name === recent || isAbandoned) rmSync(join(folder, name), { force: true });
      }
    } catch {
      // Another run may have cleared up first.
    }
  }

  #write(folder: string, name: string, keys: string[]): boolean {
    const lines: Buffer[] = [];
    for (let from = 0; from < keys.length; from += PER_LINE) {
      const some = keys.slice(from, from + PER_LINE);
      const entries: Entries<Facts> = [some, some.map((key) => this.get(key) as Facts)];
      // ASCII only, which loads as one byte per character.
      lines.push(Buffer.from(`${JSON.stringify(entries).replace(/[\u0080-\uffff]/g, jsonEscape)}\n`, 'latin1'));
    }
    return writeSealed(folder, name, lines);
  }
}

/** The id that git would give these bytes, so that a file read from disk is known once it is staged. */
export function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
