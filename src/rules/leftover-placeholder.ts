import { idOf } from '../log/ids.js';
import { causes, locatedAt, placeIn } from './parts.js';
import type { Rule } from './rule.js';

export const leftoverPlaceholder: Rule = {
  summary: "A record still holds its template's text",
  severity: 'warning',
  check: ({ logs }) =>
    logs.records
      .filter(({ facts }) => facts.placeholders)
      .flatMap((record) => {
        const { placeholders = [] } = record.facts;
        const places = placeholders.map((found) => ({ ...placeIn(record, found), message: found.text }));
        const [first, ...others] = places;
        if (!first) return [];
        return {
          ...locatedAt(first),
          message: `${idOf(record)} still holds a placeholder`,
          help: 'fill it in, or delete it',
          related: others,
          causes: [
            ...places.map(causes.line),
            ...(placeholders.some(({ isStatus }) => isStatus) ? [causes.section(record, 'status')] : []),
          ],
        };
      }),
};
