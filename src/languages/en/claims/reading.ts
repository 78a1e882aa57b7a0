import type { Claim, Gloss, Party, TaskLink } from '../../claim.js';
import { asReference, type Token } from '../../tokens.js';
import * as cues from './cues.js';
import type { Surroundings } from './subject-parts.js';
import type { Verb } from './verbs.js';

// What goes into the reading of one clause, what comes out, and what the active and the passive voice share.

/** One verb, with its sentence on either side. */
export interface Clause extends Surroundings {
  verb: Verb;
  before: readonly Token[];
  after: readonly Token[];
  source: Claim['source'];
  /** The verb is the first word of a status, so "Superseded ADR-12" means superseded by it. */
  opensStatus: boolean;
}

export interface Statement {
  newer: Party;
  older: Party;
  partial: boolean;
  plain: boolean;
  glosses: Gloss[];
  inferred: boolean;
}

export interface Reading {
  statements: Statement[];
  taskLinks: TaskLink[];
  /** Set when the clause says that this record is superseded, whether or not it names a record that did it. */
  retires?: { partial: boolean; namesSuccessor: boolean };
}

export const NOTHING: Reading = { statements: [], taskLinks: [] };

/** In a field or a status, any number is a record's. */
export function withBareNumbers(tokens: readonly Token[], clause: Clause): readonly Token[] {
  if (clause.source === 'prose') return tokens;
  const listEnd = tokens.findIndex((token) => !cues.IN_LIST_OF_IDS.test(token.symbol));
  const isList = listEnd < 0 || /^(?:[.;:—]|ASIDE)$/.test(tokens[listEnd]?.symbol ?? '');
  return tokens.flatMap((token, index) => {
    if (!isList || (listEnd >= 0 && index >= listEnd)) return token;
    const [first = token, ...more] = token.symbol === 'QUOTE' ? (token.inner ?? []) : [];
    const isQuotedId = first.symbol === 'REF' || (first.symbol === 'NUMBER' && !more.length);
    // A plain 0 means "none".
    return token.text === '0' || !isQuotedId ? token : [asReference(first), ...more];
  });
}

export function issuesAtStart(tokens: readonly Token[], relation: TaskLink['relation']): TaskLink[] {
  const end = tokens.findIndex((token) => !cues.IN_LIST_OF_ISSUES.test(token.symbol));
  const listed = tokens[0]?.symbol === 'ISSUE' ? tokens.slice(0, end < 0 ? undefined : end) : [];
  return listed.flatMap(({ number }) => (number === undefined ? [] : [{ relation, number }]));
}

export const partyOf = (token: Token): Party => token.reference ?? 'self';
