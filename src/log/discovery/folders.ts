import { compareText, memoizeUsual } from '../../base/collections.js';
import { folderOf, isWithin, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { isForeignFileName } from '../../languages/foreign/titles.js';
import { draftName, isWordForNumber, parseName, type RecordName } from '../../languages/record-name.js';
import { describeCopiedFolder, isInCopiedFolder, isInFolderOfOthers } from '../file-kinds.js';
import type { FileTree } from '../model.js';

/** The log that a folder would belong to. */
export interface Home {
  root: string;
  /** The folder's name or the user vouches for the root. Otherwise its files must look like records. */
  vouched: boolean;
}

/** Why a file is no record, in words. */
export type Refusal = string;

/** A folder that holds no log. Few callers ask why, and the words take time to find. */
type NoHome = () => Refusal;

const LOG_FOLDER = new RegExp(
  `^[._]?(?:[a-z\\d]+[-_ .]){0,4}${anyOf(`m?adrs?, m?adr[-_ ](?:log|records?|docs?),
    (?:architecture|architectural|design)?decisions?(?:[-_ ]?(?:records?|logs?))?`)}$`,
  'i',
);
const MAYBE_LOG_FOLDER = /^[._]?(?:architecture|architectural|arch|records)$/i;
const HOLDS_PACKAGES = /(?:packages|apps|services|libs|modules)/;
const PROBABLY_A_COPY = new RegExp(
  `(?:^|/)(?<!${HOLDS_PACKAGES.source}/)(?:build|out|public|site|spec|examples?|samples?|templates?)/`,
  'i',
);

/** Usually a build or a sample, so it counts only when the repository has no other log. */
export function isProbablyACopy(root: string): boolean {
  return PROBABLY_A_COPY.test(root);
}

const ABOUT_RECORDS = new RegExp(
  `(?:^|/)[._]?(?:[a-z]+[-_])?${anyOf(`plans?, planning, analys[ie]s, critiques?, reviews?, debates?, research, notes,
    guides?, runbooks?, tasks, rollouts?, implementations?, appendi(?:x|ces)`)}(?:/|$)`,
  'i',
);

/** Whether a folder on this path is named for what is written around a decision. */
export function isAboutRecords(folder: string): boolean {
  return ABOUT_RECORDS.test(folder);
}

/** A package may have any name. */
export function isPackage(folder: string): boolean {
  return HOLDS_PACKAGES.test(nameOf(folderOf(folder)));
}

export function mayHoldLog(folder: string): boolean {
  return MAYBE_LOG_FOLDER.test(nameOf(folder));
}

function namesRecord(name: RecordName): boolean {
  const numbered = draftName(name) ?? name;
  return numbered.digits.length >= 3 && !isWordForNumber(numbered);
}

/** `0012-logging-decision` is one record's folder, and no log. */
export const namesLog = memoizeUsual(
  (segment) => (LOG_FOLDER.test(segment) || isForeignFileName('log', segment)) && !namesRecord(parseName(segment)),
);

/** The innermost folder that is named for decisions, or is among the `known` ones. */
export function homeByName(folder: string, known: readonly string[] = []): Home | NoHome {
  const segments = folder.split('/');
  const upTo = (index: number): string => segments.slice(0, index + 1).join('/');
  const knownRoot = known.find((root) => (root === '' ? folder === '' : isWithin(folder, root)));
  const named = segments.findLastIndex(namesLog);
  if (knownRoot !== undefined && upTo(named).length <= knownRoot.length) return { root: knownRoot, vouched: true };
  const depth = [named, segments.findIndex(mayHoldLog)].find((index) => index >= 0) ?? segments.length;
  const above = `${upTo(depth - 1)}/`;
  if (isInCopiedFolder(above)) return () => `it is in ${describeCopiedFolder(above)}`;
  return { root: upTo(depth), vouched: named >= 0 };
}

export function homeInDirs(folder: string, dirs: readonly string[]): Home | NoHome {
  const [dir] = dirs.filter((candidate) => isWithin(folder, candidate)).sort((a, b) => b.length - a.length);
  if (dir === undefined) return () => 'it is outside the folders that `dirs` or the command names';
  // A folder of logs, such as `packages` or `.`, still holds separate ones.
  const below = homeByName(folder.slice(dir ? dir.length + 1 : 0));
  if (typeof below === 'function') return namesLog(nameOf(dir)) ? { root: dir, vouched: true } : below;
  return { root: below.vouched ? [dir, below.root].filter(Boolean).join('/') : dir, vouched: true };
}

export function isInLogFolder(path: string): boolean {
  const home = homeByName(folderOf(path));
  return typeof home !== 'function' && home.vouched;
}

/** The folder that most looks like a log, for when none was found where the user said. */
export function likelyFolder(tree: FileTree): string | undefined {
  const scores = new Map<string, number>();
  for (const path of tree.files.keys()) {
    if (!READ_FORMAT.test(path) || parseName(nameOf(path)).kind === 'bare' || isInFolderOfOthers(path)) continue;
    const folder = folderOf(path);
    scores.set(folder, (scores.get(folder) ?? 0) + (isInLogFolder(path) ? 1000 : 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0]?.[0];
}
