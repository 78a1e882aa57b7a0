import { once, unique } from '../../base/collections.js';
import { folderPathspecs, type GitPlace, splitOutput, tryGit, withoutUserFile } from './run.js';

// Finds files that git converts between the disk and the repository, with a filter or a declared encoding.

const UNSET_ATTRIBUTE = /^(?:|unspecified|unset|false)$/;

/**
 * Returns the value of a git attribute for each path that has it set. In a partial clone the result may be incomplete,
 * since a `.gitattributes` file may be missing.
 */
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
    if (!UNSET_ATTRIBUTE.test(value)) values.push([path, value]);
  }
  return values;
}

/** The values of `working-tree-encoding` that are UTF-8 or name no encoding. */
const NEEDS_NO_CONVERSION = /^(?:utf-?8|set)$/i;

export function declaredEncodings(at: GitPlace, paths: readonly string[]): Map<string, string> {
  return new Map(
    attributeOf(at, 'working-tree-encoding', paths).filter(([, label]) => !NEEDS_NO_CONVERSION.test(label)),
  );
}

/** Returns the paths that have a clean filter, which may have made their stored content unreadable. */
function filteredAmong(at: GitPlace, paths: readonly string[]): Set<string> {
  return new Set(attributeOf(at, 'filter', paths).flatMap(([path, value]) => (value === 'set' ? [] : path)));
}

export interface Filters {
  /** Announces paths that will probably be looked up, so that the next call to git can include them. */
  expect(paths: readonly string[]): void;
  among(paths: readonly string[]): Set<string>;
}

/** Wraps `filteredAmong` with a cache for one run, so that git is asked about each path only once. */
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

/** Filter values that are known not to encrypt. Any other filter might, since teams choose their own filter names. */
export const HARMLESS_FILTER = /^(?:|unspecified|unset|set|lfs|nbstripout|nb-clean)$/;

export function encryptedAmong(at: GitPlace, paths: readonly string[]): Set<string> {
  return new Set(attributeOf(at, 'filter', paths).flatMap(([path, name]) => (HARMLESS_FILTER.test(name) ? [] : path)));
}

/** Returns a function that tests whether one of `paths` has a clean filter. Git is run on its first call. */
export function filterFinder(at: GitPlace, paths: readonly string[]): (path: string) => boolean {
  const filtered = once(() => filteredAmong(at, paths));
  return (path) => filtered().has(path);
}

const GENERATED_FILE_ATTRIBUTES = ['linguist-generated', 'linguist-vendored', 'gitlab-generated', 'binary'];

export function markedAsGenerated(at: GitPlace, paths: readonly string[]): Set<string> {
  return new Set(
    attributeOf(at, GENERATED_FILE_ATTRIBUTES, paths, withoutUserFile('attributesFile')).map(([path]) => path),
  );
}

/** Returns the blob id in the index for each file that is on disk and unmodified. */
export function idsOnDisk(at: GitPlace, folders: readonly string[]): Map<string, string> {
  const ids = new Map<string, string>();
  // Git fails in a bare repository, which has no files on disk. The result is then empty.
  const { stdout } = tryGit(at, ['ls-files', '-z', '-v', '--stage', '--modified', ...folderPathspecs(...folders)]);
  for (const entry of splitOutput(stdout, '\0')) {
    const tab = entry.indexOf('\t');
    if (entry[0] === 'H') ids.set(entry.slice(tab + 1), entry.slice(9, tab - 2));
    else ids.delete(entry.slice(tab + 1));
  }
  return ids;
}

/** True if git would store `text` for a file at `path` with these bytes. Git may also convert CRLF to LF. */
export function isRecordedAs(at: GitPlace, path: string, bytes: Buffer, text: string): boolean {
  const idOf = (flag: string, content: Buffer | string): string =>
    tryGit(at, ['hash-object', flag, '--stdin'], content).stdout.toString();
  const recorded = idOf(`--path=${path}`, bytes);
  return (
    recorded !== '' && [text, text.replaceAll('\r\n', '\n')].some((form) => idOf('--no-filters', form) === recorded)
  );
}
