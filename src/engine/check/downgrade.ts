import { memoize, once } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { numberIn } from '../../log/discovery/serials.js';
import type { DecisionLog } from '../../log/model.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import type { Baseline } from './baseline.js';
import { foreignIdTest } from './foreign-ids.js';
import { downgradeToWarning, type RuleVerdict } from './run-rules.js';

/** The number and the new path of each record that moved out of its log. */
const pagesByNumber = ({ removed, pathNow }: Baseline): [number | null, string | undefined][] =>
  removed.filter(pathNow).map((record) => [record.number, pathNow(record)]);

function numbersAmong(log: DecisionLog, paths: readonly string[] = []): Set<ReturnType<typeof numberIn>> {
  const names = paths.filter(isDocument).map(nameAtPath);
  return new Set(names.filter(({ series }) => series === log.series).map((name) => numberIn(log, name)));
}

const CI_CONFIG_PATH = /^(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config)\.ya?ml$/;
const MAKES_COMMITS = /git commit|auto-commit|add-and-commit/;

/** The texts of the CI configs that make commits, such as a job that rewrites an index page after each merge. */
function committingJobs(tree: Tree): string[] {
  const paths = [...tree.list().files.keys()].filter((path) => CI_CONFIG_PATH.test(path));
  return Array.from(textsIn(tree, paths), ([, text]) => text).filter((text) => MAKES_COMMITS.test(text));
}

/**
 * Drops verdicts, or turns errors into warnings, using what the rest of the repository shows. For example, the
 * missing record is on another branch or has moved out of the log, CI will fix the problem, or the base
 * version could not be read.
 */
export function downgradeByRepository(
  { repo }: Run,
  verdicts: readonly RuleVerdict[],
  now: Version,
  tips: readonly string[],
  baselines: readonly Baseline[] = [],
): RuleVerdict[] {
  const onBranches = memoize((log: DecisionLog) =>
    numbersAmong(log, repo.history?.pathsAddedElsewhere(tips, log.folder)),
  );
  const committed = memoize((log: DecisionLog) => numbersAmong(log, repo.history?.pathsEverCommitted(log.folder)));
  const moved = once(() => new Map(baselines.flatMap(pagesByNumber)));
  const jobs = once(() => committingJobs(now.tree));
  const unread = new Set(baselines.flatMap(({ logs }) => logs.absent));
  const vanished = [...unread].find((path) => !now.logs.tree.files.has(path));
  const isNewPath = (path: string): boolean => !baselines.some(({ logs }) => logs.tree.files.has(path));
  // A file at a new path has no earlier version, unless an unread file disappeared: it may be that file, renamed.
  const unreadVersionOf = (paths: readonly string[]): string | undefined =>
    paths.some(isNewPath) ? vanished : paths.find((path) => unread.has(path));

  const isForeign = foreignIdTest(verdicts, baselines, (log, number) => committed(log).has(number));

  return verdicts.flatMap((verdict) => {
    if (isForeign(verdict)) return [];
    const { misses, subjects, rule } = verdict;
    const uncompared = unread.size ? unreadVersionOf(subjects) : undefined;
    if (uncompared)
      return downgradeToWarning(
        verdict,
        `the earlier text of ${uncompared} could not be read, so the problem may not be new`,
      );
    if (
      (verdict.fix?.kind === 'index' || rule === 'stale-index') &&
      baselines.length &&
      jobs().some((job) => job.includes(verdict.at.path))
    )
      return [];
    if (misses?.number === undefined) return verdict;
    if (onBranches(misses.log).has(misses.number))
      return rule === 'unknown-reference' ? [] : downgradeToWarning(verdict, 'another branch has that record');
    if (!baselines.length || !moved().has(misses.number)) return verdict;
    return moved().get(misses.number) === verdict.at.path
      ? []
      : downgradeToWarning(verdict, 'that record has moved out of the log');
  });
}
