import { catchUserError, UserError } from '../base/errors.js';
import { pastedPath } from '../base/pasted-path.js';
import { folderOf, hasLostBytes } from '../base/paths.js';
import type { FileChange, TextFile } from '../edit/file-change.js';
import { hasValidFrontMatter } from '../formats/front-matter/write.js';
import { formatOf, PARSED_EXTENSION } from '../formats/registry.js';
import type { FileContent, Presence, Tree, WorkTree } from './tree.js';

/** A set of edits to the work tree, kept in memory until they are written. */
export class EditDraft {
  readonly #workTree: WorkTree;
  /** The changes, keyed by the path that each file will have after the edits. */
  readonly #files = new Map<string, FileChange>();
  readonly #vacated = new Set<string>();
  #replaced: [path: string, file: FileChange][] = [];

  constructor(workTree: WorkTree) {
    this.#workTree = workTree;
  }

  presenceOf(path: string): Presence {
    const file = this.#files.get(path);
    if (file) return file.to === undefined ? 'absent' : 'on disk';
    return this.#vacated.has(path) ? 'absent' : this.#workTree.presenceOf(path);
  }

  /** True if the file is on disk or tracked by git, taking the edits so far into account. */
  exists(path: string): boolean {
    return this.presenceOf(path) !== 'absent';
  }

  text(path: string): string {
    return this.#open(path).after?.text ?? '';
  }

  /**
   * Changes a file's text, and keeps its encoding and byte-order mark. A `UserError` from `change` is rethrown with the
   * file's path in its message.
   */
  edit(path: string, change: (text: string) => string): void {
    const file = this.#open(path);
    const text = file.after?.text ?? '';
    this.#withPathInError('edit', path, () => {
      const edited = change(text);
      if (edited === text) return;
      this.#files.set(path, { ...file, after: this.#written(path, edited, file) });
      this.#replaced.push([path, file]);
    });
  }

  /**
   * Creates a file. `overDeleted` allows a path that git tracks but that is missing from disk. Pass it only if the
   * tracked file is known to be the caller's own.
   */
  create(path: string, text: string, { executable = false, overDeleted = false } = {}): void {
    this.#requireFree(path, overDeleted);
    this.#withPathInError('create', path, () =>
      this.#files.set(path, { to: path, after: this.#written(path, text), executable }),
    );
  }

  /**
   * Moves a file. `to` may be a deleted file that git still tracks, so a record can move back to its committed name.
   */
  move(from: string, to: string): void {
    this.#requireFree(to, true);
    this.#requireOnDisk(from);
    this.#files.set(to, { from, ...this.#files.get(from), to });
    this.#files.delete(from);
    this.#vacated.add(from);
  }

  remove(path: string): void {
    this.#files.set(path, { ...this.#open(path), to: undefined, after: undefined });
  }

  /** Runs `work`. If it throws, undoes its edits to existing files and rethrows. */
  allOrNothing(work: () => void): void {
    this.#replaced = [];
    try {
      work();
    } catch (error) {
      for (const [path, file] of this.#replaced.toReversed()) this.#files.set(path, file);
      throw error;
    }
  }

  changes(): FileChange[] {
    return [...this.#files.values()].filter(
      ({ from, to, before, after }) => from !== to || before?.text !== after?.text,
    );
  }

  /** Returns the work tree as it will be after the edits. */
  tree(): Tree {
    const workTree = this.#workTree;
    const listed = workTree.list().files;
    const files = new Map(Array.from(listed.keys(), (path) => [path, listed.get(path) ?? '']));
    const changed = new Map<string, FileChange>();
    for (const change of this.changes()) {
      if (change.from !== undefined) files.delete(change.from);
      if (change.to !== undefined) changed.set(change.to, change);
    }
    for (const path of changed.keys()) files.set(path, '');
    function* read(paths: readonly string[], mostBytes?: number): Generator<FileContent> {
      yield* workTree.read(
        paths.filter((path) => !changed.has(path)),
        mostBytes,
      );
      for (const path of paths) {
        const { before, after, from } = changed.get(path) ?? {};
        // Keep the original encoding if it was guessed. As UTF-8, the guessed characters would be treated as certain.
        if (after) yield { path, content: before?.isGuessed ? after.bytes : Buffer.from(after.text) };
        else if (from !== undefined) for (const { content } of workTree.read([from])) yield { path, content };
      }
    }
    const listing = { files, opaque: workTree.list().opaque };
    return { ...workTree, list: () => listing, read };
  }

  #withPathInError<Result>(action: string, path: string, work: () => Result): Result {
    const result = catchUserError(work);
    if (result instanceof UserError) throw new UserError(`cannot ${action} ${path}: ${result.message}`, result.remedy);
    return result;
  }

  #written(path: string, edited: string, file?: FileChange): TextFile {
    const text = PARSED_EXTENSION.test(path)
      ? formatOf(path).write.finishEdit(file?.after?.text ?? '', edited)
      : edited;
    if (PARSED_EXTENSION.test(path)) {
      const [was, is] = [file && hasValidFrontMatter(file.after?.text ?? ''), hasValidFrontMatter(text)];
      if (was !== false && (is ?? !was) === false)
        throw new UserError('its front matter would not be valid', 'make the change by hand');
    }
    return { text, bytes: this.#workTree.encode(file?.from ?? path, text, file?.before) };
  }

  #requireFree(path: string, overDeleted: boolean): void {
    const presence = this.presenceOf(path);
    if (presence === 'absent' || (presence === 'deleted' && overDeleted)) return;
    this.#requireOnDisk(path);
    throw new UserError(`${path} already exists, and will not be overwritten`);
  }

  #requireOnDisk(path: string): void {
    if (hasLostBytes(path)) throw new UserError(`cannot edit ${path}: its name is not UTF-8`, 'rename it first');
    const presence = this.presenceOf(path);
    if (presence === 'sparse')
      throw new UserError(
        `${path} is tracked by git, but is outside this sparse checkout`,
        `run \`git sparse-checkout ${folderOf(path) ? `add ${pastedPath(folderOf(path))}` : 'disable'}\` first`,
      );
    if (presence === 'deleted')
      throw new UserError(
        `${path} is tracked by git, but is missing from the disk`,
        `run \`git restore ${pastedPath(path)}\`, or \`git rm ${pastedPath(path)}\` if it is meant to go`,
      );
  }

  #open(path: string): FileChange {
    const known = this.#files.get(path);
    if (known?.before ?? known?.after) return known;
    this.#requireOnDisk(path);
    const from = known?.from ?? path;
    const content = this.#withPathInError('edit', from, () => this.#workTree.open(from));
    const file = { from, to: path, before: content, after: content };
    this.#files.set(path, file);
    return file;
  }
}
