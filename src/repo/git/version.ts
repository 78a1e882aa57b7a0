import { UserError } from '../../base/errors.js';

/** The first with `--no-relative`. */
const OLDEST_GIT = '2.28';

/** An option of `rev-parse` from 2.31. An older git prints it back, so a newer one need never be asked for its version. */
export const MAY_BE_OLD = '--path-format=absolute';

/** `printed` is what `git version` said, with whatever a vendor adds. */
export function checkVersion(printed: string, program: string): void {
  const version = /\d+(?:\.\d+){1,2}/.exec(printed)?.[0];
  if (version && version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new UserError(
      `git ${version} is too old: adr-guard needs git ${OLDEST_GIT} or later`,
      `install a newer git, in the place of ${program} or before it on PATH`,
    );
}
