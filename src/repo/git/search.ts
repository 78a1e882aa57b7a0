import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { type GitPlace, gitFailure, splitOutput, tryGit } from './run.js';

const LIST_MATCHING = ['grep', '-l', '-z', '--no-color', '--full-name', '--no-recurse-submodules'];
/** Git cannot see words in UTF-16, so every such file is read. */
const UTF_16_MARKS = Buffer.from('^\xff\xfe\n^\xfe\xff\n', 'latin1');

/** Searches a commit, or else the index. */
export function searchGit(at: GitPlace, words: readonly string[], commit?: string): ReturnType<Tree['search']> {
  let isComplete = true;
  const grep = (flags: readonly string[], patterns: string | Buffer): string[] => {
    const args = [...LIST_MATCHING, ...flags, '-f', '-', commit ?? '--cached', '--'];
    const result = tryGit(at, args, patterns);
    if (result.status > 1 && !isPartialClone(at)) throw gitFailure(args, result);
    isComplete &&= result.status <= 1;
    return splitOutput(result.stdout, '\0').map((path) => (commit ? path.slice(commit.length + 1) : path));
  };
  const paths = [...grep(['-i', '-F'], `${words.join('\n')}\n`), ...grep(['-G'], UTF_16_MARKS)];
  return { paths, isComplete };
}
