import { unique, uniqueBy } from '../../base/collections.js';
import { formatOf } from '../../formats/registry.js';
import { changedWords, type Renumbering } from '../../log/frozen-words.js';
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
import type { CheckTarget } from './targets.js';

// Finds the accepted records that a change rewords or deletes, for the `frozen-record` rule.

const DECIDED_STATUSES = ['accepted', 'superseded', 'deprecated'];

/** True if the record is accepted, or is superseded or deprecated, which usually means that it was once accepted. */
const wasDecided = (record: DecisionRecord | undefined): record is DecisionRecord =>
  record !== undefined && !record.facts.unreadable && DECIDED_STATUSES.includes(record.status);

const isSame = (a: DecisionRecord, b: DecisionRecord): boolean => a.path === b.path || a.contentId === b.contentId;

const revisionOf = ({ commit }: Baseline): string => commit.slice(0, 12);

/** The versions that a change is compared with. */
interface EarlierVersions {
  baselines: readonly Baseline[];
  /**
   * The default branch, at the merge base and at its tip. Taking over its wording or its
   * deletions is not an alteration.
   */
  landed: Baseline[];
  /**
   * The merge base with the default branch. A record that is not in it is still under review, and may be edited.
   * Undefined on the default branch itself, where every commit is final.
   */
  fork: Baseline | undefined;
}

async function earlierVersions(
  run: Run,
  now: Version,
  target: CheckTarget,
  baselines: readonly Baseline[],
): Promise<EarlierVersions> {
  const { history, checkout } = run.repo;
  const { branchBase, upstream, tips } = target;
  const at = async (commit: string | undefined): Promise<Baseline | undefined> =>
    commit && history
      ? (baselines.find((one) => one.commit === commit) ?? loadBaseline(run, baseAt(history, commit), now))
      : undefined;
  const fork = await at(branchBase?.commit ?? (upstream && history?.mergeBase(upstream.commit, tips)));
  const tip = upstream?.commit === fork?.commit ? undefined : await at(upstream?.commit);
  const isOnDefault = !branchBase && upstream?.name.replace(/^[^/]+\//, '') === checkout?.branch();
  return { baselines, landed: [fork, tip].filter((one) => one !== undefined), fork: isOnDefault ? undefined : fork };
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

function renumberingsSince({ former }: Baseline): Renumbering[] {
  return [...former].flatMap(([record, was]) =>
    record.number !== null && record.number !== was.number ? { from: was.name.digits, to: record.number } : [],
  );
}

function reworded(
  now: Version,
  written: readonly DecisionRecord[],
  { baselines, landed, fork }: EarlierVersions,
): Alteration[] {
  const current = wordingsOf(now, written);
  const versions = unique([...baselines, ...landed]).map((version) => ({
    version,
    renumberings: renumberingsSince(version),
    wordings: wordingsOf(
      version,
      written.flatMap((record) => version.former.get(record) ?? []),
    ),
  }));
  return written.flatMap((record): Alteration | [] => {
    const wording = current.get(record);
    if (!wording || (fork && !wasDecided(fork.former.get(record)))) return [];
    const found = versions.flatMap(({ version, renumberings, wordings }) => {
      const earlier = version.former.get(record);
      const before = earlier && wordings.get(earlier);
      if (!before || (!wasDecided(earlier) && !baselines.includes(version))) return [];
      const rewordings = wasDecided(earlier) ? changedWords(before, wording, renumberings) : [];
      return { earlier, record, rewordings, revision: revisionOf(version) };
    });
    const [first] = found;
    if (found.every(({ rewordings }) => rewordings.length)) return first ?? [];
    const isReopened = record.status === 'proposed' && found.every(({ earlier }) => earlier.status === 'accepted');
    return first && isReopened ? { ...first, rewordings: [] } : [];
  });
}

/** The records that are deleted, or that move to where they are no longer read. */
function lostRecords(now: Version, baselines: readonly Baseline[]): Alteration[] {
  const moved = baselines
    .filter(({ isAncestor }) => isAncestor)
    .flatMap((baseline) =>
      baseline.removed.flatMap((earlier) => {
        const movedTo = baseline.pathNow(earlier);
        return movedTo && movedTo !== earlier.path ? { earlier, movedTo, revision: revisionOf(baseline) } : [];
      }),
    );
  const deleted = findDeletions(now, baselines).map(({ record, revision }) => ({ earlier: record, revision }));
  return uniqueBy([...deleted, ...moved], ({ earlier }) => earlier.path).map((loss) => ({ ...loss, rewordings: [] }));
}

export async function findAlterations(
  run: Run,
  now: Version,
  target: CheckTarget,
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
  const lost = lostRecords(now, baselines).filter(({ earlier }) => wasDecided(earlier) && isGuarded(earlier));
  if (!written.length && !lost.length) return [];
  const versions = await earlierVersions(run, now, target, baselines);
  // Report a loss only if every compared version still had the record: the other side of a merge may have deleted it.
  const holders = [...(target.branchBase ? [] : baselines), ...(versions.fork ? versions.landed : [])];
  const isNewLoss = ({ earlier }: Alteration): boolean =>
    holders.every(({ removed }) => removed.some((one) => isSame(one, earlier) && wasDecided(one)));
  return [...reworded(now, written, versions), ...lost.filter(isNewLoss)];
}
