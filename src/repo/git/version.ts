import { UserError } from '../../base/errors.js';

/** The first git version that supports `--no-relative`. */
const OLDEST_GIT = '2.28';

/** A `rev-parse` option that was added in git 2.31. An older git echoes it, so the version needs checking only then. */
export const VERSION_PROBE_OPTION = '--path-format=absolute';

/** Throws if git is too old. `printed` is the output of `git version`, which may include a vendor's suffix. */
export function checkVersion(printed: string, program: string): void {
  const version = /\d+(?:\.\d+){1,2}/.exec(printed)?.[0];
  if (version && version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new UserError(
      `git ${version} is too old: adr-guard needs git ${OLDEST_GIT} or later`,
      `install a newer git, in the place of ${program} or before it on PATH`,
    );
}
