import { isWithin, nameOf } from '../../base/paths.js';
import { escapeRegExp, matchAt } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { IN_FILE_NAME, idOpening } from '../../record/references/may-cite.js';

// Fast text searches for possible citations of the records in some logs. Each may find more than the full scanner does,
// but never less.

const REACH = 300;
const IN_ADDRESS = String.raw`[^\s"'\x60<>()[\]|,;*]`;
const [ADDRESS_BEFORE, ADDRESS_AFTER] = [
  new RegExp(`(?<=((?:(?!=)${IN_ADDRESS}){0,${REACH}}))`, 'y'),
  new RegExp(`${IN_ADDRESS}{0,${REACH}}`, 'y'),
];

/**
 * Returns the names of the log folders, such as `adr/`. A link to a record contains one, unless the link starts inside
 * that folder.
 */
export const folderWords = (roots: readonly string[]): string[] =>
  roots.flatMap((root) => (root ? `${nameOf(root).toLowerCase()}/` : []));

export const isBesideLog = (roots: readonly string[], path: string): boolean =>
  PARSED_EXTENSION.test(path) && roots.some((root) => isWithin(path, root));

const anyWord = (patterns: readonly string[], words: readonly string[]): RegExp =>
  new RegExp([...patterns, ...words.map(escapeRegExp)].join('|'), 'gi');

/** Returns a test that is true for every file that may cite a record of these logs. */
export function mayCiteIn(
  roots: readonly string[],
  idWords: readonly string[] = [],
): (path: string, text: string) => boolean {
  const pattern = anyWord([idOpening(idWords), IN_FILE_NAME], folderWords(roots));
  return (path, text) => isBesideLog(roots, path) || matchAt(pattern, text, 0) !== null;
}

export interface Address extends Span {
  written: string;
}

/** Returns a function that finds each path or URL in a text that may lead to a record of these logs. */
export function addressFinder(roots: readonly string[]): (text: string) => Address[] {
  const sign = anyWord([IN_FILE_NAME], folderWords(roots));
  return (text) => {
    const addresses: Address[] = [];
    for (let found = matchAt(sign, text, 0); found; found = matchAt(sign, text, addresses.at(-1)?.end ?? 0)) {
      const start = found.index - (matchAt(ADDRESS_BEFORE, text, found.index)?.[1]?.length ?? 0);
      const signEnd = found.index + found[0].length;
      const end = signEnd + (matchAt(ADDRESS_AFTER, text, signEnd)?.[0].length ?? 0);
      addresses.push({ start, end, written: text.slice(start, end).replace(/[.:!?]{1,3}$/, '') });
    }
    return addresses;
  };
}
