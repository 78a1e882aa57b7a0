import { uniqueBy } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf, pathOf } from '../log/ids.js';
import { inForceFor, isEnforcing, standingOf, successorsOf } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { citedRecord, includingExternal } from '../log/references/resolution.js';
import { resolveParty } from '../log/references/resolve.js';
import { placeIn, statusPlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

function problemsOf(record: DecisionRecord, logs: LogSet): Problem[] {
  const named = (record.facts.dependencies ?? []).flatMap((reference) => {
    const needed = citedRecord(includingExternal(resolveParty(logs, record, reference)));
    return needed && needed !== record ? { reference, needed } : [];
  });
  const all = new Set([record, ...named.map(({ needed }) => needed)]);
  return uniqueBy(named, ({ needed }) => needed).flatMap(({ reference, needed }): Problem | [] => {
    const standing = standingOf(logs, needed);
    // No finding if this record is the dependency's successor, or also depends on that successor.
    const isUpToDate = successorsOf(logs, needed).some((successor) => all.has(successor));
    if ((standing !== 'open' && standing !== 'retired') || isUpToDate) return [];
    const successors = inForceFor(logs, needed).map(idOf).join(' and ');
    const state = standing === 'open' ? 'only proposed' : needed.status === 'accepted' ? 'superseded' : needed.status;
    return {
      at: placeIn(record, reference),
      message: `${idOf(record)} is accepted, but depends on ${idOf(needed)}, which is ${state}`,
      help:
        standing === 'open'
          ? remedy`accept ${idOf(needed)} first, or run ${action('status', argumentFor(record, logs), 'proposed')}`
          : `check that the decision still applies, and name ${successors || 'what it now depends on'} as the dependency`,
      related: [statusPlace(needed)],
      subjects: [record.path, pathOf(needed)],
      detail: standing,
    };
  });
}

export const unsettledDependency: Rule = {
  summary: 'An accepted record says that it depends on a proposed, superseded, deprecated or rejected one',
  severity: 'warning',
  check: ({ logs }) =>
    logs.records
      .filter((record) => record.facts.dependencies && isEnforcing(logs, record))
      .flatMap((record) => problemsOf(record, logs)),
};
