import { nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { pathOf } from '../../log/ids.js';
import type { Resolution } from '../../log/references/resolution.js';
import type { LinkFault } from './faults.js';

/**
 * Reports a link or path into an external log that matches no record there. Our copy of that log may be outdated, so
 * this is never an error.
 */
export function externalLinkFault({ external }: Resolution, written: string): LinkFault | undefined {
  const { log, likely, path = '' } = external?.()?.broken ?? {};
  if (!log?.external || !PARSED_EXTENSION.test(path)) return undefined;
  const update = log.external.folder ? 'update that folder' : remedy`run ${action('fetch')}`;
  return {
    message: `the link to ${written} leads to no record of ${log.external.name}`,
    help: likely ? `it probably means ${pathOf(likely)}` : remedy`correct it, or ${update} if the record is new`,
    detail: nameOf(path),
    isMinor: true,
  };
}
