import { groupBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { wordsOf } from '../../base/words.js';
import { DEFAULT_EXTENSION, formatNameOf } from '../../formats/registry.js';
import { pagesLinkedInto } from '../../log/anchors.js';
import { evidence } from '../../log/discovery/evidence.js';
import type { ReadFile } from '../../log/model.js';
import { navigationKindOf } from '../../log/site-configs.js';
import type { PageFacts, RecordFacts } from '../../record/facts.js';
import { factsAsJson, type UnreadFile } from '../../record/read.js';
import { oversized, unreadable } from '../../record/unreadable.js';
import { blobId } from '../../repo/blob-id.js';
import type { FactCache } from '../../repo/fact-cache.js';
import type { FileContent, Tree } from '../../repo/tree.js';

type Role = UnreadFile['role'];
type Steps = Generator<[done: number, total: number]>;
type Paths = { path: string }[];
type Wanted = { candidates: Paths; indexPages: Paths; navigations?: Paths };

/** A helper thread is slow on its first few hundred files, and so pays only for this many. */
const FEWEST_TO_SHARE = 500;

export interface ReadingHost {
  /** Called between files while they are parsed. It may throw to stop the run. */
  progress(done: number, total: number, verb?: string, things?: string): void | Promise<void>;
  /** Each of `count` files with its facts as JSON, in any order. Only a host that owns the process starts threads. */
  readOnThreads?<File extends UnreadFile>(files: Iterable<File>, count: number): Iterable<[File, string]>;
}

/** Nearly every key is the bare id, which costs nothing to make. */
export function cacheKey(path: string, id: string, role: Role = 'record'): string {
  const format = formatNameOf(path);
  return role === 'record' && format === DEFAULT_EXTENSION ? id : `${id} ${format} ${role}`;
}

/** True if the file reads like a record, so it is not encrypted or compressed. */
function isLegible(path: string, facts: RecordFacts & PageFacts): boolean {
  if (evidence(facts) > 0 || facts.index?.entries.length) return true;
  const named = wordsOf(nameOf(path)).filter((word) => /\p{L}{4}/u.test(word));
  return wordsOf(facts.title ?? '').some((word) => named.includes(word));
}

/** These facts may be of what a filter stored, read while git did not know of the filter. So the file is read again. */
const mayBeCipher = (path: string, facts: RecordFacts & PageFacts): boolean =>
  facts.anchors === '||' ? !isLegible(path, facts) : facts.unreadable !== undefined;

function* readInTurn<File extends UnreadFile>(files: Iterable<File>): Generator<[File, string]> {
  for (const file of files) yield [file, factsAsJson(file)];
}

/** Files to facts, through the cache. */
export class FactReader {
  readonly #cache: FactCache<RecordFacts>;
  readonly #host: ReadingHost | undefined;
  /** Those of the first tree, which is the one that is judged. */
  #inUse: ReadonlyMap<string, ReadFile> | undefined;

  constructor(cache: FactCache<RecordFacts>, host?: ReadingHost) {
    this.#cache = cache;
    this.#host = host;
  }

  /** A file whose content is not in this clone is left out. */
  async read(tree: Tree, wanted: Wanted): Promise<Map<string, ReadFile>> {
    const read = new Map<string, ReadFile>();
    for (const [done, total] of this.#readInto(read, tree, wanted)) await this.#host?.progress(done, total);
    return read;
  }

  /** The same without pauses, for a caller that cannot wait. */
  readNow(tree: Tree, wanted: Wanted): Map<string, ReadFile> {
    const read = new Map<string, ReadFile>();
    Array.from(this.#readInto(read, tree, wanted));
    return read;
  }

  *#readInto(read: Map<string, ReadFile>, tree: Tree, { candidates, indexPages, navigations = [] }: Wanted): Steps {
    this.#inUse ??= read;
    yield* this.#readAll(tree, candidates, 'record', read);
    yield* this.#readAll(tree, indexPages, 'index', read);
    yield* this.#readAll(tree, pagesLinkedInto(tree.list(), read), 'index', read);
    for (const [kind, files] of groupBy(navigations, ({ path }) => navigationKindOf(path)))
      if (kind) yield* this.#readAll(tree, files, kind, read);
  }

  /** Absent until a tree has been read. */
  get contentIds(): Set<string | undefined> | undefined {
    return this.#inUse && new Set(Array.from(this.#inUse.values(), ({ contentId }) => contentId));
  }

  save(): void {
    this.#cache.save(() => new Set(Array.from(this.#inUse?.values() ?? [], ({ facts }) => facts)));
  }

  *#readAll(tree: Tree, wanted: { path: string }[], role: Role, read: Map<string, ReadFile>): Steps {
    const { files } = tree.list();
    const misses: string[] = [];
    for (const { path } of wanted) {
      const contentId = files.get(path);
      const facts = contentId ? this.#cache.get(cacheKey(path, contentId, role)) : undefined;
      if (facts && !mayBeCipher(path, facts)) read.set(path, { facts, contentId });
      else misses.push(path);
    }
    if (!misses.length) return;
    const keep = ({ path, isFiltered }: FileContent, file: ReadFile): void => {
      if (!isFiltered || isLegible(path, file.facts) || !isFiltered(path)) read.set(path, file);
    };
    const unread = this.#unreadAmong(tree.read(misses), role, keep);
    const shared = misses.length < FEWEST_TO_SHARE ? undefined : this.#host?.readOnThreads?.(unread, misses.length);
    let done = 0;
    for (const [file, json] of shared ?? readInTurn(unread)) {
      const { path, contentId } = file;
      const facts = JSON.parse(json);
      // Under a filter, git's id does not stand for one text: the disk may have another than the repository.
      if (contentId !== files.get(path) || !file.isFiltered?.(path))
        this.#cache.set(cacheKey(path, contentId, role), facts);
      keep(file, { facts, contentId });
      if (++done % 64 === 0) yield [done, misses.length];
    }
  }

  /** The others, whose facts are known without parsing, go to `keep`. */
  *#unreadAmong(files: Iterable<FileContent>, role: Role, keep: (file: FileContent, read: ReadFile) => void) {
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
