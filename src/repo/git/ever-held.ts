import { uniqueBy } from '../../base/collections.js';
import { readBlobs, type WantedBlob } from './blobs.js';
import { type GitPlace, splitOutput, tryGit } from './run.js';

// Searches the past versions of many files in one walk over the history. A shallow or partial clone gives results for
// the history that it has.

/** The batch size for commits. Git's output for one batch is kept in memory. */
const COMMITS_AT_ONCE = 1000;
/** `diff-tree` accepts paths only as arguments, and Windows limits a command line to 32,767 characters. */
const MOST_ARGUMENT_CHARACTERS = 24_000;
const DIFF_EACH = ['diff-tree', '--stdin', '--always', '--root', '-r', '-z', '--raw', '--no-abbrev', '--no-renames'];

interface CommitWithParentDiffs {
  id: string;
  /**
   * One entry per parent, in order, with the old and new blob ids of each changed path. A root commit has one entry
   * too.
   */
  diffs: { parent?: string; changed: Map<string, string[]> }[];
}

function* groupsOf(paths: Iterable<string>): Generator<string[]> {
  let [group, characters] = [[] as string[], 0];
  for (const path of paths) {
    group.push(path);
    // Add 3 for the two quotes and the space around each argument.
    characters += path.length + 3;
    if (characters < MOST_ARGUMENT_CHARACTERS) continue;
    yield group;
    [group, characters] = [[], 0];
  }
  if (group.length) yield group;
}

/** Parses lines of `rev-list --parents`, and adds each commit's diffs. If git lacks a tree, the diff is left empty. */
function withDiffs(at: GitPlace, lines: readonly string[], paths: readonly string[]): CommitWithParentDiffs[] {
  const commits = lines.map((line): CommitWithParentDiffs => {
    const [id = '', first, ...others] = line.split(' ');
    return { id, diffs: [first, ...others].map((parent) => ({ parent, changed: new Map() })) };
  });
  // Given a commit and one parent on a line, git compares just those two.
  const pairs = commits.flatMap(({ id, diffs }) =>
    diffs.map(({ parent }) => (parent ? `${id} ${parent}\n` : `${id}\n`)),
  );
  const words = splitOutput(tryGit(at, [...DIFF_EACH, '--', ...paths], pairs.join('')).stdout, '\0');
  const diffs = commits.flatMap((commit) => commit.diffs);
  for (let [index, pair] = [0, -1]; index < words.length; index++) {
    const [oldMode = '', newMode = '', before = '', after = ''] = words[index]?.split(' ') ?? [];
    const blobs = [hasBlob(oldMode) ? before : [], hasBlob(newMode) ? after : []].flat();
    if (oldMode[0] === ':') diffs[pair]?.changed.set(words[++index] ?? '', blobs);
    else pair++;
  }
  return commits;
}

/** True if the mode is that of a file or a symbolic link, and not of a submodule or a missing file. */
const hasBlob = (mode: string): boolean => /^:?1[02]/.test(mode);

/**
 * Returns the blobs that this commit changes, for the files whose history reaches it. `reached` lists those files by
 * commit, and is updated for the parents. If a merge took a file from one parent, only that parent is followed, as in
 * `git log -- <path>`. Git cannot do this for several paths at once, as each would affect the others' history.
 */
function versionsInCommit(
  { id, diffs }: CommitWithParentDiffs,
  reached: Map<string, ReadonlySet<string>>,
): WantedBlob[] {
  const paths = reached.get(id) ?? new Set<string>();
  reached.delete(id);
  const takenFrom = (path: string): number => diffs.findIndex(({ changed }) => !changed.has(path));
  return diffs.flatMap(({ parent, changed }, index) => {
    const own = diffs.length > 1 ? new Set([...paths].filter((path) => [-1, index].includes(takenFrom(path)))) : paths;
    const others = parent && reached.get(parent);
    if (parent && own.size) reached.set(parent, others ? new Set([...others, ...own]) : own);
    return [...changed].flatMap(([path, blobs]) => (own.has(path) ? blobs.map((blob) => ({ path, id: blob })) : []));
  });
}

export function everHeld(
  at: GitPlace,
  tips: readonly string[],
  words: ReadonlyMap<string, readonly string[]>,
): (path: string, word: string) => boolean {
  const unseen = new Map(Array.from(words, ([path, own]) => [path, new Set(own)]));
  const hasUnseenWords = (path: string): boolean => Boolean(unseen.get(path)?.size);
  const graph =
    tips.length && words.size ? tryGit(at, ['rev-list', '--topo-order', '--parents', ...tips, '--']).stdout : '';
  const lines = splitOutput(graph, '\n');
  for (const paths of groupsOf(words.keys())) {
    const reached = new Map<string, ReadonlySet<string>>(tips.map((tip) => [tip, new Set(paths)]));
    for (let start = 0; start < lines.length && paths.some(hasUnseenWords); start += COMMITS_AT_ONCE) {
      const commits = withDiffs(at, lines.slice(start, start + COMMITS_AT_ONCE), paths.filter(hasUnseenWords));
      const versions = commits.flatMap((commit) => versionsInCommit(commit, reached));
      for (const [path, content] of readBlobs(
        at,
        uniqueBy(versions, ({ path, id }) => id + path),
      ))
        for (const word of unseen.get(path) ?? [])
          if (Buffer.isBuffer(content) && content.includes(word)) unseen.get(path)?.delete(word);
    }
  }
  return (path, word) => unseen.get(path)?.has(word) === false;
}
