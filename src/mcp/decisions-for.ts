import type { Headline } from '../report/answers.js';
import { NOT_PERMISSION, shownId } from '../report/standing.js';

/** So much of the budget is kept for the ids of what is left out, and for the notes. */
const SPARE_SHARE = 0.1;
const MOST_IDS = 30;

/** Keeps the first of each list that fit in `mostChars`, and says what an answer with no decision means. */
export function fittedDecisions(
  { decisions, related, deprecated }: Record<'decisions' | 'related' | 'deprecated', readonly Headline[]>,
  mostChars: number,
): object {
  let room = mostChars * (1 - SPARE_SHARE);
  // The best suggestion comes before a long tail of decisions that only have the file in their scope.
  const inOrder = [
    ...decisions.slice(0, 3),
    ...related.slice(0, 1),
    ...deprecated,
    ...decisions.slice(3),
    ...related.slice(1),
  ];
  const kept = new Set(
    inOrder.filter((record, place) => {
      room -= JSON.stringify(record).length + 1;
      return room >= 0 || place === 0;
    }),
  );
  const leftOut = inOrder.filter((record) => !kept.has(record));
  const lost = Object.entries({ decisions, related, deprecated })
    .map(([name, all]) => [name, all.filter((record) => !kept.has(record)).length] as const)
    .filter(([, count]) => count > 0);
  return {
    decisions: decisions.filter((record) => kept.has(record)),
    related: related.filter((record) => kept.has(record)),
    ...(deprecated.length > 0 && { deprecated: deprecated.filter((record) => kept.has(record)) }),
    ...(leftOut.length > 0 && { omitted: Object.fromEntries(lost), more: leftOut.slice(0, MOST_IDS).map(shownId) }),
    ...(!decisions.length && {
      meaning: `No decision in force is linked to these paths by a citation, a path or a scope${related.length ? ', so read those in `related`' : ', and none has enough words or commits in common to be suggested'}. ${NOT_PERMISSION} Call search_decisions for what you mean to change.`,
    }),
  };
}
