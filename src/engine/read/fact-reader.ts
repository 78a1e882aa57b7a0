import { groupBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { wordsOf } from '../../base/words.js';
import { DEFAULT_EXTENSION, formatNameOf } from '../../formats/registry.js';
import { pagesLinkedInto } from '../../log/anchors.js';
import { countRecordMarks } from '../../log/discovery/evidence.js';
import type { ReadFile } from '../../log/model.js';
import { navigationKindOf } from '../../log/site-configs.js';
import type { PageFacts, RecordFacts } from '../../record/facts.js';
import { factsAsJson, type UnreadFile } from '../../record/read.js';
import { oversized, unreadable } from '../../record/unreadable.js';
import { blobId } from '../../repo/blob-id.js';
import type { FactCache } from '../../repo/fact-cache.js';
import type { FileContent, Tree } from '../../repo/tree.js';

type FactFileRole = UnreadFile['role'];
type ReadProgress = Generator<[done: number, total: number]>;
type Paths = { path: string }[];
type Wanted = { candidates: Paths; indexPages: Paths; navigations?: Paths };

/** The fewest files for which helper threads are worth starting. A thread is slow on its first few hundred files. */
const FEWEST_FOR_THREADS = 500;

export interface ReadingHost {
  /** Called between files while they are parsed. It may throw to stop the run. */
  progress(done: number, total: number, verb?: string, things?: string): void | Promise<void>;
  /**
   * Parses `count` files on threads, and yields each with its facts as JSON, in any order. Only a host that owns
   * the process provides this.
   */
  readOnThreads?<File extends UnreadFile>(files: Iterable<File>, count: number): Iterable<[File, string]>;
}

/**
 * The cache key of a file's facts. For a Markdown record, the usual case, it is just the content id, which is cheap.
 */
export function cacheKey(path: string, id: string, role: FactFileRole = 'record'): string {
  const format = formatNameOf(path);
  return role === 'record' && format === DEFAULT_EXTENSION ? id : `${id} ${format} ${role}`;
}

/** True if the file reads like a record, so it is not encrypted or compressed. */
function isLegible(path: string, facts: RecordFacts & PageFacts): boolean {
  if (countRecordMarks(facts) > 0 || facts.index?.entries.length) return true;
  const named = wordsOf(nameOf(path)).filter((word) => /\p{L}{4}/u.test(word));
  return wordsOf(facts.title ?? '').some((word) => named.includes(word));
}

/**
 * True if these cached facts may come from encrypted content, read before git's filter was set up.
 * The file is then read again.
 */
const mayBeEncrypted = (path: string, facts: RecordFacts & PageFacts): boolean =>
  facts.anchors === '||' ? !isLegible(path, facts) : facts.unreadable !== undefined;

function* readSequentially<File extends UnreadFile>(files: Iterable<File>): Generator<[File, string]> {
  for (const file of files) yield [file, factsAsJson(file)];
}

/** Reads the facts of files, through the cache. */
export class FactReader {
  readonly #cache: FactCache<RecordFacts>;
  readonly #host: ReadingHost | undefined;
  /** The files of the first tree that was read, which is the tree being checked. */
  #inUse: ReadonlyMap<string, ReadFile> | undefined;

  constructor(cache: FactCache<RecordFacts>, host?: ReadingHost) {
    this.#cache = cache;
    this.#host = host;
  }

  /** Reads the facts of the wanted files. Leaves out a file whose content is not in this clone. */
  async read(tree: Tree, wanted: Wanted): Promise<Map<string, ReadFile>> {
    const read = new Map<string, ReadFile>();
    for (const [done, total] of this.#readInto(read, tree, wanted)) await this.#host?.progress(done, total);
    return read;
  }

  /** Like `read`, but synchronous and without progress reports. */
  readNow(tree: Tree, wanted: Wanted): Map<string, ReadFile> {
    const read = new Map<string, ReadFile>();
    Array.from(this.#readInto(read, tree, wanted));
    return read;
  }

  *#readInto(
    read: Map<string, ReadFile>,
    tree: Tree,
    { candidates, indexPages, navigations = [] }: Wanted,
  ): ReadProgress {
    this.#inUse ??= read;
    yield* this.#readAll(tree, candidates, 'record', read);
    yield* this.#readAll(tree, indexPages, 'index', read);
    yield* this.#readAll(tree, pagesLinkedInto(tree.list(), read), 'index', read);
    for (const [kind, files] of groupBy(navigations, ({ path }) => navigationKindOf(path)))
      if (kind) yield* this.#readAll(tree, files, kind, read);
  }

  /** The content ids of the files read from the first tree. Undefined until a tree has been read. */
  get contentIds(): Set<string | undefined> | undefined {
    return this.#inUse && new Set(Array.from(this.#inUse.values(), ({ contentId }) => contentId));
  }

  save(): void {
    this.#cache.save(() => new Set(Array.from(this.#inUse?.values() ?? [], ({ facts }) => facts)));
  }

  *#readAll(tree: Tree, wanted: { path: string }[], role: FactFileRole, read: Map<string, ReadFile>): ReadProgress {
    const { files } = tree.list();
    const misses: string[] = [];
    for (const { path } of wanted) {
      const contentId = files.get(path);
      const facts = contentId ? this.#cache.get(cacheKey(path, contentId, role)) : undefined;
      if (facts && !mayBeEncrypted(path, facts)) read.set(path, { facts, contentId });
      else misses.push(path);
    }
    if (!misses.length) return;
    const keep = ({ path, isFiltered }: FileContent, file: ReadFile): void => {
      if (!isFiltered || isLegible(path, file.facts) || !isFiltered(path)) read.set(path, file);
    };
    const unread = this.#unreadAmong(tree.read(misses), role, keep);
    const shared = misses.length < FEWEST_FOR_THREADS ? undefined : this.#host?.readOnThreads?.(unread, misses.length);
    let done = 0;
    for (const [file, json] of shared ?? readSequentially(unread)) {
      const { path, contentId } = file;
      const facts = JSON.parse(json);
      // Do not cache a filtered file under git's id: the text on disk may differ from the text in the repository.
      if (contentId !== files.get(path) || !file.isFiltered?.(path))
        this.#cache.set(cacheKey(path, contentId, role), facts);
      keep(file, { facts, contentId });
      if (++done % 64 === 0) yield [done, misses.length];
    }
  }

  /** Yields the files that need parsing. Files that are cached, oversized or unreadable go to `keep` instead. */
  *#unreadAmong(files: Iterable<FileContent>, role: FactFileRole, keep: (file: FileContent, read: ReadFile) => void) {
    for (const file of files) {
      const { path, content, id, isFiltered } = file;
      if (content === 'absent') continue;
      if (!Buffer.isBuffer(content)) {
        keep(file, {
          facts: content === 'oversized' ? oversized() : unreadable(content.unreadable),
          contentId: undefined,
        });
        continue;
      }
      const contentId = id || blobId(content);
      const facts = this.#cache.get(cacheKey(path, contentId, role));
      if (facts) keep(file, { facts, contentId });
      else yield { path, role, content, contentId, isFiltered };
    }
  }
}
