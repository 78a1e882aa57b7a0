import type { Claim, Gloss, Party, TaskLink } from '../adr.js';
import type { Zone } from '../sections.js';
import { asReference, shapeOf, type Token } from '../tokens.js';
import { type Modifiers, modifiersAfter, modifiersBefore } from './modifiers.js';
import { isPieceOfAntecedent, readSelfAsObject, readTargets, type Target } from './objects.js';
import { isReference, leading, skipLeading, trailing } from './phrases.js';
import { type Qualifier, readQualifier } from './qualifiers.js';
import { readSubject, type Subject, type Surroundings, withoutLeadIn } from './subjects.js';
import type { Verb } from './verbs.js';
import * as words from './vocabulary.js';

/** One verb, with its sentence on either side. */
export interface Clause extends Surroundings {
  verb: Verb;
  before: readonly Token[];
  after: readonly Token[];
  source: Claim['source'];
  zone: Zone;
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

const NOTHING: Reading = { statements: [], taskLinks: [] };
const SUPPOSED = words.containing(words.SUPPOSITION);
const ON_ACCEPTANCE = new RegExp(words.ON_ACCEPTANCE, 'g');
const WOULD = words.endingWith('would');
const DENIAL = words.containing(`(?:${words.NEGATION}(?: [a-z]+){0,4} that|^(?:no|nothing|none|neither|nor))`);
const AGENT = words.startingWith('(?:by|with|in favou?r of|see|in|via|per|→|through)(?: :)?');
const SELF_AGENT = words.startingWith(
  `(?:here|(?:by|in|with) (?:(?:this|the present|the current)(?: new)? (?:adr|record|decision|document|proposal|one)|this(?= [.,;]|$)|the decision (?:below|above|here)))`,
);
const ADJECTIVE = words.endingWith("(?:the|a|an|its|their|one|any|every|each|of|'s|why|that's)");
const AGENT_WORDS = words.startingWith('(?:the|our|new|newer|later|decisions?|adrs?|record|in|of|made)');
const AGENT_IN_ASIDE = words.startingWith('(?:by|see|in|per|DATE|[,:—])');
const OWN_PIECE = words.containing('(?:below|above|here|this|these|following|original)');

function isSupposed(clause: Clause, front: Modifiers): boolean {
  const written = shapeOf([...(clause.host ?? []), ...clause.before]);
  const shape = written.replace(ON_ACCEPTANCE, '');
  const isQuestion = clause.after.at(-1)?.symbol === '?';
  // "If accepted, this would supersede ADR-4" is how a proposal speaks.
  const isProposal = shape !== written && trailing(front.rest, WOULD) > 0;
  if (isProposal) Object.assign(front, { unreal: false, hedged: true, rest: front.rest.slice(0, -1) });
  return front.unreal || isQuestion || SUPPOSED.test(shape) || DENIAL.test(shape);
}

/** In a field or a status, any number is a record's. */
function withBareNumbers(tokens: readonly Token[], clause: Clause): readonly Token[] {
  if (clause.source === 'prose') return tokens;
  const listEnd = tokens.findIndex((token) => !/^(?:NUMBER|REF|QUOTE|,|and|&|\/)$/.test(token.symbol));
  const isList = listEnd < 0 || /^(?:[.;:—]|ASIDE)$/.test(tokens[listEnd]?.symbol ?? '');
  return tokens.map((token, index) => {
    if (!isList || (listEnd >= 0 && index >= listEnd)) return token;
    const [quoted, ...more] = token.symbol === 'QUOTE' ? (token.inner ?? []) : [];
    return asReference(quoted && !more.length ? quoted : token);
  });
}

function issuesAtStart(tokens: readonly Token[], relation: TaskLink['relation']): TaskLink[] {
  const end = tokens.findIndex((token) => !/^(?:ISSUE|,|and|&|\/)$/.test(token.symbol));
  const listed = tokens[0]?.symbol === 'ISSUE' ? tokens.slice(0, end < 0 ? undefined : end) : [];
  return listed.flatMap(({ number }) => (number === undefined ? [] : [{ relation, number }]));
}

const partyOf = (token: Token): Party => token.reference ?? 'self';

/** "ADR-12 supersedes this record." */
function supersededByNamed(
  subject: Extract<Subject, { kind: 'records' }>,
  object: Qualifier,
  front: Modifiers,
  back: Modifiers,
  verb: Verb,
): Reading {
  const partial = object.partial || front.partial || back.partial || object.glosses.some((gloss) => gloss.narrows);
  if (object.unreal || (verb.loose && partial)) return NOTHING;
  const plain = subject.plain && !front.hedged && !back.hedged && !object.doubtful && !object.glosses.length;
  const { glosses } = readQualifier(subject.qualifier);
  const statements = subject.tokens.map(
    (token): Statement => ({ newer: partyOf(token), older: 'self', partial, plain, glosses, inferred: false }),
  );
  return { statements, taskLinks: [], retires: { partial, namesSuccessor: true } };
}

function activeReading(clause: Clause, subject: Subject, front: Modifiers, back: Modifiers): Reading {
  const { verb, zone, source } = clause;
  const isBare = subject.kind === 'self' && !subject.stated;
  const standsAlone =
    isBare && !withoutLeadIn(front.rest).length && source === 'prose' && front.rest.length === clause.before.length;
  // With no subject, "Supersede ADR-4" is an order and "Superseding ADR-4 would…" a topic.
  if (standsAlone && verb.form === 'base' && zone !== 'decision') return NOTHING;
  const rest = withBareNumbers(back.rest, clause);
  const ofThisRecord = subject.kind === 'records' ? readSelfAsObject(rest) : undefined;
  if (ofThisRecord && subject.kind === 'records') return supersededByNamed(subject, ofThisRecord, front, back, verb);
  const antecedent = [...clause.previous, ...clause.before].findLast(isReference);
  const targets: Target[] =
    antecedent && isPieceOfAntecedent(rest) && subject.kind !== 'thing'
      ? [{ token: antecedent, partial: true, doubtful: true, unreal: false, glosses: [] }]
      : readTargets(rest);
  const isSure =
    subject.kind !== 'thing' &&
    subject.plain &&
    !front.hedged &&
    !back.hedged &&
    !(standsAlone && verb.form !== 'present');
  const statements = (subject.kind === 'records' ? subject.tokens.map(partyOf) : (['self'] as const)).flatMap((newer) =>
    targets.map((target): Statement => {
      const partial = target.partial || front.partial || back.partial;
      const plain = isSure && !target.doubtful;
      return {
        newer,
        older: partyOf(target.token),
        partial,
        plain,
        glosses: target.glosses,
        inferred: subject.kind === 'thing',
      };
    }),
  );
  const isAdjective = (statement: Statement): boolean =>
    standsAlone && verb.form === 'past' && statement.glosses.some((gloss) => gloss.narrows);
  const isWholeObject = (statement: Statement): boolean =>
    !statement.partial &&
    !statement.inferred &&
    !statement.glosses.some((gloss) => gloss.narrows) &&
    !rest.some((token) => token.symbol === 'with');
  return {
    statements: statements.filter((statement) => !isAdjective(statement) && (!verb.loose || isWholeObject(statement))),
    taskLinks: verb.loose || subject.kind === 'records' ? [] : issuesAtStart(rest, 'supersedes'),
  };
}

interface Agents {
  targets: Target[];
  isSelf: boolean;
  /** "By" names them, rather than a looser word. */
  explicit: boolean;
  partial: boolean;
  rest: readonly Token[];
}

function readAgents(clause: Clause, back: Modifiers): Agents {
  const selfLength = leading(back.rest, SELF_AGENT);
  if (selfLength)
    return { targets: [], isSelf: true, explicit: true, partial: false, rest: back.rest.slice(selfLength) };
  const by = back.rest.findIndex((token) => token.symbol === 'by');
  // "Superseded for the web client by ADR-9" and "Superseded terms (ADR-9)" put the piece first.
  const pieceFirst =
    by > 0 &&
    by < 10 &&
    /^(?:for|on|in|as|regarding|where)$/.test(back.rest[0]?.symbol ?? '') &&
    !back.rest.slice(0, by).some(isReference);
  const asideAt = back.rest
    .slice(0, 3)
    .findIndex((token) => token.symbol === 'ASIDE' && token.inner?.some(isReference));
  const marker = pieceFirst ? by + 1 : leading(back.rest, AGENT);
  let rest = marker ? back.rest.slice(marker) : back.rest;
  if (!marker && asideAt >= 0 && !isReference(rest[0]))
    rest = skipLeading(back.rest[asideAt]?.inner ?? [], AGENT_IN_ASIDE);
  else if (!marker && clause.source === 'prose') rest = [];
  const explicit =
    marker > 0
      ? /^(?:by|with)$/.test(back.rest[marker - 1]?.symbol ?? '') || back.rest[0]?.symbol === 'by'
      : clause.source !== 'prose';
  const afterBy = marker ? modifiersAfter(rest) : undefined;
  rest = withBareNumbers(afterBy?.rest ?? rest, clause);
  const named = skipLeading(rest, AGENT_WORDS);
  // "By continuous delivery (ADR-9)" names the record in brackets.
  const bracketed = named.slice(0, 8).find((token) => token.symbol === 'ASIDE' && isReference(token.inner?.[0]));
  const direct = readTargets(isReference(named[0]) ? named : rest);
  const targets =
    direct.length || !marker || named.some(isReference)
      ? direct
      : readTargets(bracketed?.inner ?? []).map((target) => ({ ...target, doubtful: true }));
  return {
    targets,
    isSelf: false,
    explicit,
    partial: pieceFirst || Boolean(afterBy?.partial) || (!marker && asideAt > 0),
    rest,
  };
}

function supersededHere(subject: Subject, agents: Agents, partial: boolean, sure: boolean): Reading {
  if (subject.kind !== 'records') return NOTHING;
  const title = readQualifier(subject.qualifier);
  const tail = readQualifier(agents.rest);
  if (agents.isSelf && tail.unreal) return NOTHING;
  const statements = subject.tokens.map(
    (token): Statement => ({
      newer: 'self',
      older: partyOf(token),
      partial: partial || subject.partial || (agents.isSelf && tail.partial),
      plain: sure && agents.isSelf && subject.plain && !tail.doubtful,
      glosses: [...title.glosses, ...(agents.isSelf ? tail.glosses : [])],
      inferred: !agents.isSelf,
    }),
  );
  return { statements, taskLinks: [] };
}

const AMENDED_BY = words.endingWith('(?:amended|updated|revised|changed|narrowed|extended)(?: [a-zA-Z]+){0,2} by');

function amenderIn(tokens: readonly Token[]): Token | undefined {
  return tokens.findLast((token, index) => isReference(token) && trailing(tokens.slice(0, index), AMENDED_BY) > 0);
}

function passiveReading(clause: Clause, subject: Subject, front: Modifiers, back: Modifiers): Reading {
  const agents = readAgents(clause, back);
  const saysPartial = front.partial || back.partial || agents.partial;
  const isSure = !front.hedged && !back.hedged;
  if (clause.verb.loose && (subject.kind === 'thing' || subject.partial || saysPartial || !agents.explicit))
    return NOTHING;
  // "Superseded by this record: ADR-4" has its object last.
  if (agents.isSelf && agents.rest[0]?.symbol === ':' && !withoutLeadIn(front.rest).length) {
    return activeReading(
      { ...clause, verb: { ...clause.verb, form: 'present' } },
      { kind: 'self', stated: true, partial: false, plain: true },
      front,
      modifiersAfter(agents.rest),
    );
  }
  if (agents.isSelf) return supersededHere(subject, agents, saysPartial, isSure);

  if (subject.kind === 'records' && !agents.targets.length) {
    // "ADR-4 is superseded", said as a decision or a consequence, with no one else named as the cause.
    const isDecided =
      front.passive &&
      subject.plain &&
      !agents.explicit &&
      clause.before.some((token) => /^(?:is|are)$/.test(token.symbol));
    return isDecided ? supersededHere(subject, agents, saysPartial, false) : NOTHING;
  }
  // A note with no subject, in the middle of a section, speaks of the passage beside it.
  const isNoteOnPassage =
    subject.kind === 'self' && !subject.stated && clause.source === 'prose' && clause.zone !== 'head';
  const partial = saysPartial || subject.kind === 'thing' || subject.partial || isNoteOnPassage;
  // "Amended by ADR-20: the export step is superseded".
  const amender = amenderIn([...clause.previous, ...clause.before]);
  const targets: Target[] =
    !agents.targets.length && amender
      ? [{ token: amender, partial: true, doubtful: true, unreal: false, glosses: [] }]
      : agents.targets;
  const isOwnPiece = subject.kind === 'thing' && OWN_PIECE.test(shapeOf(clause.before));
  const olders: readonly Party[] = subject.kind === 'records' ? subject.tokens.map(partyOf) : ['self'];
  const statements = olders.flatMap((older) =>
    targets.map(
      (target): Statement => ({
        newer: partyOf(target.token),
        older,
        // "By section 2 of ADR-9" narrows the agent, and not what it supersedes.
        partial: partial || target.token === amender || narrowsSubject(target, agents),
        plain: isSure && agents.explicit && subject.kind !== 'thing' && subject.plain && !target.doubtful,
        glosses: target.glosses,
        inferred: subject.kind === 'thing' && !isOwnPiece,
      }),
    ),
  );
  if (subject.kind === 'records') return { statements, taskLinks: [] };
  const namesSuccessor =
    statements.length > 0 || clause.after.some((token) => /^(?:REF|ISSUE|LINK)$/.test(token.symbol));
  const narrowed = statements.some(
    (statement) => statement.partial || statement.glosses.some((gloss) => NARROWS_STATUS.test(gloss.text)),
  );
  return {
    statements,
    taskLinks: clause.verb.loose ? [] : issuesAtStart(agents.rest, 'superseded-by'),
    retires: { partial: partial || narrowed, namesSuccessor },
  };
}

const NARROWS_STATUS =
  /^(?:for|regarding|except|in respect|with respect|on this)\b|\b(?:in part|partially|partly)\b|\bonly\W*$/i;
const PARTLY = words.startingWith(`(?:[,:—] )?${words.PART_ADVERB}`);

function narrowsSubject(target: Target, agents: Agents): boolean {
  return leading(agents.rest.slice(agents.rest.indexOf(target.token) + 1), PARTLY) > 0;
}

export function readClause(clause: Clause): Reading {
  const front = modifiersBefore(clause.before);
  if (isSupposed(clause, front)) return NOTHING;
  const back = modifiersAfter(clause.after);
  const { form } = clause.verb;
  if (form !== 'present' && form !== 'base' && !front.passive && trailing(front.rest, ADJECTIVE)) return NOTHING;

  const objectFollows = isReference(back.rest[0]) || /^(?:the|ISSUE|parts?|NUMBER)$/.test(back.rest[0]?.symbol ?? '');
  const isLabel = clause.source === 'field' && !withoutLeadIn(front.rest).length;
  const isMarkedOff = /^[,:—]$/.test(clause.after[0]?.symbol ?? '') && !isLabel;
  const passive = form === 'past' && (front.passive || clause.opensStatus || isMarkedOff || !objectFollows);
  const subject = readSubject(front.rest, clause, {
    passive,
    participle: form === 'participle',
    infinitive: form === 'base',
    hasAuxiliary: front.passive,
  });
  if (!subject) return NOTHING;
  if (passive) return passiveReading(clause, subject, front, back);
  // "Superseded: ADR-4" could mean either direction.
  if (form === 'past' && isLabel) front.hedged = true;
  const reading = activeReading(clause, subject, front, back);
  if (form === 'past' && isLabel) for (const statement of reading.statements) statement.inferred = true;
  return reading;
}
