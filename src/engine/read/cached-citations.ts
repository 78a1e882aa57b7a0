import { LIMITS } from '../../base/limits.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { type LeftAlone, reasonToLeave } from '../../log/references/left-alone.js';
import { citedRecord } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import { scanFile } from '../../record/references/scan.js';
import type { Run } from '../run.js';
import { blobTexts } from './blob-texts.js';
import { isKeptWithLog, isSearched, markCopies, notePastLimit } from './references.js';
import { sourceTexts } from './sources.js';
import type { Version } from './versions.js';
import { suspectsOf } from './word-index.js';

/** The cached part of a file's scan. It depends only on the file's text and path. */
interface Scan {
  references: (ReferenceClues & { line: number })[];
  leftAlone?: LeftAlone;
  pastLimit?: string;
}

/** The lines of one file that contain a certain citation of a record. */
export interface FileCitingLines {
  path: string;
  lines: number[];
  leftAlone: LeftAlone | undefined;
}

function scanOf(logs: LogSet, path: string, text: string): Scan {
  const { source, references, isStamped, pastLimit } = scanFile(path, text);
  // Use an empty tree: other files can show that this one is part of a built site, but the
  // cache must not depend on them.
  const alone = { ...logs, tree: { files: new Map(), opaque: new Set<string>() } };
  const scan: Scan = {
    references: references
      // Outside a log, a number without "ADR" is a citation only in a link. Drop the rest, as
      // a page may list thousands.
      .filter(({ bare, linkedTo }) => bare === undefined || linkedTo !== undefined)
      .map(({ start, end, digits, context, ...clues }) => ({ ...clues, line: source.locate(start).line })),
    leftAlone: reasonToLeave(alone, path, text) ?? (isStamped ? 'history' : undefined),
    pastLimit,
  };
  // Copy the result, since a substring would keep the file's whole text in memory.
  return JSON.parse(JSON.stringify(scan));
}

/** The scan of each file that may cite the record. */
function scansFor(
  run: Run,
  version: Version,
  record: DecisionRecord,
  isWanted: (path: string) => boolean,
): Map<string, Scan> {
  const { tree, logs } = version;
  const { files } = tree.list();
  const { paths, isSuspect } = suspectsOf(run, version, record, isWanted);
  const cache = run.repo.caches.scans<Scan>();
  const keyOf = (path: string): string => `${files.get(path)} ${path}`;
  const misses = paths.filter((path) => files.get(path) && !cache.get(keyOf(path)));
  for (const [path, text] of blobTexts(tree, misses))
    if (text !== undefined) cache.set(keyOf(path), scanOf(logs, path, text));
  cache.save(() => new Set(Array.from(files.keys(), (path) => cache.get(keyOf(path)))));

  const scans = new Map<string, Scan>();
  const uncached: string[] = [];
  for (const path of paths) {
    const scan = cache.get(keyOf(path));
    if (scan) scans.set(path, scan);
    else uncached.push(path);
  }
  for (const [path, text] of sourceTexts(run, tree, uncached, LIMITS.recordBytes))
    if (isSuspect(text)) scans.set(path, scanOf(logs, path, text));
  return scans;
}

/**
 * Finds the same certain citations outside the logs as `referencesTo`, but uses the cache so
 * that no blob is read twice.
 */
export function cachedCitations(
  run: Run,
  version: Version,
  record: DecisionRecord,
  isRead: (path: string) => boolean,
): FileCitingLines[] {
  const { logs } = version;
  const isWanted = (path: string): boolean => isRead(path) && isSearched(run, logs, path);
  const citing: FileCitingLines[] = [];
  for (const [path, scan] of scansFor(run, version, record, isWanted)) {
    notePastLimit(run, path, scan.pastLimit);
    const lines = scan.references
      .filter(({ number }) => number === undefined || number === record.number)
      .filter((clues) => citedRecord(resolveReference(logs, path, clues)) === record)
      .map(({ line }) => line);
    if (!lines.length) continue;
    const reason = reasonToLeave(logs, path, '') === 'generated' ? 'generated' : scan.leftAlone;
    citing.push({ path, lines, leftAlone: reason && !isKeptWithLog(logs, path) ? reason : undefined });
  }
  markCopies(run, logs, citing);
  return citing;
}
