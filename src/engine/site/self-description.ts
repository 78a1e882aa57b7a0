import { joinPath } from '../../base/paths.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import type { Run } from '../run.js';
import type { Publication } from './publication.js';

/**
 * The project's name from the log4brains config, and the main log's `index` page. Neither comes from a withheld file.
 */
export function selfDescription(
  { scope }: Run,
  { logs, whole }: Publication,
): { name: string | undefined; welcomePage: string | undefined } {
  const { files, opaque } = logs.tree;
  const project = scope.toolsIn(whole.tree).logs.find(({ config, projectName }) => projectName && files.has(config));
  const depthOf = (root: string): number => (root === project?.folder ? 0 : root.split('/').length);
  const [main = ''] = logs.roots.toSorted((a, b) => depthOf(a) - depthOf(b));
  const stem = joinPath(main, 'index');
  const isWelcome = (path: string): boolean =>
    path.startsWith(`${stem}.`) &&
    path.replace(PARSED_EXTENSION, '') === stem &&
    !opaque.has(path) &&
    !scope.isIgnored(path);
  return { name: project?.projectName, welcomePage: [...files.keys()].find(isWelcome) };
}
