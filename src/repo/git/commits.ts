import type { CommitDiff } from '../../log/related/commit-facts.js';
import { EMPTY_BLOB } from './blobs.js';
import { type GitPlace, gitInBackground, splitOutput, tryGit } from './run.js';

/**
 * Lists the latest commits of HEAD that have exactly one parent, newest first. Merges are skipped since they repeat
 * other commits, and root commits since they add every file.
 */
export async function commitsBehindHead(at: GitPlace, most: number): Promise<string[]> {
  // With `--reverse`, git finishes its work before it prints, so it is not blocked while the caller is too busy to
  // read.
  const args = ['rev-list', '--reverse', '--min-parents=1', '--max-parents=1', `--max-count=${most}`, 'HEAD', '--'];
  return splitOutput((await gitInBackground(at, args))?.stdout ?? '', '\n').reverse();
}

const DIFF_EACH = [
  'diff-tree',
  '--stdin',
  '--always',
  '-r',
  '-z',
  '--raw',
  '--no-abbrev',
  '--no-renames',
  '--no-relative',
];
const WITH_MESSAGE = ['--ignore-submodules=none', '--no-show-signature', '--encoding=UTF-8', '--format=%x01%H %B'];

/**
 * Reads the message and changed paths of each commit, but no file contents. Undefined if this clone lacks their trees.
 */
export function readCommits(
  at: GitPlace,
  ids: readonly string[],
): (CommitDiff & { id: string; message: string })[] | undefined {
  const { status, stdout } = tryGit(at, [...DIFF_EACH, ...WITH_MESSAGE], `${ids.join('\n')}\n`);
  if (status) return undefined;
  const commits: NonNullable<ReturnType<typeof readCommits>> = [];
  const words = splitOutput(stdout, '\0').values();
  for (const word of words) {
    if (word[0] === '\x01') {
      const space = word.indexOf(' ');
      commits.push({ id: word.slice(1, space), message: word.slice(space + 1), added: [], changed: [], deleted: [] });
    } else {
      const [, , before = '', after = '', kind] = word.split(' ');
      const path = words.next().value ?? '';
      const commit = commits.at(-1);
      // All empty files have the same blob id, so that id does not identify a file.
      const contentOf = (id: string): string => (EMPTY_BLOB.test(id) ? '' : id);
      if (kind === 'A') commit?.added.push({ path, content: contentOf(after) });
      else if (kind === 'D') commit?.deleted.push({ path, content: contentOf(before) });
      else commit?.changed.push(path);
    }
  }
  return commits;
}
