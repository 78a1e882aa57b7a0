import { groupBy } from '../base/collections.js';
import { listed } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { habitFinder, isFrozen } from '../log/conventions.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, ResolvedClaim, Supersession } from '../log/model.js';
import { mayCite } from '../log/references/cited.js';
import { causes, claimPlace, isRevisedSince, locatedAt, statusPlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** A supersession that one record states, and that the other record (`silent`) does not mention. */
interface OneSided {
  pair: Supersession;
  stated: ResolvedClaim;
  silent: DecisionRecord;
}

function asOneSided(pair: Supersession, logs: LogSet): OneSided[] {
  const { newer, older } = pair;
  const own = pair.claims.filter(({ author, claim }) => (author === newer || author === older) && !claim.inferred);
  const stated = own.find(({ plain }) => plain) ?? own[0];
  if (!stated) return [];
  const silent = stated.author === newer ? older : newer;
  const isAnswered = own.some(({ author }) => author === silent) || mayCite(logs, silent, stated.author);
  return silent.facts.unreadable || isAnswered ? [] : [{ pair, stated, silent }];
}

function bySilentRecord(silent: DecisionRecord, { byPath }: LogSet): Problem['group'] {
  const message = (_: number, subjects: readonly string[]): string => {
    const others = subjects.flatMap((path) => (path !== silent.path && byPath.get(path)) || []);
    return `${listed(others.map(idOf).sort())} claim to supersede all or part of ${idOf(silent)}, which mentions none of them`;
  };
  return { key: silent.path, message };
}

function report({ pair, stated, silent }: OneSided, isHabit: boolean, logs: LogSet): Problem {
  const { newer, older, partial } = pair;
  const [active, passive] = pair.certain ? ['supersedes', 'is'] : ['seems to supersede', 'seems to be'];
  const relation = `${silent === older ? active : `${passive} superseded by`} ${idOf(silent)}${partial ? ' in part' : ''}`;
  // The missing link misleads nobody if the old record is retired and names some successor. The same is true if the
  // successor is the silent one, unless it lists other records that it fully replaces.
  const listsOthers = newer.facts.claims?.some((claim) => claim.newer === 'self' && claim.source !== 'prose');
  const isHarmless = silent === older ? isRetired(older.status) && older.facts.namesSuccessor : partial || !listsOthers;
  const isGuess = !pair.certain && stated.claim.hedged;
  return {
    ...locatedAt(claimPlace(stated)),
    message: `${idOf(stated.author)} ${relation}, which does not mention it`,
    help: remedy`run ${action('supersede', argumentFor(older, logs), '--by', argumentFor(newer, logs), ...(partial ? ['--partial'] : []))} to add the link`,
    related: [statusPlace(silent)],
    subjects: [older.path, newer.path],
    causes: [causes.pair(pair)],
    restsOn: { relation: pair },
    only: Boolean(isHabit || isHarmless || isGuess) && 'on request',
    wasIn: (earlier) => partial && silent === older && isRevisedSince(earlier, older),
    groupInChange: silent === older ? bySilentRecord(older, logs) : undefined,
    fix: { kind: 'supersede', pair },
  };
}

export const oneSidedSupersession: Rule = {
  summary: 'Only one of the two records in a supersession mentions the other',
  severity: 'warning',
  check: ({ logs }) => {
    const effective = logs.supersessions.filter(({ state }) => state === 'effective');
    return [...groupBy(effective, ({ older, partial }) => `${partial} ${older.log.root}`).values()].flatMap((pairs) => {
      const oneSided = pairs.flatMap((pair) => asOneSided(pair, logs));
      const onOlder = oneSided.filter(({ silent, pair }) => silent === pair.older).map(({ pair }) => pair);
      const isUsual = habitFinder(pairs, onOlder, 2);
      // A log that never edits its records still updates the status of a retired one, so that policy excuses only a
      // partial supersession.
      const isHabit = (pair: Supersession): boolean =>
        isUsual(pair) || (pair.partial && isFrozen(logs, pair.older.log));
      return oneSided.map((one) => report(one, one.silent === one.pair.older && isHabit(one.pair), logs));
    });
  },
};
