import { tally } from '../../base/collections.js';
import { partiesOf } from '../../record/facts.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { citedRecord, possibleRecords, type Resolution } from './resolution.js';
import { resolveReference } from './resolve.js';

// Finds which records cite which, using only their cached facts.

const referencesOf = ({ facts: { links = [], mentions = [] } }: DecisionRecord): ReferenceClues[] => [
  ...mentions,
  ...links,
];

/** The records that `from` certainly cites. */
export function citedBy(catalogue: Catalogue, from: DecisionRecord): Set<DecisionRecord> {
  return new Set(
    referencesOf(from).flatMap((clues) => citedRecord(resolveReference(catalogue, from.path, clues)) ?? []),
  );
}

/** Counts, for each cited record, how many of `records` cite it. */
export function citationCounts(catalogue: Catalogue, records: readonly DecisionRecord[]): Map<DecisionRecord, number> {
  return tally(
    records.flatMap((record) =>
      [...citedBy(record.log.external?.logs() ?? catalogue, record)].filter((cited) => cited !== record),
    ),
  );
}

/** Matches a `%` escape or a non-ASCII character. A path with one may spell a record's name in a different way. */
const MAY_BE_RESPELLED = /[^ -$&-~]/;

/**
 * Returns a cheap filter for the references in `from`, which needs no lookup in the tree. It rejects those that have
 * neither the number of `to` nor one of its names.
 */
function couldMean(from: DecisionRecord, to: DecisionRecord): (clues: ReferenceClues) => boolean {
  const { pageName, aliases = [] } = to.facts;
  const names = [to.name.slug, to.number, pageName, ...aliases].flatMap((name) => name?.toString().toLowerCase() ?? []);
  const mayName = (path: string | undefined): boolean =>
    path !== undefined && (MAY_BE_RESPELLED.test(path) || names.some((name) => path.toLowerCase().includes(name)));
  // A relative path can inherit the name from a folder in the path of `from`. In that case any path may match.
  const isAnyPath = mayName(from.path);
  return ({ url, file, linkedTo, number }) => {
    const path = url ?? file;
    if (path === undefined && (number === undefined || number === to.number)) return true;
    return (path ?? linkedTo) !== undefined && (isAnyPath || mayName(path) || mayName(linkedTo));
  };
}

/** After this many queries about one record, it is cheaper to resolve all of its references once. */
const MOST_SEARCHES = 10;

function citationTest(
  referencesIn: (from: DecisionRecord) => ReferenceClues[],
  recordsOf: (found: Resolution) => readonly DecisionRecord[],
): (catalogue: Catalogue, from: DecisionRecord, to: DecisionRecord) => boolean {
  const searches = new WeakMap<DecisionRecord, number>();
  const complete = new WeakMap<DecisionRecord, Set<DecisionRecord>>();
  return (catalogue, from, to) => {
    const meantBy = (clues: ReferenceClues): readonly DecisionRecord[] =>
      recordsOf(resolveReference(catalogue, from.path, clues));
    const count = searches.get(from) ?? 0;
    searches.set(from, count + 1);
    if (count === MOST_SEARCHES) complete.set(from, new Set(referencesIn(from).flatMap(meantBy)));
    return (
      complete.get(from)?.has(to) ??
      referencesIn(from)
        .filter(couldMean(from, to))
        .some((clues) => meantBy(clues).includes(to))
    );
  };
}

/** True if `from` certainly cites `to`. */
export const cites = citationTest(referencesOf, (found) => (citedRecord(found) ? found.records : []));

/** True if `from` may cite `to`, in a claim or elsewhere. If so, no rule reports that the citation is missing. */
export const mayCite = citationTest(
  (from) => [...referencesOf(from), ...partiesOf(from.facts).map(({ party }) => party)],
  possibleRecords,
);
