import { uniqueBy } from '../../base/collections.js';
import { readBlobs, type WantedBlob } from './blobs.js';
import { type GitPlace, splitOutput, tryGit } from './run.js';

// Searches the earlier versions of many files in one walk. A shallow or partial clone answers as far as it can.

/** Git's answer for these is held in memory. */
const COMMITS_AT_ONCE = 1000;
/** `diff-tree` takes paths only as arguments, and Windows allows a command 32,767 characters. */
const MOST_ARGUMENT_CHARACTERS = 24_000;
const DIFF_EACH = ['diff-tree', '--stdin', '--always', '--root', '-r', '-z', '--raw', '--no-abbrev', '--no-renames'];

interface Commit {
  id: string;
  /** What differs from each parent, in their order: the blobs on both sides, by path. A root has one entry too. */
  diffs: { parent?: string; changed: Map<string, string[]> }[];
}

function* groupsOf(paths: Iterable<string>): Generator<string[]> {
  let [group, characters] = [[] as string[], 0];
  for (const path of paths) {
    group.push(path);
    // With its quotes and a space.
    characters += path.length + 3;
    if (characters < MOST_ARGUMENT_CHARACTERS) continue;
    yield group;
    [group, characters] = [[], 0];
  }
  if (group.length) yield group;
}

/** The commits on these lines of `rev-list --parents`. What git cannot compare, for lack of a tree, counts as unchanged. */
function withDiffs(at: GitPlace, lines: readonly string[], paths: readonly string[]): Commit[] {
  const commits = lines.map((line): Commit => {
    const [id = '', first, ...others] = line.split(' ');
    return { id, diffs: [first, ...others].map((parent) => ({ parent, changed: new Map() })) };
  });
  // Given a commit and one parent, git compares just those two.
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

/** A file or a symbolic link, and not a submodule or nothing. */
const hasBlob = (mode: string): boolean => /^:?1[02]/.test(mode);

/**
 * The versions that this commit shows of the files whose history leads to it. `reached` has those files by commit.
 * Where a merge took a file from one parent, its history goes on in that parent alone, as in `git log -- <path>`.
 * Git can do that for one path, but for several it would let each change the history of the others.
 */
function follow({ id, diffs }: Commit, reached: Map<string, ReadonlySet<string>>): WantedBlob[] {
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
  const isOpen = (path: string): boolean => Boolean(unseen.get(path)?.size);
  const graph =
    tips.length && words.size ? tryGit(at, ['rev-list', '--topo-order', '--parents', ...tips, '--']).stdout : '';
  const lines = splitOutput(graph, '\n');
  for (const paths of groupsOf(words.keys())) {
    const reached = new Map<string, ReadonlySet<string>>(tips.map((tip) => [tip, new Set(paths)]));
    for (let start = 0; start < lines.length && paths.some(isOpen); start += COMMITS_AT_ONCE) {
      const commits = withDiffs(at, lines.slice(start, start + COMMITS_AT_ONCE), paths.filter(isOpen));
      const versions = commits.flatMap((commit) => follow(commit, reached));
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
