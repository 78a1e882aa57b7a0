import type { Claim, ClaimParty, Gloss, TaskLink } from '../../claim.js';
import type { Token } from '../../tokens.js';
import * as cues from './cues.js';
import type { ClauseSurroundings } from './subject-parts.js';
import type { EnglishVerb } from './verbs.js';

// The input and output types for reading one clause, and helpers that the active and passive readers share.

/** One verb, with the tokens of its sentence before and after it. */
export interface EnglishClause extends ClauseSurroundings {
  verb: EnglishVerb;
  before: readonly Token[];
  after: readonly Token[];
  /** True if the verb is the first word of a status. "Superseded ADR-12" then means "superseded by ADR-12". */
  opensStatus: boolean;
}

export interface Statement extends Pick<Claim, 'newer' | 'older' | 'partial' | 'plain'> {
  glosses: Gloss[];
  inferred: boolean;
  unstated?: boolean;
  hedged?: boolean;
  eitherWay?: boolean;
}

export interface ClauseReading {
  statements: Statement[];
  taskLinks: TaskLink[];
  /** Set if the clause says that this record is superseded, whether or not it names the successor. */
  retires?: { partial: boolean; namesSuccessor: boolean };
}

export const NO_CLAIMS: ClauseReading = { statements: [], taskLinks: [] };

export function issuesAtStart(tokens: readonly Token[], relation: TaskLink['relation']): TaskLink[] {
  const end = tokens.findIndex((token) => !cues.IN_LIST_OF_ISSUES.test(token.symbol));
  const listed = tokens[0]?.symbol === 'ISSUE' ? tokens.slice(0, end < 0 ? undefined : end) : [];
  return listed.flatMap(({ number }) => (number === undefined ? [] : [{ relation, number }]));
}

export const partyOf = (token: Token): ClaimParty => token.reference ?? 'self';
