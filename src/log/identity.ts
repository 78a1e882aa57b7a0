import { groupBy, mostCommon, only } from '../base/collections.js';
import { nameOf } from '../base/paths.js';
import { wordsOf } from '../base/words.js';
import { DEFAULT_EXTENSION, isDocument } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { difference } from './difference.js';
import { documentPaths } from './file-kinds.js';
import type { DecisionLog, DecisionRecord, FileTree, LogSet } from './model.js';

export function titleKey({ title }: Pick<DecisionRecord, 'title'>): string {
  return wordsOf(title).join(' ');
}

/** Finds the same log in `other`, another version of the tree, even if its folder has moved. */
export function counterpartLog(log: DecisionLog, other: LogSet): DecisionLog | undefined {
  const inPlace = other.logs.find(({ folder, series }) => folder === log.folder && series === log.series);
  if (inPlace) return inPlace;
  const shared = (candidate: DecisionLog): number => {
    const stems = new Set(candidate.records.map(({ name }) => name.stem));
    return log.records.filter(({ name }) => stems.has(name.stem)).length;
  };
  return only(
    other.logs.filter((candidate) => shared(candidate) * 2 > Math.min(candidate.records.length, log.records.length)),
  );
}

function phrasesOf(text: string): Set<string> {
  const words = wordsOf(text.slice(0, 200_000));
  return new Set(words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`));
}

/**
 * True if two texts are mostly the same. Phrases that also appear in `others` come from the log's template and are
 * ignored.
 */
export function isMostlySameText(a: string, b: string, others: readonly string[]): boolean {
  const template = phrasesOf(others.map((text) => text.slice(0, 20_000)).join('\n'));
  const [ours = [], theirs = []] = [a, b].map((text) => [...phrasesOf(text)].filter((phrase) => !template.has(phrase)));
  const known = new Set(theirs);
  const shared = ours.filter((phrase) => known.has(phrase)).length;
  return shared >= (others.length ? 12 : 40) && shared * 4 >= ours.length + theirs.length;
}

/** Finds the logs of `other` that have moved, and returns the folders in which `tree` has them. */
export function foldersOfMovedLogs(tree: FileTree, other: LogSet): string[] {
  const moved = [...groupBy(other.records, ({ log }) => log.root)].filter(
    ([, records]) => !records.some(({ path }) => tree.files.has(path)),
  );
  return moved.flatMap(([root, records]) => {
    const tails = new Map(records.map(({ path }) => [nameOf(path), path.slice(root.length + Number(root !== ''))]));
    const folders: string[] = [];
    for (const path of documentPaths(tree)) {
      const tail = tails.get(nameOf(path));
      if (tail && `/${path}`.endsWith(`/${tail}`) && !other.tree.files.has(path))
        folders.push(path.slice(0, Math.max(0, path.length - tail.length - 1)));
    }
    return mostCommon(folders) ?? [];
  });
}

const EVERY_EXTENSION = /(?:\.[a-z][a-z\d]{0,8}){1,4}$/i;

/**
 * Returns the file name in lower case without any extension, so `0003-queues.md` and `0003-queues.html.md.erb` give the
 * same.
 */
export function baseName(path: string): string {
  return nameAtPath(`${path.replace(EVERY_EXTENSION, '')}.${DEFAULT_EXTENSION}`).stem.toLowerCase();
}

export function hasSameContent(a: DecisionRecord | undefined, b: DecisionRecord): boolean {
  return b.contentId !== undefined && a?.contentId === b.contentId;
}

/** Returns the paths of the documents that exist in `tree` and in none of `others`. */
export function documentsOnlyIn(tree: FileTree, others: readonly FileTree[]): string[] {
  const paths = others[0] ? difference(tree, others[0]).written : [...documentPaths(tree)];
  return paths.filter((path) => isDocument(path) && !others.some(({ files }) => files.has(path)));
}
