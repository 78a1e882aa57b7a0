import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { tryGit } from '../repo/git/run.js';
import { hasMarkers, isShellScript, marked, splitAtBlocks, withoutBlocks, withShellBlock } from './blocks.js';
import { withoutTomlBlocks } from './config-files.js';
import { judgeScript } from './health/script.js';
import { stopsOnError } from './health/shell.js';
import { WAS_THERE } from './our-lines.js';
import { hookLines, type Plan } from './plan.js';
import { withoutYamlBlocks } from './yaml-blocks.js';

const SHEBANG = '#!/bin/sh\n';

const isEmpty = (text: string): boolean => text === '' || text === SHEBANG || text === SHEBANG.trim();

function isLink({ project }: Plan, path: string): boolean {
  return lstatSync(resolve(project.repository.root, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** Whether `init` started the file, and nobody has added to it. */
export function holdsOnlyOurs(text: string): boolean {
  return hasMarkers(text) && !text.includes(WAS_THERE) && isEmpty(splitAtBlocks(text).theirs);
}

/** Whether the file is missing from the disk because `--uninstall` took it, which has not been committed yet. */
export function wasUninstalled({ project, draft }: Plan, path: string): boolean {
  if (draft.presenceOf(path) !== 'deleted') return false;
  const tracked = tryGit(project.repository, ['cat-file', 'blob', `:0:${path}`]).stdout.toString();
  return holdsOnlyOurs(tracked);
}

/** Starts the file with this text, and says so, unless there is one already. */
export function startFile(plan: Plan, path: string, text: string, executable = false): boolean {
  const isFree = !plan.draft.exists(path) || wasUninstalled(plan, path);
  if (isFree) plan.draft.create(path, text, { executable, overDeleted: true });
  return isFree;
}

interface HookFile {
  /** False for a file that husky's shell reads, with the project's bins on PATH. */
  standalone?: boolean;
  /** Lines to follow the call. */
  others?: readonly string[];
}

/** Adds our block to a shell hook, or starts the file. */
export function addToHook(
  plan: Plan,
  path: string,
  hook: string,
  { standalone = true, others = [] }: HookFile = {},
): void {
  const call = hookLines(plan, hook, !standalone);
  if (!isLink(plan, path)) plan.hookFiles.push({ path, standalone });
  if (startFile(plan, path, (standalone ? SHEBANG : '') + marked([...call, ...others]), standalone)) return;
  const file = resolve(plan.project.repository.root, path);
  const text = plan.project.read(file);
  // Nothing is called twice, except where the other lines would leave that call no pushed refs to read.
  const { theirs } = splitAtBlocks(text);
  const script = { text: theirs, hook, stopsOnError: !standalone || stopsOnError(text), read: plan.project.read };
  const { state } = judgeScript(script);
  // Where a call may not hold, ours is added if it can be.
  const isForeign = standalone && !isShellScript(text);
  const isClosed = isForeign || isLink(plan, path);
  const isCalledByHand = !hasMarkers(theirs) && (state === 'ok' || (state === 'warning' && isClosed));
  const missing = isCalledByHand && !(others.length && hook === 'pre-push') ? others : [...call, ...others];
  if (!missing.length) return;
  if (isClosed) {
    throw new UserError(
      `${file} is ${isForeign ? 'not a shell script' : 'a symbolic link'}, so nothing was changed`,
      remedy`have it run ${action(hook)} with its own arguments and input, then run ${action('init')} again`,
    );
  }
  const kept = isEmpty(text) || text.includes(WAS_THERE) ? [WAS_THERE] : [];
  plan.draft.edit(path, (current) => withShellBlock(current, [...kept, ...missing]));
}

export function withoutOurs(text: string, path: string): string {
  if (path.endsWith('.toml')) return withoutTomlBlocks(text);
  return /\.ya?ml$/.test(path) ? withoutYamlBlocks(text) : withoutBlocks(text);
}

/** Takes our block out, and the file too if that was all it held. */
export function removeFromFile(plan: Plan, path: string): void {
  const { draft, project } = plan;
  const presence = draft.presenceOf(path);
  // What lies outside a sparse checkout may hold our block, so the edit below refuses it.
  const mayHoldBlock = presence === 'sparse' || hasMarkers(project.read(path));
  if (presence === 'absent' || !mayHoldBlock || isLink(plan, path)) return;
  const isOurs = !draft.text(path).includes(WAS_THERE);
  draft.edit(path, (text) => withoutOurs(text, path));
  if (isOurs && isEmpty(draft.text(path))) draft.remove(path);
}
