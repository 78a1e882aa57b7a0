import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { jsonEscape } from '../base/escape.js';
import type { FileFacts } from '../record/facts.js';
import { writeWhole } from './on-disk.js';

/** The build sets this to a hash of the reader and its libraries. Facts depend on no setting. */
declare const READER_VERSION: string;

/** A few new facts go to a small file, so that one edited record does not rewrite the large one. */
const MOST_RECENT_ENTRIES = 300;
/** Facts that this run did not use are kept up to this count, for other branches. */
const MOST_SPARE_ENTRIES = 2000;
const MOST_BYTES = 64 * 1024 * 1024;
const ABANDONED_AFTER_MS = 3_600_000;

type Entries = [keys: string[], facts: FileFacts[]];

function seal(body: Buffer): string {
  return `${READER_VERSION} ${createHash('sha1').update(body).digest('hex')}\n`;
}

/** A file that is damaged, or from another version, is as good as none. */
function readEntries(file: string): Entries {
  try {
    const bytes = statSync(file).size > MOST_BYTES + 200 ? Buffer.alloc(0) : readFileSync(file);
    const body = bytes.subarray(bytes.indexOf(10) + 1);
    if (bytes.toString('latin1', 0, bytes.length - body.length) === seal(body))
      return JSON.parse(body.toString('latin1'));
  } catch {}
  return [[], []];
}

/** Facts by content id, kept between runs. Nothing that goes wrong here can change a verdict. */
export class FactCache {
  readonly #folder: string | undefined;
  readonly #facts = new Map<string, FileFacts>();
  readonly #recent = new Set<string>();
  #grew = false;

  /** With no folder, it lasts for this run only. */
  constructor(folder?: string) {
    this.#folder = folder;
    for (const name of folder ? ['facts', 'recent'] : []) {
      const [keys, facts] = readEntries(join(folder ?? '', name));
      for (let index = 0; index < keys.length; index++)
        this.#facts.set(keys[index] as string, facts[index] as FileFacts);
      if (name === 'recent') for (const key of keys) this.#recent.add(key);
    }
  }

  get(key: string): FileFacts | undefined {
    return this.#facts.get(key);
  }

  set(key: string, facts: FileFacts): void {
    this.#facts.set(key, facts);
    this.#recent.add(key);
    this.#grew = true;
  }

  /** `inUse` gives the facts that this run read, which are kept first. */
  save(inUse: () => ReadonlySet<FileFacts>): void {
    const folder = this.#folder;
    if (!folder || !this.#grew) return;
    this.#grew = false;
    try {
      mkdirSync(folder, { recursive: true });
      if (this.#recent.size <= MOST_RECENT_ENTRIES) {
        this.#write(folder, 'recent', [...this.#recent]);
        return;
      }
      const used = inUse();
      const keys = [...this.#facts.keys()];
      const isUsed = (key: string): boolean => used.has(this.#facts.get(key) as FileFacts);
      const spare = keys.filter((key) => !isUsed(key)).slice(-MOST_SPARE_ENTRIES);
      this.#write(folder, 'facts', [...spare, ...keys.filter(isUsed)]);
      this.#recent.clear();
      for (const name of readdirSync(folder)) {
        const isAbandoned =
          name.endsWith('.tmp') && Date.now() - statSync(join(folder, name)).mtimeMs > ABANDONED_AFTER_MS;
        if (name === 'recent' || isAbandoned) rmSync(join(folder, name), { force: true });
      }
    } catch {
      // A read-only repository or a full disk only costs the next run some time.
    }
  }

  #write(folder: string, name: string, keys: string[]): void {
    const entries: Entries = [keys, keys.map((key) => this.#facts.get(key) as FileFacts)];
    // ASCII only, which loads as one byte per character.
    const ascii = JSON.stringify(entries).replace(/[\u0080-\uffff]/g, jsonEscape);
    if (ascii.length > MOST_BYTES) return;
    const body = Buffer.from(ascii, 'latin1');
    writeWhole(join(folder, name), Buffer.concat([Buffer.from(seal(body)), body]));
  }
}

/** The id that git would give these bytes, so that a file read from disk is known once it is staged. */
export function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
