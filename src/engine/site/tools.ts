import { isWithin } from '../../base/paths.js';
import type { SiteTools } from '../../formats/format.js';
import type { LogSet } from '../../log/model.js';

export function toolsFor(logs: LogSet, vaults: readonly string[], path: string): SiteTools {
  return {
    hasDocusaurus: logs.sites().has('docusaurus'),
    isInVault: vaults.some((folder) => isWithin(path, folder)),
  };
}
