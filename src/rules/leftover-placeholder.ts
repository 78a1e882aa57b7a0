import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Excerpt } from '../record/facts.js';
import { saysUndecided } from '../record/placeholders.js';
import { causes, locatedAt, placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

function checkRecord(record: DecisionRecord, logs: LogSet): Problem | [] {
  const { status, facts } = record;
  // A proposal may well leave a point open, and a retired record will not settle it.
  const isOpenPoint = ({ text }: Excerpt): boolean =>
    (status === 'proposed' || isRetired(status)) && saysUndecided(text);
  const placeholders = facts.placeholders?.filter((found) => !isOpenPoint(found)) ?? [];
  // It has a `detail` of its own, so that it is new when a proposal is accepted.
  const unwritten = status === 'accepted' ? facts.undecided : undefined;
  const found = unwritten ? [unwritten, ...placeholders.filter(({ line }) => line !== unwritten.line)] : placeholders;
  const places = found.map((one) => ({ ...placeIn(record, one), message: one.text }));
  const [first, ...others] = places;
  if (!first) return [];
  return {
    ...locatedAt(first),
    ...(unwritten
      ? {
          message: `${idOf(record)} is accepted, but its Decision is still a placeholder`,
          help: remedy`write down what was decided, or run ${action('status', argumentFor(record, logs), 'proposed')}`,
          detail: 'decision',
        }
      : { message: `${idOf(record)} still holds a placeholder`, help: 'fill it in, or delete it' }),
    related: others,
    causes: [
      ...places.map(causes.line),
      ...(placeholders.some(({ isStatus }) => isStatus) ? [causes.section(record, 'status')] : []),
    ],
  };
}

export const leftoverPlaceholder: Rule = {
  summary: "A record still holds its template's text",
  severity: 'warning',
  check: ({ logs }) =>
    logs.records
      .filter(({ facts }) => facts.placeholders ?? facts.undecided)
      .flatMap((record) => checkRecord(record, logs)),
};
