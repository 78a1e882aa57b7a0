import { spawnSync } from 'node:child_process';
import { once } from '../base/collections.js';
import { causeOf, codeOf, Interrupted, UserError } from '../base/errors.js';
import { systemProgram } from '../base/programs.js';
import { squeeze } from '../base/text.js';

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** A check never fetches and never writes the index, and a path is never a pattern. */
const QUIET_GIT = {
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_GLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
  LC_ALL: 'C',
};

const gitProgram = once(() => systemProgram('git'));

/** Runs plumbing with the caller's `GIT_*` variables kept: `commit -a` names its temporary index there. */
export function tryGit(
  cwd: string,
  args: readonly string[],
  input: string | Buffer = '',
  env: NodeJS.ProcessEnv = {},
): GitResult {
  const done = spawnSync(gitProgram(), args, {
    cwd,
    input,
    env: { ...process.env, ...QUIET_GIT, ...env },
    maxBuffer: 2 ** 30,
    windowsHide: true,
  });
  if (done.signal === 'SIGINT' || done.signal === 'SIGTERM') throw new Interrupted(done.signal);
  if (codeOf(done.error) === 'ENOENT') throw new UserError('git was not found', 'install git, or add it to PATH');
  // Git may exit without reading its input. Its own message then says more than the broken pipe does.
  if (done.error && codeOf(done.error) !== 'EPIPE') throw new UserError(`cannot run git: ${causeOf(done.error)}`);
  return { status: done.status ?? 128, stdout: done.stdout, stderr: done.stderr.toString() };
}

export function gitFailure(args: readonly string[], { stderr, status }: GitResult): UserError {
  const help = /corrupt|inflate|unable to (?:read|unpack)|bad (?:object|tree)/.test(stderr)
    ? 'run `git fsck`'
    : undefined;
  return new UserError(`\`git ${args[0]}\` failed: ${squeeze(stderr).slice(0, 500) || `exit ${status}`}`, help);
}

export function git(cwd: string, args: readonly string[], input?: string): Buffer {
  const result = tryGit(cwd, args, input);
  if (result.status !== 0) throw gitFailure(args, result);
  return result.stdout;
}

/** The answer to a question that git says no to with exit 1. */
export function askGit(cwd: string, args: readonly string[]): string | undefined {
  const result = tryGit(cwd, args);
  if (result.status > 1) throw gitFailure(args, result);
  return result.status === 0 ? result.stdout.toString().replace(/\n$/, '') : undefined;
}

export function splitOutput(output: Buffer | string, separator: '\0' | '\n'): string[] {
  const items = output.toString().split(separator);
  if (items.at(-1) === '') items.pop();
  return items;
}
