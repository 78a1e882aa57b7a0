import { isRetired } from '../../languages/status.js';
import { relationsOn } from '../../log/family.js';
import { idOf, precedes, recordsWithNumber } from '../../log/ids.js';
import type { DecisionRecord, LogSet, Relation, Supersession } from '../../log/model.js';
import type { JudgedProblem } from '../../rules/rule.js';

// Gives the reasons why `--fix` skips a finding of a kind that it normally fixes: any fix would be a guess.

function conflictIn(record: DecisionRecord): string | undefined {
  const { conflict, statement } = record;
  return conflict && `${idOf(record)} is both "${statement?.text}" and "${conflict.text}"`;
}

/**
 * Returns an objection if a different record is also said to supersede the older one. `onOlder` lists all relations
 * that have the same older record.
 */
function competingSuccessor(pair: Supersession, onOlder: readonly Relation[]): string | undefined {
  const { older, newer, partial } = pair;
  const linesNaming = ({ claims }: Relation): number[] =>
    claims.filter(({ author }) => author === older).map(({ claim }) => claim.line);
  const own = linesNaming(pair);
  // Successors named on one line ("Superseded by ADR-7 and ADR-8") do not compete. A proposed successor competes only
  // if the older record names it.
  const rival = onOlder.find(
    (other) =>
      other !== pair &&
      !other.partial &&
      (other.state === 'effective' || linesNaming(other).length > 0) &&
      !linesNaming(other).some((line) => own.includes(line)),
  );
  if (rival && !partial) return `both ${idOf(newer)} and ${idOf(rival.newer)} are said to supersede ${idOf(older)}`;
  const namesAnother = !partial && !own.length && older.status === 'superseded' && older.facts.namesSuccessor;
  return namesAnother ? `${idOf(older)} names a successor other than ${idOf(newer)}` : undefined;
}

function objectionToPair(pair: Supersession, onOlder: Relation[], { rule, doubt }: JudgedProblem): string | undefined {
  const { older, newer, partial, claims } = pair;
  const relation = `${idOf(newer)} supersedes ${idOf(older)}`;
  const objection = conflictIn(older) ?? conflictIn(newer) ?? competingSuccessor(pair, onOlder);
  if (objection) return objection;
  if (!claims.some(({ plain }) => plain)) return `neither record clearly says that ${relation}`;
  if (doubt) return doubt;
  if (newer.statement?.isUndone || (isRetired(newer.status) && !isRetired(older.status) && !partial))
    return `${idOf(newer)} is retired, so ${idOf(older)} may be in force again`;
  if (partial && claims.some((stated) => stated.author === older && stated.plain && !stated.partial))
    return `${idOf(older)} says that ${idOf(newer)} supersedes all of it, but other text says only a part`;
  if (rule !== 'stale-status' && !partial && older.status !== 'superseded')
    return `${idOf(older)} is ${older.status}, and not superseded`;
  // The status "Superseded ADR-2" in a later record may mean "supersedes ADR-2", and not "superseded by ADR-2".
  const isBackward = precedes(newer, older) && !claims.some(({ author }) => author === newer);
  return isBackward
    ? `${idOf(newer)} is the earlier record, and does not say that it supersedes ${idOf(older)}`
    : undefined;
}

export function objectionTo(logs: LogSet, verdict: JudgedProblem): string | undefined {
  const { fix } = verdict;
  if (fix?.kind === 'undecided') return fix.reason;
  if (fix?.kind === 'supersede') return objectionToPair(fix.pair, relationsOn(logs, fix.pair.older), verdict);
  if (fix?.kind === 'index') return fix.record && conflictIn(fix.record);
  if (fix?.kind === 'amend') return verdict.doubt;
  if (fix?.kind !== 'heading-number') return undefined;
  if (verdict.doubt) return verdict.doubt;
  const { log, number, suffix, facts } = fix.record;
  const { headingId, dataIds = [], mentions } = facts;
  const ownLines = [headingId, ...dataIds].map((id) => id?.line);
  if (mentions?.some((mention) => headingId && mention.number === headingId.number && !ownLines.includes(mention.line)))
    return `its text mentions ${headingId?.text} too, so the heading may mean that record`;
  return recordsWithNumber(log, number, suffix).length > 1
    ? "another record has the file's number, so the heading may be the one that is right"
    : undefined;
}
