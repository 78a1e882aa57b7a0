import { unique } from '../../base/collections.js';
import { rivalsIn } from '../../log/ids.js';
import type { NamedCommit } from '../../repo/git/refs.js';
import type { Tree } from '../../repo/tree.js';
import type { RuleName } from '../../rules/registry.js';
import { RULE_NAMES, RULES, severityOf } from '../../rules/registry.js';
import type { HistoryInputs } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import { readVersion } from '../read/versions.js';
import type { Run } from '../run.js';
import type { BaseCommit, Baseline } from './baseline.js';
import { loadBaseline } from './baseline.js';
import { changeByPaths, changeFetchers, logsOutOfSight } from './change.js';
import { findCollisions } from './collisions.js';
import { alreadyIn } from './old-findings.js';
import type { Verdict } from './run-rules.js';
import { needsOf, oncePerCause, runRules, withoutWaived } from './run-rules.js';

/** A tree to judge, and what to judge it against. */
export interface Target {
  tree: Tree;
  /** The commits that the tree is, or is about to be a child of. */
  tips: readonly string[];
  /** Absent when there is no change to judge, as in plain `verify`. Empty when everything is new. */
  bases?: readonly BaseCommit[] | undefined;
  upstream: NamedCommit | undefined;
}

export interface Audit extends Version {
  verdicts: Verdict[];
  /** How many verdicts were set aside because a base had them too. */
  existing: number;
}

type Fetchers<Inputs> = { [Name in keyof Inputs]: () => Inputs[Name] | Promise<Inputs[Name]> };

/** Fetches what these rules need, and nothing else. */
async function fetchFor<Inputs>(rules: readonly RuleName[], fetchers: Fetchers<Inputs>): Promise<Partial<Inputs>> {
  const inputs: Partial<Inputs> = {};
  for (const need of unique(rules.flatMap(needsOf)) as (keyof Inputs)[])
    if (need in fetchers) inputs[need] = await fetchers[need]();
  return inputs;
}

function historyFetchers(run: Run, now: Version, { tips, bases, upstream }: Target): Fetchers<HistoryInputs> {
  const { history } = run.repo;
  const commits = [upstream?.commit, bases?.at(-1)?.commit, tips[0]].filter((commit) => commit !== undefined);
  return {
    collisions: () => (history && upstream ? findCollisions(run, history, now, tips, upstream) : []),
    settled: () => (history && rivalsIn(now.logs).length ? commits.map((commit) => history.tree(commit).list()) : []),
  };
}

export async function audit(run: Run, target: Target): Promise<Audit> {
  const { settings } = run;
  const now = await readVersion(run, target.tree);
  const { logs } = now;
  const { bases } = target;
  const fetchers = historyFetchers(run, now, target);
  const inForce = RULE_NAMES.filter((name) => severityOf(name, settings) !== 'off');
  const ofChange = inForce.filter((name) => needsOf(name).some((need) => !(need in fetchers)));
  const context = { logs, settings, ...(await fetchFor(inForce, fetchers)) };
  const found = runRules(
    inForce.filter((name) => !ofChange.includes(name)),
    context,
  );
  const reported = (verdicts: readonly Verdict[]): Verdict[] => withoutWaived(oncePerCause(verdicts), logs);
  if (!bases) return { ...now, verdicts: reported(found), existing: 0 };

  // Most commits find nothing and delete nothing, and are then spared reading the earlier tree's logs.
  const evident = found.length ? undefined : changeByPaths(now, bases);
  const concerned = ofChange.filter((name) => !RULES[name].concerns || evident?.added.some(RULES[name].concerns));
  if (evident && concerned.flatMap(needsOf).every((need) => need in evident || need in context))
    return { ...now, verdicts: reported(runRules(concerned, { ...context, ...evident })), existing: 0 };

  const baselines: Baseline[] = [];
  for (const base of bases) baselines.push(await loadBaseline(run, base, now));
  const change = await fetchFor(ofChange, changeFetchers(run, now, baselines));
  run.notes.add(...baselines.flatMap((baseline) => logsOutOfSight(now, baseline)));
  const verdicts = reported([...found, ...runRules(ofChange, { ...context, ...change })]);
  const old = new Set(
    baselines.flatMap((baseline) =>
      alreadyIn(
        baseline,
        verdicts.filter(({ rule }) => !ofChange.includes(rule)),
        context,
      ),
    ),
  );
  return { ...now, verdicts: verdicts.filter((verdict) => !old.has(verdict)), existing: old.size };
}
