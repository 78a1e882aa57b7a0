import { memoize, once, unique } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { LIMITS } from '../../base/limits.js';
import { matchesPattern } from '../../base/linear.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { shorten, squeeze } from '../../base/prose.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import { notablePaths, saysGenerated } from '../../log/file-kinds.js';
import type { LogSet } from '../../log/model.js';
import { readCitingFile } from '../../record/citations/in-file.js';
import { MAY_CITE, WAIVER_MARK } from '../../record/citations/may-cite.js';
import { waives, waivesInText } from '../../record/waivers.js';
import type { Tree } from '../../repo/tree.js';
import type { Breach, Enforced, OutsideFile } from '../../rules/drift.js';
import { notReadNotes, sourceTexts } from '../read/sources.js';
import { pathsHolding, type Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** Those of these paths that are the team's own files, and no part of a log. */
export function outsidePaths(
  { scope }: Run,
  { tree, records, byPath, indexPages, templates, absent }: LogSet,
  paths: Iterable<string>,
): string[] {
  const ofLog = new Set([...indexPages.map(({ path }) => path), ...templates, ...absent]);
  return [...paths].filter(
    (path) =>
      records.length &&
      tree.files.has(path) &&
      !byPath.has(path) &&
      !ofLog.has(path) &&
      !tree.opaque.has(path) &&
      scope.isOwnFile(path),
  );
}

/** A link to a record names the log's folder, unless it starts there. */
const folderWords = ({ logs }: LogSet): string[] =>
  unique(logs.flatMap(({ root }) => (root ? `${nameOf(root)}/` : [])));
const isBesideLog = ({ logs }: LogSet, path: string): boolean =>
  READ_FORMAT.test(path) && logs.some(({ root }) => isWithin(path, root));

/** Matches every text that may cite a record of these logs. */
export const mayCiteIn = (logs: LogSet): RegExp =>
  new RegExp([MAY_CITE.source, ...folderWords(logs).map(escapeRegExp)].join('|'), 'i');

/** A search slows with every word. Past this many, reading every file is quicker. */
export const MOST_STEMS = 200;

/** Every file that may cite a record by its id or its folder, or by one of these `stems`. */
export function citingPaths(run: Run, { tree, logs }: Version, stems: readonly string[]): string[] {
  if (stems.length > MOST_STEMS) return [...logs.tree.files.keys()];
  const beside = [...notablePaths(logs.tree)].filter((path) => isBesideLog(logs, path));
  return unique([...pathsHolding(run, tree, ['adr', ...folderWords(logs), ...stems]), ...beside]);
}

function breachesIn(path: string, text: string, enforced: readonly Enforced[]): Breach[] {
  const lines = once(() => text.split(/\r\n?|\n/));
  const whole = once(() => lines().join('\n'));
  return enforced.flatMap((one): Breach[] => {
    const { kind, pattern, globs, fault } = one.pattern;
    if (fault || !isUnderGlobs(globs, path)) return [];
    if (kind === 'require') return matchesPattern(pattern, whole()) ? [] : [{ ...one, line: 1, excerpt: '' }];
    return lines().flatMap((line, index) =>
      matchesPattern(pattern, line) ? { ...one, line: index + 1, excerpt: shorten(squeeze(line), 200) } : [],
    );
  });
}

/** Reads these files of the tree, and keeps those that cite a record or break a pattern. `isWanted` may spare one the parsing. */
export function readOutside(
  run: Run,
  tree: Tree,
  logs: LogSet,
  paths: readonly string[],
  enforced: readonly Enforced[] = [],
  isWanted: (path: string, text: string) => boolean = () => true,
): OutsideFile[] {
  const mayCite = mayCiteIn(logs);
  const files: OutsideFile[] = [];
  for (const [path, text] of sourceTexts(run, tree, paths, LIMITS.sourceBytes)) {
    if (!isWanted(path, text) || saysGenerated(text)) continue;
    const breaches = breachesIn(path, text, enforced);
    const hasWaiver = text.includes(WAIVER_MARK);
    const {
      citations = [],
      page,
      pastLimit,
    } = mayCite.test(text) || isBesideLog(logs, path) ? readCitingFile(path, text) : {};
    if (pastLimit) run.notes.add(...notReadNotes([{ path, cause: `more than ${pastLimit}` }]));
    if (!breaches.length && !citations.length) continue;
    const inText = hasWaiver && memoize((rule: string) => waivesInText(new Source(text), rule));
    const isWaived = (rule: string, line: number): boolean =>
      inText && (page ? waives(page, line, rule) : inText(rule)(line));
    files.push({ path, citations, page, breaches, isWaived });
  }
  const copies = run.repo.checkout?.markedAsCopies(files.map(({ path }) => path));
  return files.filter(({ path }) => !copies?.has(path));
}
