import { action, remedy, STAGE_OR_COMMIT } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { LogSet, Supersession } from '../log/model.js';
import { causes, claimPlace, locatedAt, statusPlace, statusWord } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

function report(pair: Supersession, logs: LogSet): Problem | [] {
  const { newer, older, claims } = pair;
  const best =
    claims.find(({ plain, author }) => plain && author === newer) ?? claims.find(({ plain }) => plain) ?? claims[0];
  if (!best) return [];
  const state = older.status === 'none' ? 'has no status' : `is still ${statusWord(older)}`;
  const isReport = best.author !== newer && best.author !== older;
  const said = isReport
    ? `${idOf(best.author)} says that ${idOf(newer)} supersedes`
    : `${idOf(newer)} ${pair.certain ? 'supersedes' : 'seems to supersede'}`;
  const command = action('supersede', argumentFor(older, logs), '--by', argumentFor(newer, logs));
  return {
    ...locatedAt(claimPlace(best)),
    message: `${idOf(older)} ${state}, but ${said} it`,
    help: pair.certain
      ? remedy`run ${command}, then ${STAGE_OR_COMMIT} the changes${isRetired(newer.status) ? `; if ${idOf(older)} applies again, give it the status "Reinstated"` : ''}`
      : remedy`if it does, run ${command}; add \`--partial\` if part of the old record still applies`,
    related: [statusPlace(older)],
    subjects: [older.path, newer.path],
    causes: [
      causes.pair(pair),
      ...(older.facts.statuses?.some(({ kind }) => isRetired(kind)) ? [causes.status(older)] : []),
    ],
    restsOn: { relation: pair, statuses: [older, newer] },
    fix: { kind: 'supersede', pair },
  };
}

export const staleStatus: Rule = {
  summary: 'A record is fully superseded, but its status does not say so',
  severity: 'error',
  check: ({ logs }) =>
    logs.supersessions
      .filter(
        ({ state, partial, older }) =>
          state === 'effective' && !partial && !isRetired(older.status) && !older.facts.unreadable,
      )
      .flatMap((pair) => report(pair, logs)),
};
