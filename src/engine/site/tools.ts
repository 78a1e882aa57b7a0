import { foldersAbove, joinPath } from '../../base/paths.js';
import type { Tools } from '../../formats/format.js';
import type { LogSet } from '../../log/model.js';

export function toolsFor(logs: LogSet, path: string): Tools {
  return {
    hasDocusaurus: logs.sites().has('docusaurus'),
    isInVault: ['', ...foldersAbove(path)].some((folder) => logs.folders().has(joinPath(folder, '.obsidian'))),
  };
}
