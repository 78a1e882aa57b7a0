import { remedyText, type TextOrRemedy } from './remedy.js';

/**
 * The command could not run, for a reason that the user can fix. The process exits with 2 and prints no stack trace.
 */
export class UserError extends Error {
  override readonly name = 'UserError';
  /** The remedy as a string, for programs that use the library. */
  readonly help: string | undefined;
  /** For internal use. The property is not enumerable, so it is left out when the error is printed or copied. */
  declare readonly remedy: TextOrRemedy | undefined;

  constructor(message: string, remedy?: TextOrRemedy) {
    super(message);
    this.help = remedy && remedyText(remedy);
    Object.defineProperty(this, 'remedy', { value: remedy });
  }
}

/** Runs `work`, and returns a `UserError` instead of throwing it. Other errors are still thrown. */
export function catchUserError<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Runs `work`, and returns `fallback` if it throws any error. */
export function orElse<Result>(fallback: Result, work: () => Result): Result {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export function needsGit(purpose: string, root: string): UserError {
  return new UserError(`${purpose} needs a git repository, and ${root} is not in one`, 'run `git init` first');
}

export function needsWorkTree(purpose: string, root: string): UserError {
  return new UserError(`${purpose} needs a work tree, and ${root} is a bare repository`, 'run it in a clone');
}

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
  readonly signal: string;

  constructor(signal: string) {
    super(`interrupted by ${signal}`);
    this.signal = signal;
  }
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** An error code of our own, because Windows reports a locked file and a denied permission in the same way. */
export const LOCKED_OR_FORBIDDEN = 'EBUSY or EPERM';

const SYSTEM_CAUSES: Record<string, string> = {
  [LOCKED_OR_FORBIDDEN]: 'another program has it open, or you may not change it',
  EACCES: 'permission denied',
  EBUSY: 'another program has it open',
  EDQUOT: 'the disk quota is used up',
  EEXIST: 'it already exists',
  EFBIG: 'the file is larger than the system allows',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of the path is a file, not a folder',
  EPERM: 'permission denied',
  EPIPE: 'the reader closed the pipe',
  EROFS: 'the file system is read-only',
};

export function causeOf(error: unknown): string {
  return SYSTEM_CAUSES[codeOf(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}

export const NOT_TEXT = 'is not text (it contains NUL bytes, as UTF-16 without a byte-order mark does)';

export const SAVE_AS_UTF_8 = 'save it as UTF-8, and run this again';
