import { folderOf, isWithin } from '../base/paths.js';
import { TRAILING_DOCS_FOLDERS } from '../languages/en/log-words.js';
import type { Catalogue, DecisionLog } from './model.js';

/**
 * Returns the folder that a log applies to: `services/pay` for `services/pay/docs/adr`, or '' for the whole repository.
 */
export function packageOf({ root }: DecisionLog): string {
  return folderOf(root).replace(TRAILING_DOCS_FOLDERS, '');
}

/** Returns the logs of the innermost package that contains this path. Empty if no such package has a log. */
export function packageLogsOf({ logs }: Catalogue, path: string): DecisionLog[] {
  const around = logs.filter((log) => packageOf(log) && isWithin(path, packageOf(log)));
  return around.filter((log) => around.every((other) => packageOf(other).length <= packageOf(log).length));
}
