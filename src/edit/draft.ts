import { isUserError, UserError } from '../base/errors.js';
import { folderOf, MARKDOWN_EXTENSION } from '../base/paths.js';
import { shellWord } from '../base/text.js';
import type { Snapshot } from '../git/snapshot.js';
import { hasValidData } from './front-matter.js';

export interface TextFile {
  text: string;
  bytes: Buffer;
  /** The bytes are not Unicode, and nothing says what they are. */
  isGuessed?: boolean;
}

/** `sparse` and `deleted` files are tracked by git, and are not on disk. */
export type Presence = 'on disk' | 'sparse' | 'deleted' | 'absent';

/** The files that an edit starts from. `open` and `encode` refuse with the cause. */
export interface Checkout {
  presenceOf(path: string): Presence;
  open(path: string): TextFile;
  /** The bytes that git will read as this text, saved like the file that was `opened`. */
  encode(path: string, text: string, opened: TextFile | undefined): Buffer;
}

/** `from` is absent for a new file, and `to` for a deleted one. They differ for a move, which needs no content. */
export interface FileChange {
  from?: string | undefined;
  to?: string | undefined;
  before?: TextFile | undefined;
  after?: TextFile | undefined;
  executable?: boolean | undefined;
}

/** Edits to the work tree that are not written yet. */
export class Draft {
  readonly #checkout: Checkout;
  /** By each file's path as it will be. */
  readonly #files = new Map<string, FileChange>();
  readonly #vacated = new Set<string>();
  #replaced: [path: string, file: FileChange][] = [];

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  presenceOf(path: string): Presence {
    const file = this.#files.get(path);
    if (file) return file.to === undefined ? 'absent' : 'on disk';
    return this.#vacated.has(path) ? 'absent' : this.#checkout.presenceOf(path);
  }

  /** On disk, or tracked by git. */
  exists(path: string): boolean {
    return this.presenceOf(path) !== 'absent';
  }

  text(path: string): string {
    return this.#open(path).after?.text ?? '';
  }

  /** The file keeps its encoding and byte-order mark. A refusal by `change` is given the file's name. */
  edit(path: string, change: (text: string) => string): void {
    const file = this.#open(path);
    const text = file.after?.text ?? '';
    this.#naming('edit', path, () => {
      const edited = change(text);
      if (edited === text) return;
      this.#files.set(path, { ...file, after: this.#written(path, edited, file) });
      this.#replaced.push([path, file]);
    });
  }

  /** `overDeleted` is for a caller that knows what git still tracks at this path to be its own. */
  create(path: string, text: string, { executable = false, overDeleted = false } = {}): void {
    this.#requireFree(path, overDeleted);
    this.#naming('create', path, () =>
      this.#files.set(path, { to: path, after: this.#written(path, text), executable }),
    );
  }

  /** A record may move back to the name that it had in the last commit. */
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

  /** Takes back the edits that `work` makes to existing files, if it throws. */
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

  /** The work tree as it will be. */
  over(workTree: Snapshot): Snapshot {
    const files = new Map(workTree.files);
    const changed = new Map<string, FileChange>();
    for (const change of this.changes()) {
      if (change.from !== undefined) files.delete(change.from);
      if (change.to !== undefined) changed.set(change.to, change);
    }
    for (const path of changed.keys()) files.set(path, '');
    function* read(paths: readonly string[]): ReturnType<Snapshot['read']> {
      yield* workTree.read(paths.filter((path) => !changed.has(path)));
      for (const path of paths) {
        const { after, from } = changed.get(path) ?? {};
        if (after) yield [path, Buffer.from(after.text)];
        else if (from !== undefined) for (const [, content] of workTree.read([from])) yield [path, content];
      }
    }
    return { ...workTree, files, read };
  }

  #naming<Result>(action: string, path: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw isUserError(error) ? new UserError(`cannot ${action} ${path}: ${error.message}`, error.help) : error;
    }
  }

  #written(path: string, text: string, file?: FileChange): TextFile {
    if (MARKDOWN_EXTENSION.test(path)) {
      const [was, is] = [file && hasValidData(file.after?.text ?? ''), hasValidData(text)];
      if (was !== false && (is ?? !was) === false)
        throw new UserError('its front matter would not be valid', 'make the change by hand');
    }
    return { text, bytes: this.#checkout.encode(file?.from ?? path, text, file?.before) };
  }

  #requireFree(path: string, overDeleted: boolean): void {
    const presence = this.presenceOf(path);
    if (presence === 'absent' || (presence === 'deleted' && overDeleted)) return;
    this.#requireOnDisk(path);
    throw new UserError(`${path} already exists, and will not be overwritten`);
  }

  #requireOnDisk(path: string): void {
    const presence = this.presenceOf(path);
    if (presence === 'sparse')
      throw new UserError(
        `${path} is tracked by git, but is outside this sparse checkout`,
        `run \`git sparse-checkout ${folderOf(path) ? `add ${shellWord(folderOf(path))}` : 'disable'}\` first`,
      );
    if (presence === 'deleted')
      throw new UserError(
        `${path} is tracked by git, but is missing from the disk`,
        `run \`git restore ${shellWord(path)}\`, or \`git rm ${shellWord(path)}\` if it is meant to go`,
      );
  }

  #open(path: string): FileChange {
    const known = this.#files.get(path);
    if (known?.before ?? known?.after) return known;
    this.#requireOnDisk(path);
    const from = known?.from ?? path;
    const content = this.#naming('edit', from, () => this.#checkout.open(from));
    const file = { from, to: path, before: content, after: content };
    this.#files.set(path, file);
    return file;
  }
}
