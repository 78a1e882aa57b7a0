import { memoize, once, unique } from '../../base/collections.js';
import { type Footprint, footprintOf } from '../../log/footprint.js';
import type { DecisionRecord } from '../../log/model.js';
import type { WatchList } from '../../log/watch-list.js';
import { isSwitchedOn, RULE_NAMES, RULES } from '../../rules/registry.js';
import type { RuleContext, TreeInputs } from '../../rules/rule.js';
import { auditDrift, withRecordMoves } from '../drift/audit-drift.js';
import { watchListOf } from '../drift/watch-list.js';
import { fieldsOf } from '../read/fields.js';
import { readVersion, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { type BaseCommit, type Baseline, type BaselineOf, isUnchanged, loadBaseline } from './baseline.js';
import { changeByPaths, changeFetchers, uncheckedLogNotes } from './change.js';
import { downgradeByRepository } from './downgrade.js';
import { withChangeGroups } from './grouping.js';
import { BY_SUBJECTS, newSince } from './old-findings.js';
import { fetchFor, needsOf, oncePerCause, type RuleVerdict, runRules, withoutWaived } from './run-rules.js';
import type { CheckTarget } from './targets.js';
import { treeFetchers } from './tree-inputs.js';

/** The result of running the rules on one tree. */
export interface Audit extends Version {
  verdicts: RuleVerdict[];
  /** How many verdicts were dropped because a base commit had them too. */
  existing: number;
  /** What the result depends on: `footprint` inside the logs, and `watch` outside them. */
  footprint: Footprint;
  watch(): WatchList;
}

/** A key that is equal for the same verdict in two audits of one tree. */
export const identityOf = ({ rule, subjects, detail, at }: RuleVerdict): string =>
  [rule, ...subjects, detail, at.line].join('|');

type LogVerdicts = Pick<Audit, 'verdicts' | 'existing'>;

/** Returns the verdicts of `current` that the baseline had too. */
function alreadyIn(
  run: Run,
  baseline: Baseline,
  current: readonly RuleVerdict[],
  context: RuleContext & Partial<TreeInputs>,
): RuleVerdict[] {
  const { logs } = context;
  const collisions = (context.collisions ?? []).flatMap((collision) => {
    const record = baseline.former.get(collision.record);
    return record?.number === collision.record.number ? { ...collision, record } : [];
  });
  const isUntouched = (record: DecisionRecord | undefined): boolean =>
    record !== undefined &&
    isUnchanged(record, baseline) &&
    baseline.former.get(record)?.name.stem === record.name.stem;
  const suspects = current.filter(
    ({ rule, at, wasIn }) =>
      !(RULES[rule].learnsFromLog && isUntouched(logs.byPath.get(at.path))) && !wasIn?.(baseline),
  );
  const rules = unique(suspects.map(({ rule }) => rule));
  const found = runRules(rules, {
    ...context,
    logs: baseline.logs,
    collisions,
    forkOfDraft: () => undefined,
    fieldsOf: (records) => fieldsOf(run, baseline, records),
    undecided: [],
  });
  const earlier = withoutWaived(found, baseline.logs);
  const fresh = new Set(newSince(baseline, earlier, suspects, BY_SUBJECTS));
  return current.filter((verdict) => !fresh.has(verdict));
}

async function auditLogs(run: Run, now: Version, target: CheckTarget, baselineOf: BaselineOf): Promise<LogVerdicts> {
  const { settings } = run;
  const { logs } = now;
  const { bases, tips } = target;
  const fetchers = treeFetchers(run, now, target);
  const enabled = RULE_NAMES.filter((name) => isSwitchedOn(name, settings));
  const changeRules = enabled.filter((name) => needsOf(name).some((need) => !(need in fetchers)));
  const context = { logs, settings, ...(await fetchFor(enabled, fetchers)) };
  const treeRules = enabled.filter((name) => !changeRules.includes(name));
  const found = runRules(treeRules, context).filter(({ only }) => only !== (bases ? 'on request' : 'at the change'));
  const reported = (verdicts: readonly RuleVerdict[]): RuleVerdict[] => withoutWaived(oncePerCause(verdicts), logs);
  if (!bases) return { verdicts: downgradeByRepository(run, reported(found), now, tips), existing: 0 };

  // Fast path: most commits have no findings and delete nothing, so the base's logs need not be read.
  const pathChange = found.length ? undefined : changeByPaths(now, bases);
  const concerned = changeRules.filter((name) => !RULES[name].concerns || pathChange?.added.some(RULES[name].concerns));
  if (pathChange && concerned.flatMap(needsOf).every((need) => need in pathChange || need in context))
    return { verdicts: reported(runRules(concerned, { ...context, ...pathChange })), existing: 0 };

  const baselines: Baseline[] = [];
  for (const base of bases) baselines.push(await baselineOf(base));
  const change = await fetchFor(changeRules, changeFetchers(run, now, target, baselines));
  run.notes.add(...baselines.flatMap((baseline) => uncheckedLogNotes(now, baseline)));
  const verdicts = reported([...found, ...runRules(changeRules, { ...context, ...change })]);
  const mayBeOld = verdicts.filter(({ rule }) => !changeRules.includes(rule));
  const old = new Set(baselines.flatMap((baseline) => alreadyIn(run, baseline, mayBeOld, context)));
  const fresh = verdicts.filter((verdict) => !old.has(verdict));
  const existing = [...old].filter(({ only }) => !only).length;
  return { verdicts: downgradeByRepository(run, fresh, now, tips, baselines), existing };
}

export async function audit(run: Run, target: CheckTarget): Promise<Audit> {
  const now = await readVersion(run, target.tree);
  const baselineOf = memoize((base: BaseCommit) => loadBaseline(run, base, now));
  const { verdicts, existing } = await auditLogs(run, now, target, baselineOf);
  const watch = once(() => watchListOf(run, now));
  const basis = {
    ...now,
    existing,
    footprint: footprintOf(now.logs, { dirs: run.scope.dirs, known: run.scope.declaredIn(now.tree) }),
    // If an external log has been read in the meantime, build the list again: it can then include that log's numbers.
    watch: () => (run.externals().some(({ isRead }) => isRead()) ? watchListOf(run, now) : watch()),
  };
  if (!(now.logs.records.length + now.logs.externals.length) || !(target.bases ?? target.asksDrift)) {
    const missesRecord = verdicts.some(({ deadLink, isMinor }) => deadLink && !isMinor);
    return { ...basis, verdicts: missesRecord ? withRecordMoves(run, now, target, verdicts) : verdicts };
  }
  const drift = await auditDrift(run, now, target, baselineOf, watch());
  const baselines: Baseline[] = [];
  if (drift.verdicts.some(({ misses }) => misses))
    for (const base of target.bases ?? []) baselines.push(await baselineOf(base));
  const outside = downgradeByRepository(run, drift.verdicts, now, target.tips, baselines);
  const all = oncePerCause([...verdicts.map(drift.withMove), ...outside]);
  return { ...basis, verdicts: target.bases ? withChangeGroups(all) : all };
}
