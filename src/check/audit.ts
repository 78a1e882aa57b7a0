import { once } from '../base/collections.js';
import { isDocument } from '../base/paths.js';
import type { NamedCommit } from '../git/refs.js';
import type { Snapshot } from '../git/snapshot.js';
import type { LogSet } from '../log/model.js';
import { severityOf } from '../rules/registry.js';
import type { Change, LogContext } from '../rules/rule.js';
import { type BaseCommit, type Baseline, loadBaseline, type Version } from './baseline.js';
import { describeChange } from './change.js';
import { freeNumberFinder } from './free-number.js';
import { alreadyIn } from './old-findings.js';
import { oncePerCause, runChangeRules, runLogRules, type Verdict, withoutWaived } from './run-rules.js';
import type { Session } from './session.js';
import { findCollisions } from './upstream.js';

/** A tree to judge, and what to judge it against. */
export interface Target {
  snapshot: Snapshot;
  /** The commits that the tree is, or is about to be a child of. */
  tips: readonly string[];
  /** Absent when there is no change to judge, as in plain `verify`. Empty when everything is new. */
  bases?: readonly BaseCommit[] | undefined;
  upstream: NamedCommit | undefined;
}

export interface Audit {
  logs: LogSet;
  records: number;
  verdicts: Verdict[];
  /** How many verdicts were set aside because a base had them too. */
  existing: number;
}

/**
 * The change, where the paths alone tell all that the rules will ask. That holds for most commits, and spares reading
 * the earlier tree's logs.
 */
function evidentChange(
  session: Session,
  { snapshot, logs }: Version,
  bases: readonly BaseCommit[],
): Change | undefined {
  const watchesEdits = (['rewritten-decision', 'status-regression'] as const).some(
    (rule) => severityOf(rule, session.settings) !== 'off',
  );
  const [base, ...others] = bases;
  if (watchesEdits || !base || others.length) return undefined;
  const { files } = session.commit(base.commit);
  for (const path of files.keys()) if (!snapshot.files.has(path) && isDocument(path)) return undefined;
  const added = logs.records.filter(({ path, facts }) => !files.has(path) && !facts.unreadable);
  return added.some(({ facts }) => facts.category) ? undefined : { before: [], added, removed: [], revised: [] };
}

export async function audit(session: Session, { snapshot, tips, bases, upstream }: Target): Promise<Audit> {
  const { settings, workspace } = session;
  const logs = await session.logsOf(snapshot);
  const now = { snapshot, logs };
  const comparesNumbers = upstream && severityOf('duplicate-number', settings) !== 'off';
  const settled = once(() =>
    [upstream?.commit, bases?.at(-1)?.commit, tips[0]].flatMap((commit) => (commit ? session.commit(commit) : [])),
  );
  const context: LogContext = {
    logs,
    settings,
    collisions: comparesNumbers ? await findCollisions(session, now, tips, upstream) : [],
    freeNumber: freeNumberFinder(workspace, logs),
    isNewcomer: ({ path }, rivals) => {
      const telling = settled().find(
        ({ files }) => rivals.some((rival) => files.has(rival.path)) && !rivals.every((rival) => files.has(rival.path)),
      );
      return telling !== undefined && !telling.files.has(path);
    },
  };
  const found = runLogRules(context);
  const evident = bases && !found.length ? evidentChange(session, now, bases) : undefined;
  if (!bases || evident) {
    const all = evident ? runChangeRules({ ...context, change: evident }) : found;
    return { logs, records: logs.records.length, verdicts: withoutWaived(oncePerCause(all), logs), existing: 0 };
  }

  const baselines: Baseline[] = [];
  for (const base of bases) baselines.push(await loadBaseline(session, base, now));
  const ofChange = runChangeRules({ ...context, change: describeChange(session, now, baselines) });
  const verdicts = withoutWaived(oncePerCause([...found, ...ofChange]), logs);
  const old = new Set(baselines.flatMap((baseline) => alreadyIn(baseline, verdicts, context)));
  return {
    logs,
    records: logs.records.length,
    verdicts: verdicts.filter((verdict) => !old.has(verdict)),
    existing: old.size,
  };
}
