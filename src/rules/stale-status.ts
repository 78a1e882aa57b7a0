import { action, remedy, SAVE } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, Supersession } from '../log/model.js';
import { causes, claimPlace, locatedAt, statusPlace, statusWord } from './parts.js';
import type { Problem, Rule } from './rule.js';

/** A status that the reader does not know may well mean "retired". */
function isSurelyInForce({ status, statement }: DecisionRecord): boolean {
  return !statement?.everRetired && (status !== 'other' || Boolean(statement?.understood));
}

function report(pair: Supersession, logs: LogSet): Problem[] {
  const { newer, older, claims } = pair;
  const best =
    claims.find(({ plain, author }) => plain && author === newer) ?? claims.find(({ plain }) => plain) ?? claims[0];
  if (!best) return [];
  const proven = best.plain && newer.status !== 'other' && isSurelyInForce(older);
  const state = older.status === 'none' ? 'has no status' : `is still ${statusWord(older)}`;
  const isReport = best.author !== newer && best.author !== older;
  const said = isReport
    ? `${idOf(best.author)} says that ${idOf(newer)} supersedes`
    : `${idOf(newer)} ${best.plain ? 'supersedes' : 'seems to supersede'}`;
  const command = action('supersede', argumentFor(older, logs), '--by', argumentFor(newer, logs));
  return [
    {
      ...locatedAt(claimPlace(best)),
      message: `${idOf(older)} ${state}, but ${said} it`,
      help: proven
        ? remedy`run ${command}, then ${SAVE} both files`
        : remedy`if it does, run ${command}; add \`--partial\` if the rest still holds`,
      related: [statusPlace(older)],
      subjects: [older.path, newer.path],
      causes: [
        causes.pair(pair),
        ...(older.facts.statuses?.some(({ kind }) => isRetired(kind)) ? [causes.status(older)] : []),
      ],
      doubtful: !proven,
      fix: { kind: 'supersede', pair },
    },
  ];
}

export const staleStatus: Rule = {
  summary: 'A record is wholly superseded, and its status does not say so',
  severity: 'error',
  check: ({ logs }) =>
    logs.supersessions
      .filter(
        ({ state, partial, older }) =>
          state === 'effective' && !partial && !isRetired(older.status) && !older.facts.unreadable,
      )
      .flatMap((pair) => report(pair, logs)),
};
