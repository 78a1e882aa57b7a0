import { cleanPath, folderOf, joinPath } from '../base/paths.js';
import type { DecisionRecord } from '../log/model.js';
import type { DataNode } from '../record/front-matter/tree.js';
import { yamlTree } from '../record/front-matter/yaml.js';
import type { Editor } from './editor.js';

const CONFIG = '.log4brains.yml';

const child = (node: DataNode | undefined, key: string): DataNode | undefined =>
  node?.kind === 'map' ? node.entries.find((entry) => entry.key === key)?.value : undefined;

function textAt(node: DataNode | undefined, key: string): string {
  const found = child(node, key);
  return found?.kind === 'scalar' ? found.value : '';
}

/** log4brains finds a successor by the text of its link. Undefined when it does not publish this record. */
export function log4brainsSlug({ before, sample }: Editor, { path, name }: DecisionRecord): string | undefined {
  let home = folderOf(path);
  while (home && !before.snapshot.files.has(joinPath(home, CONFIG))) home = folderOf(home);
  if (!before.snapshot.files.has(joinPath(home, CONFIG))) return undefined;
  const project = child(yamlTree(sample({ path: joinPath(home, CONFIG) }), 0), 'project');
  const packages = child(project, 'packages');
  const owner = [project, ...(packages?.kind === 'list' ? packages.items : [])].find(
    (node) => cleanPath(joinPath(home, textAt(node, 'adrFolder'))) === folderOf(path),
  );
  return owner && joinPath(owner === project ? '' : textAt(owner, 'name'), name.stem);
}
