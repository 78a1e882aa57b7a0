import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { unique } from '../../base/collections.js';
import { terminated } from '../../base/prose.js';
import { removeFile } from '../busy-files.js';
import type { EarlierCommit } from '../repo.js';
import { withScratchFolder } from '../scratch-folder.js';
import type { Repository } from '../workspace.js';
import { findCommit, OBJECT_ID } from './refs.js';
import { git, gitLines, splitOutput, tryGit } from './run.js';

// Finds the commits that are older than the hooks. `init` records the install for its own clone. In any other clone,
// the history of the tracked hook files shows it.

/** The state of the clone when `init` installed the hooks. */
interface Install {
  /** The time of the install, in seconds since 1970 like a commit's timestamp. */
  time: number;
  /** A commit, on no branch, with the records as they were on disk. Undefined if they were the same as in HEAD. */
  uncommitted: string | undefined;
  /** The commit of HEAD, then the tips of the branches, newest first. */
  tips: string[];
}

/** Limits on the number of commits returned, because the logs must be read once for each. */
const MOST_ANCESTORS = 32;
const MOST_OTHERS = 8;

/** The tracked files in which hook managers keep a team's pre-commit hook. */
const HOOK_FILES = [
  ...['.husky', '.githooks', 'githooks', '.git-hooks', '.hooks'].map((folder) => `**/${folder}/pre-commit`),
  '**/pre-commit/adr-guard.sh',
  '*lefthook.*',
  '.pre-commit-config.y*ml',
  'prek.toml',
].map((glob) => `:(glob)${glob}`);
const HOOK_CALL = 'adr-guard[^ ]*[- ]pre-commit';

/** The file that records the install. It is outside the cache folder, which may be deleted at any time. */
const installFile = ({ commonDir }: Repository): string => join(commonDir, 'adr-guard-installed');

function readInstall(at: Repository): Install | undefined {
  const [time, uncommitted, ...tips] = existsSync(installFile(at))
    ? readFileSync(installFile(at), 'utf8').split('\n')
    : [];
  if (!Number(time)) return undefined;
  return { time: Number(time), uncommitted: uncommitted || undefined, tips: tips.filter((id) => OBJECT_ID.test(id)) };
}

/** Commits the files at `paths` without changing the index or any ref. Undefined if they do not differ from `head`. */
function commitWithoutRef(at: Repository, head: string | undefined, paths: readonly string[]): string | undefined {
  return withScratchFolder((folder) => {
    const aside = { ...at, env: { ...at.env, GIT_INDEX_FILE: join(folder, 'index') } };
    const ask = (args: string[], input?: string): string => tryGit(aside, args, input).stdout.toString().trim();
    ask(['read-tree', head ?? '--empty']);
    const committed = ask(['write-tree']);
    ask(['update-index', '--add', '-z', '--stdin'], terminated(paths, '\0'));
    const tree = ask(['write-tree']);
    const author = ['-c', 'user.name=adr-guard', '-c', 'user.email=adr-guard@invalid'];
    return tree === committed ? undefined : ask([...author, 'commit-tree', '-m', 'The records before the hooks', tree]);
  });
}

/** Records the state of the clone at the time of the install. `paths` are the files of the logs. */
export function noteInstall(at: Repository, paths: readonly string[]): void {
  const head = findCommit(at, 'HEAD');
  const branches = gitLines(at, ['for-each-ref', '--sort=-committerdate', '--format=%(objectname)', 'refs/heads']);
  const onDisk = paths.filter((path) => existsSync(join(at.root, path)));
  const uncommitted = onDisk.length ? commitWithoutRef(at, head, onDisk) : undefined;
  const lines = [Math.floor(Date.now() / 1000), uncommitted ?? '', ...unique([...(head ? [head] : []), ...branches])];
  writeFileSync(installFile(at), `${lines.join('\n')}\n`);
}

export function forgetInstall(at: Repository): void {
  removeFile(installFile(at));
}

/**
 * Returns the commit of the records that were uncommitted at the install. Undefined if there is none or git pruned it.
 */
export function uncommittedAtInstall(at: Repository): string | undefined {
  const id = readInstall(at)?.uncommitted;
  return id && findCommit(at, id);
}

/** Lists the commits that are reachable from `tips` but not from `known`. Ids that git has pruned are ignored. */
function commitsBetween(
  at: Repository,
  tips: readonly string[],
  known: readonly string[],
  ...args: string[]
): string[] {
  const input = [...tips, ...known.map((commit) => `^${commit}`)].join('\n');
  return splitOutput(git(at, ['rev-list', '--ignore-missing', '--stdin', ...args], input), '\n');
}

export function committedSinceInstall(at: Repository, tips: readonly string[]): Set<string> {
  const commits = commitsBetween(at, tips, readInstall(at)?.tips ?? []);
  const names = ['diff-tree', '--stdin', '--root', '-c', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames'];
  return new Set(commits.length ? gitLines(at, names, terminated(commits)) : []);
}

/** Returns the first whole second after the pre-push or pre-receive hook file was last written. */
function hookFileTime(at: Repository): number | undefined {
  const times = ['pre-push', 'pre-receive'].flatMap((hook) => {
    const [path = ''] = gitLines(at, ['rev-parse', '--git-path', `hooks/${hook}`]);
    return statSync(resolve(at.root, path), { throwIfNoEntry: false })?.mtimeMs ?? [];
  });
  return times.length ? Math.floor(Math.max(...times) / 1000) + 1 : undefined;
}

/**
 * Returns the last commit that added the adr-guard call to a tracked hook file, then its descendants up to `tip`. Empty
 * if `tip` has no such call.
 */
function withTrackedHooks(at: Repository, tip: string): Set<string> {
  const ask = (command: string, ...args: string[]): string[] =>
    splitOutput(tryGit(at, ['--no-literal-pathspecs', command, ...args, tip, '--', ...HOOK_FILES]).stdout, '\n');
  const pickaxe = [
    '-1',
    '-s',
    '--format=%H',
    '--no-textconv',
    '--no-show-signature',
    '--pickaxe-regex',
    `-S${HOOK_CALL}`,
  ];
  const [added] = ask('grep', '-lE', HOOK_CALL).length ? ask('log', ...pickaxe) : [];
  return new Set(added ? [added, ...gitLines(at, ['rev-list', '--ancestry-path', `${added}..${tip}`])] : []);
}

/** Lists the commits that are already on a remote and have a later date than `hooksCommit`. */
function publishedAfter(
  at: Repository,
  hooksCommit: string,
  tips: readonly string[],
  bases: readonly string[],
): string[] {
  const time = Number.parseInt(commitsBetween(at, [hooksCommit], [], '-1', '--timestamp').join(), 10);
  const unpublished = new Set(commitsBetween(at, tips, bases, '--not', '--remotes'));
  return commitsBetween(at, tips, bases, `--max-age=${time + 1}`).filter((commit) => !unpublished.has(commit));
}

/**
 * Returns the last commits between `bases` and `tip` that cannot be shown to be newer than the hooks, plus commits from
 * the time of the install that a rebase or squash may have replaced. Unless `isFirstPush`, it returns nothing without a
 * recorded install or a tracked hook file.
 */
export function commitsBeforeHooks(
  at: Repository,
  tip: string,
  bases: readonly string[],
  isFirstPush: boolean,
): EarlierCommit[] {
  const install = readInstall(at);
  const tracked = withTrackedHooks(at, tip);
  if (!install && !tracked.size && !isFirstPush) return [];
  const since = install?.time ?? (isFirstPush ? hookFileTime(at) : undefined) ?? Number.POSITIVE_INFINITY;
  const noted = install ? [install.uncommitted ?? [], install.tips].flat() : [];
  const presentAtInstall = new Set(commitsBetween(at, noted, bases));
  // A root commit may add files of any age. It counts as newer only in a clone that recorded its files at the install.
  const knowsFiles = install && !at.isBare && (!install.uncommitted || presentAtInstall.has(install.uncommitted));

  const older = new Map<string, EarlierCommit>();
  const [hooksCommit] = tracked;
  const newer = new Set(hooksCommit ? publishedAfter(at, hooksCommit, [tip, ...noted], bases) : []);
  const last = new Set([tip]);
  for (const line of commitsBetween(at, [tip], bases, '--timestamp', '--parents', '--topo-order', '--reverse')) {
    const [time, commit = '', ...parents] = line.split(' ');
    // A commit from the same second as the install is older if the clone had it then. A server had no commits yet
    // to compare with, so there it always counts as older.
    const isLate = !presentAtInstall.has(commit) && Number(time) >= since + (install && at.isBare ? 1 : 0);
    const isNewer = parents.length
      ? isLate || tracked.has(commit) || parents.some((parent) => newer.has(parent))
      : isLate && knowsFiles;
    const isProven = install
      ? presentAtInstall.has(commit) || Number(time) < since
      : tracked.size > 0 && !tracked.has(commit);
    if (isNewer || newer.has(commit)) {
      newer.add(commit);
      for (const parent of parents) last.add(parent);
    } else older.set(commit, { commit, isAncestor: true, isProven });
  }
  const others = noted.filter((commit) => presentAtInstall.has(commit) && !older.has(commit) && !newer.has(commit));
  return [
    ...[...last].flatMap((commit) => older.get(commit) ?? []).slice(-MOST_ANCESTORS),
    ...others.slice(0, MOST_OTHERS).map((commit) => ({ commit, isAncestor: false, isProven: true })),
  ];
}
