import { groupBy, once, unique } from '../base/collections.js';
import { isDocument, OTHER_FORMAT } from '../base/paths.js';
import { shorten, squeeze } from '../base/text.js';
import { filesHolding } from '../git/search.js';
import { findFileName, findId, searchWords } from '../log/citations.js';
import { counterpartLog } from '../log/identity.js';
import { resolveLink } from '../log/links.js';
import { lookUp } from '../log/lookup.js';
import type { DecisionRecord, FileTree, LogSet } from '../log/model.js';
import { nameAtPath } from '../record/name.js';
import { Source } from '../record/source.js';
import { waives, waivesInText } from '../record/waivers.js';
import type { Change, RelatedPlace, Removal } from '../rules/rule.js';
import { type Baseline, isUnchanged, type Version } from './baseline.js';
import type { Session } from './session.js';

type Citations = Map<DecisionRecord, RelatedPlace[]>;

/** Records are read by their facts, so that an example in a code block cites nothing. */
function citationsInRecords(logs: LogSet, gone: readonly DecisionRecord[], found: Citations): void {
  const byPath = new Map(gone.map((record) => [record.path, record]));
  const byNumber = groupBy(gone, (record) => record.number);
  for (const from of [...logs.records, ...logs.indexPages]) {
    const { path, facts } = from;
    // A waiver excuses its own citation, and no other.
    const cite = (record: DecisionRecord, line: number, column: number, message: string): void => {
      if (!waives(facts, line, 'removed-record')) found.get(record)?.push({ path, line, column, message });
    };
    for (const { url, line, column } of facts.links ?? []) {
      const target = resolveLink(logs, path, url);
      const record =
        target.kind === 'broken' ? (byPath.get(target.path) ?? byPath.get(`${target.path}.md`)) : undefined;
      if (record) cite(record, line, column, url);
    }
    if (!('log' in from)) continue;
    const claimed = (facts.claims ?? []).flatMap(({ newer, older, line, column }) =>
      [newer, older].flatMap((party) => (party === 'self' || party.url ? [] : { ...party, line, column })),
    );
    for (const { line, column, ...reference } of [...(facts.mentions ?? []), ...claimed]) {
      const record = byNumber
        .get(reference.number ?? -1)
        ?.find(({ log }) => log.root === from.log.root || logs.logs.length === 1);
      if (!record) continue;
      // With its number free, the id can only have meant the deleted record.
      const lookup = lookUp(logs, from, reference);
      const isOrphan =
        lookup.kind === 'missing' ||
        (lookup.kind === 'found' && lookup.records.every(({ log }) => log.folder !== from.log.folder));
      if (isOrphan) cite(record, line, column, `cites ${record.name.stem}`);
    }
  }
}

function citationsInOtherFiles(
  session: Session,
  { snapshot, logs }: Version,
  gone: readonly DecisionRecord[],
  found: Citations,
): void {
  const isStillHeld = ({ number }: DecisionRecord): boolean => logs.logs.some((log) => log.byNumber.has(number ?? -1));
  const hasNamesake = ({ name }: DecisionRecord): boolean => logs.byStem().has(name.stem.toLowerCase());
  for (const { path, text } of filesHolding(
    session.workspace,
    snapshot,
    unique(gone.flatMap(searchWords)),
    session.notes,
  )) {
    if (logs.byPath.has(path) || logs.templates.includes(path) || !session.isCitingFile(path)) continue;
    const source = new Source(text);
    const isWaived = waivesInText(source, 'removed-record');
    for (const record of gone) {
      for (const { start } of [
        ...(hasNamesake(record) ? [] : findFileName(text, record)),
        ...(isStillHeld(record) || !text.includes(String(record.number)) ? [] : findId(text, record)),
      ]) {
        const { line, column } = source.locate(start);
        if (isWaived(line)) continue;
        const words = text.slice(start - Math.min(column - 1, 60), start + 100).split('\n')[0] ?? '';
        found.get(record)?.push({ path, line, column, message: shorten(squeeze(words), 100) });
      }
    }
  }
}

function findCitations(session: Session, version: Version, gone: readonly DecisionRecord[]): Citations {
  const found: Citations = new Map(gone.map((record) => [record, []]));
  citationsInRecords(version.logs, gone, found);
  citationsInOtherFiles(session, version, gone, found);
  for (const [record, places] of found)
    found.set(
      record,
      [...new Map(places.toReversed().map((place) => [`${place.path}:${place.line}`, place])).values()].reverse(),
    );
  return found;
}

/** The names of the documents that are at a path in this tree, and in none of the others. */
function stemsOnlyIn(tree: FileTree, others: readonly FileTree[]): Set<string> {
  const paths = [...tree.files.keys()].filter(
    (path) => isDocument(path) && !others.some(({ files }) => files.has(path)),
  );
  return new Set(paths.map((path) => nameAtPath(path.replace(OTHER_FORMAT, '.md')).stem));
}

function findRemovals(session: Session, now: Version, baselines: readonly Baseline[]): Removal[] {
  const arrived = once(() =>
    stemsOnlyIn(
      now.snapshot,
      baselines.map(({ snapshot }) => snapshot),
    ),
  );
  // A file that no longer counts as a record, or has gone to another folder or format, was not deleted.
  const isStillThere = ({ path, number, log, name }: DecisionRecord): boolean =>
    now.snapshot.files.has(path) ||
    arrived().has(name.stem) ||
    Boolean(counterpartLog(log, now.logs)?.reserved.has(number ?? -1));
  const deleted = baselines
    .filter((baseline) => baseline.isAncestor)
    .flatMap(({ removed, commit }) =>
      removed.filter((record) => !isStillThere(record)).map((record) => ({ record, revision: commit.slice(0, 12) })),
    );
  const removals = [...new Map(deleted.map((removal) => [removal.record.path, removal])).values()];
  if (!removals.length) return [];
  const citations = findCitations(
    session,
    now,
    removals.map(({ record }) => record),
  );
  for (const baseline of baselines) {
    // Where the other side of a merge did the deleting, the citations that it left behind are its own fault.
    const theirs = removals.map(({ record }) => record).filter(({ path }) => !baseline.snapshot.files.has(path));
    for (const [record, places] of theirs.length ? findCitations(session, baseline, theirs) : []) {
      const paths = new Set(places.map(({ path }) => path));
      citations.set(record, citations.get(record)?.filter(({ path }) => !paths.has(path)) ?? []);
    }
  }
  return removals.map((removal) => ({ ...removal, citations: citations.get(removal.record) ?? [] }));
}

/** What this tree has that no baseline had. With no baseline, that is everything. */
export function describeChange(session: Session, now: Version, baselines: readonly Baseline[]): Change {
  const change: Change = { before: baselines.flatMap(({ logs }) => logs.records), added: [], revised: [], removed: [] };
  // A record that comes from another format, or from a folder that is no log, is as old as it was there.
  const left = baselines.map(({ snapshot }) => once(() => stemsOnlyIn(snapshot, [now.snapshot])));
  const wasThere = ({ path, name }: DecisionRecord): boolean =>
    baselines.some(({ snapshot }) => snapshot.files.has(path)) || left.some((stems) => stems().has(name.stem));
  for (const record of now.logs.records) {
    if (baselines.some((baseline) => isUnchanged(record, baseline))) continue;
    const earlier = baselines.flatMap(({ former }) => former.get(record) ?? []);
    if (earlier.length) change.revised.push({ record, earlier });
    else if (!record.facts.unreadable && !wasThere(record)) change.added.push(record);
  }
  change.removed = findRemovals(session, now, baselines);
  return change;
}
