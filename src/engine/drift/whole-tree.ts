import { once, unique } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { isRetired } from '../../languages/status.js';
import type { DecisionRecord } from '../../log/model.js';
import { suspectTest } from '../../log/references/suspects.js';
import type { WatchList } from '../../log/watch-list.js';
import { latestDay } from '../../record/dates.js';
import type { DriftContext, OutsideFile, RecordPattern } from '../../rules/drift.js';
import { type RuleVerdict, runDriftRules } from '../check/run-rules.js';
import type { CheckTarget } from '../check/targets.js';
import { type Departures, daysAdded, departuresEver } from '../moves/departures.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { localDay } from '../today.js';
import { lossesEver } from './losses.js';
import { citingPaths, outsidePaths, readOutside } from './outside-files.js';

function allFiles(run: Run, now: Version, enforced: readonly RecordPattern[], watch: WatchList): OutsideFile[] {
  const { logs, tree } = now;
  const stems = logs.records.filter(({ status }) => isRetired(status)).map(({ name }) => name.stem);
  const governed = enforced.length
    ? [...logs.tree.files.keys()].filter((path) =>
        enforced.some(({ pattern }) => !pattern.fault && isUnderGlobs(pattern.globs, path)),
      )
    : [];
  return readOutside(
    run,
    tree,
    logs,
    outsidePaths(run, logs, unique([...citingPaths(run, now, stems), ...governed])),
    enforced,
    suspectTest(watch.citations),
  );
}

function calendarOf({ repo }: Run, { logs, tree }: Version, tips: readonly string[]): DriftContext['calendar'] {
  const undated = logs.records.filter(({ status, facts }) => status === 'proposed' && !facts.day);
  const roots = unique(undated.map(({ log }) => log.root));
  const committed = once(() => daysAdded(repo.history, tips, roots, tree));
  const dayOf = ({ name, path }: DecisionRecord): string | undefined =>
    latestDay(name.date ?? (name.kind === 'dated' ? name.digits : '')) ?? committed().get(path);
  return { today: localDay(), addedOn: new Map(undated.map((record) => [record, dayOf(record) ?? ''])) };
}

export function driftOfTree(
  run: Run,
  now: Version,
  { tips, bases }: CheckTarget,
  enforced: readonly RecordPattern[],
  watch: WatchList,
): { verdicts: RuleVerdict[]; moveOf: Departures['moveOf'] } {
  const { repo, settings, notes } = run;
  const departures = departuresEver(repo.history, tips, now.tree);
  const losses = lossesEver(run, now, tips, departures);
  if (!bases && (repo.history?.isShallow() ?? true))
    notes.add(
      `some missing paths may not be reported, because that needs the history and ${repo.history ? 'this clone is shallow (`git fetch --unshallow` gets the rest)' : 'this is not a git repository'}`,
    );
  else if (!bases && repo.history?.isPartial())
    notes.add('moves and lost symbols are seen only in the history that this partial clone has fetched');
  const calendar = bases ? undefined : calendarOf(run, now, tips);
  const verdicts = runDriftRules({
    logs: now.logs,
    settings,
    files: allFiles(run, now, enforced, watch),
    losses,
    calendar,
  });
  return { verdicts, moveOf: departures.moveOf };
}
