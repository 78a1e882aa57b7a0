import { unique, uniqueBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { Move } from '../../rules/drift.js';
import type { History } from '../repo.js';
import { EMPTY_BLOB, readBlobs } from './blobs.js';
import { everHeld } from './ever-held.js';
import { type GitPlace, splitOutput, tryGit, within } from './run.js';

// What became of paths. A shallow or partial clone answers as far as it can.
// Plumbing is used wherever it can answer, since what `git log` prints depends on the user's settings.

const DIFF = ['-r', '-z', '--no-relative', '--no-ext-diff', '--ignore-submodules=none'];
const FOLLOW = ['log', '--follow', '--format=', '--raw', '--no-abbrev', '-z', '--no-show-signature'];
const SURE_LIKENESS = 90;
const MOST_VERSIONS = 50;
const MOST_REWORKS = 10;
const DIFF_EACH = ['diff-tree', '--stdin', '--root', '--no-renames', ...DIFF];

/** The paths that each commit of the main line adds or deletes, newest first, each with what `format` says of the commit. */
function* pathsBy(
  at: GitPlace,
  tips: readonly string[],
  filter: 'A' | 'D' | 'AD',
  format: string,
  folders: readonly string[] = [],
  latest = -1,
): Generator<{ path: string; commit: string; isAdded: boolean }> {
  const lines = tips.length
    ? tryGit(at, ['rev-list', '--first-parent', '--parents', `--max-count=${latest}`, ...tips, '--']).stdout
    : '';
  // Given a commit and one parent, git compares just those two.
  const pairs = splitOutput(lines, '\n').map((line) => `${line.split(' ', 2).join(' ')}\n`);
  const flags = ['--name-status', `--diff-filter=${filter}`, '--encoding=UTF-8', `--format=%x01${format}`];
  const output = tryGit(at, [...DIFF_EACH, ...flags, ...within(...folders)], pairs.join('')).stdout;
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
 * Git calls two files a rename if half of their lines are alike, which a licence header is enough for. Two short records
 * from one template are more alike still, so a record must keep its number or its name.
 */
function isProof(likeness: number, from: string, to: string): boolean {
  const [start, newStart] = [from, to].map((path) => /^\D{0,30}\d+/.exec(nameOf(path))?.[0] ?? nameOf(path));
  const [was, is] = [nameAtPath(from), nameAtPath(to)];
  if (start === newStart) return true;
  if (isDocument(from) && was.number !== is.number && (was.slug || is.slug)) return was.slug === is.slug;
  return likeness >= SURE_LIKENESS;
}

/** The renames that open this `--raw -z` output, by their old paths. Other changes are passed over, and an addition ends them. */
function renamesIn(output: Buffer): Map<string, Move> {
  const words = splitOutput(output, '\0');
  const renames = new Map<string, Move>();
  for (let index = 0; index < words.length; index += 2) {
    const [header = '', from = '', to = ''] = words.slice(index, index + 3);
    const [, kind, likeness] = /([A-Z])(\d*)$/.exec(header) ?? [];
    // `--follow` also follows a copy, and records made from one template look like copies of each other.
    if (kind === 'A' || kind === 'C') break;
    if (kind !== 'R') continue;
    index++;
    // To git, any empty file is the same as any other.
    const isEmpty = EMPTY_BLOB.test(header);
    if (!isEmpty || nameOf(from) === nameOf(to))
      renames.set(from, { to, isSure: !isEmpty && isProof(Number(likeness), from, to) });
  }
  return renames;
}

/** Undefined if git cannot tell, as in a partial clone. */
function formerNames(at: GitPlace, path: string, tips: readonly string[]): string[] | undefined {
  const logs = tips.map((tip) => tryGit(at, [...FOLLOW, tip, '--', path]));
  if (logs.some(({ status }) => status !== 0)) return undefined;
  return unique([path, ...logs.flatMap(({ stdout }) => [...renamesIn(stdout).keys()])]);
}

function forkFromRework(at: GitPlace, tips: readonly string[], draft: string, final: string): string | undefined {
  const lines = (...args: string[]): string[] => splitOutput(tryGit(at, args).stdout, '\n');
  const holds = (commit: string, path: string): boolean => lines('ls-tree', commit, '--', path).length > 0;
  const others = ['--branches', '--remotes', '--reflog', '--not', ...tips];
  for (const commit of tips.length ? lines('rev-list', `--max-count=${MOST_REWORKS}`, ...others, '--', final) : []) {
    const [fork] = lines('merge-base', commit, ...tips);
    if (fork && holds(fork, draft) && !holds(commit, draft)) return fork;
  }
  return undefined;
}

export function openPast(
  at: GitPlace,
): Pick<
  History,
  'deletions' | 'turnover' | 'renames' | 'everHeld' | 'versionsOf' | 'daysAdded' | 'formerNames' | 'forkFromRework'
> {
  return {
    deletions: (tips) => commitsByPath(uniqueBy(pathsBy(at, tips, 'D', '%H'), ({ path }) => path)),
    turnover(tips, folder, latest) {
      const changes = [...pathsBy(at, tips, 'AD', '%H', [folder], latest)];
      const deleted = changes.filter(({ isAdded }) => !isAdded);
      const added = new Set(changes.flatMap(({ path, isAdded }) => (isAdded ? path : [])));
      return { added, deleted: commitsByPath(uniqueBy(deleted, ({ path }) => path)) };
    },
    daysAdded: (tips, folders) => commitsByPath([...pathsBy(at, tips, 'A', '%as', folders)]),
    formerNames: (path, tips) => formerNames(at, path, tips),
    forkFromRework: (tips, draft, final) => forkFromRework(at, tips, draft, final),
    renames(commit, to) {
      const [command = '', ...sides] = !to
        ? ['diff-tree', `${commit}^`, commit]
        : to.commit
          ? ['diff-tree', commit, to.commit]
          : ['diff-index', ...(to.kind === 'staged' ? ['--cached'] : []), commit];
      const flags = [...DIFF, '-l2000', '--diff-filter=R', '--raw', '--no-abbrev', ...sides, '--'];
      const similar = tryGit(at, [command, '-M', ...flags]);
      // Without the blobs, only a file that moved unchanged can be told.
      return renamesIn((similar.status ? tryGit(at, [command, '-M100%', ...flags]) : similar).stdout);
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
