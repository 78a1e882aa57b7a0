import { groupBy } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { type GitPlace, gitFailure, splitOutput, tryGit } from './run.js';

const LIST_MATCHING = ['grep', '-l', '-z', '-i', '-E', '--no-color', '--full-name', '--no-recurse-submodules'];
/** Patterns for the UTF-16 byte-order marks. Git cannot find words in UTF-16, so every such file counts as a match. */
const UTF_16_MARKS = Buffer.from('^\xff\xfe|^\xfe\xff\n', 'latin1');

/**
 * Returns a search pattern for a word. Git is fast only for patterns without escapes, so if the word needs some, search
 * for a long part that needs none. Such a part is almost as selective.
 */
function patternOf(word: string): string {
  const escaped = escapeRegExp(word);
  return escaped === word ? word : (/[\w -]{12,}/.exec(word)?.[0] ?? escaped);
}

/**
 * Builds the pattern file for `git grep`, which scans each file once per pattern. Merging words into one pattern is
 * faster only if they start with a rare character (`-` or `_`).
 */
function patternsFor(words: readonly string[]): Buffer {
  const byMark = groupBy(words.map(patternOf), (pattern) => /^[-_](?=.)/.exec(pattern)?.[0]);
  const patterns = [...byMark].flatMap(([mark, same]) =>
    mark && same.length > 1 ? `${mark}(${same.map((pattern) => pattern.slice(1)).join('|')})` : same,
  );
  return Buffer.concat([Buffer.from(`${patterns.join('\n')}\n`), UTF_16_MARKS]);
}

/** Finds the files that may contain any of the words, in `commit` or, without one, in the index. */
export function searchGit(at: GitPlace, words: readonly string[], commit?: string): ReturnType<Tree['search']> {
  const args = [...LIST_MATCHING, '-f', '-', commit ?? '--cached', '--'];
  const result = tryGit(at, args, patternsFor(words));
  if (result.status > 1 && !isPartialClone(at)) throw gitFailure(args, result);
  // Git skips a missing blob and still succeeds. Mark the result incomplete, but do not block a commit of other files.
  const isComplete = result.status <= 1 && !result.stderr.includes('unable to read');
  const paths = splitOutput(result.stdout, '\0').map((path) => (commit ? path.slice(commit.length + 1) : path));
  return { paths, isComplete };
}
