import type { Claim, Gloss, Party, TaskLink } from '../../claim.js';
import type { Token } from '../../tokens.js';
import * as cues from './cues.js';
import type { Surroundings } from './subject-parts.js';
import type { Verb } from './verbs.js';

// What goes into the reading of one clause, what comes out, and what the active and the passive voice share.

/** One verb, with its sentence on either side. */
export interface Clause extends Surroundings {
  verb: Verb;
  before: readonly Token[];
  after: readonly Token[];
  /** The verb is the first word of a status, so "Superseded ADR-12" means superseded by it. */
  opensStatus: boolean;
}

export interface Statement extends Pick<Claim, 'newer' | 'older' | 'partial' | 'plain'> {
  glosses: Gloss[];
  inferred: boolean;
  unstated?: boolean;
  hedged?: boolean;
  eitherWay?: boolean;
}

export interface Reading {
  statements: Statement[];
  taskLinks: TaskLink[];
  /** Set when the clause says that this record is superseded, whether or not it names a record that did it. */
  retires?: { partial: boolean; namesSuccessor: boolean };
}

export const NOTHING: Reading = { statements: [], taskLinks: [] };

export function issuesAtStart(tokens: readonly Token[], relation: TaskLink['relation']): TaskLink[] {
  const end = tokens.findIndex((token) => !cues.IN_LIST_OF_ISSUES.test(token.symbol));
  const listed = tokens[0]?.symbol === 'ISSUE' ? tokens.slice(0, end < 0 ? undefined : end) : [];
  return listed.flatMap(({ number }) => (number === undefined ? [] : [{ relation, number }]));
}

export const partyOf = (token: Token): Party => token.reference ?? 'self';
