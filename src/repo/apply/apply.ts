import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unique } from '../../base/collections.js';
import { causeOf, UserError } from '../../base/errors.js';
import { folderOf, joinPath, leavesRoot } from '../../base/paths.js';
import type { FileChange } from '../../edit/file-change.js';
import { isBusyError } from '../busy-files.js';
import { relativeDiskPath } from '../on-disk.js';
import { nearestExisting } from '../workspace.js';
import type { Journal } from './journal.js';
import { type DiskStep, DiskStepRunner, digest } from './steps.js';

/** The work tree in which file changes are applied, with its HEAD commit and its journal. */
interface ApplyContext {
  root: string;
  head: string | undefined;
  journal: Journal;
  say?(note: string): void;
}

function requireInside(root: string, path: string, alsoIn: readonly string[]): void {
  const real = (folder: string): string => realpathSync(nearestExisting(folder));
  const folder = dirname(resolve(root, path));
  if (!alsoIn.includes(folder) && leavesRoot(relativeDiskPath(real(root), real(folder))))
    throw new UserError(`${path} leads out of the repository`);
}

function stepsFor(root: string, { from, to, before, after }: FileChange, tag: string): DiskStep[] {
  const path = to ?? from ?? '';
  const hidden = (kind: string): string => joinPath(folderOf(path), `.adr-guard-${tag}.${kind}`);
  const newFolders: string[] = [];
  for (let folder = folderOf(path); folder && !existsSync(resolve(root, folder)); folder = folderOf(folder))
    newFolders.push(folder);
  const content = after && { scratch: hidden('tmp'), after: digest(after.bytes) };
  const old = before && { backup: hidden('bak'), before: digest(before.bytes) };
  if (from === undefined) return content ? [{ kind: 'create', path, newFolders, ...content }] : [];
  if (to === undefined) return old ? [{ kind: 'delete', path, ...old }] : [];
  const move: DiskStep[] = from === to ? [] : [{ kind: 'move', from, path, newFolders }];
  return content && old && content.after !== old.before
    ? [...move, { kind: 'replace', path, ...content, ...old }]
    : move;
}

/**
 * Writes the new content to a temporary file next to the target, so that a full disk damages nothing. The temporary
 * file gets the old file's mode and owner.
 */
function prepare(root: string, { from, to, after, executable }: FileChange, own: readonly DiskStep[]): void {
  if (to !== undefined) mkdirSync(dirname(resolve(root, to)), { recursive: true });
  const scratch = own.find((step) => 'scratch' in step)?.scratch;
  if (!scratch || !after) return;
  const file = resolve(root, scratch);
  const old = from === undefined ? undefined : lstatSync(resolve(root, from));
  writeFileSync(file, after.bytes, { flag: 'wx', flush: true, mode: old ? 0o600 : executable ? 0o777 : 0o666 });
  if (!old) return;
  try {
    chownSync(file, process.getuid?.() === 0 ? old.uid : -1, old.gid);
  } catch {
    // Ignore the failure: only root may change a file's owner, and other users may set only a group that they are in.
  }
  chmodSync(file, old.mode & 0o7777);
}

/**
 * Rolls back the steps. Returns the restored files (`undone`), and those left alone because they changed since
 * (`kept`).
 */
function takeBack({ root, journal }: ApplyContext, job: readonly DiskStep[]): { undone: string[]; kept: string[] } {
  const steps = new DiskStepRunner(root);
  const outcomes = job.toReversed().map((step) => ({ step, outcome: steps.takeBack(step) }));
  journal.enter('taken back');
  const pathsThatWere = (wanted: string): string[] =>
    unique(outcomes.filter(({ outcome }) => outcome === wanted).map(({ step }) => step.path));
  return { undone: pathsThatWere('undone'), kept: pathsThatWere('kept') };
}

/**
 * Removes the job's temporary files and backups. A failure does not affect the edit: it is reported, and the journal is
 * kept so that the next edit tries again.
 */
function tidy(
  { root, journal, say }: ApplyContext,
  job: readonly DiskStep[],
  isTaken: boolean,
  keptFolders: readonly string[],
): void {
  const steps = new DiskStepRunner(root);
  const succeeds = (work: () => void): boolean => {
    try {
      work();
      return true;
    } catch (error) {
      const { path = root } = error as NodeJS.ErrnoException;
      say?.(`cannot remove ${relativeDiskPath(root, path)}, which is no longer needed: ${causeOf(error)}`);
      return false;
    }
  };
  const left = job.toReversed().filter((step) => !succeeds(() => steps.tidy(step, isTaken, keptFolders)));
  if (!left.length) succeeds(() => journal.clear());
}

/** Rolls back a failed job, and returns an error that says exactly which changes remain. */
function abandon(
  context: ApplyContext,
  job: readonly DiskStep[],
  cause: string,
  hasBegun: boolean,
  help?: string,
): UserError {
  try {
    const { kept } = hasBegun ? takeBack(context, job) : { kept: [] };
    tidy(context, job, false, []);
    if (!kept.length) return new UserError(`${cause}, so nothing was changed`, help);
    return new UserError(
      `${cause}; the edit was undone except in ${kept.join(', ')}, which something else changed too`,
      help ?? 'run this again',
    );
  } catch (error) {
    return new UserError(
      `${cause}, and the edit could not be undone: ${causeOf(error)}`,
      'fix that and run this again, which first undoes the edit',
    );
  }
}

/**
 * Applies all of the changes or none, within the root and the folders in `alsoIn`. No file is ever half written. The
 * function is synchronous, so that Ctrl-C cannot interrupt it.
 */
export function applyChanges(
  context: ApplyContext,
  changes: readonly FileChange[],
  alsoIn: readonly string[] = [],
): void {
  if (!changes.length) return;
  const { root, head, journal } = context;
  const steps = new DiskStepRunner(root);
  const run = randomBytes(4).toString('hex');
  const planned = changes.map((change, order) => ({ change, own: stepsFor(root, change, `${run}-${order}`) }));
  const job = planned.flatMap(({ own }) => own);
  let [current, hasBegun] = ['its journal', false];
  try {
    journal.begin({ head, steps: job });
    for (const { change, own } of planned) {
      const { from, to, before } = change;
      current = to ?? from ?? '';
      for (const path of [from, to]) if (path !== undefined) requireInside(root, path, alsoIn);
      if (from !== undefined && before) {
        steps.requireUnchanged(from, digest(before.bytes));
        accessSync(resolve(root, from), constants.W_OK);
      }
      prepare(root, change, own);
    }
    journal.enter('taking');
    hasBegun = true;
    for (const step of job) {
      current = step.kind === 'move' ? step.from : step.path;
      steps.take(step);
    }
    journal.enter('done');
  } catch (error) {
    const cause = error instanceof UserError ? error.message : `cannot write ${current}: ${causeOf(error)}`;
    throw abandon(
      context,
      job,
      cause,
      hasBegun,
      isBusyError(error) ? 'close the program that has it open, and run this again' : undefined,
    );
  }
  tidy(context, job, true, [root, ...alsoIn]);
}

/**
 * Rolls back or cleans up after a killed run, so that its command can be run again. Returns a note for the user, if
 * any.
 */
export function recover(context: ApplyContext): string | undefined {
  const job = context.journal.read();
  if (!job) return undefined;
  const isHalfDone = job.phase === 'taking';
  // Do not roll back if HEAD has moved: a commit may include the finished half, and undoing that would be a new change.
  const { undone, kept } =
    isHalfDone && job.head === context.head ? takeBack(context, job.steps) : { undone: [], kept: [] };
  const folders = job.steps.map(({ path }) => dirname(resolve(context.root, path)));
  tidy(context, job.steps, job.phase === 'done', [context.root, ...folders]);
  const paths = unique(job.steps.map(({ path }) => path)).join(', ');
  if (job.phase === 'done') return `an earlier edit was interrupted after it had made all of its changes, in ${paths}`;
  if (isHalfDone && job.head !== context.head)
    return `an earlier edit was interrupted, and there have been commits since; check ${paths}`;
  const parts = [
    undone.length && `was undone in ${undone.join(', ')}`,
    kept.length && `stays in ${kept.join(', ')}, which changed since`,
  ].filter(Boolean);
  return parts.length ? `an earlier edit was interrupted, and ${parts.join(', but ')}` : undefined;
}
