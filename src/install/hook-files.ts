import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import type { Draft } from '../edit/draft.js';
import { blocksIn, callsGuard, marked, withoutBlocks, withShellBlock } from './blocks.js';
import { readIfThere } from './project.js';
import { withoutYamlBlocks } from './yaml-blocks.js';

const SHEBANG = '#!/bin/sh\n';

function isLink({ root }: Draft, path: string): boolean {
  return lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

interface HookBlock {
  hook: string;
  /** The lines that call adr-guard. */
  call: readonly string[];
  others?: readonly string[];
  /** Run by git itself, and not read by a manager's shell. */
  standalone: boolean;
}

/** Adds our block to a shell hook, or starts the file. */
export function addToHook(draft: Draft, path: string, { hook, call, others = [], standalone }: HookBlock): void {
  if (!draft.exists(path)) {
    draft.create(path, (standalone ? SHEBANG : '') + marked([...call, ...others]), standalone);
    return;
  }
  const text = readIfThere(join(draft.root, path));
  // Nothing is called twice, except where the other lines would leave that call no pushed refs to read.
  const isCalledByHand = callsGuard(withoutBlocks(text), hook);
  const missing = isCalledByHand && !(others.length && hook === 'pre-push') ? others : [...call, ...others];
  if (!missing.length) return;
  const isForeign = standalone && text.startsWith('#!') && !/^#!.*\b(?:ba|da|z|k|a)?sh\b/.test(text);
  if (isForeign || isLink(draft, path)) {
    throw new UserError(
      `${join(draft.root, path)} is ${isForeign ? 'not a shell script' : 'a symbolic link'}, so nothing was changed`,
      `have it run \`adr-guard ${hook}\` with its own arguments and input, then run \`adr-guard init\` again`,
    );
  }
  draft.edit(path, (current) => withShellBlock(current, missing));
}

/** Takes our block out, and the file too if that was all it held. */
export function removeFromFile(draft: Draft, path: string): void {
  if (!draft.exists(path) || isLink(draft, path) || !blocksIn(draft.text(path))) return;
  const rest = (/\.ya?ml$/.test(path) ? withoutYamlBlocks : withoutBlocks)(draft.text(path));
  if (rest === '' || rest === SHEBANG) draft.remove(path);
  else draft.edit(path, () => rest);
}
