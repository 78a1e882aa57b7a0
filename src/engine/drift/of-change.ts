import { once, unique, uniqueBy } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { Notes } from '../../base/remedy.js';
import { isDocument } from '../../formats/registry.js';
import { difference } from '../../log/difference.js';
import type { Enforced, Loss } from '../../rules/drift.js';
import { notRun } from '../../rules/violated-decision.js';
import type { BaseCommit, Baseline, BaselineOf } from '../check/baseline.js';
import { BY_TEXT, newSince } from '../check/old-findings.js';
import { runDriftRules, type Verdict } from '../check/run-rules.js';
import { type Departures, departuresOf } from '../moves/departures.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { concernedFiles } from './concerned.js';
import { lossesSince, wasNamed } from './losses.js';
import { outsidePaths, readOutside } from './outside-files.js';

interface Side {
  base: BaseCommit;
  changed: readonly string[];
  departures(): Departures;
  baseline(): Promise<Baseline>;
}

/** What is lost against every base that named it. One that had lost it already makes it old. */
async function newLosses(run: Run, now: Version, sides: readonly Side[]): Promise<Loss[]> {
  if (!now.logs.records.some(({ facts }) => facts.names ?? facts.globs)) return [];
  const ancestors = sides.filter(({ base }) => base.isAncestor);
  const lost = ancestors.map(({ base, departures }) => lossesSince(run, now, base, departures()));
  const found = uniqueBy(lost.flat(), ({ name }) => name);
  const views: { baseline: Baseline; names: Set<Loss['name']> }[] = [];
  for (const [order, side] of found.length ? ancestors.entries() : [])
    views.push({ baseline: await side.baseline(), names: new Set(lost[order]?.map(({ name }) => name)) });
  return found.filter((loss) => {
    const naming = views.filter(({ baseline }) => wasNamed(loss, baseline));
    return naming.length > 0 && naming.every(({ names }) => names.has(loss.name));
  });
}

/** What the rules say of the baseline, in the files where it may have had these verdicts. */
function verdictsAt(
  run: Run,
  { logs, tree }: Baseline,
  now: Version,
  verdicts: readonly Verdict[],
  enforced: readonly Enforced[],
): Verdict[] {
  const paths = unique([...difference(logs.tree, now.logs.tree).written, ...verdicts.map(({ at }) => at.path)]);
  const outside = outsidePaths(run, { ...logs, records: now.logs.records }, paths);
  // What was skipped in the earlier version is not news.
  const files = readOutside({ ...run, notes: new Notes() }, tree, now.logs, outside, enforced);
  return runDriftRules({ logs, settings: run.settings, files, losses: [] });
}

/** A pattern that cannot be run is named at each change that it was meant to judge. */
function notesOfUnrun(enforced: readonly Enforced[], written: readonly string[], said: readonly Verdict[]): string[] {
  return enforced
    .filter(({ pattern }) => pattern.fault && written.some((path) => isUnderGlobs(pattern.globs, path)))
    .filter((one) => !said.some(({ message }) => message === notRun(one)))
    .map((one) => `${notRun(one)} (${one.record.path}:${one.pattern.line})`);
}

export async function driftOfChange(
  run: Run,
  now: Version,
  bases: readonly BaseCommit[],
  baselineOf: BaselineOf,
  enforced: readonly Enforced[],
): Promise<{ verdicts: Verdict[]; moveOf: Departures['moveOf'] }> {
  const { repo, settings, notes } = run;
  const { logs } = now;
  const sides: Side[] = [];
  for (const base of bases) {
    const { written: changed, gone } = difference(logs.tree, base.tree.list());
    const traced = gone.some(isDocument) ? await baselineOf(base) : undefined;
    const departures = once(() => departuresOf(repo.history, now.tree, { base: base.tree, traced }));
    sides.push({ base, changed, departures, baseline: () => baselineOf(base) });
  }
  // What is new is new against every base, so the nearest one tells which files to read.
  const nearest = sides.reduce((best, side) => (side.changed.length < best.changed.length ? side : best));
  const files = await concernedFiles(run, now, nearest.base.tree.list(), nearest.baseline, enforced);
  let verdicts = runDriftRules({ logs, settings, files, losses: await newLosses(run, now, sides) });
  if (now.tree.kind === 'staged') verdicts = verdicts.filter(({ canWait }) => !canWait);
  for (const side of sides) {
    if (!verdicts.length) break;
    const baseline = await side.baseline();
    verdicts = newSince(baseline, verdictsAt(run, baseline, now, verdicts, enforced), verdicts, BY_TEXT);
  }
  notes.add(...notesOfUnrun(enforced, outsidePaths(run, logs, nearest.changed), verdicts));
  return { verdicts, moveOf: (path) => sides.map(({ departures }) => departures().moveOf(path)).find(Boolean) };
}
