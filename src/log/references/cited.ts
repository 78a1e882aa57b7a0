import { partiesOf } from '../../record/facts.js';
import type { Clues } from '../../record/references/reference.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { citedRecord, possibleRecords } from './resolution.js';
import { resolveReference } from './resolve.js';

// Which records cite which, from their cached facts.

const referencesOf = ({ facts: { links = [], mentions = [] } }: DecisionRecord): Clues[] => [...mentions, ...links];

/** The records that `from` certainly cites. */
export function citedBy(catalogue: Catalogue, from: DecisionRecord): Set<DecisionRecord> {
  return new Set(
    referencesOf(from).flatMap((clues) => citedRecord(resolveReference(catalogue, from.path, clues)) ?? []),
  );
}

const POSSIBLE = new WeakMap<DecisionRecord, Set<DecisionRecord>>();

/** Whether `from` may name `to`, also in a claim. If so, no rule says that it fails to. */
export function mayCite(catalogue: Catalogue, from: DecisionRecord, to: DecisionRecord): boolean {
  let possible = POSSIBLE.get(from);
  if (!possible) {
    const references = [...referencesOf(from), ...partiesOf(from.facts).map(({ party }) => party)];
    possible = new Set(references.flatMap((clues) => possibleRecords(resolveReference(catalogue, from.path, clues))));
    POSSIBLE.set(from, possible);
  }
  return possible.has(to);
}
