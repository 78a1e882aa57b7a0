import { isRetired } from '../languages/status.js';
import { idOf } from '../log/ids.js';
import { locatedAt, placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

export const overdueReview: Rule = {
  summary: "A record's review date has passed",
  severity: 'warning',
  drift: ({ logs, calendar }) =>
    (calendar ? logs.records : []).flatMap((record): Problem | [] => {
      const { reviewBy } = record.facts;
      if (!reviewBy || isRetired(record.status) || reviewBy.day >= (calendar?.today ?? '')) return [];
      return {
        ...locatedAt({ ...placeIn(record, reviewBy), message: reviewBy.text }),
        message: `${idOf(record)} was due for review by ${reviewBy.day}`,
        help: 'review it, then set the next review date or remove the field',
        group: { key: record.log.root, message: (count) => `${count} records are overdue for review` },
      };
    }),
};
