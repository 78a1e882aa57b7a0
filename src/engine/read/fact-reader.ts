import { nameOf } from '../../base/paths.js';
import { wordsOf } from '../../base/words.js';
import { DEFAULT_EXTENSION, formatNameOf, formatOf } from '../../formats/registry.js';
import { pagesLinkedInto } from '../../log/anchors.js';
import type { Discovery } from '../../log/discovery.js';
import { evidence } from '../../log/evidence.js';
import type { ReadFile } from '../../log/model.js';
import type { FileFacts } from '../../record/facts.js';
import { readIndex, readRecord } from '../../record/read.js';
import { oversized, unreadable } from '../../record/unreadable.js';
import { blobId, type FactCache } from '../../repo/fact-cache.js';
import type { FileContent, Tree } from '../../repo/tree.js';

type Role = 'record' | 'index';

/** Called between files while they are parsed. It may throw to stop the run. */
export type OnProgress = (done: number, total: number, verb?: string) => void | Promise<void>;

/** Nearly every key is the bare id, which costs nothing to make. */
export function cacheKey(path: string, id: string, role: Role = 'record'): string {
  const format = formatNameOf(path);
  return role === 'record' && format === DEFAULT_EXTENSION ? id : `${id} ${format} ${role}`;
}

/** Whether it shows anything that a cipher or a packed form would not. */
function isLegible(path: string, { facts }: ReadFile): boolean {
  const named = wordsOf(nameOf(path)).filter((word) => /\p{L}{4}/u.test(word));
  const hasTitleLikeName = wordsOf(facts.title ?? '').some((word) => named.includes(word));
  return evidence(facts) > 0 || hasTitleLikeName || Boolean(facts.index?.entries.length);
}

/** Files to facts, through the cache. */
export class FactReader {
  readonly #cache: FactCache<FileFacts>;
  readonly #onProgress: OnProgress | undefined;
  /** Those of the first tree, which is the one that is judged. */
  #inUse: ReadonlyMap<string, ReadFile> | undefined;

  constructor(cache: FactCache<FileFacts>, onProgress?: OnProgress) {
    this.#cache = cache;
    this.#onProgress = onProgress;
  }

  /** A file whose content is not in this clone is left out. */
  async read(tree: Tree, { candidates, indexPages }: Discovery): Promise<Map<string, ReadFile>> {
    const read = new Map<string, ReadFile>();
    this.#inUse ??= read;
    await this.#readAll(tree, candidates, 'record', read);
    await this.#readAll(tree, indexPages, 'index', read);
    await this.#readAll(tree, pagesLinkedInto(tree.list(), read), 'index', read);
    return read;
  }

  /** Absent until a tree has been read. */
  get contentIds(): Set<string | undefined> | undefined {
    return this.#inUse && new Set(Array.from(this.#inUse.values(), ({ contentId }) => contentId));
  }

  save(): void {
    this.#cache.save(() => new Set(Array.from(this.#inUse?.values() ?? [], ({ facts }) => facts)));
  }

  async #readAll(tree: Tree, wanted: { path: string }[], role: Role, read: Map<string, ReadFile>): Promise<void> {
    const { files } = tree.list();
    const misses: string[] = [];
    for (const { path } of wanted) {
      const contentId = files.get(path);
      const facts = contentId ? this.#cache.get(cacheKey(path, contentId, role)) : undefined;
      if (facts) read.set(path, { facts, contentId });
      else misses.push(path);
    }
    let done = 0;
    for (const file of tree.read(misses)) {
      const parsed = this.#parse(file, role);
      if (parsed && (!file.isFiltered || isLegible(file.path, parsed))) read.set(file.path, parsed);
      if (++done % 64 === 0) await this.#onProgress?.(done, misses.length);
    }
  }

  #parse({ path, content, id }: FileContent, role: Role): ReadFile | undefined {
    if (content === 'absent') return undefined;
    if (!Buffer.isBuffer(content))
      return { facts: content === 'oversized' ? oversized() : unreadable(content.unreadable), contentId: undefined };
    const contentId = id || blobId(content);
    const key = cacheKey(path, contentId, role);
    const cached = this.#cache.get(key);
    if (cached) return { facts: cached, contentId };
    // The copy lets go of the file's text, which every slice of it would keep alive.
    const facts = JSON.parse(JSON.stringify((role === 'index' ? readIndex : readRecord)(content, formatOf(path))));
    this.#cache.set(key, facts);
    return { facts, contentId };
  }
}
