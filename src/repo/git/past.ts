import { addTo, groupBy, only, unique, uniqueBy } from '../../base/collections.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { MoveDestination } from '../../rules/drift.js';
import type { Arrival, History } from '../repo.js';
import type { Tree } from '../tree.js';
import { EMPTY_BLOB, readBlobs } from './blobs.js';
import { everHeld } from './ever-held.js';
import { folderPathspecs, type GitPlace, splitOutput, tryGit } from './run.js';

// Finds when paths were added, deleted or renamed. A shallow or partial clone gives results for the history that it
// has. Git's plumbing commands are used where possible, since the output of `git log` depends on the user's settings.

const DIFF = ['-r', '-z', '--no-relative', '--no-ext-diff', '--ignore-submodules=none'];
const FOLLOW = ['log', '--follow', '--format=', '--raw', '--no-abbrev', '-z', '--no-show-signature'];
/** A rename with at least this similarity, in percent, can be trusted even if the name changed completely. */
const CERTAIN_SIMILARITY = 90;
const MOST_VERSIONS = 50;
const MOST_REWORKS = 10;
const DIFF_EACH = ['diff-tree', '--stdin', '--root', '--no-renames', ...DIFF];

/** Yields the paths that commits in the first-parent history add or delete, newest first, each with its commit. */
function* pathsBy(
  at: GitPlace,
  tips: readonly string[],
  filter: 'D' | 'AD',
  folders: readonly string[] = [],
  latest = -1,
): Generator<{ path: string; commit: string; isAdded: boolean }> {
  const lines = tips.length
    ? tryGit(at, ['rev-list', '--first-parent', '--parents', `--max-count=${latest}`, ...tips, '--']).stdout
    : '';
  // Given a commit and one parent on a line, git compares just those two.
  const pairs = splitOutput(lines, '\n').map((line) => `${line.split(' ', 2).join(' ')}\n`);
  const flags = ['--name-status', `--diff-filter=${filter}`, '--encoding=UTF-8', '--format=%x01%H'];
  const output = tryGit(at, [...DIFF_EACH, ...flags, ...folderPathspecs(...folders)], pairs.join('')).stdout;
  let commit = '';
  const words = splitOutput(output, '\0').values();
  for (const word of words) {
    if (word[0] === '\x01') commit = word.slice(1);
    else yield { path: words.next().value ?? '', commit, isAdded: word.endsWith('A') };
  }
}

const commitsByPath = (changes: readonly { path: string; commit: string }[]): Map<string, string> =>
  new Map(changes.map(({ path, commit }) => [path, commit]));

/**
 * True if a rename that git detected can be trusted. Git needs only 50% similarity, which a licence header can provide.
 * Short records from one template are even more similar, so a record must also keep its number or its slug.
 */
function isTrustedRename(similarity: number, from: string, to: string): boolean {
  const [start, newStart] = [from, to].map((path) => /^\D{0,30}\d+/.exec(nameOf(path))?.[0] ?? nameOf(path));
  const [was, is] = [nameAtPath(from), nameAtPath(to)];
  if (start === newStart) return true;
  if (isDocument(from) && was.number !== is.number && (was.slug || is.slug)) return was.slug === is.slug;
  return similarity >= CERTAIN_SIMILARITY;
}

/**
 * Parses the renames in `--raw -z` output, keyed by old path. Skips other changes, and stops at an addition or a copy.
 */
function renamesIn(output: Buffer): Map<string, MoveDestination> {
  const words = splitOutput(output, '\0');
  const renames = new Map<string, MoveDestination>();
  for (let index = 0; index < words.length; index += 2) {
    const [header = '', from = '', to = ''] = words.slice(index, index + 3);
    const [, kind, similarity] = /([A-Z])(\d*)$/.exec(header) ?? [];
    // Stop at a copy: `--follow` follows copies too, and records made from one template look like copies of each other.
    if (kind === 'A' || kind === 'C') break;
    if (kind !== 'R') continue;
    index++;
    // Git sees all empty files as identical, so accept such a rename only if the file name is the same, and as
    // uncertain.
    const isEmpty = EMPTY_BLOB.test(header);
    if (!isEmpty || nameOf(from) === nameOf(to))
      renames.set(from, { to, isSure: !isEmpty && isTrustedRename(Number(similarity), from, to) });
  }
  return renames;
}

/** Returns the git arguments that compare a commit with another commit, the index or the work tree. */
function comparison(commit: string, to: Pick<Tree, 'kind' | 'commit'>): string[] {
  return to.commit
    ? ['diff-tree', commit, to.commit]
    : ['diff-index', ...(to.kind === 'staged' ? ['--cached'] : []), commit];
}

function diffWithRenames(at: GitPlace, [command = '', ...sides]: string[], filter: string, input?: string): Buffer {
  const flags = [...DIFF, '-l2000', `--diff-filter=${filter}`, '--raw', '--no-abbrev', ...sides, '--'];
  const similar = tryGit(at, [command, '-M', ...flags], input);
  // Without file contents, as in a partial clone, git can detect only the renames in which the file did not change.
  return (similar.status ? tryGit(at, [command, '-M100%', ...flags], input) : similar).stdout;
}

/** An addition (only `to`), a deletion (only `from`) or a rename (both). */
interface PathChange {
  from?: string;
  to?: string;
  isProven?: boolean;
}

/** Parses the changes to documents in `--raw -z` output, keyed by the commit line that `--format=%x01…` prints. */
function changesIn(output: Buffer): Map<string, PathChange[]> {
  const changes = new Map<string, PathChange[]>();
  const words = splitOutput(output, '\0').values();
  let commit = '';
  for (const word of words) {
    if (word[0] === '\x01') {
      commit = word.slice(1);
      continue;
    }
    const [, kind, similarity] = /([A-Z])(\d*)$/.exec(word) ?? [];
    const from = kind === 'A' ? undefined : words.next().value;
    const to = kind === 'D' ? undefined : words.next().value;
    const isUnchanged = similarity === '100';
    const isProven = Boolean(
      from && to && !EMPTY_BLOB.test(word) && (isUnchanged || isTrustedRename(Number(similarity), from, to)),
    );
    if (isDocument(to ?? from ?? '')) addTo(changes, commit, { from, to, isProven });
  }
  return changes;
}

/**
 * Maps the new path of each document that moved in one commit to its old path. Git misses a file that was also
 * rewritten, and confuses short files that are renumbered together. Such files are matched by slug, if only one added
 * and one removed file have that slug.
 */
function originsIn(changes: readonly PathChange[]): Map<string, string> {
  const origins = new Map(changes.flatMap(({ from, to, isProven }) => (from && to && isProven ? [[to, from]] : [])));
  const unproven = changes.filter(({ isProven }) => !isProven);
  const bySlug = (side: 'from' | 'to'): Map<string, string[]> =>
    groupBy(
      unproven.flatMap((change) => change[side] ?? []),
      (path) => nameAtPath(path).slug,
    );
  const gone = bySlug('from');
  for (const [slug, paths] of gone.size ? bySlug('to') : []) {
    const [from, to] = [only(gone.get(slug)), only(paths)];
    if (slug && from && to) origins.set(to, from);
  }
  return origins;
}

function arrivals(
  at: GitPlace,
  tips: readonly string[],
  folders: readonly string[],
  now: Pick<Tree, 'kind' | 'commit'>,
): Arrival[] {
  if (!tips.length) return [];
  const history = splitOutput(
    tryGit(at, ['rev-list', '--date-order', '--reverse', '--parents', ...tips, '--']).stdout,
    '\n',
  );
  const pairs = history.map((line) => `${line.split(' ', 2).join(' ')}\n`).join('');
  const byCommit = ['--encoding=UTF-8', '--format=%x01%H %as'];
  const flags = ['--raw', '--diff-filter=A', ...byCommit, ...folderPathspecs(...folders)];
  const merges = new Set(history.flatMap((line) => (line.split(' ').length > 2 ? line.split(' ', 1) : [])));
  const seen = new Set<string>();
  const steps = [...changesIn(tryGit(at, [...DIFF_EACH, ...flags], pairs).stdout)].flatMap(([line, changes]) => {
    const [commit = '', day] = line.split(' ');
    // A merge repeats the additions of its branch, so skip those. Any other new path was moved or added by the merge
    // itself.
    const paths = changes.flatMap(({ to = '' }) => (merges.has(commit) && seen.has(to) ? [] : to));
    for (const path of paths) seen.add(path);
    return paths.length ? { line, commit, day, paths } : [];
  });
  // A file may have moved in from any folder, so diff these few commits in full, and against every parent.
  const commits = steps.map(({ commit }) => `${commit}\n`).join('');
  const whole = changesIn(diffWithRenames(at, ['diff-tree', '--stdin', '-m', ...byCommit], 'ADR', commits));
  const committed = steps.flatMap(({ line, day, paths }) => {
    const origins = originsIn(whole.get(line) ?? []);
    return paths.map((path) => ({ path, day, from: origins.get(path) }));
  });
  const pending = tips
    .flatMap((tip) => [...originsIn(changesIn(diffWithRenames(at, comparison(tip, now), 'ADR')).get('') ?? [])])
    .filter(([path]) => folders.some((folder) => isWithin(path, folder)));
  return [...committed, ...pending.map(([path, from]) => ({ path, from }))];
}

/** Returns the path and all its earlier names. Undefined if git cannot find them, as in a partial clone. */
function formerNames(at: GitPlace, path: string, tips: readonly string[]): string[] | undefined {
  const logs = tips.map((tip) => tryGit(at, [...FOLLOW, tip, '--', path]));
  if (logs.some(({ status }) => status !== 0)) return undefined;
  return unique([path, ...logs.flatMap(({ stdout }) => [...renamesIn(stdout).keys()])]);
}

function forkFromRework(at: GitPlace, tips: readonly string[], draft: string, final: string): string | undefined {
  const lines = (...args: string[]): string[] => splitOutput(tryGit(at, args).stdout, '\n');
  const hasFile = (commit: string, path: string): boolean => lines('ls-tree', commit, '--', path).length > 0;
  const others = ['--branches', '--remotes', '--reflog', '--not', ...tips];
  for (const commit of tips.length ? lines('rev-list', `--max-count=${MOST_REWORKS}`, ...others, '--', final) : []) {
    const [fork] = lines('merge-base', commit, ...tips);
    if (fork && hasFile(fork, draft) && !hasFile(commit, draft)) return fork;
  }
  return undefined;
}

export function openPast(
  at: GitPlace,
): Pick<
  History,
  'arrivals' | 'deletions' | 'turnover' | 'renames' | 'everHeld' | 'versionsOf' | 'formerNames' | 'forkFromRework'
> {
  return {
    deletions: (tips) => commitsByPath(uniqueBy(pathsBy(at, tips, 'D'), ({ path }) => path)),
    turnover(tips, folder, latest) {
      const changes = [...pathsBy(at, tips, 'AD', [folder], latest)];
      const deleted = changes.filter(({ isAdded }) => !isAdded);
      const added = new Set(changes.flatMap(({ path, isAdded }) => (isAdded ? path : [])));
      return { added, deleted: commitsByPath(uniqueBy(deleted, ({ path }) => path)) };
    },
    arrivals: (tips, folders, now) => arrivals(at, tips, folders, now),
    formerNames: (path, tips) => formerNames(at, path, tips),
    forkFromRework: (tips, draft, final) => forkFromRework(at, tips, draft, final),
    renames(commit, to) {
      const sides = to ? comparison(commit, to) : ['diff-tree', `${commit}^`, commit];
      return renamesIn(diffWithRenames(at, sides, 'R'));
    },
    versionsOf(tips, path) {
      const names = formerNames(at, path, tips) ?? [path];
      const commits = tips.length ? tryGit(at, ['rev-list', '--full-history', ...tips, '--', ...names]).stdout : '';
      const changes = tryGit(at, [...DIFF_EACH, '-m', '--raw', '--no-abbrev', '--', ...names], commits).stdout;
      const ids = unique(Array.from(String(changes).matchAll(/ ([\da-f]{40,64}) [AM]\0/g), ([, id = '']) => id));
      const blobs = readBlobs(
        at,
        ids.slice(0, MOST_VERSIONS).map((id) => ({ path, id })),
      );
      return Array.from(blobs, ([, content]) => content).filter(Buffer.isBuffer);
    },
    everHeld: (tips, words) => everHeld(at, tips, words),
  };
}
