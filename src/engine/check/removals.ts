import { addTo, compareText, groupBy, uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { nameOf } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { hasDecision } from '../../log/discovery/evidence.js';
import { twinsAmong } from '../../log/discovery/mirrors.js';
import { counterpartLog, documentsOnlyIn } from '../../log/identity.js';
import { recordsWithNumber } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { lookUp, resolveReference } from '../../log/references/resolve.js';
import { partiesOf } from '../../record/facts.js';
import { isFormerId } from '../../record/references/sentence.js';
import { textIn } from '../../repo/tree.js';
import { citationPlace, sentenceOf } from '../../rules/citations.js';
import type { Citation, Removal } from '../../rules/rule.js';
import { referencesTo } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import type { Baseline } from './baseline.js';

// Finds the records that a change deleted, and the citations of them that remain.

type Citations = Map<DecisionRecord, Citation[]>;

const MAY_DESCRIBE_PAST = 'its sentence may describe the past';

function claimsAbout(author: DecisionRecord | undefined, number: number): boolean {
  return author !== undefined && partiesOf(author.facts).some(({ party }) => party.number === number);
}

/** The references in `version` that meant one of the `gone` records in the baseline, and mean no other record now. */
function citationsLeft(
  run: Run,
  version: Version,
  baseline: Baseline,
  gone: readonly DecisionRecord[],
): [DecisionRecord, Citation][] {
  return referencesTo(run, version, gone, { logs: baseline.logs }).flatMap((found): [DecisionRecord, Citation][] => {
    const { file, reference, kind, records, certain, isShared, reason, isPinned } = found;
    if (kind === 'none' || kind === 'foreign' || file.leftAlone || isPinned) return [];
    // Skip a path that was already dead and matches the record only by number: it is an example or another file.
    if (lookUp(baseline.logs, file.path, reference).broken?.sure === false) return [];
    const now = resolveReference(version.logs, file.path, { ...reference, doubt: undefined });
    if ((now.kind === 'record' && now.certain && !now.broken) || now.isShared) return [];
    // Only a simple mention can be excused by its sentence. A link or path is dead regardless, and
    // a claim needs its target.
    const isMention =
      reference.number !== undefined &&
      reference.linkedTo === undefined &&
      !claimsAbout(version.logs.byPath.get(file.path), reference.number);
    if (isMention && isFormerId(file.source, reference)) return [];
    const ofPast = isMention && sentenceOf(found).isPast() ? MAY_DESCRIBE_PAST : undefined;
    const { at, excerpt = '' } = citationPlace(found);
    // A waiver covers only the citation that it is written for.
    if (file.isWaived('removed-record', at.line ?? 1)) return [];
    return records.map((record) => [record, { ...at, message: excerpt, doubt: certain || isShared ? ofPast : reason }]);
  });
}

function findCitations(
  run: Run,
  version: Version,
  baselines: readonly Baseline[],
  gone: readonly DecisionRecord[],
): Citations {
  const found: Citations = new Map();
  for (const [baseline, own] of groupBy(gone, (record) => baselines.find(({ removed }) => removed.includes(record))))
    for (const [record, citation] of baseline ? citationsLeft(run, version, baseline, own) : [])
      addTo(found, record, citation);
  for (const [record, places] of found) {
    const certain = places.filter(({ doubt }) => !doubt);
    // Keep the citations that may describe the past, or each would be reported separately as an unknown id.
    const kept = certain.length ? [...certain, ...places.filter(({ doubt }) => doubt === MAY_DESCRIBE_PAST)] : places;
    const inOrder = kept.sort(
      (a, b) =>
        Number(Boolean(a.doubt)) - Number(Boolean(b.doubt)) ||
        compareText(a.path, b.path) ||
        (a.line ?? 1) - (b.line ?? 1),
    );
    found.set(
      record,
      uniqueBy(inOrder, ({ path, line }) => `${path}:${line}`),
    );
  }
  return found;
}

/**
 * True if the page only wraps a record in another folder, as on a docs site: it has that record's
 * number and names its file.
 */
function isWrapperPage(page: DecisionRecord, baseline: Baseline, now: Version): boolean {
  if (page.number === null || hasDecision(page.facts)) return false;
  const holders = now.logs.logs.flatMap((log) => recordsWithNumber(log, page.number, page.suffix));
  return holders.some(
    ({ path, log, name }) =>
      log.folder !== page.log.folder &&
      textIn(baseline.tree, page.path).includes(nameOf(path).startsWith(name.stem) ? nameOf(path) : name.stem),
  );
}

/**
 * The removed records that survive in a mirror. If a whole log is deleted and its mirror stays,
 * the mirror becomes the log.
 */
function keptInMirror({ removed }: Baseline, { logs }: Version): DecisionRecord[] {
  return [...groupBy(removed, ({ log }) => log.root)].flatMap(([root, records]) =>
    logs.roots.includes(root) ? [] : [...twinsAmong(records, logs.records).keys()],
  );
}

export function findDeletions(now: Version, baselines: readonly Baseline[]): Omit<Removal, 'citations'>[] {
  const moved = new Set(
    baselines.flatMap((baseline) => [...baseline.removed.filter(baseline.pathNow), ...keptInMirror(baseline, now)]),
  );
  const isStillThere = (record: DecisionRecord): boolean =>
    moved.has(record) || Boolean(counterpartLog(record.log, now.logs)?.reserved.has(record.number ?? -1));
  const deleted = baselines
    .filter((baseline) => baseline.isAncestor)
    .flatMap((baseline) =>
      baseline.removed
        .filter((record) => !isStillThere(record) && !isWrapperPage(record, baseline, now))
        .map((record) => ({ record, revision: baseline.commit.slice(0, 12) })),
    );
  return [...new Map(deleted.map((removal) => [removal.record.path, removal])).values()];
}

export function findRemovals(run: Run, now: Version, baselines: readonly Baseline[]): Removal[] {
  const removals = findDeletions(now, baselines);
  if (!removals.length) return [];
  const gone = removals.map(({ record }) => record);
  const earlierTrees = baselines.map(({ logs }) => logs.tree);
  if (gone.length * documentsOnlyIn(now.logs.tree, earlierTrees).length > LIMITS.textPairs)
    run.notes.add(
      `the change adds too many documents to compare their texts, so only names and titles show that these did not move: ${listed(gone.map(({ path }) => path))}`,
    );
  const citations = findCitations(run, now, baselines, gone);
  for (const baseline of baselines) {
    // If the other side of a merge deleted the record, do not blame this change for the
    // citations that side left behind.
    const theirs = gone.filter(({ path }) => !baseline.tree.list().files.has(path));
    for (const [record, places] of theirs.length ? findCitations(run, baseline, baselines, theirs) : []) {
      const paths = new Set(places.map(({ path }) => path));
      citations.set(record, citations.get(record)?.filter(({ path }) => !paths.has(path)) ?? []);
    }
  }
  return removals.map((removal) => ({ ...removal, citations: citations.get(removal.record) ?? [] }));
}
