import { unique } from '../../base/collections.js';
import { formatOf } from '../../formats/registry.js';
import { changedWords } from '../../log/frozen-words.js';
import type { DecisionRecord } from '../../log/model.js';
import { readWording, type Wording } from '../../record/wording.js';
import { textsOf } from '../../repo/tree.js';
import { policyAt } from '../../rules/policy.js';
import { severityOf } from '../../rules/registry.js';
import type { Alteration } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { type Baseline, baseAt, isUnchanged, loadBaseline } from './baseline.js';
import { findDeletions } from './removals.js';
import type { Target } from './targets.js';

// What a change does to the records that were accepted before it.

/** A record that was retired had mostly been accepted first. */
const wasDecided = (record: DecisionRecord | undefined): record is DecisionRecord =>
  record !== undefined && !record.facts.unreadable && ['accepted', 'superseded', 'deprecated'].includes(record.status);

/** The version that the default branch had when this one left it. Undefined if it is not known. */
async function landedVersion(
  run: Run,
  now: Version,
  target: Target,
  baselines: readonly Baseline[],
): Promise<Baseline | undefined> {
  const { history } = run.repo;
  const { branchBase, upstream, tips } = target;
  const commit = branchBase?.commit ?? (upstream && history?.mergeBase(upstream.commit, tips));
  if (!commit || !history) return undefined;
  return baselines.find((one) => one.commit === commit) ?? loadBaseline(run, baseAt(history, commit), now);
}

function wordingsOf({ tree }: Version, records: readonly DecisionRecord[]): Map<DecisionRecord, Wording> {
  const texts = textsOf(tree, records);
  return new Map(
    records.flatMap((record) => {
      const text = texts.get(record.path);
      return text === undefined ? [] : [[record, readWording(text, formatOf(record.path))] as const];
    }),
  );
}

export async function findAlterations(
  run: Run,
  now: Version,
  target: Target,
  baselines: readonly Baseline[],
): Promise<Alteration[]> {
  const isGuarded = (record: DecisionRecord): boolean =>
    severityOf('frozen-record', policyAt(run.settings, record.path)) !== 'off';
  const written = now.logs.records.filter(
    (record) =>
      !record.facts.unreadable &&
      isGuarded(record) &&
      !baselines.some((baseline) => isUnchanged(record, baseline)) &&
      baselines.some(({ former }) => wasDecided(former.get(record))),
  );
  const deleted = findDeletions(now, baselines).filter(({ record }) => wasDecided(record) && isGuarded(record));
  if (!written.length && !deleted.length) return [];

  // A record is open to review until it lands. What is committed on the default branch itself has landed.
  const landed = await landedVersion(run, now, target, baselines);
  const isOnDefault =
    !target.branchBase && target.upstream?.name.replace(/^[^/]+\//, '') === run.repo.checkout?.branch();
  const mustHaveLanded = isOnDefault ? undefined : landed;
  // Going back to the words of any of these is no change.
  const versions = unique([...baselines, ...(landed ? [landed] : [])]);
  const current = wordingsOf(now, written);
  const earlier = versions.map((version) =>
    wordingsOf(
      version,
      written.flatMap((record) => version.former.get(record) ?? []),
    ),
  );
  const reworded = written.flatMap((record): Alteration | [] => {
    const wording = current.get(record);
    if (!wording || (mustHaveLanded && !wasDecided(mustHaveLanded.former.get(record)))) return [];
    const found = versions.flatMap((version, order) => {
      const was = version.former.get(record);
      const before = was && earlier[order]?.get(was);
      if (!before || (!wasDecided(was) && !baselines.includes(version))) return [];
      const rewordings = wasDecided(was) ? changedWords(before, wording) : [];
      return { earlier: was, record, rewordings, revision: version.commit.slice(0, 12) };
    });
    return found.every(({ rewordings }) => rewordings.length) ? (found[0] ?? []) : [];
  });
  const isMissed = (record: DecisionRecord): boolean =>
    // The other side of a merge may have done the deleting.
    (target.branchBase !== undefined || baselines.every(({ removed }) => removed.some((one) => isSame(one, record)))) &&
    (!mustHaveLanded || mustHaveLanded.removed.some((one) => isSame(one, record) && wasDecided(one)));
  return [
    ...reworded,
    ...deleted.flatMap(({ record, revision }) =>
      isMissed(record) ? { earlier: record, rewordings: [], revision } : [],
    ),
  ];
}

const isSame = (a: DecisionRecord, b: DecisionRecord): boolean => a.path === b.path || a.contentId === b.contentId;
