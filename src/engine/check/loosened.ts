import { UserError } from '../../base/errors.js';
import { plural } from '../../base/prose.js';
import { loosenings } from '../../repo/config/loosening.js';
import { DEFAULT_SETTINGS, type Settings } from '../../repo/config/settings.js';
import type { Tree } from '../../repo/tree.js';
import { Scope } from '../read/scope.js';
import { trySettings } from '../read/settings.js';
import type { Run } from '../run.js';

/** Describes how changes to `dirs` and `defaultBranch` weaken the checks. That depends on the repository's contents. */
function lostCoverage({ repo: { history, checkout } }: Run, tree: Tree, before: Settings, now: Settings): string[] {
  const recordsBy = ({ dirs }: Settings): string[] =>
    new Scope({ ...now, dirs }).discover(tree).candidates.map(({ path }) => path);
  const branchBy = ({ defaultBranch }: Settings): string | undefined =>
    (checkout ? history?.defaultBranch(defaultBranch) : history?.ownDefaultBranch(defaultBranch))?.name;
  const changes: string[] = [];
  if (String(before.dirs) !== String(now.dirs)) {
    const kept = new Set(recordsBy(now));
    const lost = recordsBy(before).filter((path) => !kept.has(path));
    if (lost.length)
      changes.push(`the change to \`dirs\` leaves out ${plural(lost.length, 'record')}, such as ${lost[0]}`);
  }
  const branch = before.defaultBranch === now.defaultBranch ? undefined : branchBy(before);
  if (branch && branch !== branchBy(now)) changes.push(`\`defaultBranch\` is no longer ${branch}`);
  return changes;
}

/**
 * A note about config changes that weaken the checks. They are allowed and fail nothing, but
 * are easy to miss in review.
 */
export function loosenedNote(run: Run, base: Tree, tree: Tree, subject: string): string[] {
  const [earlier, now] = [trySettings(run.repo, base), trySettings(run.repo, tree)];
  if (now instanceof UserError) return [];
  const before = earlier instanceof UserError ? DEFAULT_SETTINGS : earlier;
  const changes = [...loosenings(before, now), ...lostCoverage(run, tree, before, now)];
  return changes.length ? [`${subject} loosens ${now.file ?? before.file}: ${changes.join('; ')}`] : [];
}
