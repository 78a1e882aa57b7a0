import { compareText, memoizeBounded } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { folderOf, isWithin, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import {
  ABOUT_RECORDS_WORDS,
  LOG_FOLDER_WORDS,
  MAYBE_LOG_FOLDER,
  PACKAGES_FOLDER,
} from '../../languages/en/folder-words.js';
import { isForeignFileName } from '../../languages/foreign/titles.js';
import { draftName, isWordForNumber, parseName, type RecordName } from '../../languages/record-name.js';
import { describeSkippedFolder, isSkippedForCitations, isSkippedForLogs } from '../file-kinds.js';
import type { FileTree } from '../model.js';

/** The root of the log that a folder's files would belong to, if they are records. */
export interface LogLocation {
  root: string;
  /**
   * True if the root is named like a log, or is configured as one. If false, its files must look like records to count.
   */
  vouched: boolean;
}

/** The reason why a file is not a record, as shown to the user. */
export type Refusal = string;

/**
 * The result for a folder that cannot contain a log: a function that returns the reason. The reason is computed lazily,
 * because that is slow and few callers need it.
 */
type NoLogLocation = () => Refusal;

const LOG_FOLDER = new LazyPattern(`^[._]?(?:[a-z\\d]+[-_ .]){0,4}${anyOf(LOG_FOLDER_WORDS)}$`, 'i');
const PROBABLY_A_COPY = new RegExp(
  `(?:^|/)(?<!${PACKAGES_FOLDER.source}/)(?:build|out|public|site|spec|examples?|samples?|templates?)/`,
  'i',
);

/**
 * True if the path suggests build output or an example. Such a folder counts only if the repository has no other log.
 */
export function isProbablyACopy(root: string): boolean {
  return PROBABLY_A_COPY.test(root);
}

const ABOUT_RECORDS = new LazyPattern(`(?:^|/)[._]?(?:[a-z]+[-_])?${anyOf(ABOUT_RECORDS_WORDS)}(?:/|$)`, 'i');

/** True if a folder in this path is named for documents that accompany decisions, such as `plans` or `reviews`. */
export function isAboutRecords(folder: string): boolean {
  return ABOUT_RECORDS.test(folder);
}

/**
 * True if the folder is directly inside `packages/`, `apps/` or the like. A package's name says nothing about its
 * documents.
 */
export function isPackage(folder: string): boolean {
  return PACKAGES_FOLDER.test(nameOf(folderOf(folder)));
}

/** True for a folder name that is sometimes used for a log, such as `architecture`. */
export function mayHoldLog(folder: string): boolean {
  return MAYBE_LOG_FOLDER.test(nameOf(folder));
}

function namesRecord(name: RecordName): boolean {
  const numbered = draftName(name) ?? name;
  return numbered.digits.length >= 3 && !isWordForNumber(numbered);
}

/**
 * True if a folder name is that of a log, such as `adr` or `decisions`. False for the folder of a single record, such
 * as `0012-logging-decision`.
 */
export const isLogFolderName = memoizeBounded(
  (segment) => (LOG_FOLDER.test(segment) || isForeignFileName('log', segment)) && !namesRecord(parseName(segment)),
);

/**
 * Finds the log root for a folder: the innermost folder in its path that is named like a log or is among `known`. If
 * there is none, the result is a guess with `vouched` false.
 */
export function locateLogByName(folder: string, known: readonly string[] = []): LogLocation | NoLogLocation {
  const segments = folder.split('/');
  const upTo = (index: number): string => segments.slice(0, index + 1).join('/');
  const knownRoot = known.find((root) => (root === '' ? folder === '' : isWithin(folder, root)));
  const named = segments.findLastIndex(isLogFolderName);
  if (knownRoot !== undefined && upTo(named).length <= knownRoot.length) return { root: knownRoot, vouched: true };
  const depth = [named, segments.findIndex(mayHoldLog)].find((index) => index >= 0) ?? segments.length;
  const above = `${upTo(depth - 1)}/`;
  if (isSkippedForLogs(above)) return () => `it is in ${describeSkippedFolder(above)}`;
  return { root: upTo(depth), vouched: named >= 0 };
}

/** Finds the log root for a folder when the user has named the folders to search. */
export function locateLogInDirs(folder: string, dirs: readonly string[]): LogLocation | NoLogLocation {
  const [dir] = dirs.filter((candidate) => isWithin(folder, candidate)).sort((a, b) => b.length - a.length);
  if (dir === undefined) return () => 'it is outside the folders that `dirs` or the command names';
  // A configured folder such as `packages` or `.` may contain several separate logs.
  const below = locateLogByName(folder.slice(dir ? dir.length + 1 : 0));
  if (typeof below === 'function') return isLogFolderName(nameOf(dir)) ? { root: dir, vouched: true } : below;
  return { root: below.vouched ? [dir, below.root].filter(Boolean).join('/') : dir, vouched: true };
}

export function isInLogFolder(path: string): boolean {
  const location = locateLogByName(folderOf(path));
  return typeof location !== 'function' && location.vouched;
}

/** Returns the folder that looks most like a log, to suggest when no log was found where the user said. */
export function likelyFolder(tree: FileTree): string | undefined {
  const scores = new Map<string, number>();
  for (const path of tree.files.keys()) {
    if (!PARSED_EXTENSION.test(path) || parseName(nameOf(path)).kind === 'bare' || isSkippedForCitations(path))
      continue;
    const folder = folderOf(path);
    scores.set(folder, (scores.get(folder) ?? 0) + (isInLogFolder(path) ? 1000 : 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0]?.[0];
}
