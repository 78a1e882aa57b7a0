import { memoize, unique } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { isWithin } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { NormalizedSource } from '../../formats/source.js';
import { idWords } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { type CitingFile, type Resolved, resolvedIn } from '../../log/references/citing-file.js';
import { reasonToLeave } from '../../log/references/left-alone.js';
import { WAIVER_MARK } from '../../record/references/may-cite.js';
import { type ScannedFile, scanFile } from '../../record/references/scan.js';
import { waives, waivesInText } from '../../record/waivers.js';
import type { Run } from '../run.js';
import { notReadNotes, sourceTexts } from './sources.js';
import { pathsContaining, type Version } from './versions.js';

/** True for a record, an index page, or another page in a log's folder whose path contains a record's name. */
export function isKeptWithLog({ byPath, indexPages, logs }: LogSet, path: string): boolean {
  const isNamedAfter = ({ root, records }: LogSet['logs'][number]): boolean =>
    isWithin(path, root) && records.some(({ name }) => path.includes(name.stem, root.length));
  return (
    byPath.has(path) ||
    indexPages.some((page) => page.path === path) ||
    (PARSED_EXTENSION.test(path) && logs.some(isNamedAfter))
  );
}

export function notePastLimit({ notes }: Run, path: string, pastLimit: string | undefined): void {
  if (pastLimit) notes.add(...notReadNotes([{ path, cause: `more than ${pastLimit}` }]));
}

/** Scans a file for references and waivers. If `mayCite` is false, skips the scan for references. */
export function citingFile(run: Run, logs: LogSet, path: string, text: string, mayCite = true): CitingFile {
  const scanned: ScannedFile = mayCite ? scanFile(path, text) : { source: new NormalizedSource(''), references: [] };
  const { page, pastLimit, isStamped } = scanned;
  notePastLimit(run, path, pastLimit);
  const inText =
    text.includes(WAIVER_MARK) && memoize((rule: string) => waivesInText(new NormalizedSource(text), rule));
  const reason = reasonToLeave(logs, path, text) ?? (isStamped ? 'history' : undefined);
  return {
    ...scanned,
    path,
    leftAlone: reason && !isKeptWithLog(logs, path) ? reason : undefined,
    isWaived: (rule, line) => inText && (page ? waives(page, line, rule) : inText(rule)(line)),
  };
}

/** Marks as generated the files that `.gitattributes` calls generated or vendored. Asks git once for all files. */
export function markCopies(
  { repo }: Run,
  logs: LogSet,
  files: readonly Pick<CitingFile, 'path' | 'leftAlone'>[],
): void {
  const outside = files.filter(({ path, leftAlone }) => leftAlone !== 'generated' && !logs.byPath.has(path));
  const copies = outside.length ? repo.checkout?.markedAsGenerated(outside.map(({ path }) => path)) : undefined;
  for (const file of outside)
    if (copies?.has(file.path) && !isKeptWithLog(logs, file.path)) file.leftAlone = 'generated';
}

/**
 * Search words for a record: any link or path to it contains one. Only the ASCII start of the name is used, since a
 * link may escape the rest or encode its accents differently.
 */
export function namesOf({ name: { stem, slug, digits }, facts: { pageName } }: DecisionRecord): string[] {
  const opening = /^[\w-]*(?=$|\p{ASCII})/u.exec((slug || stem).normalize('NFD'))?.[0] ?? '';
  return [opening.length > 3 ? opening : digits || opening, ...(pageName ? [pageName] : [])];
}

/** Each word slows git's search. With more words than this, reading every file is faster. */
const MOST_WORDS = 50;

/** The most characters between "ADR" and a number that belongs to it, as in the list "ADR 3, 7 and 12". */
export const NEAR_ADR = 100;

/**
 * Returns a quick test that rules out most files before they are parsed. Inside a log, a number matches without "ADR".
 */
function mayCiteTest(
  logs: LogSet,
  names: string[],
  records: readonly DecisionRecord[],
): (path: string, text: string) => boolean {
  const number = String.raw`(?<!\d)0*(?:${records.map(({ number }) => number ?? '(?!)').join('|')})(?!\d)`;
  const [inLog, outside] = [number, `(?:${idWords(logs).join('|')})[^]{0,${NEAR_ADR}}?${number}`].map(
    (id) => new RegExp([...names.map(escapeRegExp), id].join('|'), 'i'),
  );
  return (path, text) => (logs.logs.some(({ root }) => isWithin(path, root)) ? inLog : outside)?.test(text) ?? false;
}

/**
 * True if the file is searched for citations. Templates, vendored code, fixtures and ignored files are
 * not, but a record always is.
 */
export function isSearched({ scope }: Run, { tree, templates, read }: LogSet, path: string): boolean {
  return !tree.opaque.has(path) && !templates.includes(path) && (read.has(path) || scope.isCitingFile(path));
}

interface ReferenceSearchOptions {
  /** The logs to resolve references in, if `version` no longer has the records. */
  logs?: LogSet;
  /** Limits which files are read. */
  isRead?(path: string): boolean;
  /** Which references to keep. By default, those that could mean one of the records. */
  isWanted?(found: Resolved): boolean;
}

/**
 * Finds the references to some records in every file of a version. Used by the site, `renumber` and the deletion check.
 */
export function referencesTo(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
  search: ReferenceSearchOptions = {},
): Resolved[] {
  const { tree, logs } = version;
  const wanted = new Set(records);
  const { isRead = () => true, isWanted = (found: Resolved) => found.records.some((record) => wanted.has(record)) } =
    search;
  const names = unique(records.flatMap(namesOf));
  const isFew = names.length <= MOST_WORDS;
  const holding = isFew
    ? unique([...pathsContaining(run, tree, [...idWords(logs), ...names]), ...logs.read.keys()])
    : logs.tree.files.keys();
  const paths = [...holding].filter((path) => isRead(path) && isSearched(run, logs, path));
  const isSuspect = isFew ? mayCiteTest(logs, names, records) : () => true;
  const found: Resolved[][] = [];
  for (const [path, text] of sourceTexts(run, tree, paths, LIMITS.recordBytes))
    if (isSuspect(path, text))
      found.push(resolvedIn(search.logs ?? logs, citingFile(run, logs, path, text)).filter(isWanted));
  const files = found.flatMap((inFile) => inFile[0]?.file ?? []);
  markCopies(run, logs, files);
  return found.flat();
}
