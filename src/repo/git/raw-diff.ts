import { type GitPlace, gitLines } from './run.js';

export interface RawChange {
  path: string;
  /** The blob ids before and after the change. The id is empty on a side where the file does not exist. */
  before: string;
  after: string;
  /** True if a regular file was added, modified or deleted. False for links, submodules, type changes and conflicts. */
  isRegularFileChange: boolean;
  /** True if the path is a symbolic link or a submodule after the change. */
  isOpaque: boolean;
  isUnmerged: boolean;
}

const RAW = ['-r', '--raw', '-z', '--no-abbrev', '--no-renames', '--no-relative', '--ignore-submodules=none'];

function rawChanges(at: GitPlace, command: readonly string[], sides: readonly string[]): RawChange[] {
  const words = gitLines(at, [...command, ...RAW, ...sides, '--']);
  return words.flatMap((word, index) => {
    if (index % 2) return [];
    const [before = '', after = ''] = word
      .split(' ')
      .slice(2, 4)
      .map((id) => id.replace(/^0+$/, ''));
    return {
      path: words[index + 1] ?? '',
      before,
      after,
      isRegularFileChange: /^:[01]0\d+ [01]0\d+ .* [AMD]$/.test(word),
      isOpaque: /^:\d+ 1[^0]/.test(word),
      isUnmerged: word.endsWith('U'),
    };
  });
}

export function stagedChanges(at: GitPlace, since = 'HEAD'): RawChange[] {
  return rawChanges(at, ['diff-index', '--cached', '--ita-invisible-in-index'], [since]);
}

export function changesBetween(at: GitPlace, from: string, to: string): RawChange[] {
  // Give git an empty index path. Otherwise it would read the whole index first, although it does not need it.
  return rawChanges({ ...at, env: { ...at.env, GIT_INDEX_FILE: '' } }, ['diff-tree'], [from, to]);
}
