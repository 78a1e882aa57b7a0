import { tally } from '../../base/collections.js';
import { partiesOf } from '../../record/facts.js';
import type { Clues } from '../../record/references/reference.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { citedRecord, possibleRecords, type Resolution } from './resolution.js';
import { resolveReference } from './resolve.js';

// Which records cite which, from their cached facts.

const referencesOf = ({ facts: { links = [], mentions = [] } }: DecisionRecord): Clues[] => [...mentions, ...links];

/** The records that `from` certainly cites. */
export function citedBy(catalogue: Catalogue, from: DecisionRecord): Set<DecisionRecord> {
  return new Set(
    referencesOf(from).flatMap((clues) => citedRecord(resolveReference(catalogue, from.path, clues)) ?? []),
  );
}

/** How many of these records cite each. */
export function citationCounts(catalogue: Catalogue, records: readonly DecisionRecord[]): Map<DecisionRecord, number> {
  return tally(
    records.flatMap((record) =>
      [...citedBy(record.log.external?.logs() ?? catalogue, record)].filter((cited) => cited !== record),
    ),
  );
}

/** A path may spell a name in another way, with an escape or an accent. */
const MAY_BE_RESPELLED = /[^ -$&-~]/;

/** Rules out, without a look at the tree, the references in `from` that hold neither the number of `to` nor one of its names. */
function couldMean(from: DecisionRecord, to: DecisionRecord): (clues: Clues) => boolean {
  const { pageName, aliases = [] } = to.facts;
  const names = [to.name.slug, to.number, pageName, ...aliases].flatMap((name) => name?.toString().toLowerCase() ?? []);
  const mayName = (path: string | undefined): boolean =>
    path !== undefined && (MAY_BE_RESPELLED.test(path) || names.some((name) => path.toLowerCase().includes(name)));
  // A relative path takes names from the folders above.
  const isAnyPath = mayName(from.path);
  return ({ url, file, linkedTo, number }) => {
    const path = url ?? file;
    if (path === undefined && (number === undefined || number === to.number)) return true;
    return (path ?? linkedTo) !== undefined && (isAnyPath || mayName(path) || mayName(linkedTo));
  };
}

/** After this many questions about one record, it is cheaper to resolve all of its references once. */
const MOST_SEARCHES = 10;

function citationTest(
  referencesIn: (from: DecisionRecord) => Clues[],
  recordsOf: (found: Resolution) => readonly DecisionRecord[],
): (catalogue: Catalogue, from: DecisionRecord, to: DecisionRecord) => boolean {
  const searches = new WeakMap<DecisionRecord, number>();
  const complete = new WeakMap<DecisionRecord, Set<DecisionRecord>>();
  return (catalogue, from, to) => {
    const meantBy = (clues: Clues): readonly DecisionRecord[] =>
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

/** Whether `from` certainly cites `to`. */
export const cites = citationTest(referencesOf, (found) => (citedRecord(found) ? found.records : []));

/** Whether `from` may name `to`, also in a claim. If so, no rule says that it fails to. */
export const mayCite = citationTest(
  (from) => [...referencesOf(from), ...partiesOf(from.facts).map(({ party }) => party)],
  possibleRecords,
);
