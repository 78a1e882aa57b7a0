import { folderOf, joinPath } from '../../base/paths.js';
import type { DecisionRecord } from '../../log/model.js';
import type { ToolLog } from '../../log/other-tools.js';

/**
 * Returns the record's slug in log4brains, which expects it as the text of a link to a successor. Undefined if
 * log4brains does not publish this record.
 */
export function log4brainsSlug(tools: readonly ToolLog[], { path, name }: DecisionRecord): string | undefined {
  const owner = tools.find(({ tool, folder }) => tool === 'log4brains' && folder === folderOf(path));
  return owner && joinPath(owner.packageName ?? '', name.stem);
}
