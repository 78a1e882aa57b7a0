import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { causeOf, isUserError, UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import type { FileChange } from './draft.js';

function requireInside(root: string, path: string): void {
  let folder = dirname(join(root, path));
  while (!existsSync(folder)) folder = dirname(folder);
  if (leavesRoot(relative(realpathSync(root), realpathSync(folder)).split(sep).join('/'))) {
    throw new UserError(`${path} leads out of the repository, so nothing was changed`);
  }
}

function removeEmptyFolders(root: string, folder: string): void {
  try {
    for (let empty = folder; empty !== root; empty = dirname(empty)) rmdirSync(empty);
  } catch {
    // The first folder that holds something ends it.
  }
}

/**
 * Applies all of the changes or none. New content is written beside its file first, where a full disk harms nothing,
 * and only renames follow. It is synchronous, so that Ctrl-C cannot land in the middle.
 */
export function applyChanges(root: string, changes: readonly FileChange[]): void {
  const undo: (() => void)[] = [];
  const beside = (path: string, index: number, kind: string): string =>
    join(root, dirname(path), `.adr-guard-${process.pid}-${index}.${kind}`);
  const rename = (from: string, to: string): void => {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  };
  let current = '';
  try {
    for (const [index, { from, to, before, after, executable }] of changes.entries()) {
      for (const path of [from, to]) if (path !== undefined) requireInside(root, path);
      current = from ?? to ?? '';
      if (from !== undefined) accessSync(join(root, from), constants.W_OK);
      if (from !== undefined && !before?.equals(readFileSync(join(root, from))))
        throw new UserError(`${from} changed while adr-guard was working, so nothing was changed`);
      if (to === undefined || !after) continue;
      current = to;
      const created = mkdirSync(dirname(join(root, to)), { recursive: true });
      if (created) undo.push(() => rmSync(created, { recursive: true }));
      const staged = beside(to, index, 'new');
      undo.push(() => rmSync(staged, { force: true }));
      writeFileSync(staged, after, { flag: 'wx', flush: true, mode: executable ? 0o777 : 0o666 });
      if (from !== undefined) chmodSync(staged, lstatSync(join(root, from)).mode & 0o7777);
    }
    for (const [index, { from, to }] of changes.entries()) {
      current = to ?? from ?? '';
      if (from !== undefined) rename(join(root, from), beside(from, index, 'old'));
      if (to === undefined) continue;
      if (lstatSync(join(root, to), { throwIfNoEntry: false }))
        throw new UserError(`${to} already exists, so nothing was changed`);
      rename(beside(to, index, 'new'), join(root, to));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw isUserError(error) ? error : new UserError(`cannot write ${current}: ${causeOf(error)}; nothing was changed`);
  }
  for (const [index, { from }] of changes.entries()) if (from !== undefined) rmSync(beside(from, index, 'old'));
  for (const { from, to } of changes)
    if (from !== undefined && from !== to) removeEmptyFolders(root, dirname(join(root, from)));
}
