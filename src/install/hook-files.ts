import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import type { Draft } from '../edit/draft.js';
import { blocksIn, callsGuard, marked, withoutBlocks, withShellBlock } from './blocks.js';

const SHEBANG = '#!/bin/sh\n';

/** Adds our block to a shell hook, or starts the file. `standalone` hooks are run by git itself. */
export function addToHook(
  draft: Draft,
  path: string,
  hook: string,
  lines: readonly string[],
  standalone: boolean,
): void {
  if (!draft.exists(path)) {
    draft.create(path, (standalone ? SHEBANG : '') + marked(lines), standalone);
    return;
  }
  const text = draft.text(path);
  if (callsGuard(withoutBlocks(text), hook)) return;
  if (standalone && text.startsWith('#!') && !/^#!.*\b(?:ba|da|z|k|a)?sh\b/.test(text)) {
    throw new UserError(
      `${join(draft.root, path)} is not a shell script, so nothing was changed`,
      `have it run \`adr-guard ${hook}\` with its own arguments and input, then run \`adr-guard init\` again`,
    );
  }
  draft.edit(path, () => withShellBlock(text, lines));
}

/** Takes our block out, and the file too if that was all it held. */
export function removeFromFile(draft: Draft, path: string): void {
  if (!draft.exists(path) || !blocksIn(draft.text(path))) return;
  const rest = withoutBlocks(draft.text(path));
  if (rest === '' || rest === SHEBANG) draft.remove(path);
  else draft.edit(path, () => rest);
}
