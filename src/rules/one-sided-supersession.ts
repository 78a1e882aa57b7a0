import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { cites } from '../log/lookup.js';
import type { LogSet, Supersession } from '../log/model.js';
import { causes, claimPlace, locatedAt, statusPlace } from './parts.js';
import type { Problem, Rule } from './rule.js';

function report(pair: Supersession, logs: LogSet): Problem[] {
  const { newer, older, partial } = pair;
  const own = pair.claims.filter(({ author, claim }) => (author === newer || author === older) && !claim.inferred);
  const stated = own.find(({ plain }) => plain) ?? own[0];
  if (!stated) return [];
  const silent = stated.author === newer ? older : newer;
  if (silent.facts.unreadable || own.some(({ author }) => author === silent) || cites(logs, silent, stated.author))
    return [];
  const relation = `${silent === older ? 'supersedes' : 'is superseded by'} ${idOf(silent)}${partial ? ' in part' : ''}`;
  return [
    {
      ...locatedAt(claimPlace(stated)),
      message: `${idOf(stated.author)} ${relation}, which does not mention it`,
      help: remedy`run ${action('supersede', argumentFor(older, logs), '--by', argumentFor(newer, logs), ...(partial ? ['--partial'] : []))} to add the link`,
      related: [statusPlace(silent)],
      subjects: [older.path, newer.path],
      causes: [causes.pair(pair)],
      fix: { kind: 'supersede', pair },
    },
  ];
}

export const oneSidedSupersession: Rule = {
  summary: 'Only one of the two records in a supersession mentions the other',
  severity: 'warning',
  check: ({ logs }) =>
    logs.supersessions.filter(({ state }) => state === 'effective').flatMap((pair) => report(pair, logs)),
};
