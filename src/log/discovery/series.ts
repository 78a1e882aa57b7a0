import { groupBy, tally } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import type { ReadCandidate } from './evidence.js';

export interface Series {
  folder: string;
  series: string;
  files: ReadCandidate[];
}

/** The folder that a record is filed in, looking past a folder of its own. */
export function filingFolder({ path, name }: Pick<ReadCandidate, 'path' | 'name'>): string {
  const folder = folderOf(path);
  return name.digits !== '' && nameOf(folder) === name.stem ? folderOf(folder) : folder;
}

/** None is in a sub-folder. */
export function areAllIn(root: string, files: readonly ReadCandidate[]): boolean {
  return files.every(({ path }) => !path.includes('/', root.length + 1));
}

function sortsByStatus(folder: string): boolean {
  const name = nameOf(folder).toLowerCase().replace(/^[._]/, '');
  return /^(?:archived?|old|drafts?|proposals)$/.test(name) || statusPhraseAt([name]) !== undefined;
}

/** A sub-folder runs its own series when it starts again from the beginning, or repeats most of the others' numbers. */
function foldersOnTheirOwn(root: string, files: readonly ReadCandidate[]): Set<string> {
  if (areAllIn(root, files)) return new Set();
  const byFolder = groupBy(files, filingFolder);
  const numbers = new Map(
    [...byFolder].map(([folder, held]) => [folder, new Set(held.flatMap(({ name }) => name.number ?? []))]),
  );
  const holders = tally([...numbers.values()].flatMap((held) => [...held]));
  const own = new Set<string>();
  for (const [folder, held] of numbers) {
    const repeated = [...held].filter((number) => (holders.get(number) ?? 0) > 1);
    const startsAgain = repeated.some((number) => number <= 1) && !sortsByStatus(folder);
    if (folder !== root && (startsAgain || (repeated.length > 1 && repeated.length * 2 > held.size))) own.add(folder);
  }
  return own;
}

/** Splits the records under one root into numbering spaces. */
export function splitIntoSeries(root: string, files: readonly ReadCandidate[]): Series[] {
  return [...groupBy(files, (file) => file.name.series)].flatMap(([series, named]) => {
    const own = foldersOnTheirOwn(root, named);
    const byFolder = own.size
      ? groupBy(named, (file) => (own.has(filingFolder(file)) ? filingFolder(file) : root))
      : new Map([[root, named]]);
    return [...byFolder].map(([folder, held]) => ({ folder, series, files: held }));
  });
}
