import { type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { causeOf, codeOf, Interrupted, STOP_SIGNALS, UserError } from '../../base/errors.js';
import { squeeze } from '../../base/prose.js';
import { systemEnvironment } from '../programs.js';
import { gitProgram } from './program.js';
import { checkVersion } from './version.js';

/** The folder and the environment in which git runs. */
export interface GitPlace {
  root: string;
  env: NodeJS.ProcessEnv;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/**
 * With these variables, git never fetches or refreshes the index, treats paths literally, and ignores replace refs (so
 * it reads the objects that a push would send).
 */
const QUIET_GIT = {
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_GLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
  LC_ALL: 'C',
};

const isStopSignal = (signal: string): boolean => STOP_SIGNALS.some((stop) => stop === signal);

function spawnOptions({ root, env }: GitPlace): Pick<SpawnOptions, 'cwd' | 'env' | 'windowsHide'> {
  return { cwd: root, env: { ...systemEnvironment(env), ...QUIET_GIT }, windowsHide: true };
}

/**
 * Runs git and returns its result, even if it fails. The caller's `GIT_*` variables are kept, since `commit -a` passes
 * its temporary index in them. Output beyond `mostBytes`, if given, stops git and counts as a failure.
 */
export function tryGit(
  at: GitPlace,
  args: readonly string[],
  input: string | Buffer = '',
  mostBytes?: number,
): GitResult {
  const options = { ...spawnOptions(at), input, maxBuffer: mostBytes ?? 2 ** 30 };
  const done = spawnSync(gitProgram(at.root, at.env), args, options);
  if (mostBytes && codeOf(done.error) === 'ENOBUFS') return { status: 128, stdout: done.stdout, stderr: '' };
  if (done.signal && isStopSignal(done.signal)) throw new Interrupted(done.signal);
  // Ignore EPIPE: git may exit without reading its input, and its own error message is then more useful.
  if (done.error && codeOf(done.error) !== 'EPIPE') throw new UserError(`cannot run git: ${causeOf(done.error)}`);
  return { status: done.status ?? 128, stdout: done.stdout, stderr: done.stderr.toString() };
}

const CORRUPTION_ERROR = /corrupt|inflate|unable to (?:read|unpack)|bad (?:object|tree)/;

export function gitFailure(args: readonly string[], { stderr, status }: GitResult): UserError {
  const help = CORRUPTION_ERROR.test(stderr) ? 'run `git fsck`' : undefined;
  return new UserError(`\`git ${args[0]}\` failed: ${squeeze(stderr).slice(0, 500) || `exit ${status}`}`, help);
}

export function requireGitVersion(at: GitPlace): void {
  checkVersion(String(tryGit(at, ['version']).stdout), gitProgram(at.root, at.env));
}

/** Git's exit status for an unknown option, which may mean that this git is too old. */
const USAGE = 129;

function fail(at: GitPlace, args: readonly string[], result: GitResult): never {
  if (result.status === USAGE) requireGitVersion(at);
  throw gitFailure(args, result);
}

export function git(at: GitPlace, args: readonly string[], input?: string): Buffer {
  const result = tryGit(at, args, input);
  if (result.status !== 0) fail(at, args, result);
  return result.stdout;
}

/** Runs git asynchronously. Resolves to undefined if git cannot be started. Call `tryGit` to get the cause. */
export function gitInBackground(at: GitPlace, args: readonly string[]): Promise<GitResult | undefined> {
  const child = spawn(gitProgram(at.root, at.env), args, { ...spawnOptions(at), stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout?.on('data', (chunk) => stdout.push(chunk));
  child.stderr?.on('data', (chunk) => stderr.push(chunk));
  return new Promise((done, stop) => {
    child.on('error', () => done(undefined));
    child.on('close', (status, signal) => {
      if (signal && isStopSignal(signal)) stop(new Interrupted(signal));
      else done({ status: status ?? 128, stdout: Buffer.concat(stdout), stderr: String(Buffer.concat(stderr)) });
    });
  });
}

/** Runs a git command for which exit status 1 means "no". Returns its output, or undefined for that status. */
export function askGit(at: GitPlace, args: readonly string[]): string | undefined {
  const result = tryGit(at, args);
  if (result.status > 1) fail(at, args, result);
  return result.status === 0 ? result.stdout.toString().replace(/\n$/, '') : undefined;
}

export function splitOutput(output: Buffer | string, separator: '\0' | '\n'): string[] {
  const items = output.toString().split(separator);
  if (items.at(-1) === '') items.pop();
  return items;
}

/** Runs git and splits its output into items: at NUL if the arguments include `-z`, and otherwise into lines. */
export function gitLines(at: GitPlace, args: readonly string[], input?: string): string[] {
  return splitOutput(git(at, args, input), args.includes('-z') ? '\0' : '\n');
}

/**
 * Returns git arguments that disable the user's own attributes or ignore file, so that all users get the same result.
 */
export const withoutUserFile = (setting: 'attributesFile' | 'excludesFile'): string[] => ['-c', `core.${setting}=`];

export const folderPathspecs = (...folders: string[]): string[] => ['--', ...folders.map((folder) => folder || '.')];
