import type { Headline } from '../report/answers.js';
import { EMPTY_ANSWER_CAUTION, shownId } from '../report/record-labels.js';

/** The share of the character budget that is reserved for the notes and for the ids of omitted records. */
const RESERVED_SHARE = 0.1;
const MOST_IDS = 30;

/**
 * Builds the result of `decisions_for` from the leading records of each list that fit in `mostChars`. If no decision is
 * linked, it adds a `meaning` field that explains how to read that.
 */
export function fittedDecisions(
  { decisions, related, deprecated }: Record<'decisions' | 'related' | 'deprecated', readonly Headline[]>,
  mostChars: number,
): object {
  let room = mostChars * (1 - RESERVED_SHARE);
  // Give the best suggestion priority over all but the first three decisions. The later ones often match the file only
  // by their scope.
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
  const omittedCounts = Object.entries({ decisions, related, deprecated })
    .map(([name, all]) => [name, all.filter((record) => !kept.has(record)).length] as const)
    .filter(([, count]) => count > 0);
  return {
    decisions: decisions.filter((record) => kept.has(record)),
    related: related.filter((record) => kept.has(record)),
    ...(deprecated.length > 0 && { deprecated: deprecated.filter((record) => kept.has(record)) }),
    ...(leftOut.length > 0 && {
      omitted: Object.fromEntries(omittedCounts),
      more: leftOut.slice(0, MOST_IDS).map(shownId),
    }),
    ...(!decisions.length && {
      meaning: `No decision in force is linked to these paths by a citation, a path or a scope${related.length ? ', so read those in `related`' : ', and none has enough words or commits in common to be suggested'}. ${EMPTY_ANSWER_CAUTION} Call search_decisions for what you mean to change.`,
    }),
  };
}
