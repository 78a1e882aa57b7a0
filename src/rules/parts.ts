import { capitalize } from '../base/prose.js';
import type { Range } from '../base/spans.js';
import { pathOf } from '../log/ids.js';
import type { DecisionRecord, Place, ResolvedClaim, Supersession } from '../log/model.js';
import type { EarlierVersion, Problem, RelatedPlace } from './rule.js';

// The places, causes and phrases that several rules share.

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

/** The part of a problem that says where it is. */
export function locatedAt({ message, ...at }: RelatedPlace): Pick<Problem, 'at' | 'excerpt'> {
  return { at, excerpt: message };
}

/** "Accepted", or the record's own word where that is not a known one. */
export function statusWord({ status, statement }: DecisionRecord): string {
  return status === 'other' ? `"${statement?.text}"` : capitalize(status);
}

export const causes = {
  pair: ({ newer, older }: Pick<Supersession, 'newer' | 'older'>): string => `pair ${newer.path} ${older.path}`,
  status: (record: DecisionRecord): string => `status ${record.path}`,
  line: ({ path, line }: Place): string => `line ${path}:${line}`,
  section: (record: DecisionRecord, name: string): string => `section ${record.path} ${name}`,
  name: (record: DecisionRecord): string => `name ${record.path}`,
  wording: (record: DecisionRecord): string => `wording ${record.path}`,
  /** It was committed before it was written, which shows in several ways. */
  unfinished: (record: DecisionRecord): string => `unfinished ${record.path}`,
  /** Something that `from` cites and that is not there. */
  citation: (from: string, target: number | string): string => `citation ${from} ${target}`,
};

/** Whether the change rewrote the record's decision. Whoever changes a part of it in place leaves no reader misled. */
export function isRevisedSince({ logs, pathBefore }: EarlierVersion, { path, facts }: DecisionRecord): boolean {
  const former = logs.byPath.get(pathBefore(path));
  return former !== undefined && former.facts.decision !== facts.decision;
}
