import { relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import type { WatchList } from '../../log/watch-list.js';
import { isSwitchedOn } from '../../rules/registry.js';
import type { BaselineOf } from '../check/baseline.js';
import type { RuleVerdict } from '../check/run-rules.js';
import type { CheckTarget } from '../check/targets.js';
import { type Departures, departuresEver } from '../moves/departures.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { driftOfChange } from './of-change.js';
import { enforcedOn } from './watch-list.js';
import { driftOfTree } from './whole-tree.js';

// Checks the logs against the rest of the repository: only the files of a change or, on request, the whole tree.

interface Drift {
  verdicts: RuleVerdict[];
  /** If the target of a dead link has moved, adds the new path to the verdict's help, and a fix where that is safe. */
  withMove(verdict: RuleVerdict): RuleVerdict;
}

function moveAnnotator(moveOf: Departures['moveOf']): Drift['withMove'] {
  return (verdict) => {
    const { deadLink, at } = verdict;
    const move = deadLink && moveOf(deadLink.path);
    if (!deadLink || !move) return verdict;
    const { url, isText } = deadLink;
    const to = isText && !url.startsWith('.') ? move.to : relativePath(at.path, move.to);
    if (!move.isSure)
      return verdict.fix?.kind === 'index' ? verdict : { ...verdict, help: `it has probably moved to ${to}` };
    if (isText) return { ...verdict, help: `it has moved to ${to}` };
    const flags = verdict.isDrift || verdict.isMinor ? ['--drift', '--fix'] : ['--fix'];
    return {
      ...verdict,
      help: remedy`it has moved to ${to}; run ${action('verify', ...flags)}`,
      fix: { kind: 'relink', path: at.path, url, to: { path: move.to } },
    };
  };
}

export async function auditDrift(
  run: Run,
  now: Version,
  target: CheckTarget,
  baselineOf: BaselineOf,
  watch: WatchList,
): Promise<Drift> {
  const { settings } = run;
  const enforced = isSwitchedOn('violated-decision', settings) ? enforcedOn(run, now) : [];
  const { verdicts, moveOf } = target.bases?.length
    ? await driftOfChange(run, now, target.bases, baselineOf, enforced, watch)
    : driftOfTree(run, now, target, enforced, watch);
  const withMove = moveAnnotator(moveOf);
  return { verdicts: verdicts.map((verdict) => withMove({ ...verdict, isDrift: true })), withMove };
}

/** Adds to each dead link the path that git saw its record move to. Used when drift is not checked. */
export function withRecordMoves(
  { repo }: Run,
  now: Version,
  { tips }: CheckTarget,
  verdicts: readonly RuleVerdict[],
): RuleVerdict[] {
  const withMove = moveAnnotator(departuresEver(repo.history, tips, now.tree).moveOf);
  return verdicts.map((verdict) => (verdict.isMinor ? verdict : withMove(verdict)));
}
