import { type GitPlace, git, gitInBackground, splitOutput } from './run.js';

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

function parseChanges(printed: Buffer): RawChange[] {
  const words = splitOutput(printed, '\0');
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
  return parseChanges(git(at, ['diff-index', '--cached', '--ita-invisible-in-index', ...RAW, since, '--']));
}

function treeDiff(at: GitPlace, from: string, to: string): [GitPlace, string[]] {
  // Give git an empty index path. Otherwise it would read the whole index first, although it does not need it.
  return [{ ...at, env: { ...at.env, GIT_INDEX_FILE: '' } }, ['diff-tree', ...RAW, from, to, '--']];
}

export function changesBetween(at: GitPlace, from: string, to: string): RawChange[] {
  return parseChanges(git(...treeDiff(at, from, to)));
}

/** Like `changesBetween`, but git runs in the background. Resolves to undefined if git fails. */
export async function changesInBackground(at: GitPlace, from: string, to: string): Promise<RawChange[] | undefined> {
  const result = await gitInBackground(...treeDiff(at, from, to));
  return result?.status === 0 ? parseChanges(result.stdout) : undefined;
}
