import { idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { daysBetween, ISO_DAY, readDate } from '../record/dates.js';
import { causes, placeIn } from './problem-parts.js';
import { type Problem, ruleWithNeeds } from './rule.js';

/** A record may carry the date on which it is expected to be merged, so allow dates up to half a year ahead. */
const MOST_DAYS_AHEAD = 180;
/** Thai logs use the Buddhist calendar, which is 543 years ahead: 2569 is 2026. */
const BUDDHIST_YEAR = /^25[5-9]/;

function impossibleDates(record: DecisionRecord): Problem[] {
  return (record.facts.invalidDates ?? []).map((date) => ({
    message: `"${date.text}" is not a date`,
    help: 'write it as year-month-day, such as 2026-01-31',
    at: placeIn(record, date),
    detail: date.text,
    causes: [causes.line(placeIn(record, date))],
  }));
}

function dateAhead(record: DecisionRecord, today: string): Problem | [] {
  const { plainDate } = record.facts;
  const date = plainDate?.text ?? '';
  // Nearly every date is a past one in the form 2024-01-31, which needs no parsing.
  if (!plainDate || record.status !== 'accepted' || (date < today && ISO_DAY.test(date))) return [];
  const [earliest] = readDate(date).dates.sort();
  if (!earliest || earliest < today || daysBetween(today, earliest) <= MOST_DAYS_AHEAD || BUDDHIST_YEAR.test(earliest))
    return [];
  return {
    message: `${idOf(record)} is accepted, but is dated ${date}, which is far in the future`,
    help: 'write the date on which it was decided; if it takes effect later, say so in a field of its own',
    at: placeIn(record, plainDate),
    detail: `ahead ${earliest}`,
  };
}

export const invalidDate = ruleWithNeeds({
  summary: "A record's date does not exist, or is far in the future",
  severity: 'warning',
  needs: ['today'],
  check: ({ logs: { records }, today }) => [
    ...records.filter(({ facts }) => facts.invalidDates).flatMap(impossibleDates),
    ...records.flatMap((record) => dateAhead(record, today)),
  ],
});
