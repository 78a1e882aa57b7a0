import { placeIn } from './parts.js';
import type { Rule } from './rule.js';

export const invalidDate: Rule = {
  summary: "A record's date is no day of the calendar",
  severity: 'warning',
  check: ({ logs }) =>
    logs.records
      .filter(({ facts }) => facts.invalidDates)
      .flatMap((record) =>
        (record.facts.invalidDates ?? []).map((date) => ({
          message: `"${date.text}" is not a date`,
          help: 'write it as year-month-day, such as 2026-01-31',
          at: placeIn(record, date),
          detail: date.text,
        })),
      ),
};
