import { once, unique } from '../../base/collections.js';
import { type GitPlace, splitOutput, tryGit, within, without } from './run.js';

// Files that git keeps in another form on disk than in the repository.

/** The value of the attribute for each of these paths that has one. A partial clone may lack the file that says. */
function attributeOf(
  at: GitPlace,
  names: string | string[],
  paths: readonly string[],
  settings: readonly string[] = [],
): [path: string, value: string][] {
  const args = [...settings, 'check-attr', '-z', '--stdin', names].flat();
  const words = paths.length ? splitOutput(tryGit(at, args, `${paths.join('\0')}\0`).stdout, '\0') : [];
  const values: [string, string][] = [];
  for (let at = 0; at < words.length; at += 3) {
    const [path = '', , value = ''] = words.slice(at, at + 3);
    if (!/^(?:|unspecified|unset|false)$/.test(value)) values.push([path, value]);
  }
  return values;
}

export function declaredEncodings(at: GitPlace, paths: readonly string[]): Map<string, string> {
  return new Map(
    attributeOf(at, 'working-tree-encoding', paths).filter(([, label]) => !/^(?:utf-?8|set)$/i.test(label)),
  );
}

/** Those of these paths that a clean filter may have made unreadable. */
export function filteredAmong(at: GitPlace, paths: readonly string[]): Set<string> {
  return new Set(attributeOf(at, 'filter', paths).flatMap(([path, value]) => (value === 'set' ? [] : path)));
}

export interface Filters {
  /** These paths will likely be asked about, so git is asked about them along with the next ones. */
  expect(paths: readonly string[]): void;
  among(paths: readonly string[]): Set<string>;
}

/** `filteredAmong` for one run, in which git is asked about each path once. */
export function openFilters(at: GitPlace): Filters {
  const known = new Map<string, boolean>();
  let expected: readonly string[] = [];
  return {
    expect(paths) {
      expected = paths;
    },
    among(paths) {
      if (paths.some((path) => !known.has(path))) {
        const asked = unique([...paths, ...expected]).filter((path) => !known.has(path));
        const filtered = filteredAmong(at, asked);
        for (const path of asked) known.set(path, filtered.has(path));
      }
      return new Set(paths.filter((path) => known.get(path)));
    },
  };
}

/** Any filter but these may encrypt, since a team names its own. */
export const HARMLESS_FILTER = /^(?:|unspecified|unset|set|lfs|nbstripout|nb-clean)$/;

export function encryptedAmong(at: GitPlace, paths: readonly string[]): Set<string> {
  return new Set(attributeOf(at, 'filter', paths).flatMap(([path, name]) => (HARMLESS_FILTER.test(name) ? [] : path)));
}

/** `filteredAmong` as a test, which asks git when it is first used. */
export function filterFinder(at: GitPlace, paths: readonly string[]): (path: string) => boolean {
  const filtered = once(() => filteredAmong(at, paths));
  return (path) => filtered().has(path);
}

export function markedAsCopies(at: GitPlace, paths: readonly string[]): Set<string> {
  const marks = ['linguist-generated', 'linguist-vendored', 'gitlab-generated', 'binary'];
  return new Set(attributeOf(at, marks, paths, without('attributesFile')).map(([path]) => path));
}

/** The id that the index has for each file that is on disk, and that git finds unchanged. */
export function idsOnDisk(at: GitPlace, folders: readonly string[]): Map<string, string> {
  const ids = new Map<string, string>();
  // A bare repository has none, and git then fails.
  const { stdout } = tryGit(at, ['ls-files', '-z', '-v', '--stage', '--modified', ...within(...folders)]);
  for (const entry of splitOutput(stdout, '\0')) {
    const tab = entry.indexOf('\t');
    if (entry[0] === 'H') ids.set(entry.slice(tab + 1), entry.slice(9, tab - 2));
    else ids.delete(entry.slice(tab + 1));
  }
  return ids;
}

/** Whether git, finding these bytes at `path`, would record this text. It may change the line ends. */
export function isRecordedAs(at: GitPlace, path: string, bytes: Buffer, text: string): boolean {
  const idOf = (flag: string, content: Buffer | string): string =>
    tryGit(at, ['hash-object', flag, '--stdin'], content).stdout.toString();
  const recorded = idOf(`--path=${path}`, bytes);
  return (
    recorded !== '' && [text, text.replaceAll('\r\n', '\n')].some((form) => idOf('--no-filters', form) === recorded)
  );
}
