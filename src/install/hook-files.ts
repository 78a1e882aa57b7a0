import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { tryGit } from '../repo/git/run.js';
import { hasMarkers, isShellScript, markedBlock, splitAtBlocks, withoutBlocks, withShellBlock } from './blocks.js';
import { withoutTomlBlocks } from './config-files.js';
import { judgeScript } from './health/script.js';
import { stopsOnError } from './health/shell.js';
import { PRE_EXISTING_MARK } from './our-lines.js';
import { hookLines, type Plan } from './plan.js';
import { withoutYamlBlocks } from './yaml-blocks.js';

const SHEBANG = '#!/bin/sh\n';

const isEmpty = (text: string): boolean => text === '' || text === SHEBANG || text === SHEBANG.trim();

function isLink({ project }: Plan, path: string): boolean {
  return lstatSync(resolve(project.repository.root, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** True if `init` created the file, and nobody has added anything to it. */
export function containsOnlyOurBlock(text: string): boolean {
  return hasMarkers(text) && !text.includes(PRE_EXISTING_MARK) && isEmpty(splitAtBlocks(text).theirs);
}

/** True if `--uninstall` deleted the file from disk, and git's index still has it. */
export function wasUninstalled({ project, draft }: Plan, path: string): boolean {
  if (draft.presenceOf(path) !== 'deleted') return false;
  const tracked = tryGit(project.repository, ['cat-file', 'blob', `:0:${path}`]).stdout.toString();
  return containsOnlyOurBlock(tracked);
}

/** Creates the file with this text, unless it exists already. Returns true if it was created. */
export function createIfMissing(plan: Plan, path: string, text: string, executable = false): boolean {
  const isMissing = !plan.draft.exists(path) || wasUninstalled(plan, path);
  if (isMissing) plan.draft.create(path, text, { executable, overDeleted: true });
  return isMissing;
}

interface HookFileOptions {
  /**
   * False for a husky script, which husky runs with `node_modules/.bin` on PATH. True if the file is executed directly.
   */
  standalone?: boolean;
  /** More lines to put in our block, after the call to adr-guard. */
  others?: readonly string[];
}

/** Adds our block to a shell hook, and creates the file if it does not exist. */
export function addToHook(
  plan: Plan,
  path: string,
  hook: string,
  { standalone = true, others = [] }: HookFileOptions = {},
): void {
  const call = hookLines(plan, hook, !standalone);
  if (!isLink(plan, path)) plan.hookFiles.push({ path, standalone });
  if (createIfMissing(plan, path, (standalone ? SHEBANG : '') + markedBlock([...call, ...others]), standalone)) return;
  const file = resolve(plan.project.repository.root, path);
  const text = plan.project.read(file);
  // If the user's own lines already call adr-guard, do not add a second call. The exception is a pre-push hook with
  // `others`, which would consume the pushed refs before the user's call reads them.
  const { theirs } = splitAtBlocks(text);
  const script = { text: theirs, hook, stopsOnError: !standalone || stopsOnError(text), read: plan.project.read };
  const { state } = judgeScript(script);
  // If the user's call only got a warning, it may not stop git. Add ours too, unless the file cannot be edited.
  const isOtherLanguage = standalone && !isShellScript(text);
  const isUneditable = isOtherLanguage || isLink(plan, path);
  const isCalledByHand = !hasMarkers(theirs) && (state === 'ok' || (state === 'warning' && isUneditable));
  const missing = isCalledByHand && !(others.length && hook === 'pre-push') ? others : [...call, ...others];
  if (!missing.length) return;
  if (isUneditable) {
    throw new UserError(
      `${file} is ${isOtherLanguage ? 'not a shell script' : 'a symbolic link'}, so nothing was changed`,
      remedy`make it run ${action(hook)} with the hook's arguments and stdin, then run ${action('init')} again`,
    );
  }
  const kept = isEmpty(text) || text.includes(PRE_EXISTING_MARK) ? [PRE_EXISTING_MARK] : [];
  plan.draft.edit(path, (current) => withShellBlock(current, [...kept, ...missing]));
}

const YAML_EXTENSION = /\.ya?ml$/;

export function withoutOurBlocks(text: string, path: string): string {
  if (path.endsWith('.toml')) return withoutTomlBlocks(text);
  return YAML_EXTENSION.test(path) ? withoutYamlBlocks(text) : withoutBlocks(text);
}

/** Removes our block from a file. Also deletes the file if `init` created it and nothing else is left. */
export function removeFromFile(plan: Plan, path: string): void {
  const { draft, project } = plan;
  const presence = draft.presenceOf(path);
  // A file outside a sparse checkout cannot be read, but may contain our block. Let it reach the edit below, which
  // throws an error for it.
  const mayContainBlock = presence === 'sparse' || hasMarkers(project.read(path));
  if (presence === 'absent' || !mayContainBlock || isLink(plan, path)) return;
  const isOurs = !draft.text(path).includes(PRE_EXISTING_MARK);
  draft.edit(path, (text) => withoutOurBlocks(text, path));
  if (isOurs && isEmpty(draft.text(path))) draft.remove(path);
}
