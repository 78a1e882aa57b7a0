import { UserError } from '../../base/errors.js';

export const VERSION_NUMBER = /^v?\d{1,9}(?:\.\d{1,9}){0,2}$/;

const partsOf = (version: string): number[] =>
  version
    .replace(/^v|[-+].*/g, '')
    .split('.')
    .map(Number);

/**
 * Throws if the config's `minVersion` is newer than this program. This runs before validation, since an older program
 * may not know the config's other keys.
 */
export function requireMinVersion(config: unknown, file: string, running: () => string): void {
  const wanted = (config as { minVersion?: unknown } | null)?.minVersion;
  if (typeof wanted !== 'string' || !VERSION_NUMBER.test(wanted)) return;
  const own = partsOf(running());
  const lead =
    partsOf(wanted)
      .map((part, order) => part - (own[order] ?? 0))
      .find(Boolean) ?? 0;
  if (lead > 0)
    throw new UserError(
      `${file} needs adr-guard ${wanted} or later, and this is ${running()}`,
      "upgrade adr-guard; where it is a dependency of the project, run the project's install",
    );
}
