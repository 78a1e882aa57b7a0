import { unique } from '../../base/collections.js';
import { escapeRegExp, matchAt, matchesIn } from '../../base/patterns.js';
import { idWords } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { Run } from '../run.js';
import { blobTexts } from './blob-texts.js';
import { NEAR_ADR, namesOf } from './references.js';
import { searchTree, type Version } from './versions.js';

// Finds the files that may cite a record. One search covers many records, and its result is cached for each blob.

/**
 * The search words and the numbers near "ADR" that a blob contains, as in `|-use-postgres|7|`. Null if the blob may
 * contain some but has not been read yet.
 */
type BlobTerms = string | null;
/**
 * Stored instead of the terms if a blob is not its file's real text, as under a filter. Such a file is read every time.
 */
const UNKNOWN = '?';

interface WordIndex {
  words: string[];
  /** The id prefixes, such as "adr", near which numbers were collected. */
  near: string;
  /** The blob ids of the tree that was last searched. `terms` has one entry for each. */
  ids: string[];
  terms: BlobTerms[];
}

/** Each word slows the search, so a larger log is split into several indexes. */
const RECORDS_PER_INDEX = 500;
/** With more new blobs than this, letting git search them is faster than reading them all. */
const MOST_TO_READ = 2000;

/**
 * The search words for a record. A long name is cut to start at its first hyphen or underscore, because words with the
 * same first character cost little more to search for than one word.
 */
function wordsOf(record: DecisionRecord): string[] {
  return namesOf(record).map((name) => (/[-_].{5,}/.exec(name)?.[0] ?? name).toLowerCase());
}

function termReader(words: readonly string[], openings: readonly string[]): (text: string) => string {
  // If two words match at one position, prefer the longer: it contains the shorter.
  const longestFirst = words.filter(Boolean).sort((a, b) => b.length - a.length);
  const [word, adr] = [
    new RegExp(longestFirst.map(escapeRegExp).join('|') || '(?!)', 'gi'),
    new RegExp(openings.join('|'), 'gi'),
  ];
  return (text) => {
    const terms = new Set<string | number>();
    for (let found = matchAt(word, text, 0); found; found = matchAt(word, text, found.index + 1))
      terms.add(found[0].toLowerCase());
    // Read 20 more characters, since the last number may extend past the limit.
    for (const { index } of matchesIn(text, adr))
      for (const digits of text.slice(index, index + NEAR_ADR + 20).match(/\d+/g) ?? []) terms.add(Number(digits));
    return terms.size ? `|${[...terms].join('|')}|` : '';
  };
}

/** Opens the cached index for the record's part of the log. Starts an empty one if that lacks the record's words. */
function openIndex({ repo }: Run, logs: LogSet, record: DecisionRecord) {
  const [{ records }, near] = [logs, idWords(logs).join()];
  const part = Math.floor(records.indexOf(record) / RECORDS_PER_INDEX);
  const cache = repo.caches.wordIndex<WordIndex>(part);
  const stored = cache.get('');
  const covered = records.slice(part * RECORDS_PER_INDEX, (part + 1) * RECORDS_PER_INDEX);
  const { words, ids, terms } =
    stored?.near === near && wordsOf(record).every((word) => stored.words.includes(word))
      ? stored
      : { words: unique(covered.flatMap(wordsOf)), ids: [], terms: [] };
  const byId = new Map<string, BlobTerms | undefined>();
  for (let at = 0; at < ids.length; at++) byId.set(ids[at] as string, terms[at]);
  const save = (inTree: Iterable<string>): void => {
    const kept = unique(inTree).filter((id) => byId.has(id));
    cache.set('', { words, near, ids: kept, terms: kept.map((id) => byId.get(id) ?? null) });
    cache.save(() => new Set());
  };
  return { words, byId, save };
}

interface Suspects {
  paths: string[];
  /** Tests a file's text directly. Needed for the files in `paths` that the index knows nothing about. */
  isSuspect(text: string): boolean;
}

/** The wanted files that may contain the record's name, or its number near "ADR". */
export function suspectsOf(
  run: Run,
  { tree, logs }: Version,
  record: DecisionRecord,
  isWanted: (path: string) => boolean,
): Suspects {
  const { words, byId, save } = openIndex(run, logs, record);
  const { files, opaque } = tree.list();
  const termsIn = termReader(words, idWords(logs));
  const sought = [...wordsOf(record), `|${record.number}|`];
  const containsSought = (terms: string): boolean => sought.some((term) => terms.includes(term));
  const termsOf = (id = ''): BlobTerms | undefined => (id ? byId.get(id) : UNKNOWN);
  const isRuledOut = (terms: BlobTerms | undefined): boolean =>
    terms === '' || (!!terms && terms !== UNKNOWN && !containsSought(terms));
  const candidates: string[] = [];
  for (const path of files.keys())
    if (!isRuledOut(termsOf(files.get(path))) && !opaque.has(path)) candidates.push(path);
  const pathsWithTerms = (terms: null | undefined): string[] =>
    candidates.filter((path) => termsOf(files.get(path)) === terms);

  let [isChanged, isComplete] = [false, true];
  const learn = (path: string, terms: BlobTerms): void => {
    const id = files.get(path) ?? '';
    // Keep `UNKNOWN`, since the same blob may be under a filter at another path.
    if (byId.get(id) !== UNKNOWN) byId.set(id, terms);
    isChanged = true;
  };
  const unseen = pathsWithTerms(undefined);
  const isFew = byId.size > 0 && unseen.length <= MOST_TO_READ;
  for (const path of isFew ? unseen.filter((path) => !isWanted(path)) : []) learn(path, null);
  for (const [path, text] of blobTexts(tree, isFew ? unseen.filter(isWanted) : []))
    if (text !== undefined) learn(path, termsIn(text));

  // Let git search the remaining blobs, such as those that are too large or are under a filter.
  const unsearched = pathsWithTerms(undefined);
  if (unsearched.length) {
    const found = searchTree(run, tree, [...idWords(logs), ...words]);
    const holders = new Set(found.paths);
    isComplete = found.isComplete;
    // Git searched the files as they are now. Do not rule out a file that was staged again since the tree was listed.
    const now = run.repo.workTree().list().files;
    for (const path of unsearched) learn(path, holders.has(path) || now.get(path) !== files.get(path) ? null : '');
  }
  for (const [path, text] of blobTexts(tree, pathsWithTerms(null).filter(isWanted)))
    learn(path, text === undefined ? UNKNOWN : termsIn(text));

  if (isChanged && isComplete) save(Array.from(files.keys(), (path) => files.get(path) ?? ''));
  return {
    paths: candidates.filter((path) => !isRuledOut(termsOf(files.get(path))) && isWanted(path)),
    isSuspect: (text) => containsSought(termsIn(text)),
  };
}
