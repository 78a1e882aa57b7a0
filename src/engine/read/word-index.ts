import { unique } from '../../base/collections.js';
import { escapeRegExp, matchAt, matchesIn } from '../../base/patterns.js';
import { idWords } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { Run } from '../run.js';
import { blobTexts } from './blob-texts.js';
import { NEAR_ADR, namesOf } from './references.js';
import { searchTree, type Version } from './versions.js';

// Which files may cite a record. One search serves all records, and the cache keeps what it found in each blob.

/** The words that a blob holds, and its numbers near "ADR", each after a `|`. Null if it may hold some, and has not been read. */
type Terms = string | null;
/** In place of the terms of a blob that does not give its file's text. Such a file is read every time. */
const UNKNOWN = '?';

interface WordIndex {
  words: string[];
  /** The words that its numbers were found near. */
  near: string;
  /** The blobs of the tree that was last asked about. */
  ids: string[];
  terms: Terms[];
}

/** A search slows with every word, so a larger log has several indexes. */
const RECORDS_PER_INDEX = 500;
/** Past this many new blobs, git finds the few that matter sooner than we can read them all. */
const MOST_TO_READ = 2000;

/** A long name is searched for from its first hyphen or underscore on. Words that start alike cost little more than one word. */
function wordsOf(record: DecisionRecord): string[] {
  return namesOf(record).map((name) => (/[-_].{5,}/.exec(name)?.[0] ?? name).toLowerCase());
}

function termReader(words: readonly string[], openings: readonly string[]): (text: string) => string {
  // Of two that start at one place, the longer holds the shorter.
  const longestFirst = words.filter(Boolean).sort((a, b) => b.length - a.length);
  const [word, adr] = [
    new RegExp(longestFirst.map(escapeRegExp).join('|') || '(?!)', 'gi'),
    new RegExp(openings.join('|'), 'gi'),
  ];
  return (text) => {
    const terms = new Set<string | number>();
    for (let found = matchAt(word, text, 0); found; found = matchAt(word, text, found.index + 1))
      terms.add(found[0].toLowerCase());
    // The last number may run on past the reach.
    for (const { index } of matchesIn(text, adr))
      for (const digits of text.slice(index, index + NEAR_ADR + 20).match(/\d+/g) ?? []) terms.add(Number(digits));
    return terms.size ? `|${[...terms].join('|')}|` : '';
  };
}

/** The stored index that has the record's words, or else an empty one for its part of the log. */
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
  const byId = new Map<string, Terms | undefined>();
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
  /** Tests the text of a file that the index cannot speak for. Those are among the paths. */
  isSuspect(text: string): boolean;
}

/** The files, of those that are wanted, that hold the record's name, or its number near "ADR". */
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
  const holdsSought = (terms: string): boolean => sought.some((term) => terms.includes(term));
  const termsOf = (id = ''): Terms | undefined => (id ? byId.get(id) : UNKNOWN);
  const isRuledOut = (terms: Terms | undefined): boolean =>
    terms === '' || (!!terms && terms !== UNKNOWN && !holdsSought(terms));
  const open: string[] = [];
  for (const path of files.keys()) if (!isRuledOut(termsOf(files.get(path))) && !opaque.has(path)) open.push(path);
  const whose = (terms: null | undefined): string[] => open.filter((path) => termsOf(files.get(path)) === terms);

  let [isChanged, isComplete] = [false, true];
  const learn = (path: string, terms: Terms): void => {
    const id = files.get(path) ?? '';
    // The same blob may be under a filter at another path.
    if (byId.get(id) !== UNKNOWN) byId.set(id, terms);
    isChanged = true;
  };
  const unseen = whose(undefined);
  const isFew = byId.size > 0 && unseen.length <= MOST_TO_READ;
  for (const path of isFew ? unseen.filter((path) => !isWanted(path)) : []) learn(path, null);
  for (const [path, text] of blobTexts(tree, isFew ? unseen.filter(isWanted) : []))
    if (text !== undefined) learn(path, termsIn(text));

  // Only git can say what a blob holds that is too large, or is under a filter.
  const unsearched = whose(undefined);
  if (unsearched.length) {
    const found = searchTree(run, tree, [...idWords(logs), ...words]);
    const holders = new Set(found.paths);
    isComplete = found.isComplete;
    // Git searched the files as they are now, and someone may have staged others since they were listed.
    const now = run.repo.workTree().list().files;
    for (const path of unsearched) learn(path, holders.has(path) || now.get(path) !== files.get(path) ? null : '');
  }
  for (const [path, text] of blobTexts(tree, whose(null).filter(isWanted)))
    learn(path, text === undefined ? UNKNOWN : termsIn(text));

  if (isChanged && isComplete) save(Array.from(files.keys(), (path) => files.get(path) ?? ''));
  return {
    paths: open.filter((path) => !isRuledOut(termsOf(files.get(path))) && isWanted(path)),
    isSuspect: (text) => holdsSought(termsIn(text)),
  };
}
