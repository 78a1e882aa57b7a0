import { once, unique, uniqueBy } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { LIMITS } from '../../base/limits.js';
import { Notes } from '../../base/remedy.js';
import { isDocument } from '../../formats/registry.js';
import { difference } from '../../log/difference.js';
import { suspectTest } from '../../log/references/suspects.js';
import { mayLosePaths, needsTriage, type TriagedFiles, triageFiles, type WatchList } from '../../log/watch-list.js';
import type { Tree } from '../../repo/tree.js';
import type { Loss, RecordPattern } from '../../rules/drift.js';
import { notEnforcedMessage } from '../../rules/violated-decision.js';
import type { BaseCommit, Baseline, BaselineOf } from '../check/baseline.js';
import { BY_TEXT, newSince } from '../check/old-findings.js';
import { type RuleVerdict, runDriftRules } from '../check/run-rules.js';
import { type Departures, departuresOf } from '../moves/departures.js';
import { sourceTexts } from '../read/sources.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { filesAffectedByRecords } from './concerned.js';
import { importantLosses, pathsLostSince, symbolsLostSince, unexplainedLosses, wasNamed } from './losses.js';
import { outsidePaths, readOutside } from './outside-files.js';

/** The change, as compared with one of its bases. */
interface BaseComparison {
  base: BaseCommit;
  changed: readonly string[];
  gone: readonly string[];
  sifted(): TriagedFiles;
  departures(): Departures;
  baseline(): Promise<Baseline>;
}

function siftChange(run: Run, now: Version, base: BaseCommit, watch: WatchList): TriagedFiles {
  const { written, gone } = difference(now.tree.list(), base.tree.list());
  const ofLogs = (path: string): boolean =>
    now.logs.byPath.has(path) || now.logs.indexPages.some((page) => page.path === path);
  const paths = [...written, ...gone].filter(
    (path) => !ofLogs(path) && needsTriage(watch, path) && !run.scope.isIgnored(path),
  );
  const readerOf = (tree: Tree, notes: Notes) => (wanted: readonly string[]) => {
    const { files, opaque } = tree.list();
    const there = wanted.filter((path) => files.has(path) && !opaque.has(path));
    return sourceTexts({ ...run, notes }, tree, there, LIMITS.sourceBytes);
  };
  // Discard the notes about files skipped in the base: only those about the current version matter.
  return triageFiles(watch, paths, readerOf(base.tree, new Notes()), readerOf(now.tree, run.notes));
}

/**
 * The losses that are new compared with every base whose record named the path. If any had already lost it, it is old.
 */
async function newLosses(
  run: Run,
  now: Version,
  comparisons: readonly BaseComparison[],
  watch: WatchList,
): Promise<Loss[]> {
  const ancestors = comparisons.filter(({ base }) => base.isAncestor);
  const lost = ancestors.map(({ base, gone, departures, sifted }) => [
    ...(mayLosePaths(watch, gone) ? pathsLostSince(run, now, base, departures()) : []),
    ...symbolsLostSince(run, now, base, sifted().lackSymbol),
  ]);
  const found = importantLosses(
    now.logs,
    uniqueBy(lost.flat(), ({ name }) => name),
  );
  const views: { baseline: Baseline; names: Set<Loss['name']> }[] = [];
  for (const [order, comparison] of found.length ? ancestors.entries() : [])
    views.push({ baseline: await comparison.baseline(), names: new Set(lost[order]?.map(({ name }) => name)) });
  return found.filter((loss) => {
    const naming = views.filter(({ baseline }) => wasNamed(loss, baseline));
    return naming.length > 0 && naming.every(({ names }) => names.has(loss.name));
  });
}

/** Notes about invalid patterns that should have checked a changed file, unless a verdict already reports them. */
function invalidPatternNotes(
  enforced: readonly RecordPattern[],
  written: readonly string[],
  reported: readonly RuleVerdict[],
): string[] {
  return enforced
    .filter(({ pattern }) => pattern.fault && written.some((path) => isUnderGlobs(pattern.globs, path)))
    .filter((one) => !reported.some(({ message }) => message === notEnforcedMessage(one)))
    .map((one) => `${notEnforcedMessage(one)} (${one.record.path}:${one.pattern.line})`);
}

export async function driftOfChange(
  run: Run,
  now: Version,
  bases: readonly BaseCommit[],
  baselineOf: BaselineOf,
  enforced: readonly RecordPattern[],
  watch: WatchList,
): Promise<{ verdicts: RuleVerdict[]; moveOf: Departures['moveOf'] }> {
  const { repo, settings, notes } = run;
  const { logs } = now;
  const comparisons: BaseComparison[] = [];
  for (const base of bases) {
    const { written: changed, gone } = difference(now.tree.list(), base.tree.list());
    const traced = gone.some(isDocument) ? await baselineOf(base) : undefined;
    const departures = once(() => departuresOf(repo.history, now.tree, { base: base.tree, traced }));
    const sifted = once(() => siftChange(run, now, base, watch));
    comparisons.push({ base, changed, gone, departures, sifted, baseline: () => baselineOf(base) });
  }
  // A new finding must be new against every base, so it is enough to read the files that differ from the nearest one.
  const nearest = comparisons.reduce((best, comparison) =>
    comparison.changed.length < best.changed.length ? comparison : best,
  );
  const concerned = await filesAffectedByRecords(run, now, nearest.base, nearest.baseline, watch.citations);
  const judged = new Set([...nearest.sifted().toJudge, ...concerned]);
  const isSuspect = suspectTest(watch.citations);
  const files = readOutside(run, now.tree, logs, outsidePaths(run, logs, judged), enforced, isSuspect);
  const losses = unexplainedLosses(run, now, nearest.changed, await newLosses(run, now, comparisons, watch));
  let verdicts = runDriftRules({ logs, settings, files, losses });
  if (now.tree.kind === 'staged') verdicts = verdicts.filter(({ canWait }) => !canWait);
  // Skip the base version of files whose suspect references are unchanged, or those would be taken for moved lines.
  const unjudged = new Set(nearest.sifted().asBefore.filter((path) => !judged.has(path)));
  for (const comparison of comparisons) {
    if (!verdicts.length) break;
    const baseline = await comparison.baseline();
    const paths = unique([...comparison.changed, ...comparison.gone, ...verdicts.map(({ at }) => at.path)]);
    const outside = outsidePaths(
      run,
      { ...baseline.logs, records: logs.records },
      paths.filter((path) => !unjudged.has(path)),
    );
    const earlier = readOutside({ ...run, notes: new Notes() }, baseline.tree, logs, outside, enforced, isSuspect);
    const old = runDriftRules({ logs: baseline.logs, settings, files: earlier, losses: [] });
    const version = { ...baseline, files: earlier };
    const fresh = verdicts.filter(({ wasIn }) => !wasIn?.(version));
    verdicts = newSince(baseline, old, fresh, BY_TEXT);
  }
  notes.add(...invalidPatternNotes(enforced, outsidePaths(run, logs, nearest.changed), verdicts));
  return { verdicts, moveOf: (path) => comparisons.map(({ departures }) => departures().moveOf(path)).find(Boolean) };
}
