import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, locatedAt, statusPlace, statusWord } from './parts.js';
import type { Rule } from './rule.js';

export const prematureSupersession: Rule = {
  summary: 'A record is marked superseded by one that is proposed or rejected',
  severity: 'warning',
  check: ({ logs }) => {
    const replaced = new Set(
      logs.supersessions.filter(({ state, partial }) => state === 'effective' && !partial).map(({ older }) => older),
    );
    return logs.supersessions
      .filter(
        ({ state, partial, older }) =>
          state !== 'effective' && !partial && older.status === 'superseded' && !replaced.has(older),
      )
      .map((pair) => {
        const { newer, older } = pair;
        const restore = action('status', argumentFor(older, logs), 'accepted');
        return {
          ...locatedAt(statusPlace(older)),
          message: `${idOf(older)} is marked superseded, but its successor ${idOf(newer)} is ${statusWord(newer)}`,
          help:
            pair.state === 'void'
              ? remedy`run ${restore}`
              : remedy`run ${action('status', argumentFor(newer, logs), 'accepted')} if it is decided, or else ${restore}`,
          related: [statusPlace(newer)],
          subjects: [older.path, newer.path],
          causes: [causes.pair(pair)],
        };
      });
  },
};
