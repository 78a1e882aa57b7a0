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
        const places = (record.facts.placeholders ?? []).map((found) => ({
          ...placeIn(record, found),
          message: found.text,
        }));
        const [first, ...others] = places;
        if (!first) return [];
        return {
          ...locatedAt(first),
          message: `${idOf(record)} still holds a placeholder`,
          help: 'fill it in, or delete it',
          related: others,
          causes: [
            ...places.map(causes.line),
            ...(places.some(({ message }) => /accepted/i.test(message)) ? [causes.section(record, 'status')] : []),
          ],
        };
      }),
};
