import { groupBy, tally } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { STAGE_FOLDER } from '../../languages/en/log-words.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import type { ReadCandidate } from './evidence.js';

export interface Series {
  folder: string;
  series: string;
  files: ReadCandidate[];
}

/** Returns the folder that contains a record. If the record has a folder of its own, returns that folder's parent. */
export function filingFolder({ path, name }: Pick<ReadCandidate, 'path' | 'name'>): string {
  const folder = folderOf(path);
  return name.digits !== '' && nameOf(folder) === name.stem ? folderOf(folder) : folder;
}

/** True if all files are directly in `root`, and none is in a sub-folder. */
export function areAllIn(root: string, files: readonly ReadCandidate[]): boolean {
  return files.every(({ path }) => !path.includes('/', root.length + 1));
}

function isStatusFolder(folder: string): boolean {
  const name = nameOf(folder).toLowerCase().replace(/^[._]/, '');
  return STAGE_FOLDER.test(name) || statusPhraseAt([name]) !== undefined;
}

/**
 * Returns the sub-folders with a numbering of their own: those that start again at 0 or 1, or whose numbers are mostly
 * used in other folders too.
 */
function foldersWithOwnNumbering(root: string, files: readonly ReadCandidate[]): Set<string> {
  if (areAllIn(root, files)) return new Set();
  const byFolder = groupBy(files, filingFolder);
  const numbers = new Map(
    [...byFolder].map(([folder, held]) => [folder, new Set(held.flatMap(({ name }) => name.number ?? []))]),
  );
  const holders = tally([...numbers.values()].flatMap((held) => [...held]));
  const own = new Set<string>();
  for (const [folder, held] of numbers) {
    const repeated = [...held].filter((number) => (holders.get(number) ?? 0) > 1);
    const startsAgain = repeated.some((number) => number <= 1) && !isStatusFolder(folder);
    if (folder !== root && (startsAgain || (repeated.length > 1 && repeated.length * 2 > held.size))) own.add(folder);
  }
  return own;
}

/** Splits the records under one root into groups that each have their own numbering. */
export function splitIntoSeries(root: string, files: readonly ReadCandidate[]): Series[] {
  return [...groupBy(files, (file) => file.name.series)].flatMap(([series, named]) => {
    const own = foldersWithOwnNumbering(root, named);
    const byFolder = own.size
      ? groupBy(named, (file) => (own.has(filingFolder(file)) ? filingFolder(file) : root))
      : new Map([[root, named]]);
    return [...byFolder].map(([folder, held]) => ({ folder, series, files: held }));
  });
}
