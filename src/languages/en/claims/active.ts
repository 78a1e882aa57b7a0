import { withBareNames } from './bare-names.js';
import * as cues from './cues.js';
import type { Modifiers } from './modifiers.js';
import { readAntecedentAsObject, readBracketedObject, readSelfAsObject, readTargets } from './objects.js';
import { isReference, isSameRecord } from './phrases.js';
import { type Qualifier, readQualifier } from './qualifiers.js';
import {
  type ClauseReading,
  type EnglishClause,
  issuesAtStart,
  NO_CLAIMS,
  partyOf,
  type Statement,
} from './reading.js';
import { type ClauseSubject, withoutLeadIn } from './subject-parts.js';
import type { EnglishVerb } from './verbs.js';

/** Reads an active clause whose object is this record: "ADR-12 supersedes this record." */
function supersededByNamed(
  subject: Extract<ClauseSubject, { kind: 'records' }>,
  object: Qualifier,
  front: Modifiers,
  back: Modifiers,
  verb: EnglishVerb,
  inferred: boolean,
): ClauseReading {
  const partial = object.partial || front.partial || back.partial || object.glosses.some((gloss) => gloss.narrows);
  if (object.unreal || (verb.loose && partial)) return NO_CLAIMS;
  const hedged = !subject.plain || front.hedged || back.hedged || object.hedged;
  const plain = !hedged && !object.doubtful && !object.glosses.length;
  const { glosses } = readQualifier(subject.qualifier);
  const statements = subject.tokens.map(
    (token): Statement => ({ newer: partyOf(token), older: 'self', partial, plain, glosses, inferred, hedged }),
  );
  return { statements, taskLinks: [], retires: { partial, namesSuccessor: true } };
}

/**
 * Reads a clause in the active voice: "This ADR supersedes ADR-4." `isEitherWay` is true if the wording could also mean
 * the opposite direction.
 */
export function activeReading(
  clause: EnglishClause,
  subject: ClauseSubject,
  front: Modifiers,
  back: Modifiers,
  isEitherWay = false,
): ClauseReading {
  const { verb, zone, source } = clause;
  const isBare = subject.kind === 'self' && !subject.stated;
  const standsAlone =
    isBare && !withoutLeadIn(front.rest).length && source === 'prose' && front.rest.length === clause.before.length;
  // Without a subject, "Supersede ADR-4" is an instruction and "Superseding ADR-4 would…" is a topic, not a claim.
  if (standsAlone && verb.form === 'base' && zone !== 'decision') return NO_CLAIMS;
  const rest = withBareNames(back.rest, clause);
  const ofThisRecord = subject.kind === 'records' ? readSelfAsObject(rest) : undefined;
  if (ofThisRecord && subject.kind === 'records')
    return supersededByNamed(subject, ofThisRecord, front, back, verb, isEitherWay);
  const antecedent = [...clause.previous, ...(clause.host ?? []), ...clause.before].findLast(isReference);
  const pronoun =
    antecedent && subject.kind !== 'thing' && !verb.loose ? readAntecedentAsObject(rest, antecedent) : undefined;
  const listed = readTargets(rest);
  const mayBeBracketed = subject.kind === 'self' && !verb.loose && verb.form === 'present';
  const targets = pronoun ? [pronoun] : listed.length || !mayBeBracketed ? listed : readBracketedObject(rest);
  const rival = subject.kind === 'self' ? subject.unlessAbout : undefined;
  const isUnambiguous = !rival || targets.some(({ token }) => isSameRecord(token, rival));
  const isSure =
    subject.kind !== 'thing' &&
    subject.plain &&
    isUnambiguous &&
    !front.hedged &&
    !back.hedged &&
    !(standsAlone && verb.form !== 'present');
  // If "it" was resolved to a record that is also the object, the guess was wrong, and the subject is this record.
  const isMistaken =
    subject.kind === 'records' &&
    !subject.plain &&
    clause.before[0]?.symbol === cues.PRONOUN &&
    targets.some(({ token }) => subject.tokens.some((one) => isSameRecord(one, token)));
  const statements = (
    subject.kind === 'records' && !isMistaken ? subject.tokens.map(partyOf) : (['self'] as const)
  ).flatMap((newer) =>
    targets.map((target): Statement => {
      const partial = target.partial || front.partial || back.partial || (subject.kind === 'self' && subject.partial);
      const { label } = target.token;
      const plain = isSure && !target.doubtful;
      return {
        newer,
        older: partyOf(target.token),
        partial,
        plain,
        glosses: label ? [...target.glosses, { text: label, narrows: true }] : target.glosses,
        inferred: subject.kind === 'thing' || isEitherWay,
        hedged: !isSure || target.hedged,
      };
    }),
  );
  const isAdjective = (statement: Statement): boolean =>
    standsAlone && verb.form === 'past' && statement.glosses.some((gloss) => gloss.narrows);
  const isWholeObject = (statement: Statement): boolean =>
    (!statement.partial || front.partial || back.partial || source === 'field') &&
    subject.kind !== 'thing' &&
    (source === 'field' || !statement.glosses.some((gloss) => gloss.narrows)) &&
    !rest.some((token) => token.symbol === cues.MEANS_MARKER);
  return {
    statements: statements.filter((statement) => !isAdjective(statement) && (!verb.loose || isWholeObject(statement))),
    taskLinks: verb.loose || subject.kind === 'records' ? [] : issuesAtStart(rest, 'supersedes'),
  };
}
