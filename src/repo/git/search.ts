import { escapeRegExp } from '../../base/patterns.js';
import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { type GitPlace, gitFailure, splitOutput, tryGit } from './run.js';

const LIST_MATCHING = ['grep', '-l', '-z', '-i', '-E', '--no-color', '--full-name', '--no-recurse-submodules'];
/** Git cannot see words in UTF-16, so every such file is read. */
const UTF_16_MARKS = Buffer.from('^\xff\xfe|^\xfe\xff\n', 'latin1');

/** Git goes through each file once per pattern. One pattern for many words is quicker only if they start with a rare character. */
function patternsFor(words: readonly string[]): Buffer {
  const escaped = words.map(escapeRegExp);
  const hyphenated = escaped.filter((word) => /^-./.test(word)).map((word) => word.slice(1));
  const patterns = escaped.filter((word) => !/^-./.test(word));
  if (hyphenated.length) patterns.push(`-(${hyphenated.join('|')})`);
  return Buffer.concat([Buffer.from(`${patterns.join('\n')}\n`), UTF_16_MARKS]);
}

/** Searches a commit, or else the index. */
export function searchGit(at: GitPlace, words: readonly string[], commit?: string): ReturnType<Tree['search']> {
  const args = [...LIST_MATCHING, '-f', '-', commit ?? '--cached', '--'];
  const result = tryGit(at, args, patternsFor(words));
  // Git may pass over a blob that it lacks, and still succeed.
  const isComplete = result.status <= 1 && !result.stderr.includes('unable to read');
  if (!isComplete && !isPartialClone(at)) throw gitFailure(args, result);
  const paths = splitOutput(result.stdout, '\0').map((path) => (commit ? path.slice(commit.length + 1) : path));
  return { paths, isComplete };
}
