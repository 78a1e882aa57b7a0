import { groupBy } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { type GitPlace, gitFailure, splitOutput, tryGit } from './run.js';

const LIST_MATCHING = ['grep', '-l', '-z', '-i', '-E', '--no-color', '--full-name', '--no-recurse-submodules'];
/** Git cannot see words in UTF-16, so every such file is read. */
const UTF_16_MARKS = Buffer.from('^\xff\xfe|^\xfe\xff\n', 'latin1');

/** Git has a quick way only for a pattern with no escapes. A long part of a word is as telling as all of it. */
function patternOf(word: string): string {
  const escaped = escapeRegExp(word);
  return escaped === word ? word : (/[\w -]{12,}/.exec(word)?.[0] ?? escaped);
}

/** Git goes through each file once per pattern. One pattern for many words is quicker only if they start with a rare character. */
function patternsFor(words: readonly string[]): Buffer {
  const byMark = groupBy(words.map(patternOf), (pattern) => /^[-_](?=.)/.exec(pattern)?.[0]);
  const patterns = [...byMark].flatMap(([mark, same]) =>
    mark && same.length > 1 ? `${mark}(${same.map((pattern) => pattern.slice(1)).join('|')})` : same,
  );
  return Buffer.concat([Buffer.from(`${patterns.join('\n')}\n`), UTF_16_MARKS]);
}

/** Searches a commit, or else the index. */
export function searchGit(at: GitPlace, words: readonly string[], commit?: string): ReturnType<Tree['search']> {
  const args = [...LIST_MATCHING, '-f', '-', commit ?? '--cached', '--'];
  const result = tryGit(at, args, patternsFor(words));
  if (result.status > 1 && !isPartialClone(at)) throw gitFailure(args, result);
  // Git passes over a blob that it lacks, and still succeeds. That is no reason to stop a commit of other files.
  const isComplete = result.status <= 1 && !result.stderr.includes('unable to read');
  const paths = splitOutput(result.stdout, '\0').map((path) => (commit ? path.slice(commit.length + 1) : path));
  return { paths, isComplete };
}
