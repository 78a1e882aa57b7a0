import { relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { nameAtPath } from '../../languages/record-name.js';
import { PathFinder } from '../../log/named-paths.js';
import type { Move } from '../../rules/drift.js';
import { severityOf } from '../../rules/registry.js';
import { enforcedIn } from '../../rules/violated-decision.js';
import type { BaselineOf } from '../check/baseline.js';
import type { Verdict } from '../check/run-rules.js';
import type { Target } from '../check/targets.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { departuresEver } from './moves.js';
import { driftOfChange } from './of-change.js';
import { driftOfTree } from './whole-tree.js';

// Holds the logs against the rest of the repository: for what a change brings, or on request for the whole tree.

export interface DriftFound {
  verdicts: Verdict[];
  moveOf(path: string): Move | undefined;
}

interface Drift {
  verdicts: Verdict[];
  /** Says where the file of a dead link went. */
  withMove(verdict: Verdict): Verdict;
}

/** Two short records from one template look like a rename to git. */
function mayBeAnother(from: string, to: string): boolean {
  const [was, is] = [nameAtPath(from), nameAtPath(to)];
  return was.number !== is.number && was.slug !== is.slug;
}

function moveTeller(moveOf: DriftFound['moveOf']): Drift['withMove'] {
  return (verdict) => {
    const { deadLink, at } = verdict;
    const move = deadLink && moveOf(deadLink.path);
    if (!deadLink || !move?.isSure) return verdict;
    const { url, isText } = deadLink;
    const to = isText && !url.startsWith('.') ? move.to : relativePath(at.path, move.to);
    if (mayBeAnother(deadLink.path, move.to)) return { ...verdict, help: `it has probably moved to ${to}` };
    if (isText) return { ...verdict, help: `it has moved to ${to}` };
    const flags = verdict.isDrift || verdict.isMinor ? ['--drift', '--fix'] : ['--fix'];
    return {
      ...verdict,
      help: remedy`it has moved to ${to}; run ${action('verify', ...flags)}`,
      fix: { kind: 'relink', path: at.path, url, to: { path: move.to } },
    };
  };
}

export async function auditDrift(run: Run, now: Version, target: Target, baselineOf: BaselineOf): Promise<Drift> {
  const { settings } = run;
  const enforced = severityOf('violated-decision', settings) === 'off' ? [] : enforcedIn(now.logs);
  const { verdicts, moveOf } = target.bases?.length
    ? await driftOfChange(run, now, target.bases, baselineOf, enforced)
    : driftOfTree(run, now, target, enforced);
  const withMove = moveTeller(moveOf);
  return { verdicts: verdicts.map((verdict) => withMove({ ...verdict, isDrift: true })), withMove };
}

/** For a check that stays inside the log: says where git saw the record of a dead link go. */
export function withRecordMoves(
  { repo }: Run,
  now: Version,
  { tips }: Target,
  verdicts: readonly Verdict[],
): Verdict[] {
  const withMove = moveTeller(departuresEver(repo.history, tips, now.tree, new PathFinder(now.logs.tree.files)).moveOf);
  return verdicts.map((verdict) => (verdict.isMinor ? verdict : withMove(verdict)));
}
