import { once, unique } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { LIMITS } from '../../base/limits.js';
import { matchesPattern } from '../../base/linear.js';
import { nameOf } from '../../base/paths.js';
import { shorten, squeeze } from '../../base/prose.js';
import { documentPaths } from '../../log/file-kinds.js';
import { idWords } from '../../log/ids.js';
import type { LogSet } from '../../log/model.js';
import { folderWords, isBesideLog, mayCiteIn } from '../../log/references/may-cite.js';
import type { Tree } from '../../repo/tree.js';
import type { Breach, OutsideFile, RecordPattern } from '../../rules/drift.js';
import { citingFile, markCopies } from '../read/references.js';
import { sourceTexts } from '../read/sources.js';
import { pathsContaining, type Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** Keeps the paths that are the team's own files and are not part of a log. */
export function outsidePaths(
  { scope }: Run,
  { tree, records, byPath, indexPages, templates, absent, externals }: LogSet,
  paths: Iterable<string>,
): string[] {
  const ofLog = new Set([...indexPages.map(({ path }) => path), ...templates, ...absent]);
  return [...paths].filter(
    (path) =>
      records.length + externals.length &&
      tree.files.has(path) &&
      !byPath.has(path) &&
      !ofLog.has(path) &&
      !tree.opaque.has(path) &&
      scope.isOwnFile(path),
  );
}

/** Each word slows git's search. With more words than this, reading every file is faster. */
const MOST_STEMS = 200;

/** The files that may cite a record: by its id, by its log's folder, or by one of these file name `stems`. */
export function citingPaths(run: Run, { tree, logs }: Version, stems: readonly string[]): string[] {
  if (stems.length > MOST_STEMS) return [...logs.tree.files.keys()];
  const ofExternals = logs.externals.flatMap(({ folder, addresses }) => [
    ...(folder ? [nameOf(folder)] : []),
    ...addresses(),
  ]);
  const beside = [...documentPaths(tree.list())].filter((path) => isBesideLog(logs.roots, path));
  return unique([
    ...pathsContaining(run, tree, [...idWords(logs), ...folderWords(logs.roots), ...ofExternals, ...stems]),
    ...beside,
  ]);
}

function breachesIn(path: string, text: string, enforced: readonly RecordPattern[]): Breach[] {
  const lines = once(() => text.split(/\r\n?|\n/));
  const whole = once(() => lines().join('\n'));
  return enforced.flatMap((one): Breach[] => {
    const { kind, pattern, globs, fault } = one.pattern;
    if (fault || !isUnderGlobs(globs, path)) return [];
    if (kind === 'require') return matchesPattern(pattern, whole()) ? [] : [{ ...one, excerpt: '' }];
    return lines().flatMap((line, index) =>
      matchesPattern(pattern, line)
        ? {
            ...one,
            range: { line: index + 1, column: 1, endLine: index + 1, endColumn: line.length + 1 },
            excerpt: shorten(squeeze(line), 200),
          }
        : [],
    );
  });
}

/**
 * Reads these files, and returns those that contain a reference or break an enforced pattern. Only files that pass
 * `isSuspect` are scanned for references.
 */
export function readOutside(
  run: Run,
  tree: Tree,
  logs: LogSet,
  paths: readonly string[],
  enforced: readonly RecordPattern[] = [],
  isSuspect = mayCiteIn(logs.roots, idWords(logs)),
): OutsideFile[] {
  const files: OutsideFile[] = [];
  for (const [path, text] of sourceTexts(run, tree, paths, LIMITS.sourceBytes)) {
    const breaches = breachesIn(path, text, enforced);
    const isScanned = isSuspect(path, text);
    if (!breaches.length && !isScanned) continue;
    const file = citingFile(run, logs, path, text, isScanned);
    if (breaches.length || file.references.length) files.push({ ...file, breaches });
  }
  markCopies(run, logs, files);
  // The rules do not check generated files.
  return files.map((file) => (file.leftAlone === 'generated' ? { ...file, breaches: [], page: undefined } : file));
}
