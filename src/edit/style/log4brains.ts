import { cleanPath, folderOf, foldersAbove, joinPath, nameOf } from '../../base/paths.js';
import type { DataNode } from '../../formats/front-matter/tree.js';
import { yamlTree } from '../../formats/front-matter/yaml.js';
import type { DecisionRecord } from '../../log/model.js';

export const isLog4brainsConfig = (path: string): boolean => nameOf(path) === '.log4brains.yml';

const child = (node: DataNode | undefined, key: string): DataNode | undefined =>
  node?.kind === 'map' ? node.entries.find((entry) => entry.key === key)?.value : undefined;

function textAt(node: DataNode | undefined, key: string): string {
  const found = child(node, key);
  return found?.kind === 'scalar' ? found.value : '';
}

/** log4brains finds a successor by the text of its link. Undefined when it does not publish this record. */
export function log4brainsSlug(
  configs: ReadonlyMap<string, string>,
  { path, name }: DecisionRecord,
): string | undefined {
  const home = foldersAbove(path).find((folder) => configs.has(folder)) ?? '';
  const config = configs.get(home);
  if (config === undefined) return undefined;
  const project = child(yamlTree(config, 0), 'project');
  const packages = child(project, 'packages');
  const owner = [project, ...(packages?.kind === 'list' ? packages.items : [])].find(
    (node) => cleanPath(joinPath(home, textAt(node, 'adrFolder'))) === folderOf(path),
  );
  return owner && joinPath(owner === project ? '' : textAt(owner, 'name'), name.stem);
}
