import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type DecodedText, decode, encode } from '../base/encoding.js';
import { UserError } from '../base/errors.js';
import type { Content } from '../git/blobs.js';
import { readFromDisk, type Snapshot } from '../git/snapshot.js';

/** `from` is absent for a new file, and `to` for a deleted one. They differ for a move. */
export interface FileChange {
  from?: string | undefined;
  to?: string | undefined;
  before?: Buffer | undefined;
  after?: Buffer | undefined;
  executable?: boolean | undefined;
}

/** Edits to the work tree that are not written yet. */
export class Draft {
  readonly root: string;
  /** By each file's path as it will be. */
  readonly #files = new Map<string, FileChange>();
  readonly #vacated = new Set<string>();

  constructor(root: string) {
    this.root = root;
  }

  exists(path: string): boolean {
    if (this.#files.has(path)) return this.#files.get(path)?.after !== undefined;
    return !this.#vacated.has(path) && lstatSync(join(this.root, path), { throwIfNoEntry: false }) !== undefined;
  }

  text(path: string): string {
    return this.#decoded(path).text;
  }

  /** The file keeps its encoding and byte-order mark. */
  edit(path: string, change: (text: string) => string): void {
    const { text, encoding } = this.#decoded(path);
    const bytes = encode({ text: change(text), encoding });
    if (!bytes)
      throw new UserError(
        `${path} is saved as Windows-1252, which cannot hold the new text`,
        'save it as UTF-8, and run this again',
      );
    this.#open(path).after = bytes;
  }

  create(path: string, text: string, executable = false): void {
    this.#requireFree(path);
    this.#files.set(path, { to: path, after: Buffer.from(text), executable });
  }

  move(from: string, to: string): void {
    this.#requireFree(to);
    const file = this.#open(from);
    this.#files.delete(from);
    this.#vacated.add(from);
    this.#files.set(to, Object.assign(file, { to }));
  }

  remove(path: string): void {
    Object.assign(this.#open(path), { to: undefined, after: undefined });
  }

  /** Gives a function that takes back the edits to existing files made from now on. */
  checkpoint(): () => void {
    const contents = new Map([...this.#files.values()].map((file) => [file, file.after]));
    return () => {
      for (const file of this.#files.values()) file.after = contents.get(file) ?? file.before;
    };
  }

  changes(): FileChange[] {
    return [...this.#files.values()].filter(
      ({ from, to, before, after }) => from !== to || !(before && after?.equals(before)),
    );
  }

  /** The work tree as it will be. */
  over(workTree: Snapshot): Snapshot {
    const files = new Map(workTree.files);
    const edited = new Map<string, Content>();
    for (const { from, to, after } of this.changes()) {
      if (from !== undefined) files.delete(from);
      if (to !== undefined && after) edited.set(to, after);
    }
    for (const path of edited.keys()) files.set(path, '');
    const read: Snapshot['read'] = (paths) => [
      ...workTree.read(paths.filter((path) => !edited.has(path))),
      ...[...edited].filter(([path]) => paths.includes(path)),
    ];
    return { ...workTree, files, read };
  }

  #requireFree(path: string): void {
    if (this.exists(path)) throw new UserError(`${path} already exists, and will not be overwritten`);
  }

  #open(path: string): FileChange {
    let file = this.#files.get(path);
    if (!file) {
      const content = readFromDisk(this.root, path);
      if (!Buffer.isBuffer(content))
        throw new UserError(
          `cannot edit ${path}: ${typeof content === 'string' ? 'it is too large' : content.unreadable}`,
        );
      file = { from: path, to: path, before: content, after: content };
      this.#files.set(path, file);
    }
    return file;
  }

  #decoded(path: string): DecodedText {
    const decoded = decode(this.#open(path).after ?? Buffer.alloc(0));
    if (!decoded) throw new UserError(`cannot edit ${path}: it is not text`);
    return decoded;
  }
}
