import { action, remedy } from '../base/remedy.js';
import { habitFinder, leavesRecordsProposed } from '../log/conventions.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, locatedAt, statusPlace, statusWord } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

export const prematureSupersession: Rule = {
  summary: 'A record is marked superseded by one that is proposed or rejected',
  severity: 'warning',
  check: ({ logs }) => {
    const replaced = new Set(
      logs.supersessions.filter(({ state, partial }) => state === 'effective' && !partial).map(({ older }) => older),
    );
    const retiring = logs.supersessions.filter(({ partial, older }) => !partial && older.status === 'superseded');
    const early = retiring.filter(({ state, older }) => state !== 'effective' && !replaced.has(older));
    // Some teams merge a decision as proposed and never update its status. Only a check of the whole log reports those.
    const isHabit = habitFinder(retiring, early, 1);
    return early.map((pair): Problem => {
      const { newer, older } = pair;
      const restore = action('status', argumentFor(older, logs), 'accepted');
      return {
        ...locatedAt(statusPlace(older)),
        message: `${idOf(older)} is marked superseded, but its ${pair.certain ? '' : 'likely '}successor ${idOf(newer)} is ${statusWord(newer)}`,
        help:
          pair.state === 'void'
            ? remedy`run ${restore}`
            : remedy`run ${action('status', argumentFor(newer, logs), 'accepted')} if it is decided, or else ${restore}`,
        related: [statusPlace(newer)],
        subjects: [older.path, newer.path],
        causes: [causes.pair(pair)],
        restsOn: { guess: !pair.certain && pair.reason },
        only: pair.state === 'pending' && (isHabit(pair) || leavesRecordsProposed(newer.log, newer)) && 'on request',
      };
    });
  },
};
