import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { addressFault, SAFE_TRANSPORTS, withoutCredentials } from '../../base/addresses.js';
import { causeOf, codeOf, orElse, UserError } from '../../base/errors.js';
import { shorten, squeeze } from '../../base/prose.js';
import { gitProgram } from '../git/program.js';
import { findCommit, findObject } from '../git/refs.js';
import { type GitPlace, git, splitOutput, tryGit } from '../git/run.js';
import { writeAtomically } from '../on-disk.js';
import { isRunning, systemEnvironment } from '../programs.js';
import type { FetchOptions } from '../repo.js';
import { COPIES_STAMP } from '../watch.js';
import type { Repository } from '../workspace.js';
import {
  type Copy,
  CURRENT,
  currentCopy,
  folderFor,
  type RemoteLogSource,
  withoutRepositoryVariables,
} from './copies.js';

// This is the only code that uses the network. A fetch fills a new repository, and renames it into place when complete.
// A failure, a killed process or a concurrent fetch therefore cannot damage the copy that is in use.

/** A copy that is neither the current nor the previous one is deleted once its folder is this old. */
const UNUSED_AFTER_MS = 3_600_000;
const FETCHED = 'refs/heads/fetched';

const EXTRA_HEADER_SETTING = /^[^=]*\.extraheader=/;

/**
 * Returns this clone's git settings for authentication. `extraheader` is left out, since CI systems use it for a token
 * that is valid only for this repository.
 */
function loginSettings(repository: Repository): string[] {
  const args = [
    'config',
    '--local',
    '--includes',
    '-z',
    '--get-regexp',
    String.raw`^(credential|http|url|ssh)\.|^core\.(sshcommand|askpass)$`,
  ];
  const entries = splitOutput(tryGit(repository, args).stdout, '\0').map((entry) => entry.replace('\n', '='));
  return entries.filter((entry) => !EXTRA_HEADER_SETTING.test(entry));
}

function networkEnvironment(repository: Repository, mayPrompt: boolean): NodeJS.ProcessEnv {
  const env = systemEnvironment(withoutRepositoryVariables(repository.env));
  const allowed = SAFE_TRANSPORTS.filter((name) => env.GIT_ALLOW_PROTOCOL?.split(':').includes(name) ?? true);
  const settings = loginSettings(repository).map((entry) => `'${entry.replaceAll("'", "'\\''")}'`);
  return {
    ...env,
    GIT_ALLOW_PROTOCOL: allowed.join(':') || 'none',
    // Pass the settings in a variable, because other users can see a process's arguments.
    GIT_CONFIG_PARAMETERS: [...settings, env.GIT_CONFIG_PARAMETERS].filter(Boolean).join(' ') || undefined,
    ...(!mayPrompt && { GIT_TERMINAL_PROMPT: '0' }),
    LC_ALL: 'C',
  };
}

const ADVICE_OR_PROGRESS_LINE = /^(?:hint:|warning:|Please make sure|and the repos)|\d+%|, done\.|^$/;

const ERROR_PREFIX = /\b(?:fatal|error): /g;

/** Extracts the cause of a failure from git's stderr, without progress lines, general advice or credentials. */
function failureIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).filter((line) => !ADVICE_OR_PROGRESS_LINE.test(line));
  return shorten(squeeze(withoutCredentials(lines.join('; ').replace(ERROR_PREFIX, ''))), 400);
}

const DOWNLOAD_PERCENT = /Receiving objects: +(\d+)%/g;

function overNetwork(
  { root, env }: GitPlace,
  args: readonly string[],
  { interrupt, progress }: FetchOptions,
): Promise<string> {
  const child = spawn(gitProgram(root, env), args, {
    cwd: root,
    env,
    signal: interrupt,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (chunk) => {
    stdout += chunk;
  });
  child.stderr.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-20_000);
    const percent = Array.from(String(chunk).matchAll(DOWNLOAD_PERCENT)).at(-1)?.[1];
    if (percent) progress(Number(percent));
  });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => {
      // A child process of git may outlive it, and would keep these pipes open.
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      reject(interrupt?.aborted ? interrupt.reason : new UserError(`cannot run git: ${causeOf(error)}`));
    });
    child.on('close', (status, signal) =>
      status === 0 ? resolve(stdout) : reject(new UserError(failureIn(stderr) || `git ended with ${signal ?? status}`)),
    );
  });
}

/**
 * Finds the object id of `ref` in `ls-remote` output. If several refs have that name, uses git's order of precedence.
 */
function tipIn(listing: string, ref: string): string | undefined {
  const tips = new Map(splitOutput(listing, '\n').map((line) => line.split('\t').reverse() as [string, string]));
  return ['', 'refs/', 'refs/tags/', 'refs/heads/'].map((folder) => tips.get(folder + ref)).find(Boolean);
}

async function download(
  at: GitPlace,
  incoming: string,
  { url, ref = 'HEAD' }: RemoteLogSource,
  options: FetchOptions,
): Promise<Omit<Copy, 'fetchedAt'>> {
  const flags = ['--progress', '--depth=1', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
  git({ ...at, env: { ...at.env, GIT_DIR: undefined } }, ['init', '--quiet', '--bare', '--template=', incoming]);
  // Keep the objects in one pack, which is faster to write and to delete than one file per object.
  await overNetwork(at, ['-c', 'fetch.unpackLimit=1', 'fetch', ...flags, '--', url, `+${ref}:refs/fetched`], options);
  const [tip, commit] = [findObject(at, 'refs/fetched'), findCommit(at, 'refs/fetched')];
  if (!tip || !commit) throw new UserError(`${ref} is not a commit`);
  git(at, ['update-ref', FETCHED, commit]);
  git(at, ['symbolic-ref', 'HEAD', FETCHED]);
  rmSync(join(incoming, 'FETCH_HEAD'), { force: true });
  return { tip, commit };
}

/** The folder of an unfinished fetch. Captures the id of the process that made it. */
const INCOMING_FOLDER = /^incoming-(\d+)-/;

/** Deletes old copies, and the leftovers of killed fetches. */
function clearUp(folder: string, kept: readonly (string | undefined)[]): void {
  for (const name of readdirSync(folder).filter((one) => one !== CURRENT && !kept.includes(one)))
    orElse(undefined, () => {
      const pid = INCOMING_FOLDER.exec(name)?.[1];
      const isUnused = pid
        ? !isRunning(Number(pid))
        : Date.now() - statSync(join(folder, name)).mtimeMs > UNUSED_AFTER_MS;
      if (isUnused) rmSync(join(folder, name), { recursive: true, force: true });
    });
}

function makeCurrent(folder: string, copy: Copy, earlier: Copy | undefined): void {
  const restamp = (): void => {
    if (copy.commit !== earlier?.commit) writeAtomically(join(dirname(folder), COPIES_STAMP), randomUUID());
  };
  // Change the stamp before the write as well as after it, in case this process is killed in between.
  restamp();
  writeAtomically(join(folder, CURRENT), JSON.stringify(copy));
  restamp();
  clearUp(folder, [copy.commit, earlier?.commit]);
}

async function fetchInto(
  folder: string,
  repository: Repository,
  source: RemoteLogSource,
  options: FetchOptions,
): Promise<Copy> {
  const { url, ref = 'HEAD' } = source;
  const incoming = join(folder, `incoming-${process.pid}-${randomUUID()}`);
  const env = networkEnvironment(repository, options.mayPrompt);
  const earlier = currentCopy(folder);
  // Resolve a relative URL from the root of the main worktree, whichever worktree this runs in.
  const root = basename(repository.commonDir) === '.git' ? dirname(repository.commonDir) : repository.root;
  const inFolder = (gitDir: string): GitPlace => ({ root, env: { ...env, GIT_DIR: gitDir } });
  const isIntact =
    earlier && tryGit(inFolder(join(folder, earlier.commit)), ['fsck', '--connectivity-only']).status === 0;
  const isCurrent =
    isIntact &&
    (ref === earlier.commit ||
      tipIn(await overNetwork(inFolder(join(folder, earlier.commit)), ['ls-remote', '--', url, ref], options), ref) ===
        earlier.tip);
  try {
    const copy = {
      ...(isCurrent ? earlier : await download(inFolder(incoming), incoming, source, options)),
      fetchedAt: Date.now(),
    };
    const place = join(folder, copy.commit);
    if (!isIntact && earlier?.commit === copy.commit) rmSync(place, { recursive: true, force: true });
    try {
      if (!isCurrent) renameSync(incoming, place);
    } catch (error) {
      // Ignore the error if a concurrent fetch has already put the same commit in place.
      if (!existsSync(join(place, 'HEAD'))) throw error;
    }
    makeCurrent(folder, copy, earlier);
    return copy;
  } finally {
    orElse(undefined, () => rmSync(incoming, { recursive: true, force: true }));
  }
}

export async function fetchCopy(repository: Repository, source: RemoteLogSource, options: FetchOptions): Promise<Copy> {
  const fault = addressFault(source.url);
  if (fault) throw new UserError(`its address ${fault}`);
  const folder = folderFor(repository.commonDir, source);
  try {
    mkdirSync(folder, { recursive: true });
    return await fetchInto(folder, repository, source, options);
  } catch (error) {
    throw codeOf(error) ? new UserError(`cannot write to ${folder}: ${causeOf(error)}`) : error;
  }
}
