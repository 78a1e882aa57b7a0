import { join } from 'node:path';
import { decode } from '../base/encoding.js';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { cleanPath, folderOf, joinPath } from '../base/paths.js';
import { plural } from '../base/text.js';
import { ignoreMatcher } from '../config/ignore.js';
import { type Content, isStandIn } from '../git/blobs.js';
import { blobId, FactCache } from '../git/cache.js';
import { commitSnapshot, filesIn, readFromDisk, type Snapshot } from '../git/snapshot.js';
import type { Workspace } from '../git/workspace.js';
import { buildCatalogue } from '../log/catalogue.js';
import { type Discovery, discoverer } from '../log/discovery.js';
import { isInCopiedFolder } from '../log/folders.js';
import { foldersOfMovedLogs } from '../log/identity.js';
import type { LogSet } from '../log/model.js';
import { withSupersessions } from '../log/supersessions.js';
import type { Adr } from '../record/adr.js';
import { readFile } from '../record/read.js';
import { oversized, unreadable } from '../record/unreadable.js';
import type { Settings } from '../rules/settings.js';
import { leftoverNotes, notUnicodeIn, notUnicodeNote } from './file-notes.js';

export interface SessionOptions {
  /** Relative to the root. They take the place of the `dirs` setting. */
  dirs?: readonly string[] | undefined;
  cache?: boolean | undefined;
  /** Called between files while they are parsed. It may throw to stop the run. */
  onProgress?: ((done: number, total: number) => void | Promise<void>) | undefined;
}

type Role = 'record' | 'index';

const cacheKey = (id: string, role: Role): string => (role === 'index' ? `index ${id}` : id);

/** One command's view of a workspace: reads snapshots into logs, through the cache. */
export class Session {
  readonly workspace: Workspace;
  readonly settings: Settings;
  readonly dirs: readonly string[] | undefined;
  /** What could not be read or compared. */
  readonly notes = new Set<string>();
  readonly #options: SessionOptions;
  readonly #cache: FactCache;
  readonly #isIgnored: ((path: string) => boolean) | undefined;
  readonly #commits = new Map<string, Snapshot>();
  readonly #logs = new Map<Snapshot, LogSet>();
  #discoverer: { key: string; discover: (tree: Snapshot) => Discovery } | undefined;
  #factsInUse: ReadonlyMap<string, Adr> | undefined;

  constructor(workspace: Workspace, settings: Settings, options: SessionOptions = {}) {
    const { repository } = workspace;
    this.workspace = workspace;
    this.settings = settings;
    this.dirs = options.dirs?.length ? options.dirs : settings.dirs;
    this.#options = options;
    this.#cache = new FactCache(
      repository && options.cache !== false ? join(repository.commonDir, 'adr-guard') : undefined,
    );
    this.#isIgnored = settings.ignore.length ? ignoreMatcher(settings.ignore) : undefined;
  }

  commit(id: string): Snapshot {
    const snapshot = this.#commits.get(id) ?? commitSnapshot(this.workspace.root, id);
    this.#commits.set(id, snapshot);
    return snapshot;
  }

  discover(snapshot: Snapshot, other?: LogSet): Discovery {
    const moved = other ? foldersOfMovedLogs(snapshot, other) : [];
    const known = this.dirs ? [] : [...this.#declaredFolders(snapshot), ...moved];
    const scope = { dirs: this.dirs && [...this.dirs, ...moved], known, isIgnored: this.#isIgnored };
    const key = JSON.stringify(scope);
    if (this.#discoverer?.key !== key) this.#discoverer = { key, discover: discoverer(scope) };
    return this.#discoverer.discover(snapshot);
  }

  /** `other` is another version of the tree. Its logs are logs here too, even if they have moved or were too small to be recognised. */
  async logsOf(snapshot: Snapshot, other?: LogSet): Promise<LogSet> {
    const loaded = this.#logs.get(snapshot);
    if (loaded) return loaded;
    const found = this.discover(snapshot, other);
    if (found.candidates.length > LIMITS.records) {
      throw new UserError(
        `${found.candidates[0]?.root || '.'} holds more than the limit of ${LIMITS.records} records`,
        'narrow `dirs` or `ignore` in the config',
      );
    }
    const facts = new Map<string, Adr>();
    this.#factsInUse ??= facts;
    await this.#readFacts(snapshot, found.candidates, 'record', facts);
    await this.#readFacts(snapshot, found.indexPages, 'index', facts);
    const logs = withSupersessions(buildCatalogue(snapshot, found, facts, this.settings.statuses, other?.byPath));
    this.#logs.set(snapshot, logs);
    return logs;
  }

  /** Whether a command that is given no folder would find these records. */
  isFoundUnaided({ tree, records }: LogSet): boolean {
    const { candidates } = discoverer({ dirs: this.settings.dirs })(tree);
    return candidates.some(({ path }) => path === records[0]?.path) || tree.files.has('.adr-dir');
  }

  /** The text of each of these files that has any. */
  texts(snapshot: Snapshot, paths: readonly string[]): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [path, content] of this.#read(snapshot, paths)) {
      const text = Buffer.isBuffer(content) ? decode(content)?.text : undefined;
      if (text !== undefined) texts.set(path, text);
    }
    return texts;
  }

  /** Vendored code and fixtures cite their own projects' records. */
  isCitingFile(path: string): boolean {
    return (
      !this.#isIgnored?.(path) && !/(?:^|\/)(?:node_modules|vendor|third[-_]party|_*fixtures?_*|testdata)\//i.test(path)
    );
  }

  /** Frees a snapshot that will not be needed again, so that a push of many refs stays small. */
  release(snapshot: Snapshot): void {
    this.#commits.delete(snapshot.source);
    this.#logs.delete(snapshot);
  }

  /** Names the files that were not Unicode, and those that an edit left behind. */
  noteOddFiles({ snapshot, logs }: { snapshot: Snapshot; logs: LogSet }): void {
    const { file, isGuessed } = this.settings;
    const folders = snapshot.source === 'work tree' ? new Set(logs.records.map(({ path }) => folderOf(path))) : [];
    const ignoredToo = [...folders].flatMap((folder) => filesIn(this.workspace.root, folder));
    const guessed = [...(file && isGuessed ? [file] : []), ...notUnicodeIn(logs)];
    for (const note of [...leftoverNotes([...snapshot.files.keys(), ...ignoredToo]), ...notUnicodeNote(guessed)])
      this.notes.add(note);
  }

  saveCache(): void {
    this.#cache.save(() => new Set(this.#factsInUse?.values()));
  }

  /** The folders that adr-tools' `.adr-dir` files name. */
  #declaredFolders(snapshot: Snapshot): string[] {
    const pointers: string[] = [];
    for (const path of snapshot.files.keys()) {
      if (path.endsWith('.adr-dir') && !snapshot.opaque.has(path) && !isInCopiedFolder(path)) pointers.push(path);
    }
    return [...this.texts(snapshot, pointers)].flatMap(([path, text]) =>
      text.trim() ? cleanPath(joinPath(folderOf(path), text.trim())) : [],
    );
  }

  /** Each file's content, with its id where that is the content's own. */
  *#read(
    snapshot: Snapshot,
    paths: readonly string[],
  ): Generator<[path: string, content: Content, id?: string | undefined]> {
    for (const [path, content] of snapshot.read(paths)) {
      if (!isStandIn(content)) {
        yield [path, content, snapshot.files.get(path)];
        continue;
      }
      const onDisk = snapshot.source === 'work tree' ? readFromDisk(this.workspace.root, path) : 'absent';
      yield [path, Buffer.isBuffer(onDisk) && !isStandIn(onDisk) ? onDisk : 'absent'];
    }
  }

  async #readFacts(
    snapshot: Snapshot,
    files: readonly { path: string }[],
    role: Role,
    facts: Map<string, Adr>,
  ): Promise<void> {
    const misses: string[] = [];
    for (const { path } of files) {
      const id = snapshot.files.get(path);
      const cached = id ? this.#cache.get(cacheKey(id, role)) : undefined;
      if (cached) facts.set(path, cached);
      else misses.push(path);
    }
    let done = 0;
    let absent = 0;
    for (const [path, content, id] of this.#read(snapshot, misses)) {
      const read = this.#parse(content, id, role);
      if (read) facts.set(path, read);
      else absent++;
      if (++done % 64 === 0) await this.#options.onProgress?.(done, misses.length);
    }
    if (absent && role === 'record') {
      const where = /^[0-9a-f]+$/.test(snapshot.source) ? `commit ${snapshot.source.slice(0, 7)}` : 'this tree';
      this.notes.add(
        `${plural(absent, 'record')} of ${where} could not be read or compared: the text is not in this clone (a partial clone, git-crypt or Git LFS)`,
      );
    }
  }

  #parse(content: Content, id: string | undefined, role: Role): Adr | undefined {
    if (content === 'absent') return undefined;
    if (content === 'oversized') return oversized();
    if (!Buffer.isBuffer(content)) return unreadable(content.unreadable);
    const key = cacheKey(id || blobId(content), role);
    const cached = this.#cache.get(key);
    if (cached) return cached;
    // The copy lets go of the file's text, which every slice of it would keep alive.
    const facts: Adr = JSON.parse(JSON.stringify(readFile(content, role)));
    this.#cache.set(key, facts);
    return facts;
  }
}
