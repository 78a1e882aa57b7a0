import { unique } from '../../base/collections.js';
import { type Run, requireGit } from '../run.js';
import { type Audit, audit, identityOf } from './audit.js';
import { baseAt } from './baseline.js';
import type { RuleVerdict } from './run-rules.js';
import type { CheckTarget } from './targets.js';

const pathsOf = ({ at, subjects }: RuleVerdict): string[] => [at.path, ...subjects];

/**
 * Drops the verdicts that were already in the uncommitted records which `init` saved. A saved file counts only until it
 * is first committed, so a problem that was fixed and comes back is new.
 */
export async function withoutSavedFaults(run: Run, target: CheckTarget, result: Audit): Promise<Audit> {
  const { history, checkout } = requireGit(run.repo, 'a commit hook');
  const { tips, bases = [] } = target;
  // Before the first commit there are no tips, and the saved records are already the base.
  const commit = tips.length && result.verdicts.length ? checkout.uncommittedAtInstall() : undefined;
  if (!commit) return result;
  const saved = baseAt(history, commit, false);
  const { files } = saved.tree.list();
  const differing = unique(result.verdicts.flatMap(pathsOf)).filter(
    (path) => files.has(path) && bases.every(({ tree }) => tree.list().files.get(path) !== files.get(path)),
  );
  if (!differing.length) return result;
  const committed = checkout.committedSinceInstall(tips);
  const waiting = new Set(differing.filter((path) => !committed.has(path)));
  if (!waiting.size) return result;

  const fresh = new Set((await audit(run, { ...target, bases: [...bases, saved] })).verdicts.map(identityOf));
  const verdicts = result.verdicts.filter(
    (verdict) => fresh.has(identityOf(verdict)) || !pathsOf(verdict).some((path) => waiting.has(path)),
  );
  return { ...result, verdicts, existing: result.existing + result.verdicts.length - verdicts.length };
}
