import { groupBy, once } from '../../base/collections.js';
import type { Party } from '../../languages/claim.js';
import { titleKey } from '../../log/identity.js';
import { holdersIn, idOf, precedes } from '../../log/ids.js';
import type { Amendment, DecisionRecord, Supersession } from '../../log/model.js';
import { mislabelledLink } from '../../rules/mislabelled-link.js';
import type { Judged, RuleContext } from '../../rules/rule.js';

// Why `--fix` leaves a finding alone, though it is of a kind that it mends: any answer would be a guess.

function conflictIn(record: DecisionRecord): string | undefined {
  const { conflict, statement } = record;
  return conflict && `${idOf(record)} is both "${statement?.text}" and "${conflict.text}"`;
}

/** `onOlder` are all the pairs with the same older record. */
function rivalry(pair: Supersession, onOlder: readonly Supersession[]): string | undefined {
  const { older, newer, partial } = pair;
  const linesNaming = ({ claims }: Supersession): number[] =>
    claims.filter(({ author }) => author === older).map(({ claim }) => claim.line);
  const own = linesNaming(pair);
  // "Superseded by ADR-7 and ADR-8" is a split. A proposal is no rival until the old record names it.
  const rival = onOlder.find(
    (other) =>
      other !== pair &&
      !other.partial &&
      (other.state === 'effective' || linesNaming(other).length > 0) &&
      !linesNaming(other).some((line) => own.includes(line)),
  );
  if (rival && !partial) return `both ${idOf(newer)} and ${idOf(rival.newer)} are said to supersede ${idOf(older)}`;
  const namesAnother = !partial && !own.length && older.status === 'superseded' && older.facts.namesSuccessor;
  return namesAnother ? `${idOf(older)} names another successor than ${idOf(newer)}` : undefined;
}

function objectionToPair(pair: Supersession, onOlder: Supersession[], { rule, doubt }: Judged): string | undefined {
  const { older, newer, partial, claims } = pair;
  const relation = `${idOf(newer)} supersedes ${idOf(older)}`;
  const objection = conflictIn(older) ?? conflictIn(newer) ?? rivalry(pair, onOlder);
  if (objection) return objection;
  if (!claims.some(({ plain }) => plain)) return `neither record plainly says that ${relation}`;
  if (doubt) return doubt;
  if (partial && claims.some((stated) => stated.author === older && stated.plain && !stated.partial))
    return `${idOf(older)} says that ${idOf(newer)} supersedes all of it, and other words say only a part`;
  if (rule !== 'stale-status' && !partial && older.status !== 'superseded')
    return `${idOf(older)} is ${older.status}, and not superseded`;
  // "Superseded ADR-2", as the status of a later record, may have been meant the other way round.
  const isBackward = precedes(newer, older) && !claims.some(({ author }) => author === newer);
  return isBackward
    ? `${idOf(newer)} is the earlier record, and does not say that it supersedes ${idOf(older)}`
    : undefined;
}

/** Gives a function that finds a claim with the title of one record and the link or id of another, which may mean either. */
function mixUpFinder(context: RuleContext): (pair: Supersession | Amendment) => string | undefined {
  const faults = once(
    () => new Map(mislabelledLink.check?.(context).map(({ at, message }) => [`${at.path}:${at.line}`, message])),
  );
  return ({ claims, older, newer }) => {
    const otherTitle = (party: Party, record: DecisionRecord): string | undefined => {
      const titled =
        party !== 'self' && party.label ? context.logs.byTitle().get(titleKey({ title: party.label })) : [];
      return titled?.[0] && !titled.includes(record)
        ? `${idOf(record)} is cited with the title of ${idOf(titled[0])}`
        : undefined;
    };
    return claims
      .map(
        ({ author, claim }) =>
          faults().get(`${author.path}:${claim.line}`) ??
          otherTitle(claim.older, older) ??
          otherTitle(claim.newer, newer),
      )
      .find(Boolean);
  };
}

export function objectionFinder(context: RuleContext): (verdict: Judged) => string | undefined {
  const byOlder = groupBy(context.logs.supersessions, ({ older }) => older);
  const mixUpIn = mixUpFinder(context);
  return (verdict) => {
    const { fix } = verdict;
    const mixUp = fix && 'pair' in fix ? mixUpIn(fix.pair) : undefined;
    if (mixUp) return mixUp;
    if (fix?.kind === 'undecided') return fix.reason;
    if (fix?.kind === 'supersede') return objectionToPair(fix.pair, byOlder.get(fix.pair.older) ?? [], verdict);
    if (fix?.kind === 'index') return fix.record && conflictIn(fix.record);
    if (fix?.kind === 'amend') return verdict.doubt;
    if (fix?.kind !== 'heading-number') return undefined;
    if (verdict.doubt) return verdict.doubt;
    const { log, number, suffix, facts } = fix.record;
    const { headingId, mentions } = facts;
    if (mentions?.some((mention) => mention.number === headingId?.number && mention.line !== headingId.line))
      return `its text speaks of ${headingId?.text} too, so the heading may mean that record`;
    return holdersIn(log, number, suffix).length > 1
      ? "another record has the file's number, so the heading may be the one that is right"
      : undefined;
  };
}
