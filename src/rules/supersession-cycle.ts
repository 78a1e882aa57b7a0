import { compareText, groupBy } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, Supersession } from '../log/model.js';
import { isProven } from '../log/supersessions.js';
import { causes, claimPlace, locatedAt } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/**
 * Finds loops by depth-first search. It does not recurse, since a chain may be as long as the log. Of several loops
 * that share a record, only one is returned.
 */
function findLoops(pairs: readonly Supersession[]): Supersession[][] {
  const outgoing = groupBy(pairs, (pair) => pair.newer);
  const seen = new Set<DecisionRecord>();
  const looped = new Set<DecisionRecord>();
  const loops: Supersession[][] = [];
  for (const start of outgoing.keys()) {
    if (seen.has(start)) continue;
    seen.add(start);
    const trail: Supersession[] = [];
    const depthOf = new Map([[start, 0]]);
    for (let record: DecisionRecord | undefined = start; record; ) {
      const pair: Supersession | undefined = outgoing.get(record)?.pop();
      const depth = pair && depthOf.get(pair.older);
      if (!pair) {
        depthOf.delete(record);
        record = trail.pop()?.newer;
      } else if (depth !== undefined && !looped.has(pair.older) && !looped.has(record)) {
        const loop = [...trail.slice(depth), pair];
        for (const { newer } of loop) looped.add(newer);
        loops.push(loop);
      } else if (!seen.has(pair.older)) {
        record = pair.older;
        seen.add(record);
        depthOf.set(record, trail.push(pair));
      }
    }
  }
  return loops;
}

function report(loop: readonly Supersession[], logs: LogSet): Problem | [] {
  const [first, ...others] = loop.flatMap(({ claims }) => claims.find((claim) => claim.plain) ?? []).map(claimPlace);
  const ids = loop.map(({ newer }) => idOf(newer));
  const latest = loop.map(({ newer }) => newer).sort((a, b) => compareText(b.path, a.path))[0];
  if (!first || !latest) return [];
  const chain = [...ids.slice(0, 8), ...(ids.length > 8 ? ['…'] : []), ids[0]].join(' supersedes ');
  const restore =
    latest.status === 'superseded'
      ? remedy`; if ${idOf(latest)} is the one in force, run ${action('status', argumentFor(latest, logs), 'accepted')}`
      : '';
  return {
    ...locatedAt(first),
    message: loop.length === 1 ? `${ids[0]} supersedes itself` : `the supersessions form a loop: ${chain}`,
    help: remedy`correct or remove the statement that is wrong${restore}`,
    related: others,
    subjects: loop.map(({ newer }) => newer.path),
    causes: loop.map(causes.pair),
  };
}

export const supersessionCycle: Rule = {
  summary: 'Records supersede one another in a loop, or a record supersedes itself',
  severity: 'error',
  check: ({ logs }) => {
    const proven = logs.supersessions.filter(
      (pair) => isProven(pair) && (pair.state === 'effective' || pair.newer === pair.older),
    );
    return findLoops(proven).flatMap((loop) => report(loop, logs));
  },
};
