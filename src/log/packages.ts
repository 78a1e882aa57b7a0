import { folderOf, isWithin } from '../base/paths.js';
import type { Catalogue, DecisionLog } from './model.js';

/** The part of the repository that a log speaks for: `services/pay` for `services/pay/docs/adr`, and '' for the whole. */
export function packageOf({ root }: DecisionLog): string {
  return folderOf(root).replace(
    /(?:(?:^|\/)[._]?(?:docs?|documentation|architecture|design|references?|internal|dev|content|wiki))+$/i,
    '',
  );
}

/** The logs of the innermost package that holds this path. None for a path that lies in no package with a log. */
export function packageLogsOf({ logs }: Catalogue, path: string): DecisionLog[] {
  const around = logs.filter((log) => packageOf(log) && isWithin(path, packageOf(log)));
  return around.filter((log) => around.every((other) => packageOf(other).length <= packageOf(log).length));
}
