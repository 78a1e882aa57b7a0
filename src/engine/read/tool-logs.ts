import { compareText } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { folderOf } from '../../base/paths.js';
import { isSkippedForLogs, isToolConfig, setupPaths } from '../../log/file-kinds.js';
import { readToolConfig, type ToolLog } from '../../log/other-tools.js';
import { type Tree, textsIn } from '../../repo/tree.js';

export interface ToolLogs {
  /** The logs that the configs name, starting with the outermost config. */
  logs: ToolLog[];
  /** The configs that could not be used. */
  faults: { config: string; message: string }[];
}

/**
 * Sorts configs by folder. Within a folder, the `adrs` tool's own config comes before
 * `.adr-dir`, as that tool prefers it.
 */
const inOrder = (a: string, b: string): number => compareText(folderOf(a), folderOf(b)) || compareText(b, a);

/** The logs that the configs of other tools name. */
export function readToolLogs(tree: Tree): ToolLogs {
  const { opaque } = tree.list();
  const configs = setupPaths(tree.list()).filter(
    (path) => isToolConfig(path) && !opaque.has(path) && !isSkippedForLogs(path),
  );
  const texts = new Map(textsIn(tree, configs, LIMITS.configBytes));
  const found: ToolLogs = { logs: [], faults: [] };
  for (const config of [...texts.keys()].sort(inOrder)) {
    const read = catchUserError(() => readToolConfig(config, texts.get(config) ?? ''));
    if (read instanceof UserError) found.faults.push({ config, message: read.message });
    else found.logs.push(...read);
  }
  return found;
}
