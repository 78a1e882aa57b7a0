import { capitalize } from '../base/prose.js';
import type { Range } from '../base/spans.js';
import { pathOf } from '../log/ids.js';
import type { DecisionRecord, Place, ResolvedClaim, Supersession } from '../log/model.js';
import type { EarlierVersion, Problem, RelatedPlace } from './rule.js';

// Helpers that build the locations, cause keys and phrases of a `Problem`, shared by several rules.

export function placeIn(
  file: Parameters<typeof pathOf>[0],
  { line, column, endLine, endColumn }: Partial<Range> = {},
): Place {
  return { path: pathOf(file), line, column, endLine, endColumn };
}

export function titlePlace(record: DecisionRecord): RelatedPlace {
  return { ...placeIn(record, record.facts.titleRange), message: record.title };
}

export function statusPlace(record: DecisionRecord): RelatedPlace {
  const { statement } = record;
  return statement
    ? { ...placeIn(record, statement), message: statement.text }
    : { ...titlePlace(record), message: '(no status)' };
}

export function claimPlace({ author, claim }: Pick<ResolvedClaim, 'author' | 'claim'>): RelatedPlace {
  return { ...placeIn(author, claim), message: claim.excerpt };
}

/** Returns the fields of a `Problem` that locate it at this place. */
export function locatedAt({ message, ...at }: RelatedPlace): Pick<Problem, 'at' | 'excerpt'> {
  return { at, excerpt: message };
}

/**
 * Returns the status for a message: "Accepted", or the record's own text in quotes if the status is not a standard one.
 */
export function statusWord({ status, statement }: DecisionRecord): string {
  return status === 'other' ? `"${statement?.text}"` : capitalize(status);
}

/** Builds the keys for `Problem.causes`. */
export const causes = {
  pair: ({ newer, older }: Pick<Supersession, 'newer' | 'older'>): string => `pair ${newer.path} ${older.path}`,
  status: (record: DecisionRecord): string => `status ${record.path}`,
  line: ({ path, line }: Place): string => `line ${path}:${line}`,
  section: (record: DecisionRecord, name: string): string => `section ${record.path} ${name}`,
  name: (record: DecisionRecord): string => `name ${record.path}`,
  wording: (record: DecisionRecord): string => `wording ${record.path}`,
  /** The record was committed before it was finished, which several rules can detect. */
  unfinished: (record: DecisionRecord): string => `unfinished ${record.path}`,
  /** The file `from` cites a number or a path that does not exist. */
  citation: (from: string, target: number | string): string => `citation ${from} ${target}`,
};

/**
 * True if the change edited the record's Decision section. The record is then up to date, and needs no link to the
 * record that changes it.
 */
export function isRevisedSince({ logs, pathBefore }: EarlierVersion, { path, facts }: DecisionRecord): boolean {
  const former = logs.byPath.get(pathBefore(path));
  return former !== undefined && former.facts.decision !== facts.decision;
}
